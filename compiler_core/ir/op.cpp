#include "compiler_core/ir/op.h"

#include "compiler_core/ir/text.h"

namespace lowerdeck {

std::string_view nameOf(const Op& op) {
    return std::visit(
        []<typename Kind>(const Kind& typed) -> std::string_view {
            if constexpr (requires { Kind::names; }) {
                return Kind::names[static_cast<std::size_t>(typed.kind)];
            } else {
                return Kind::name;
            }
        },
        op);
}

Hash hashOfOp(const Op& op) {
    Hash hash = hashOf(nameOf(op));
    std::visit(
        [&]<typename Kind>(const Kind& typed) {
            if constexpr (std::is_same_v<Kind, Aten> || std::is_same_v<Kind, Function>) {
                for (const auto& [name, text] : describeAttributes(op)) hash = hashInto(hash, text);
            } else {
                forEachAttribute(typed, [&](std::string_view, const auto& value, const auto&) {
                    hash = hashInto(hash, value);
                });
            }
        },
        op);
    return hash;
}

OpTrait traitsOfOp(const Op& op) {
    return std::visit([](const auto& typed) { return typed.traits(); }, op);
}

std::span<const std::string_view> operandNames(const Op& op) {
    return std::visit(
        []<typename Kind>(const Kind&) -> std::span<const std::string_view> {
            if constexpr (requires { Kind::operandNames; }) return Kind::operandNames;
            return {};
        },
        op);
}

std::int64_t groupCount(const Op& op) {
    return std::visit(
        [](const auto& typed) -> std::int64_t {
            if constexpr (requires { typed.groups; }) return typed.groups;
            return 1;
        },
        op);
}

Result<TensorType> infer(const Op& op, InputTypes inputs) {
    if (const std::size_t count = operandNames(op).size(); count != 0 && count != inputs.size())
        return fail("it takes {} inputs, not {}", count, inputs.size());
    return std::visit(
        [&](const auto& typed) -> Result<TensorType> {
            if constexpr (requires { typed.infer(inputs); }) {
                return typed.infer(inputs);
            } else {
                return fail("the type of {} must be declared", nameOf(op));
            }
        },
        op);
}

Interval* clampOf(Op& op) {
    return std::visit(
        [](auto& typed) -> Interval* {
            if constexpr (requires { typed.clamp; }) return &typed.clamp;
            return nullptr;
        },
        op);
}

Interval boundsOf(const Op& op) {
    return std::visit(
        [](const auto& typed) {
            if constexpr (requires { typed.clamp; }) return typed.clamp;
            return Interval{};
        },
        op);
}

}  // namespace lowerdeck
