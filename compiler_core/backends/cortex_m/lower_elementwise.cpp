#include <algorithm>

#include "compiler_core/backends/api/function_table.h"
#include "compiler_core/backends/cortex_m/writer.h"
#include "compiler_core/execute/function_values.h"

namespace lowerdeck::cortex_m {
namespace {

constexpr std::string_view tableKernel = "quantized_activation";

/// Two operands as a kernel takes them, and the type of its result.
struct Aligned {
    Operand lhs;
    Operand rhs;
    TensorType result;
};

/// The kernels repeat a row of channels by themselves, if `repeatsRows`. Other operands that
/// broadcast are written out first.
Aligned aligned(KernelWriter& cpu, std::array<Operand, 2> sides, bool repeatsRows = true) {
    constexpr std::int64_t shortestRow = 4;  // that is worth a call of its own
    const LoweringContext& context = cpu.context;
    const Shape whole = context.result().physicalShape();
    const std::int64_t count = elementCount(whole);
    const std::array shapes{context.inMemoryOrder(context.input(0).shape),
                            context.inMemoryOrder(context.input(1).shape)};
    for (std::size_t side = 0; side < 2 && repeatsRows; ++side) {
        const std::int64_t row = elementCount(shapes[side]);
        const auto isLong = [](std::int64_t size) { return size > 1; };
        const auto first = std::ranges::find_if(shapes[side], isLong) - shapes[side].begin();
        if (shapes[1 - side] != whole || row == count || row < shortestRow ||
            row != elementCount({whole.begin() + first, whole.end()}))
            continue;
        const Shape rows{1, count / row, 1, row};
        sides[side] = cpu.image(sides[side], {1, 1, 1, row});
        sides[1 - side] = cpu.image(sides[1 - side], rows);
        return {sides[0], sides[1], cpu.likeImage(rows)};
    }
    const bool isPlain = repeatsRows && shapes[0] == whole && shapes[1] == whole;
    if (isPlain) return {sides[0], sides[1], context.result()};
    for (std::size_t side = 0; side < 2; ++side)
        sides[side] = cpu.view(cpu.expand(sides[side], shapes[side], whole), {count});
    return {sides[0], sides[1], cpu.like({count})};
}

/// lhs + factor * rhs, where the factor is -1, 0 or 1.
Result<Operand> add(KernelWriter& cpu, const Aligned& operands, int factor, Interval clamp) {
    constexpr double headroom = 0x1p20;  // by which the kernel widens both
    const auto& [lhs, rhs, result] = operands;
    const double common = 2 * std::max(cpu.scaleOf(lhs), cpu.scaleOf(rhs));
    const Multiplier left = multiplierOf(cpu.scaleOf(lhs) / common);
    const Multiplier right = multiplierOf(cpu.scaleOf(rhs) / common);
    const Multiplier sum = LD_TRY(multiplierOf(common / headroom / cpu.scale(), 255 * headroom));
    const Operand added = cpu.call("quantized_add",
                                   {{"lhs", lhs},
                                    {"lhs_zero", cpu.zeroOf(lhs)},
                                    {"lhs_multiplier", left.multiplier},
                                    {"lhs_shift", left.shift},
                                    {"rhs", rhs},
                                    {"rhs_zero", cpu.zeroOf(rhs)},
                                    {"rhs_multiplier", factor * right.multiplier},
                                    {"rhs_shift", right.shift},
                                    {"output_zero", cpu.zero()},
                                    {"multiplier", sum.multiplier},
                                    {"shift", sum.shift},
                                    {"min", cpu.stored(clamp.low)},
                                    {"max", cpu.stored(clamp.high)}},
                                   result);
    return cpu.release > Release::V1Dot1 ? added : cpu.clamp(added, clamp);
}

/// A product or a quotient.
Result<Operand> scaled(KernelWriter& cpu, std::string_view kernel, const Aligned& operands,
                       double ratio) {
    LD_TRY(cpu.require(kernel));
    const Multiplier product = LD_TRY(multiplierOf(ratio, 255 * 255));
    return cpu.call(kernel,
                    {{"lhs", operands.lhs},
                     {"lhs_zero", cpu.zeroOf(operands.lhs)},
                     {"rhs", operands.rhs},
                     {"rhs_zero", cpu.zeroOf(operands.rhs)},
                     {"output_zero", cpu.zero()},
                     {"multiplier", product.multiplier},
                     {"shift", product.shift},
                     {"scale", ratio}},
                    operands.result);
}

Result<Operand> multiply(KernelWriter& cpu, const Aligned& operands) {
    return scaled(cpu, "quantized_mul", operands,
                  cpu.scaleOf(operands.lhs) * cpu.scaleOf(operands.rhs) / cpu.scale());
}

Result<Operand> parametricRelu(KernelWriter& cpu) {
    const Operand input = cpu.input(operands::lhs);
    const Shape flat{elementCount(cpu.context.result().shape)};
    if (cpu.context.input(operands::lhs).shape != cpu.context.result().shape)
        return fail("its slopes, {}, are larger than its input", cpu.context.input(1).shape);
    const Operand zero =
        cpu.constant(Tensor::of({1}, std::vector{static_cast<std::int8_t>(cpu.zeroOf(input))}));
    const auto half = [&](std::string_view kernel) {
        const Operand row = cpu.view(input, flat);
        return cpu.call(kernel, {{"lhs", row}, {"rhs", zero}}, cpu.typeOf(row));
    };
    const Operand negative = cpu.alias(half("minimum"), cpu.typeOf(input));
    const Operand below = LD_TRY(multiply(cpu, aligned(cpu, {negative, cpu.input(operands::rhs)})));
    return add(cpu, {half("maximum"), cpu.view(below, flat), cpu.like(flat)}, 1, {});
}

template <typename Kind>
Result<Operand> lowerAsTable(const Kind& /*op*/, KernelWriter& cpu) {
    const LoweringContext& context = cpu.context;
    LD_TRY(cpu.require(tableKernel));
    const Operand input = cpu.input(soleVariable(context.graph, context.node()).value_or(0));
    return cpu.call(tableKernel,
                    {{"input", input}, {"table", cpu.constant(LD_TRY(int8Table(context)))}},
                    context.result());
}

Result<Operand> lowerBinary(const Binary& op, KernelWriter& cpu) {
    if (cpu.has(tableKernel) && soleVariable(cpu.context.graph, cpu.context.node()))
        return lowerAsTable(op, cpu);
    using enum Binary::Kind;
    if (op.kind == PRelu) return cpu.clamp(LD_TRY(parametricRelu(cpu)), op.clamp);
    const Aligned both =
        aligned(cpu, {cpu.input(0), cpu.input(1)}, isAmong(op.kind, {Add, Sub, Mul}));
    if (op.kind == Add || op.kind == Sub) return add(cpu, both, op.kind == Add ? 1 : -1, op.clamp);
    if (op.kind == Mul) return cpu.clamp(LD_TRY(multiply(cpu, both)), op.clamp);
    if (op.kind == Div) {
        const double ratio = cpu.scaleOf(both.lhs) / cpu.scaleOf(both.rhs) / cpu.scale();
        return cpu.clamp(LD_TRY(scaled(cpu, "quantized_div", both, ratio)), op.clamp);
    }
    return cpu.clamp(cpu.call(nameOf(op), {{"lhs", both.lhs}, {"rhs", both.rhs}}, both.result),
                     op.clamp);
}

Result<Operand> lowerClamp(const Clamp& op, KernelWriter& cpu) {
    const Operand input = cpu.input(0);
    if (cpu.typeOf(input).quantization == cpu.context.result().quantization)
        return cpu.clamp(input, op.clamp);
    return add(cpu, {input, input, cpu.context.result()}, 0, op.clamp);
}

Result<Operand> lowerConvert(const Convert& /*op*/, KernelWriter& cpu) {
    const TensorType& from = cpu.context.input(0);
    const TensorType& to = cpu.context.result();
    const Operand input{0};
    if (from.dtype == DType::Int8 && to.dtype == DType::Int8)
        return add(cpu, {input, input, to}, 0, {});
    const TensorType& integers = to.quantization ? to : from;
    if ((from.quantization && to.quantization) ||
        (integers.dtype == DType::Int16 && cpu.release == Release::V1Dot1))
        return fail("the Cortex-M kernels do not convert {} to {}", from.dtype, to.dtype);
    const Quantization& qparams = integers.quantization.value();
    return cpu.call(to.quantization ? "quantize_per_tensor" : "dequantize_per_tensor",
                    {{"input", input},
                     {"scale", double{qparams.scale()}},
                     {"zero_point", std::int64_t{qparams.zeroPoint}},
                     {"min", integerRange(integers.dtype).lowest},
                     {"max", integerRange(integers.dtype).highest},
                     {"dtype", integers.dtype}},
                    to);
}

}  // namespace

Rows elementwiseRows() {
    return {
        {[](const Binary& op) { return int8(Layout::Uniform, rangeOfBinary(op)); }, lowerBinary},
        {int8(Layout::Uniform), lowerAsTable<Unary>},
        {int8(Layout::Uniform), lowerAsTable<Function>},
        {int8(Layout::Uniform), lowerClamp},
        {int8(Layout::Uniform), lowerConvert},
    };
}

}  // namespace lowerdeck::cortex_m
