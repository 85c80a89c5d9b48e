// Generic calls that compare, select, look up and cast. They see contiguous tensors.
#include <cmath>

#include "compiler_core/backends/api/generic_calls.h"
#include "compiler_core/backends/qnn/fragment.h"

namespace lowerdeck::qnn {
namespace {

Parameter axis(std::int64_t dim) {
    return {"axis", "INT_32", {}, {static_cast<double>(dim)}};
}

Result<void> requireFloats(const HtpBuilder& htp, std::size_t input) {
    const DType dtype = htp.context.input(input).logicalDType();
    if (dtype == DType::Float32) return {};
    return fail("it has a tensor of {}; QNN gets float and quantized ones only", dtype);
}

Result<Operands> aligned(HtpBuilder& htp) {
    if (htp.context.result().shape.size() > maxDimensions)
        return fail("it broadcasts in {} separate dimensions; the HTP allows up to 4",
                    htp.context.result().rank());
    Operands inputs;
    for (std::size_t i = 0; i < htp.context.node().inputs.size(); ++i)
        inputs.push_back(htp.reshape(htp.storedInput(i), alignedShape(htp.context, i)));
    return inputs;
}

/// One element that is stored as `like` is.
Operand numberLike(HtpBuilder& htp, const TensorType& like, double number) {
    const Tensor value =
        Tensor::of(Shape(htp.result.shape.size(), 1), std::vector{static_cast<float>(number)});
    if (!like.quantization) return htp.constant(value);
    return htp.constant(quantizeValues(value, like.dtype, *like.quantization), like.quantization);
}

Result<Operand> lowerComparison(const Aten& op, HtpBuilder& htp) {
    static constexpr std::array types{"ElementWiseEqual",   "ElementWiseNotEqual",
                                      "ElementWiseGreater", "ElementWiseGreaterEqual",
                                      "ElementWiseLess",    "ElementWiseLessEqual"};
    Operands sides = LD_TRY(aligned(htp));
    for (std::size_t i = 0; i < sides.size(); ++i) LD_TRY(requireFloats(htp, i));
    if (sides.size() == 1) {
        const double number = numberArgument(op, 1);
        const Interval held =
            representableRange(htp.context.input(0)).value_or(Interval{-largestHalf, largestHalf});
        if (std::isnan(number) || number < held.low || number > held.high)
            return fail("it compares with {}, which is outside its input's range", number);
        sides.push_back(numberLike(htp, htp.context.input(0), number));
    }
    return htp.apply(types.at(static_cast<std::size_t>(comparisonOf(op))), sides);
}

Result<Operand> lowerLogic(const Aten& op, HtpBuilder& htp) {
    static constexpr std::array types{"ElementWiseNot", "ElementWiseAnd", "ElementWiseOr",
                                      "ElementWiseXor"};
    const Logic kind = LD_TRY(logicOf(op, htp.context));
    return htp.apply(types.at(static_cast<std::size_t>(kind)), LD_TRY(aligned(htp)));
}

/// `where` and `masked_fill`.
Result<Operand> lowerSelection(const Aten& op, HtpBuilder& htp) {
    const bool fills = op.op != "aten::where.self";
    Operands inputs = LD_TRY(aligned(htp));
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        if (i != (fills ? 1 : 0)) LD_TRY(requireFloats(htp, i));
    }
    if (fills)
        inputs = {inputs[1], numberLike(htp, htp.context.result(), numberArgument(op, 2)),
                  inputs[0]};
    return htp.apply("ElementWiseSelect", inputs);
}

/// Looks up each row's own scale too, in 16 bits.
Operand scaledRows(HtpBuilder& htp, Operand indices, const Shape& shape) {
    const std::vector<float>& all = htp.context.input(0).quantization.value().scales;
    const auto lookUp = [&](Operand table, Shape rows) {
        return htp.addAs(htp[table].withShape(std::move(rows)), "Gather", {table, indices},
                         {axis(0)});
    };
    const Quantization fine{
        {std::ranges::max(all) / static_cast<float>(integerRange(DType::Int16).highest)}};
    const Tensor column = htp.context.constants.derive(hashOf("scales of rows", all), [&] {
        return quantizeValues(Tensor::of({std::ssize(all), 1}, all), DType::Int16, fine);
    });
    const Operand scales = lookUp(htp.constant(column, fine), {shape[0], 1});
    const Operand rows = lookUp(htp.constant(*htp.context.constant(0), Quantization{{1}}), shape);
    const Operand wide = htp.addAs(Dialect::valueOf(DType::Int16, shape, Quantization{{0x1p-8F}}),
                                   "Convert", {rows});
    if (htp.is16Bit()) return htp.add("ElementWiseMultiply", {wide, scales}, shape);
    const Quantization finer{{htp.context.result().quantization.value().scale() / 128}};
    const Operand product = htp.addAs(Dialect::valueOf(DType::Int16, shape, finer),
                                      "ElementWiseMultiply", {wide, scales});
    return htp.add("Convert", {product}, shape);
}

Result<Operand> lowerLookup(const Aten& op, HtpBuilder& htp) {
    LD_TRY(requireFloats(htp, 0));
    const Shape extents = LD_TRY(lookupExtents(op, htp.context));
    const std::int64_t count = elementCount(htp.context.input(1).shape);
    const Operand indices = htp.reshape(htp.storedInput(1), {count});
    const std::optional<Quantization>& qparams = htp.context.input(0).quantization;
    if (qparams && qparams->axis) return scaledRows(htp, indices, {count, extents[2]});
    // Along any axis but the first, the HTP's Gather is wrong in fp16.
    const Operand rows = htp.reshape(htp.transposeAs(htp.storedInput(0), extents, {1, 0, 2}),
                                     {extents[1], extents[0] * extents[2]});
    const Operand picked =
        htp.add("Gather", {rows, indices}, {count, extents[0] * extents[2]}, {axis(0)});
    return htp.transposeAs(picked, {count, extents[0], extents[2]}, {1, 0, 2});
}

Result<Operand> lowerGather(const Aten& op, HtpBuilder& htp) {
    LD_TRY(requireFloats(htp, 0));
    const TensorType& result = htp.context.result();
    const std::int64_t dim = dimArgument(op, 1, result);
    Shape shape = htp.context.input(0).shape;
    if (shape.empty() || shape.size() != result.shape.size())
        return fail("it looks up in a scalar");
    const Shape extents = around(shape, dim);
    shape[dim] = result.shape[dim];
    if (shape != result.shape)
        return fail("the HTP gathers only with indices for the whole of the other dimensions");
    const Operands inputs{htp.reshape(htp.storedInput(0), extents),
                          htp.reshape(htp.storedInput(1), around(shape, dim))};
    return htp.add("GatherElements", inputs, around(shape, dim), {count("axis", 1)});
}

Result<Operand> lowerArgMax(const Aten& op, HtpBuilder& htp) {
    LD_TRY(requireFloats(htp, 0));
    const Shape extents = comparedExtents(op, htp.context);
    const Operand rows = htp.transposeAs(htp.input(0), extents, {0, 2, 1});
    return htp.add(op.op == "aten::argmax" ? "Argmax" : "Argmin", {rows}, {extents[0], extents[2]},
                   {count("axis", 2), flag("keep_dims", false)});
}

Result<Operand> lowerCumulativeSum(const Aten& op, HtpBuilder& htp) {
    LD_TRY(requireFloats(htp, 0));
    const Shape extents =
        around(htp.context.result().shape, dimArgument(op, 1, htp.context.result()));
    return htp.add("CumulativeSum", {htp.reshape(htp.input(0), extents)}, extents,
                   {count("axis", 1), flag("exclusive", false), flag("reverse", false)});
}

Result<Operand> lowerCast(const Aten& /*op*/, HtpBuilder& htp) {
    const TensorType& from = htp.context.input(0);
    const TensorType& to = htp.context.result();
    const Operand input = htp.input(0);
    const Value bytes{DType::UInt8, htp.result.shape, Quantization{{1}}};
    if (from.dtype == DType::Int64) return input;
    if (to.logicalDType() == DType::Float32 && from.dtype == DType::Bool)
        return htp.apply("ElementWiseSelect",
                         {input, numberLike(htp, to, 1), numberLike(htp, to, 0)});
    if (to.logicalDType() == DType::Float32 && from.dtype == DType::UInt8)
        return htp.apply(to.quantization ? "Convert" : "Dequantize",
                         {htp.addAs(bytes, "Cast", {input})});
    if (from.logicalDType() != DType::Float32 || to.dtype != DType::UInt8)
        return fail("{} does not cast {} to {}", "the HTP", from.logicalDType(), to.logicalDType());
    if (from.quantization) return htp.apply("Cast", {htp.addAs(bytes, "Convert", {input})});
    const Operand whole =
        htp.addAs(htp[input].withShape(htp.result.shape), "ElementWiseFloor", {input});
    return htp.apply("Cast", {htp.addAs(bytes, "Quantize", {whole})});
}

}  // namespace

