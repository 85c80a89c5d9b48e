#include <algorithm>

#include "compiler_core/ir/masks.h"
#include "compiler_core/passes/fusion/fusion.h"

namespace lowerdeck::fusion {
namespace {

using masks::never;

bool saysNever(const Tensor* constant) {
    return constant != nullptr && constant->size() > 0 &&
           std::ranges::min(constant->elements<float>()) < never;
}

const Aten* callNamed(const Node& node, std::string_view name) {
    const auto* call = node.as<Aten>();
    return call != nullptr && call->op == name ? call : nullptr;
}

bool fillsWithNever(const Node& node) {
    const Aten* fill = callNamed(node, "aten::masked_fill.Scalar");
    const auto* number = fill != nullptr ? std::get_if<double>(&fill->arguments.at(2)) : nullptr;
    return number != nullptr && *number < never;
}

/// Whether a huge constant went into the value a few operators back, or the caller passes it.
bool isMask(const Rewriter& rewriter, ValueId id, int depth = 6) {
    const Node& node = rewriter[id];
    if (node.type.dtype != DType::Float32 || depth == 0) return false;
    if (node.is<Input>()) return !rewriter.recipe().integerIo;  // integers cannot say "never"
    if (fillsWithNever(node) || saysNever(rewriter.floatConstant(id))) return true;
    return node.has(OpTrait::Elementwise | OpTrait::Movement | OpTrait::Generic) &&
           std::ranges::any_of(node.inputs, [&](ValueId input) {
               return (node.has(OpTrait::View) || !rewriter[input].is<Input>()) &&
                      isMask(rewriter, input, depth - 1);
           });
}

ValueId bounded(Rewriter& rewriter, ValueId mask) {
    if (const Tensor* constant = rewriter.floatConstant(mask)) {
        return rewriter.emit(rewriter.constants().derive(hashOf("bounded mask", *constant), [&] {
            std::vector<float> values;
            for (const float value : constant->elements<float>())
                values.push_back(std::max(value, never));
            return Tensor::of(constant->shape(), std::move(values));
        }));
    }
    Node node = rewriter[mask];
    const auto isConstant = [&](ValueId id) { return rewriter.floatConstant(id) != nullptr; };
    if (node.has(OpTrait::View)) {
        node.inputs[0] = bounded(rewriter, node.input());
    } else if (callNamed(node, "aten::where.self") != nullptr && isConstant(node.inputs[1]) &&
               isConstant(node.inputs[2])) {
        for (const std::size_t side : {1, 2})
            node.inputs[side] = bounded(rewriter, node.inputs[side]);
    } else {
        return rewriter.emit(Clamp{{.low = never}}, {mask});
    }
    return rewriter.emit(node.op, node.inputs, node.origins);
}

/// What to add to the scores, where `flags` equal to `closed` mask them.
ValueId addendFor(Rewriter& rewriter, ValueId flags, bool closed, const Node& masked) {
    Shape shape = rewriter.shapeOf(flags);
    shape.insert(shape.begin(), masked.type.shape.size() - shape.size(), 1);
    if (const auto* known = rewriter[flags].as<Constant>()) {
        return rewriter.emit(
            rewriter.constants().derive(hashOf("mask", known->value, closed, shape), [&] {
                std::vector<float> values;
                for (const char flag : known->value.bytes().text())
                    values.push_back((flag != 0) == closed ? never : 0);
                return Tensor::of(shape, std::move(values));
            }));
    }
    const auto number = [&](bool isClosed) {
        return rewriter.emit(Tensor::of<float>({}, {isClosed ? never : 0}));
    };
    const Aten select{"aten::where.self",
                      {Operand{0}, Operand{1}, Operand{2}},
                      {{DType::Float32, rewriter.shapeOf(flags)}}};
    return rewriter.reshape(
        rewriter.emit(select, {flags, number(closed), number(!closed)}, masked.origins), shape);
}

/// The scores and their bounded mask, if the node masks.
std::optional<ValueIds> scoresAndMask(Rewriter& rewriter, const Node& node) {
    const auto isScores = [&](ValueId id) {
        return rewriter[id].type.logical() == node.type.logical() && !rewriter[id].is<Constant>();
    };
    if (fillsWithNever(node) && isScores(node.input()))
        return ValueIds{node.input(), addendFor(rewriter, node.inputs[1], true, node)};
    const bool selects = callNamed(node, "aten::where.self") != nullptr;
    const auto* sum = node.as<Binary>();
    const bool adds = sum != nullptr && sum->kind == Binary::Kind::Add && sum->clamp.low < never &&
                      sum->clamp.high > -never;
    for (std::size_t side = 0; side < 2 && (selects || adds); ++side) {
        const ValueId scores = node.inputs.rbegin()[1 - side];
        const ValueId mask = node.inputs.rbegin()[side];
        if (!isScores(scores)) continue;
        if (adds && isMask(rewriter, mask)) return ValueIds{scores, bounded(rewriter, mask)};
        const Tensor* filler = rewriter.floatConstant(mask);
        if (selects && saysNever(filler) && filler->size() == 1)
            return ValueIds{scores, addendFor(rewriter, node.input(), side == 1, node)};
    }
    return {};
}

}  // namespace

std::optional<ValueId> boundMask(const Node& node, Rewriter& rewriter) {
    if (!node.is<Softmax>() || !rewriter.soleUse(node.input())) return {};
    const Node masked = rewriter[node.input()];
    const std::optional<ValueIds> parts = scoresAndMask(rewriter, masked);
    if (!parts) return {};
    const Binary add{Binary::Kind::Add, {.low = masks::lowestScore}};
    return rewriter.emit(node.op, {rewriter.emit(add, *parts, masked.origins)});
}

}  // namespace lowerdeck::fusion
