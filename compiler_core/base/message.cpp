#include "compiler_core/base/message.h"

#include <fmt/args.h>
#include <fmt/format.h>

namespace lowerdeck {

std::string Message::message() const {
    fmt::dynamic_format_arg_store<fmt::format_context> store;
    for (const std::string& argument : arguments) store.push_back(argument);
    const std::string text = fmt::vformat(pattern, store);
    return cause ? text + ": " + cause->message() : text;
}

Message Message::as(ErrorKind newKind) && {
    kind = newKind;
    return std::move(*this);
}

Message Message::as(Severity newSeverity) && {
    severity = newSeverity;
    return std::move(*this);
}

Message Message::at(std::string nodeName) && {
    origin = std::move(nodeName);
    return std::move(*this);
}

Message Message::because(Message inner) && {
    kind = inner.kind;
    if (origin.empty()) origin = inner.origin;
    cause = std::make_shared<const Message>(std::move(inner));
    return std::move(*this);
}

std::vector<std::string> toStrings(const std::vector<Message>& messages) {
    return transformed<std::string>(messages, [](const Message& each) { return each.message(); });
}

std::string toString(const std::vector<std::int64_t>& numbers) {
    return fmt::format("[{}]", fmt::join(numbers, ", "));
}

std::string_view toString(Severity severity) {
    if (severity == Severity::Error) return "error";
    return severity == Severity::Warning ? "warning" : "note";
}

Message detail::makeMessage(Severity severity, fmt::string_view pattern,
                            std::vector<std::string> arguments) {
    return {.pattern = {pattern.data(), pattern.size()},
            .arguments = std::move(arguments),
            .severity = severity};
}

}  // namespace lowerdeck
