#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace lowerdeck {

enum class ErrorKind : std::uint8_t {
    Failure,
    WrongCall,          // the request itself makes no sense; the command line exits with 2
    Cancelled,          // the user asked to stop
    MissingStatistics,  // calibrate, then compile again
    MissingTool,        // a vendor's tool is not installed; the message says how to get it
};

/// Why something failed, as a lower-case clause with no full stop. The template and its arguments
/// stay apart so that views can group and translate errors.
struct Error {
    std::string_view pattern;  // a string literal with a "{}" for each argument
    std::vector<std::string> arguments;
    ErrorKind kind = ErrorKind::Failure;
    std::string origin;                  // the exported node concerned, if there is one
    std::shared_ptr<const Error> cause;  // read after a colon

    [[nodiscard]] std::string message() const;

    [[nodiscard]] Error as(ErrorKind newKind) &&;
    [[nodiscard]] Error at(std::string nodeName) &&;
    /// This error as the context of `inner`, whose kind and origin it takes over.
    [[nodiscard]] Error because(Error inner) &&;
};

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

}  // namespace detail

template <typename... Arguments>
[[nodiscard]] Error fail(fmt::format_string<detail::Text<Arguments>...> pattern,
                         const Arguments&... arguments) {
    const fmt::string_view literal = pattern;
    Error error;
    error.pattern = {literal.data(), literal.size()};
    error.arguments = {detail::toText(arguments)...};
    return error;
}

/// A value, or the reason why there is none. Reading the absent side throws.
template <typename T>
class [[nodiscard]] Result {
public:
    template <typename From = T>
    requires std::is_convertible_v<From&&, T> Result(
        From&& value)  // NOLINT(bugprone-forwarding-reference-overload): constrained above
        : state_(std::in_place_index<0>, std::forward<From>(value)) {}
    Result(Error error) : state_(std::in_place_index<1>, std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() & { return std::get<0>(state_); }
    const T& operator*() const& { return std::get<0>(state_); }
    T operator*() && { return std::get<0>(std::move(state_)); }
    T* operator->() { return &std::get<0>(state_); }
    const T* operator->() const { return &std::get<0>(state_); }
    [[nodiscard]] const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Error> state_;
};

template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_.has_value(); }
    void operator*() const {}
    [[nodiscard]] const Error& error() const { return error_.value(); }

private:
    std::optional<Error> error_;
};

}  // namespace lowerdeck

/// The value of a Result; on failure, returns its error from the enclosing function. Do not use it
/// inside a braced initializer: GCC leaks the members that were built before the return.
#define LD_TRY(...)                         \
    __extension__({                         \
        auto tried_ = (__VA_ARGS__);        \
        if (!tried_) return tried_.error(); \
        *std::move(tried_);                 \
    })
