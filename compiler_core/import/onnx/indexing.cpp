#include "compiler_core/import/onnx/operator.h"

namespace lowerdeck::importing::onnx {
namespace {

Imported gather(Operator& op, GraphBuilder& graph) {
    return gathered(graph, op.input(), op.axis(0), op.input(1));
}

Value placesOf(Operator& op, GraphBuilder& graph) {
    return fromTheFront(graph, op.input(1), graph.shape(op.input()).at(op.axis(0)));
}

Imported gatherElements(Operator& op, GraphBuilder& graph) {
    return graph.aten("aten::gather", {op.input(), op.axis(0), placesOf(op, graph)});
}

Imported scatterElements(Operator& op, GraphBuilder& graph) {
    const bool adds = op.choice("reduction", {"none", "add"}) == 1;
    return graph.aten(adds ? "aten::scatter_add" : "aten::scatter.src",
                      {op.input(), op.axis(0), placesOf(op, graph), op.input(2)});
}

Imported gatherTuples(Operator& op, GraphBuilder& graph) {
    if (op.integer("batch_dims") != 0) throw unsupported("batch_dims");
    return gatheredByTuples(graph, op.input(), op.input(1));
}

Imported scatterTuples(Operator& op, GraphBuilder& graph) {
    const bool adds = op.choice("reduction", {"none", "add"}) == 1;
    return graph.aten("aten::index_put",
                      {op.input(), tupleIndices(graph, op.input(1)), op.input(2), adds});
}

/// Where `places`, which has size 1 in `dim`, equals the position along it.
Value matchesPosition(GraphBuilder& graph, Value places, std::int64_t dim, std::int64_t size) {
    Shape shape(graph.rank(places), 1);
    shape.at(dim) = size;
    return graph.aten("aten::eq.Tensor",
                      {places, graph.reshape(graph.aten("aten::arange", {size}), shape)});
}

Imported oneHot(Operator& op, GraphBuilder& graph) {
    const std::int64_t size = constantIntegers(graph, op.input(1)).at(0);
    const std::int64_t dim = normalizedDim(op.integer("axis", -1), graph.rank(op.input()) + 1);
    const Value places =
        graph.aten("aten::unsqueeze", {fromTheFront(graph, op.input(), size), dim});
    return graph.aten("aten::where.self",
                      {matchesPosition(graph, places, dim, size), graph.slice(op.input(2), 0, 1, 1),
                       graph.slice(op.input(2), 0, 0, 1)});
}

Imported hardmax(Operator& op, GraphBuilder& graph) {
    const std::int64_t dim = op.axis(op.opset < 13 ? 1 : -1);
    const Value input =
        op.opset < 13 ? graph.aten("aten::flatten.using_ints", {op.input(), dim}) : op.input();
    const Value hot = matchesPosition(graph, graph.aten("aten::argmax", {input, dim, true}), dim,
                                      graph.shape(input).at(dim));
    return graph.reshape(graph.cast(hot, graph.dtype(input)), graph.shape(op.input()));
}

/// NegativeLogLikelihoodLoss, and SoftmaxCrossEntropyLoss.
Imported loss(Operator& op, GraphBuilder& graph) {
    const Value scores = op.type.starts_with("Softmax")
                             ? graph.aten("aten::log_softmax.int", {op.input(), 1L})
                             : op.input();
    Value labels = graph.cast(op.input(1), DType::Int64);
    const Value ignored = graph.aten("aten::eq.Scalar", {labels, op.integer("ignore_index", -1)});
    labels = graph.aten("aten::masked_fill.Scalar", {labels, ignored, 0L});
    const Value picked =
        graph.aten("aten::gather", {scores, 1L, graph.aten("aten::unsqueeze", {labels, 1L})});
    Value weights =
        op.has(2) ? gathered(graph, op.input(2), 0, labels) : graph.filled(graph.shape(labels), 1);
    weights = graph.aten("aten::masked_fill.Scalar", {weights, ignored, 0.0});
    Value result = graph.aten(
        "aten::neg", {graph.aten("aten::mul.Tensor", {squeezed(graph, picked, {1}), weights})});
    const std::size_t reduction = op.choice("reduction", {"mean", "sum", "none"});
    if (reduction < 2) result = graph.aten("aten::sum", {result});
    if (reduction == 0)
        result = graph.aten("aten::div.Tensor", {result, graph.aten("aten::sum", {weights})});
    return Values{result, scores};
}

}  // namespace

std::vector<Rule> indexingRules() {
    return {
        {"Gather", gather},
        {"GatherElements", gatherElements},
        {"Scatter ScatterElements", scatterElements},
        {"GatherND", gatherTuples},
        {"ScatterND", scatterTuples},
        {"OneHot", oneHot},
        {"Hardmax", hardmax},
        {"NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss", loss},
    };
}

}  // namespace lowerdeck::importing::onnx
