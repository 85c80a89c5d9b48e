#include "compiler_core/backends/cpu/cpu_backend.h"

#include <functional>
#include "compiler_core/backends/api/kernel_backend.h"
#include "compiler_core/backends/cpu/dynamic_kernels.h"
#include "compiler_core/backends/cpu/kernels.h"
#include "compiler_core/ir/kv_cache.h"

namespace lowerdeck {
namespace {

/// Writes a node's ATen form as kernel calls. Kernels get contiguous, dequantized tensors; only
/// pure movement runs on integers, and only conversions see channels-last.
class SequenceWriter {
public:
    explicit SequenceWriter(const LoweringContext& context)
        : context_(context), sequence_(context) {}

    Result<Lowered> write() && {
        const Node& node = context_.node();
        if (node.is<Reorder>()) {
            sequence_.results = {reordered({0})};
        } else if (isEmbedding(context_.graph, node) &&
                   context_.precision == schemes::int8Weights) {
            sequence_.results = {lookUpRows()};
        } else if (context_.precision == schemes::int4Table) {
            sequence_.results = {lookUpPackedRows()};
        } else if (node.has(OpTrait::View)) {
            sequence_.results = LD_TRY(callKernels(/*onIntegers=*/true));
        } else {
            sequence_.results = LD_TRY(callKernels(/*onIntegers=*/false));
            sequence_.results[0] = quantized(dequantized(sequence_.results[0]));
        }
        return std::make_unique<KernelSequence>(std::move(sequence_));
    }

private:
    Operand reordered(Operand operand) {
        const TensorType& type = context_.result();
        if (movesNothing(type.shape, {0, 2, 3, 1}) && !context_.isDynamic)
            return sequence_.add({.type = type, .aliasOf = operand});
        return sequence_.call("dim_order_ops::_to_dim_order_copy.out",
                              {operand, false, type.dimOrder()}, type);
    }

    /// Dequantizes only the rows that are read, with kernels that every runtime has.
    Operand lookUpRows() {
        const TensorType& result = context_.result();
        const auto lookUp = [&](Operand table, TensorType type) {
            return sequence_.call("aten::embedding.out", {table, Operand{1}, -1L, false, false},
                                  std::move(type));
        };
        const std::vector<float>& all = context_.input(0).quantization.value().scales;
        const Tensor column = Tensor::of({std::ssize(all), 1}, all);
        Shape one = result.shape;
        one.back() = 1;
        const Operand scales = lookUp(
            sequence_.add({.type = {DType::Float32, column.shape()}, .content = column.bytes()}),
            {DType::Float32, one});
        const Operand rows = lookUp({0}, {DType::Int8, result.shape});
        return sequence_.call("aten::mul.out", {rows, scales}, result);
    }

    /// The kernel takes two levels in a byte, the first in its high half.
    Operand lookUpPackedRows() {
        const Tensor& levels = *context_.graph.constant(context_.node().input());
        const std::int64_t rows = levels.shape()[0];
        const Tensor packed = context_.constants.derive(hashOf("packed table", levels), [&] {
            const std::span<const std::int8_t> from = levels.elements<std::int8_t>();
            std::vector<std::uint8_t> pairs(from.size() / 2);
            for (std::size_t i = 0; i < pairs.size(); ++i)
                pairs[i] = static_cast<std::uint8_t>(16 * (from[2 * i] + 8) + from[2 * i + 1] + 8);
            return Tensor::of({rows, levels.shape()[1] / 2}, std::move(pairs));
        });
        const std::vector<float>& scales = context_.input(0).quantization.value().scales;
        const auto stored = [&](const Tensor& values) {
            return sequence_.add(
                {.type = {values.dtype(), values.shape()}, .content = values.bytes()});
        };
        return sequence_.call(
            "quantized_decomposed::embedding_4bit.out",
            {stored(packed), stored(Tensor::of({rows, std::ssize(scales) / rows}, scales)), None{},
             -8L, 7L, Operand{1}},
            context_.result());
    }

    static std::vector<Argument> qparamArguments(Operand operand, const TensorType& integers) {
        const IntegerRange range = integerRange(integers.dtype);
        const Quantization& qparams = integers.quantization.value();
        return {operand,      double{qparams.scale()}, std::int64_t{qparams.zeroPoint},
                range.lowest, range.highest,           integers.dtype};
    }

    Operand quantized(Operand operand) {
        const TensorType& type = context_.result();
        if (!type.quantization) return operand;
        return sequence_.call("quantized_decomposed::quantize_per_tensor.out",
                              qparamArguments(operand, type), type);
    }

