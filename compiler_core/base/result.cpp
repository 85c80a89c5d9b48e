#include "compiler_core/base/result.h"

#include <fmt/args.h>
#include <fmt/format.h>

namespace lowerdeck {

std::string Error::message() const {
    fmt::dynamic_format_arg_store<fmt::format_context> store;
    for (const std::string& argument : arguments) store.push_back(argument);
    const std::string text = fmt::vformat(pattern, store);
    return cause ? text + ": " + cause->message() : text;
}

Error Error::as(ErrorKind newKind) && {
    kind = newKind;
    return std::move(*this);
}

Error Error::at(std::string nodeName) && {
    origin = std::move(nodeName);
    return std::move(*this);
}

Error Error::because(Error inner) && {
    kind = inner.kind;
    if (origin.empty()) origin = inner.origin;
    cause = std::make_shared<const Error>(std::move(inner));
    return std::move(*this);
}

std::string toString(const std::vector<std::int64_t>& numbers) {
    return fmt::format("[{}]", fmt::join(numbers, ", "));
}

}  // namespace lowerdeck
