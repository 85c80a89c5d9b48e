#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "compiler_core/base/ranges.h"

namespace lowerdeck {

enum class Severity : std::uint8_t { Error, Warning, Note };

/// "error", "warning" or "note".
std::string_view toString(Severity severity);

enum class ErrorKind : std::uint8_t {
    Failure,
    WrongCall,          // the request itself makes no sense; the command line exits with 2
    Cancelled,          // the user asked to stop
    MissingStatistics,  // calibrate, then compile again
    MissingTool,        // a vendor's tool is not installed; the message says how to get it
    Miscompiled,        // by a vendor's compiler; build again with the node `origin` elsewhere
};

/// Something to tell the user, as a lower-case clause with no full stop. The pattern and its
/// arguments stay apart so that views can group and translate messages.
struct Message {
    std::string_view pattern;  // a string literal with a "{}" for each argument
    std::vector<std::string> arguments;
    Severity severity = Severity::Error;
    ErrorKind kind = ErrorKind::Failure;
    std::string origin;                    // the exported node concerned, if there is one
    std::shared_ptr<const Message> cause;  // read after a colon

    [[nodiscard]] std::string message() const;
    [[nodiscard]] Message as(ErrorKind newKind) &&;
    [[nodiscard]] Message as(Severity newSeverity) &&;
    [[nodiscard]] Message at(std::string nodeName) &&;
    /// This message as the context of `inner`, whose kind and origin it takes over.
    [[nodiscard]] Message because(Message inner) &&;

    /// Equal if they read the same, since files keep only the text.
    bool operator==(const Message& other) const { return message() == other.message(); }
};

/// A message that says why something failed.
using Error = Message;

/// The English text of each.
std::vector<std::string> toStrings(const std::vector<Message>& messages);

/// "[1, 3, 32, 32]"
std::string toString(const std::vector<std::int64_t>& numbers);

namespace detail {

template <typename T>
std::string toText(const T& value) {
    if constexpr (requires { toString(value); }) {
        return std::string(toString(value));
    } else if constexpr (requires { value.native(); }) {
        return value.native();
    } else {
        return fmt::format("{}", value);
    }
}

template <typename>
using Text = std::string;

Message makeMessage(Severity severity, fmt::string_view pattern,
                    std::vector<std::string> arguments);

}  // namespace detail

template <typename... Arguments>
[[nodiscard]] Error fail(fmt::format_string<detail::Text<Arguments>...> pattern,
                         const Arguments&... arguments) {
    return detail::makeMessage(Severity::Error, pattern, {detail::toText(arguments)...});
}

/// The error of a request that makes no sense.
template <typename... Arguments>
[[nodiscard]] Error wrongCall(fmt::format_string<detail::Text<Arguments>...> pattern,
                              const Arguments&... arguments) {
    return fail(pattern, arguments...).as(ErrorKind::WrongCall);
}

/// The work was done, but its result may not be what the user wants.
template <typename... Arguments>
[[nodiscard]] Message warning(fmt::format_string<detail::Text<Arguments>...> pattern,
                              const Arguments&... arguments) {
    return detail::makeMessage(Severity::Warning, pattern, {detail::toText(arguments)...});
}

/// Something that was decided for the user.
template <typename... Arguments>
[[nodiscard]] Message note(fmt::format_string<detail::Text<Arguments>...> pattern,
                           const Arguments&... arguments) {
    return detail::makeMessage(Severity::Note, pattern, {detail::toText(arguments)...});
}

}  // namespace lowerdeck
