#include "compiler_core/program/contents.h"

#include <fmt/format.h>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

struct ArgumentText {
    std::string operator()(None /*none*/) const { return "none"; }
    std::string operator()(const std::string& text) const { return '"' + text + '"'; }
    std::string operator()(Operand operand) const { return fmt::format("%{}", operand.index); }
    std::string operator()(const std::optional<Operand>& operand) const {
        return operand ? (*this)(*operand) : "none";
    }
    template <typename Item>
    std::string operator()(const std::vector<Item>& items) const {
        auto texts =
            transformed<std::string>(items, [&](const Item& item) { return (*this)(item); });
        return '[' + joined(texts) + ']';
    }
    template <typename Scalar>
    std::string operator()(const Scalar& scalar) const {
        return detail::toText(scalar);
    }
};

}  // namespace

Result<const StoredMethod*> ProgramContents::method(std::string_view name) const {
    std::vector<std::string> names;
    for (const StoredMethod& candidate : methods) {
        if (candidate.name == name) return &candidate;
        if (!candidate.isConstant()) names.push_back(candidate.name);
    }
    if (names.empty()) return fail("the program has no method that computes anything");
    return fail("the program has no method '{}'; it has {}", name, joined(names));
}

TensorType typeOf(const StoredValue& value) {
    if (value.tensor) return value.tensor->type;
    if (std::holds_alternative<double>(value.argument)) return {DType::Float64};
    if (std::holds_alternative<std::int64_t>(value.argument)) return {DType::Int64};
    if (std::holds_alternative<bool>(value.argument)) return {DType::Bool};
    return {DType::UInt8, {0}};
}

std::string toString(const StoredValue& value) {
    if (!value.tensor) return std::visit(ArgumentText{}, value.argument);
    const StoredTensor& tensor = *value.tensor;
    return toString(tensor.type) + (tensor.oddity ? " (really " + *tensor.oddity + ')' : "") +
           (tensor.dynamic ? " at most" : "");
}

}  // namespace lowerdeck
