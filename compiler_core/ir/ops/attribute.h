#pragma once

#include <span>
#include <string_view>
#include <tuple>

#include "compiler_core/base/result.h"
#include "compiler_core/ir/ops/traits.h"
#include "compiler_core/ir/types/aten.h"

// An operator is a struct with these members:
//   name                 in the text form; a family of operators has `kind` and `names` instead
//   attributes           from which the text form, the hash and the inspector's rows are derived
//   operandNames         its inputs, unless their number varies; `infer` gets exactly that many
//   traits               what it is; see traits.h
//   infer                the logical type of its result, or why its inputs are wrong: the verifier
//   toAten               its meaning, as ATen calls
//   multiplyAccumulates  if it has any
// An Interval called `clamp` lets a clamp be fused into it, and `groups` splits its channels.

namespace lowerdeck {

template <typename Owner, typename Field>
struct Attribute {
    constexpr Attribute(std::string_view name, Field Owner::*field) : name(name), field(field) {}

    std::string_view name;
    Field Owner::*field;
};

/// Calls `visit(name, field, defaultValue)` for each attribute of an operator.
template <typename Kind, typename Visitor>
void forEachAttribute(Kind& op, Visitor visit) {
    [[maybe_unused]] static const std::remove_const_t<Kind> defaults{};
    std::apply(
        [&](const auto&... each) { (visit(each.name, op.*each.field, defaults.*each.field), ...); },
        Kind::attributes);
}

/// The member of a family of operators that has this name.
template <typename Family, typename Kind = decltype(Family::kind)>
std::optional<Kind> kindNamed(std::string_view name) {
    for (std::size_t i = 0; i < Family::names.size(); ++i) {
        if (name == Family::names[i]) return static_cast<Kind>(i);
    }
    return {};
}

/// The logical types of a node's inputs.
using InputTypes = std::span<const TensorType>;

/// Checks that all are float32, and the rank of the first unless `rank` is negative.
Result<void> requireFloat(InputTypes inputs, std::int64_t rank = -1);
Result<void> requireDim(std::int64_t dim, const TensorType& input);
Result<void> requireOrdered(Interval range);

}  // namespace lowerdeck