Rows indexingRows() {
    const Traits moves = anyPrecision(Layout::Contiguous, RangeRule::KeepInput);
    const Traits selects = anyPrecision(Layout::Contiguous, RangeRule::ImposeOnInputs);
    const auto lookupTraits = [moves](const Aten& /*op*/, const Candidate& candidate) {
        if (!isEmbedding(candidate.graph, candidate.node)) return Traits(moves);
        Traits traits = anyPrecision(Layout::Contiguous);
        traits.quantizesTable = true;
        return traits;
    };
    Rows rows{{selects, lowerSelection, "aten::where.self"},
              {selects, lowerSelection, "aten::masked_fill.Scalar"},
              {moves, lowerGather, "aten::gather"},
              {moves, lowerArgMax, "aten::argmax"},
              {moves, lowerArgMax, "aten::argmin"},
              {Traits{}, lowerCumulativeSum, "aten::cumsum"},
              {anyPrecision(Layout::Uniform), lowerCast, "aten::_to_copy"}};
    for (const char* name : lookupCalls) rows.emplace_back(lookupTraits, lowerLookup, name);
    for (const char* name : comparisonCalls) rows.emplace_back(moves, lowerComparison, name);
    for (const char* name : logicCalls) rows.emplace_back(Traits{}, lowerLogic, name);
    return rows;
}

}  // namespace lowerdeck::qnn
