#include "compiler_core/backends/cpu/kernel_sequence.h"

#include "compiler_core/backends/cpu/kernels.h"

namespace lowerdeck {
namespace {

class SequenceWriter {
public:
    explicit SequenceWriter(const LoweringContext& context) : context_(context) {
        for (const ValueId input : context.node().inputs) {
            Slot slot{.type = context.graph[input].type};
            if (const Tensor* constant = context.graph.constant(input))
                slot.content = constant->bytes();
            add(std::move(slot));
        }
    }

    Result<KernelSequence> write() && {
        const Node& node = context_.node();
        if (node.is<Reorder>()) {
            sequence_.results = {reordered({0})};
        } else if (node.is<Reshape, Permute, Slice, Expand>()) {
            sequence_.results = LD_TRY(spelled(/*onIntegers=*/true));
        } else {
            sequence_.results = LD_TRY(spelled(/*onIntegers=*/false));
            sequence_.results[0] = quantized(dequantized(sequence_.results[0]));
        }
        return std::move(sequence_);
    }

private:
    [[nodiscard]] TensorType typeOf(Operand operand) const {
        return sequence_.slots[operand.index].type;
    }

    Operand add(Slot slot) {
        slot.value = context_.id;
        sequence_.slots.push_back(std::move(slot));
        return {sequence_.slots.size() - 1};
    }

    Operand call(std::string kernel, std::vector<Argument> arguments, TensorType type) {
        const Operand result = add({.type = std::move(type)});
        sequence_.instructions.push_back(
            {KernelCall{std::move(kernel), std::move(arguments), context_.id}, {result}});
        return result;
    }

    Operand reordered(Operand operand) {
        const TensorType& type = context_.result();
        if (movesNothing(type.shape, {0, 2, 3, 1})) return add({.type = type, .aliasOf = operand});
        return call("dim_order_ops::_to_dim_order_copy.out", {operand, false, type.dimOrder()},
                    type);
    }

    static std::vector<Argument> gridArguments(Operand operand, const TensorType& integers) {
        const IntegerRange levels = integerRange(integers.dtype);
        const Quantization& grid = integers.quantization.value();
        return {operand,       double{grid.scale()}, std::int64_t{grid.zeroPoint},
                levels.lowest, levels.highest,       integers.dtype};
    }

    Operand quantized(Operand operand) {
        const TensorType& type = context_.result();
        if (!type.quantization) return operand;
        return call("quantized_decomposed::quantize_per_tensor.out", gridArguments(operand, type),
                    type);
    }

    Operand dequantized(Operand operand) {
        const Slot slot = sequence_.slots[operand.index];
        if (!slot.type.quantization) return operand;
        const Quantization& grid = *slot.type.quantization;
        const TensorType real{DType::Float32, slot.type.shape, slot.type.order};
        if (slot.content && slot.type.dtype != DType::Int8) {  // a bias is no larger in float
            return add({.type = real, .content = fromStorage(*slot.content, slot.type).bytes()});
        }
        std::vector<Argument> arguments = gridArguments(operand, slot.type);
        arguments.emplace_back(None{});
        if (!grid.axis)
            return call("quantized_decomposed::dequantize_per_tensor.out", arguments, real);

        const Tensor scales = Tensor::of({std::ssize(grid.scales)}, grid.scales);
        arguments[1] = add({.type = {scales.dtype(), scales.shape()}, .content = scales.bytes()});
        arguments[2] = None{};
        arguments.insert(arguments.begin() + 3, *grid.axis);
        return call("quantized_decomposed::dequantize_per_channel.out", arguments, real);
    }

    /// Weights are rearranged now rather than on every call, and stay integers.
    Operand permutedConstant(Operand operand, const Shape& order) {
        Slot slot = sequence_.slots[operand.index];
        const Tensor moved = context_.constants.permuted(
            Tensor(slot.type.dtype, slot.type.shape, slot.content.value()), order);
        slot.type.shape = moved.shape();
        slot.content = moved.bytes();
        if (auto& grid = slot.type.quantization; grid && grid->axis) {
            grid->axis = inversePermutation(order)[*grid->axis];
        }
        return add(std::move(slot));
    }

    Result<Operands> spelled(bool onIntegers) {
        AtenForm spelling = toAten(context_.graph, context_.node());
        Operands slots(spelling.tensors.size());
        for (std::size_t i = 0; i < spelling.inputCount; ++i) slots[i] = {i};
        for (AtenCall& step : spelling.calls) {
            if (step.op == "aten::permute") {
                const Operand source = slots[std::get<Operand>(step.arguments[0]).index];
                if (sequence_.slots[source.index].content) {
                    slots[step.results[0].index] =
                        permutedConstant(source, std::get<Shape>(step.arguments[1]));
                    continue;
                }
            }
            forEachOperand(step.arguments, [&](Operand& operand) {
                Operand& slot = slots[operand.index];
                if (!onIntegers) slot = dequantized(slot);
                operand = slot;
            });
            for (Operand& result : step.results) {
                TensorType type = spelling.tensors[result.index];
                if (onIntegers)
                    type = {
                        context_.result().dtype, type.shape, {}, context_.result().quantization};
                result = slots[result.index] = add({.type = std::move(type)});
            }
            LD_TRY(append(step));
        }
        for (Operand& result : spelling.results) result = slots[result.index];
        return spelling.results;
    }

    Result<void> append(const AtenCall& step) {
        if (step.op == "aten::reshape") {
            sequence_.slots[step.results[0].index].aliasOf = std::get<Operand>(step.arguments[0]);
            return {};
        }
        KernelCall kernel = LD_TRY(kernelFor(step, sequence_.slots, context_.recipe));
        kernel.node = context_.id;
        sequence_.instructions.push_back({std::move(kernel), step.results});
        return {};
    }

    const LoweringContext& context_;
    KernelSequence sequence_;
};

}  // namespace

Result<KernelSequence> lowerToKernels(const LoweringContext& context) {
    return SequenceWriter(context).write();
}

}  // namespace lowerdeck
