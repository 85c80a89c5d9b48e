#include <numeric>

#include "compiler_core/import/rules/rules.h"

namespace lowerdeck::importing {
namespace {

/// Each element's place, counted from 1.
Value positions(GraphBuilder& graph, const Shape& shape) {
    graph.reserve(DType::Float64, shape);
    std::vector<double> places(elementCount(shape));
    std::iota(places.begin(), places.end(), 1);
    return graph.constant(Tensor::of(shape, std::move(places)));
}

/// Sums each element into the place that unfolding would have taken it from; place 0 is padding.
Imported fold(const Call& call, GraphBuilder& graph) {
    const Shape shape = call.expected().at(0).shape;
    const std::int64_t count = elementCount(shape);
    const Value places =
        graph.aten("aten::im2col",
                   {positions(graph, shape), call.argument("kernel_size"),
                    call.argument("dilation"), call.argument("padding"), call.argument("stride")});
    const Shape flat{elementCount(graph.shape(places))};
    const OptionalOperands indices{graph.reshape(graph.cast(places, DType::Int64), flat)};
    const Value zeros = graph.constant(Tensor::zeros(graph.dtype(call.self()), {count + 1}));
    const Value sums =
        graph.aten("aten::index_put", {zeros, indices, graph.reshape(call.self(), flat), true});
    return graph.reshape(graph.slice(sums, 0, 1, count), shape);
}

Imported writeAtIndices(const Call& call, GraphBuilder& graph) {
    OptionalOperands indices(call.dim("dim"));
    indices.emplace_back(graph.cast(call.tensor("index"), DType::Int64));
    const bool adds = call.name() == "index_add";
    Value source = call.tensor("source");
    if (call.real("alpha", 1) != 1)
        source = graph.aten("aten::mul.Tensor", {source, call.argument("alpha")});
    return graph.aten("aten::index_put", {call.self(), indices, source, adds});
}

Imported triangle(const Call& call, GraphBuilder& graph) {
    if (graph.isConstant(call.self())) return {};
    const Shape shape = graph.shape(call.self());
    const Value ones = graph.filled({shape.at(shape.size() - 2), shape.back()}, 1);
    const Value kept = graph.constant(call.evaluatedOn(graph.content(ones)).cast(DType::Bool));
    const Value zero = graph.constant(Tensor::zeros(graph.dtype(call.self()), {}));
    return graph.aten("aten::where.self", {kept, call.self(), zero});
}

Imported fillAtIndices(const Call& call, GraphBuilder& graph) {
    OptionalOperands indices(call.dim("dim"));
    indices.emplace_back(call.tensor("index"));
    const Value filling = call.tensorAs("value", graph.dtype(call.self()));
    return graph.aten("aten::index_put", {call.self(), indices, filling});
}

Imported scatterDiagonal(const Call& call, GraphBuilder& graph) {
    const Shape shape = graph.shape(call.self());
    const Value places =
        graph.aten("aten::diagonal", {positions(graph, shape), call.argument("offset"),
                                      call.argument("dim1"), call.argument("dim2")});
    const OptionalOperands indices{
        graph.cast(graph.aten("aten::sub.Scalar", {places, 1L}), DType::Int64)};
    const Value flat = graph.reshape(call.self(), {elementCount(shape)});
    return graph.reshape(graph.aten("aten::index_put", {flat, indices, call.tensor("src")}), shape);
}

/// ExecuTorch's kernels take only int64 indices.
Imported widenIndex(const Call& call, GraphBuilder& graph) {
    if (graph.dtype(call.tensor("index")) == DType::Int64) return {};
    return call.with("index", graph.cast(call.tensor("index"), DType::Int64));
}

}  // namespace

Imported gatherByPosition(const Call& call, GraphBuilder& graph) {
    const Shape shape = graph.shape(call.self());
    const Tensor picked =
        call.evaluatedOn(graph.content(positions(graph, shape))).cast(DType::Int64);
    const Value zero = graph.constant(Tensor::zeros(graph.dtype(call.self()), {1}));
    const Value flat = graph.concat({zero, graph.reshape(call.self(), {elementCount(shape)})}, 0);
    const Value indices = graph.constant(picked.reshaped({elementCount(picked.shape())}));
    return graph.reshape(graph.aten("aten::index_select", {flat, 0L, indices}), picked.shape());
}

std::vector<RuleEntry> indexingRules() {
    return {
        {"rot90 diag_embed", gatherByPosition},
        {"col2im", fold},
        {"index_copy index_add", writeAtIndices},
        {"index_fill", fillAtIndices},
        {"diagonal_scatter", scatterDiagonal},
        {"gather scatter scatter_add", widenIndex},
        {"triu", triangle},
    };
}

}  // namespace lowerdeck::importing
