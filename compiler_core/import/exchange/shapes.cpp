#include "compiler_core/import/exchange/shapes.h"

#include <algorithm>

#include "compiler_core/base/ranges.h"
#include "compiler_core/import/exchange/windows.h"

namespace lowerdeck::importing {
namespace {

template <typename Number>
std::vector<Number> constantNumbers(const GraphBuilder& graph, Value value) {
    if (!graph.isConstant(value))
        throw Refused(
            fail("one of its sizes or settings depends on the data, and must be constant"));
    const Tensor numbers = graph.content(value).cast(dtypeOf<Number>());
    return {numbers.elements<Number>().begin(), numbers.elements<Number>().end()};
}

std::int64_t placeBeyond(std::int64_t place, std::int64_t size, Edge edge) {
    if (edge == Edge::Repeat || size == 1) return std::clamp<std::int64_t>(place, 0, size - 1);
    std::int64_t period = edge == Edge::Wrap ? size : 2 * size;
    if (edge == Edge::Reflect) period -= 2;
    place = (place % period + period) % period;
    if (place < size) return place;
    return period - place - (edge == Edge::Mirror ? 1 : 0);
}

}  // namespace

Shape constantIntegers(const GraphBuilder& graph, Value value) {
    return constantNumbers<std::int64_t>(graph, value);
}

std::vector<double> constantReals(const GraphBuilder& graph, Value value) {
    return constantNumbers<double>(graph, value);
}

Value integerList(GraphBuilder& graph, const Shape& numbers) {
    return graph.constant(Tensor::of({std::ssize(numbers)}, numbers));
}

Value reshapedTo(GraphBuilder& graph, Value value, const Shape& shape) {
    return graph.aten("aten::reshape", {value, shape});
}

Value squeezed(GraphBuilder& graph, Value value, const Shape& dims) {
    Shape shape = graph.shape(value);
    for (const std::int64_t dim : dims) shape.at(normalizedDim(dim, std::ssize(shape))) = -1;
    std::erase(shape, dims.empty() ? 1 : -1);
    return graph.reshape(value, shape);
}

Value stepped(GraphBuilder& graph, Value value, std::int64_t dim, std::int64_t begin,
              std::int64_t end, std::int64_t step) {
    const std::int64_t size = graph.shape(value).at(dim);
    const std::int64_t least = step < 0 ? -1 : 0;
    const auto inside = [&](std::int64_t place) {
        return std::clamp(place < 0 ? place + size : place, least, size + least);
    };
    step = std::clamp(step, -size - 1, size + 1);
    if (step >= 0)
        return graph.aten("aten::slice.Tensor", {value, dim, inside(begin), inside(end), step});
    graph.reserve(DType::Int64, {size});
    Shape places;
    for (std::int64_t place = inside(begin); place > inside(end); place += step)
        places.push_back(place);
    return selected(graph, value, dim, places);
}

Value selected(GraphBuilder& graph, Value value, std::int64_t dim, const Shape& places) {
    const std::int64_t size = graph.shape(value).at(dim);
    for (const std::int64_t place : places) {
        if (place < 0 || place >= size) throw Refused(fail("it reads entry {} of {}", place, size));
    }
    return graph.aten("aten::index_select", {value, dim, integerList(graph, places)});
}

Value fromTheFront(GraphBuilder& graph, Value indices, std::int64_t size) {
    const Value places = graph.cast(indices, DType::Int64);
    return graph.aten("aten::where.self", {graph.aten("aten::lt.Scalar", {places, 0L}),
                                           graph.aten("aten::add.Tensor", {places, size}), places});
}

Value gathered(GraphBuilder& graph, Value value, std::int64_t dim, Value indices) {
    Shape shape = graph.shape(value);
    const std::int64_t size = shape.at(dim);
    const Shape inner = graph.shape(indices);
    shape.insert(shape.erase(shape.begin() + dim), inner.begin(), inner.end());
    if (graph.isConstant(indices)) {
        Shape places = constantIntegers(graph, indices);
        for (std::int64_t& place : places) place += place < 0 ? size : 0;
        return graph.reshape(selected(graph, value, dim, places), shape);
    }
    const Value places = fromTheFront(graph, indices, size);
    if (dim == 0 && graph.rank(value) == 2 && graph.isConstant(value) && graph.isFloat(value))
        return graph.aten("aten::embedding", {value, places});
    return graph.reshape(graph.aten("aten::index_select",
                                    {value, dim, graph.reshape(places, {elementCount(inner)})}),
                         shape);
}

OptionalOperands tupleIndices(GraphBuilder& graph, Value indices) {
    indices = graph.cast(indices, DType::Int64);
    const Shape shape = graph.shape(indices);
    if (shape.empty() || shape.back() > static_cast<std::int64_t>(limits::rank))
        throw Refused(fail("an argument is malformed"));
    OptionalOperands parts;
    for (std::int64_t i = 0; i < shape.back(); ++i)
        parts.emplace_back(graph.aten("aten::select.int", {indices, -1L, i}));
    return parts;
}

Value gatheredByTuples(GraphBuilder& graph, Value value, Value indices) {
    return graph.aten("aten::index.Tensor", {value, tupleIndices(graph, indices)});
}

Values splitInto(GraphBuilder& graph, Value value, std::int64_t dim, const Shape& sizes) {
    return graph.apply({"aten::split_with_sizes", {value, sizes, dim}, {}});
}

Value paddedFrom(GraphBuilder& graph, Value value, const Shape& before, const Shape& after,
                 Edge edge) {
    const Shape shape = graph.shape(value);
    for (std::int64_t dim = 0; dim < std::ssize(shape); ++dim) {
        if (before.at(dim) == 0 && after.at(dim) == 0) continue;
        if (std::min({before[dim], after[dim], shape[dim] - 1}) < 0)
            throw Refused(fail("an argument is malformed"));
        graph.reserve(DType::Int64, {before[dim]});
        graph.reserve(DType::Int64, {after[dim]});
        Shape places;
        for (std::int64_t place = -before[dim]; place < shape[dim] + after[dim]; ++place)
            places.push_back(placeBeyond(place, shape[dim], edge));
        value = selected(graph, value, dim, places);
    }
    return value;
}

Value depthToSpace(GraphBuilder& graph, Value value, std::int64_t block) {
    const Shape shape = graph.shape(value);
    const Value split =
        reshapedTo(graph, value, {shape.at(0), block, block, -1, shape.at(2), shape.at(3)});
    return reshapedTo(graph, graph.permute(split, {0, 3, 4, 1, 5, 2}),
                      {shape[0], -1, shape[2] * block, shape[3] * block});
}

Value spaceToDepth(GraphBuilder& graph, Value value, std::int64_t block) {
    if (block < 1) throw Refused(fail("an argument is malformed"));
    const Shape shape = graph.shape(value);
    const std::int64_t rows = shape.at(2) / block;
    const std::int64_t columns = shape.at(3) / block;
    const Value split = reshapedTo(graph, value, {shape[0], shape[1], rows, block, columns, block});
    return reshapedTo(graph, graph.permute(split, {0, 3, 5, 1, 2, 4}),
                      {shape[0], -1, rows, columns});
}

Value reducedBy(GraphBuilder& graph, const std::string& op, Value value, const Shape& dims) {
    if (dims.empty()) return value;
    const DType dtype = graph.dtype(value);
    if (!op.ends_with("_int")) return graph.cast(graph.aten(op, {value, dims, true}), dtype);
    for (const std::int64_t dim : dims) value = graph.aten(op, {value, dim, true});
    return graph.cast(value, dtype);
}

Value runningSum(GraphBuilder& graph, Value value, std::int64_t dim, bool exclusive, bool reverse) {
    const DType dtype = graph.dtype(value);
    dim = normalizedDim(dim, graph.rank(value));
    if (reverse) value = graph.aten("aten::flip", {value, Shape{dim}});
    if (exclusive) {
        Shape before(graph.rank(value));
        Shape after = before;
        before.at(dim) = 1;
        after.at(dim) = -1;
        value = padded(graph, value, before, after);
    }
    value = graph.cast(graph.aten("aten::cumsum", {value, dim}), dtype);
    return reverse ? graph.aten("aten::flip", {value, Shape{dim}}) : value;
}

}  // namespace lowerdeck::importing