    Operand dequantized(Operand operand) {
        const Slot slot = sequence_.slots[operand.index];
        if (!slot.type.quantization) return operand;
        const Quantization& qparams = *slot.type.quantization;
        const TensorType real{DType::Float32, slot.type.shape, slot.type.order};
        if (slot.content && slot.type.dtype != DType::Int8) {  // a bias is no larger in float
            return sequence_.add(
                {.type = real, .content = fromStorage(*slot.content, slot.type).bytes()});
        }
        std::vector<Argument> arguments = qparamArguments(operand, slot.type);
        arguments.emplace_back(None{});
        if (!qparams.axis)
            return sequence_.call("quantized_decomposed::dequantize_per_tensor.out", arguments,
                                  real);

        const Tensor scales = Tensor::of({std::ssize(qparams.scales)}, qparams.scales);
        arguments[1] =
            sequence_.add({.type = {scales.dtype(), scales.shape()}, .content = scales.bytes()});
        arguments[2] = None{};
        arguments.insert(arguments.begin() + 3, *qparams.axis);
        return sequence_.call("quantized_decomposed::dequantize_per_channel.out", arguments, real);
    }

    /// Weights are rearranged now rather than on every call, and stay integers.
    Operand permutedConstant(Operand operand, const Shape& order) {
        Slot slot = sequence_.slots[operand.index];
        const Tensor moved = context_.constants.permuted(
            Tensor(slot.type.dtype, slot.type.shape, slot.content.value()), order);
        slot.type.shape = moved.shape();
        slot.content = moved.bytes();
        if (auto& qparams = slot.type.quantization; qparams && qparams->axis) {
            qparams->axis = inversePermutation(order)[*qparams->axis];
        }
        return sequence_.add(std::move(slot));
    }

    Result<Operands> callKernels(bool onIntegers) {
        AtenForm form = toAten(context_.graph, context_.node());
        Operands slots(form.tensors.size());
        for (std::size_t i = 0; i < form.inputCount; ++i) slots[i] = {i};
        for (AtenCall& step : form.calls) {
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
                TensorType type = form.tensors[result.index];
                if (onIntegers)
                    type = {
                        context_.result().dtype, type.shape, {}, context_.result().quantization};
                result = slots[result.index] = sequence_.add({.type = std::move(type)});
            }
            LD_TRY(append(step));
        }
        for (Operand& result : form.results) result = slots[result.index];
        return form.results;
    }

    Result<void> append(const AtenCall& step) {
        if (step.op == "aten::reshape") {
            const auto source = std::get<Operand>(step.arguments[0]);
            if (context_.isDynamic && !sequence_.slots[source.index].content)
                sequence_.instructions.push_back(
                    {KernelCall{"aten::view_copy.out", step.arguments, context_.id}, step.results});
            else
                sequence_.slots[step.results[0].index].aliasOf = source;
            return {};
        }
        if (step.op == "aten::index_put" && isKvCache(context_.graph[context_.node().inputs[0]])) {
            sequence_.slots[step.results[0].index].aliasOf = std::get<Operand>(step.arguments[0]);
            sequence_.instructions.push_back(
                {KernelCall{"aten::index_put_", step.arguments, context_.id}, step.results});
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

class CpuBackend final : public KernelBackend {
public:
    [[nodiscard]] std::string_view name() const override { return "cpu"; }
    [[nodiscard]] std::string_view title() const override { return "CPU"; }

    /// There are no integer kernels. Layers still offer integers, computed in float between a
    /// dequantize and a quantize, so that moving one here changes neither its size nor its answer.
    [[nodiscard]] Traits traits(const Graph& graph, const Node& node,
                                const Recipe& /*recipe*/) const override {
        if (isEmbedding(graph, node))
            return {.precisions = {schemes::fp32, schemes::int8Weights, schemes::int4Table}};
        std::vector any(namedSchemes.begin(), namedSchemes.end());
        std::erase_if(any, std::mem_fn(&QuantScheme::dynamic));
        if (node.hasWeights()) return {.precisions = any};
        if (node.is<Reshape, Permute, Slice, Expand, MaxPool2d>()) {
            return {.precisions = any, .range = RangeRule::KeepInput};
        }
        return {};
    }

    [[nodiscard]] Result<Lowered> lower(const LoweringContext& context) const override {
        if (context.node().is<ExtraResult>()) return Lowered{};
        return SequenceWriter(context).write();
    }

    [[nodiscard]] Result<void> generalize(std::span<const Lowered> probes,
                                          const DynamicShapes& shapes) const override {
        return generalizeKernels(probes, shapes);
    }
};

}  // namespace

const Backend& cpuBackend() {
    static const CpuBackend backend;
    return backend;
}

}  // namespace lowerdeck
