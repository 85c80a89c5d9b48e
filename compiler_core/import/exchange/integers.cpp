#include "compiler_core/import/exchange/integers.h"

#include <algorithm>
#include <cmath>

#include "compiler_core/base/ranges.h"
#include "compiler_core/import/exchange/shapes.h"

namespace lowerdeck::importing {
namespace {

IntegerRange valuesOf(DType dtype) {
    if (dtype == DType::UInt8) return {0, UINT8_MAX};
    if (dtype == DType::UInt16) return {0, UINT16_MAX};
    if (!isAmong(dtype, {DType::Int8, DType::Int16, DType::Int32}))
        throw Refused(fail("{} cannot hold quantized values", dtype));
    return integerRange(dtype);
}

Value converted(GraphBuilder& graph, const std::string& verb, Value value, DType dtype,
                const Grid& grid) {
    grid.check(graph.shape(value));
    const auto [lowest, highest] = valuesOf(dtype);
    const std::string op = "quantized_decomposed::" + verb;
    if (grid.scales.size() == 1)
        return graph.aten(op + "_per_tensor",
                          {value, grid.scales[0], grid.zeroPoints[0], lowest, highest, dtype});
    Shape zeroPoints = grid.zeroPoints;
    zeroPoints.resize(grid.scales.size(), zeroPoints[0]);
    const Value scales = graph.constant(Tensor::of({std::ssize(grid.scales)}, grid.scales));
    return graph.aten(op + "_per_channel", {value, scales, integerList(graph, zeroPoints),
                                            grid.axis, lowest, highest, dtype});
}

/// With a constant that int8 holds exactly.
Value withNumber(GraphBuilder& graph, Binary::Kind kind, Value value, double number) {
    const Tensor one = Tensor::of<std::int8_t>(Shape(graph.rank(value), 1), {1});
    if (number == 0) return value;
    return graph.binary(kind, value, graph.quantizedConstant(one, {{static_cast<float>(number)}}));
}

Value onWholeNumbers(GraphBuilder& graph, Value value, std::int64_t zeroPoint) {
    return graph.add(FakeQuantize{1, zeroPoint, 0, UINT8_MAX}, {value});
}

}  // namespace

void Grid::check(const Shape& shape) const {
    const bool fits =
        scales.size() == 1 ||
        (!shape.empty() && shape.at(normalizedDim(axis, std::ssize(shape))) == std::ssize(scales));
    const auto isUsable = [](double scale) {
        return scale >= 0 && scale <= std::numeric_limits<float>::max();
    };
    const auto isStorable = [](std::int64_t zero) {
        return zero >= INT16_MIN && zero <= UINT16_MAX;
    };
    if (!fits || scales.empty() || (zeroPoints.size() != 1 && zeroPoints.size() != scales.size()) ||
        !std::ranges::all_of(scales, isUsable) || !std::ranges::all_of(zeroPoints, isStorable))
        throw Refused(fail("its scales or zero points are malformed"));
}

FakeQuantize roundingTo(DType dtype, const Grid& grid) {
    grid.check({});
    const auto [lowest, highest] = valuesOf(dtype);
    return {grid.scales[0], grid.zeroPoints[0], lowest, highest};
}

Value toIntegers(GraphBuilder& graph, Value value, DType dtype, const Grid& grid) {
    return converted(graph, "quantize", value, dtype, grid);
}

Value fromIntegers(GraphBuilder& graph, Value value, Grid grid) {
    if (graph.isConstant(value) && graph.dtype(value) == DType::UInt8) {
        grid.check(graph.shape(value));
        const Tensor stored = graph.content(value);
        value = graph.constant(Tensor::of(
            stored.shape(),
            transformed<std::int8_t>(stored.elements<std::uint8_t>(), [](std::uint8_t each) {
                return static_cast<std::int8_t>(each + INT8_MIN);
            })));
        for (std::int64_t& zero : grid.zeroPoints) zero += INT8_MIN;
    }
    return converted(graph, "dequantize", value, graph.dtype(value), grid);
}

Tensor unpackedNibbles(const Shape& shape, std::span<const std::byte> bytes, bool isSigned) {
    const std::optional<std::size_t> count = checkedByteSize(DType::Int8, shape);
    if (!count || (*count + 1) / 2 != bytes.size())
        throw Refused(fail("its data does not have the size of its shape"));
    std::vector<std::int8_t> values(*count);
    for (std::size_t i = 0; i < values.size(); ++i) {
        const int nibble = std::to_integer<int>(bytes[i / 2]) >> (4 * (i % 2)) & 0xF;
        values[i] = static_cast<std::int8_t>(isSigned ? (nibble ^ 8) - 8 : nibble);
    }
    return Tensor::of(shape, std::move(values));
}

Tensor storedTensor(DType dtype, const Shape& shape, const Bytes& bytes) {
    requireWithinLimits(dtype, shape);
    if (checkedByteSize(dtype, shape) != bytes.size())
        throw Refused(fail("its data does not have the size of its shape"));
    const Tensor stored(dtype == DType::Bool ? DType::UInt8 : dtype, shape,
                        aligned(bytes, sizeOf(dtype)));
    return stored.cast(dtype == DType::Float16 || dtype == DType::BFloat16 ? DType::Float32
                                                                           : dtype);
}

Value fromBytes(GraphBuilder& graph, Value bytes, const Grid& grid) {
    const FakeQuantize real = roundingTo(DType::UInt8, grid);
    Value value = onWholeNumbers(graph, graph.cast(bytes, DType::Float32), 0);
    value = onWholeNumbers(
        graph, withNumber(graph, Binary::Kind::Sub, value, static_cast<double>(real.zeroPoint)),
        real.zeroPoint);
    return withNumber(graph, Binary::Kind::Mul, value, real.scale);
}

Value toBytes(GraphBuilder& graph, Value value, const Grid& grid) {
    const FakeQuantize real = roundingTo(DType::UInt8, grid);
    value = onWholeNumbers(graph, withNumber(graph, Binary::Kind::Mul, value, 1 / real.scale),
                           real.zeroPoint);
    value = onWholeNumbers(
        graph, withNumber(graph, Binary::Kind::Add, value, static_cast<double>(real.zeroPoint)), 0);
    return graph.cast(value, DType::UInt8);
}

}  // namespace lowerdeck::importing
