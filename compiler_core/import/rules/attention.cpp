#include <cmath>

#include "compiler_core/import/rules/rules.h"

namespace lowerdeck::importing {
namespace {

using enum Binary::Kind;

constexpr float never = -std::numeric_limits<float>::infinity();

/// A softmax that yields zeros, not NaN, for a row in which `limits` is -inf or false throughout.
/// The limits are the scores themselves, or the much smaller mask that they were given.
Value guardedSoftmax(GraphBuilder& graph, Value scores, Value limits, std::int64_t dim) {
    limits = graph.withRank(limits, graph.rank(scores));
    const Value isOpen =
        graph.dtype(limits) == DType::Bool
            ? graph.aten("aten::any.dim", {limits, dim, true})
            : graph.aten("aten::gt.Scalar",
                         {graph.add(Reduce{Reduce::Kind::Max, {dim}}, {limits}), double{never}});
    const Value alive = graph.cast(isOpen, DType::Float32);
    if (graph.isConstant(alive) &&
        graph.content(alive) == graph.content(graph.filled(graph.shape(alive), 1))) {
        return graph.add(Softmax{dim}, {scores});
    }
    const Value finite = graph.add(Clamp{{.low = std::numeric_limits<float>::lowest()}}, {scores});
    return graph.binary(Mul, graph.add(Softmax{dim}, {finite}), alive);
}

Imported safeSoftmax(const Call& call, GraphBuilder& graph) {
    return guardedSoftmax(graph, call.self(), call.self(), call.dim("dim"));
}

/// Grouped-query attention shares each key and value head among neighbouring query heads.
Value repeatHeads(GraphBuilder& graph, Value value, std::int64_t heads) {
    Shape shape = graph.shape(value);
    const std::int64_t own = std::exchange(shape.at(shape.size() - 3), heads);
    const std::int64_t rows = elementCount(graph.shape(value)) / (shape.end()[-2] * shape.back());
    const Value apart = graph.reshape(value, {rows, 1, shape.end()[-2], shape.back()});
    return graph.reshape(graph.expand(apart, {rows, heads / own, shape.end()[-2], shape.back()}),
                         shape);
}

/// Of booleans or of floats.
std::optional<Value> maskOf(const Call& call, GraphBuilder& graph, const Shape& scores) {
    if (call.flag("is_causal")) {
        const Value ones = graph.filled({scores.end()[-2], scores.back()}, 1);
        return graph.cast(graph.aten("aten::tril", {ones}), DType::Bool);
    }
    if (!call.has("attn_mask")) return {};
    const Value mask = call.tensor("attn_mask");
    return graph.dtype(mask) == DType::Bool ? mask : graph.cast(mask, DType::Float32);
}

Value additive(GraphBuilder& graph, Value mask) {
    if (graph.dtype(mask) != DType::Bool) return mask;
    const Value open = graph.filled({}, 0);
    return graph.aten("aten::where.self", {mask, open, graph.filled({}, never)});
}

Imported attention(const Call& call, GraphBuilder& graph) {
    if (call.real("dropout_p") > 0) throw trainingMode();
    const Value query = call.self();
    const Shape shape = graph.shape(query);
    if (!graph.isFloat(query) || shape.size() < 2 || elementCount(shape) == 0) return {};
    Value key = call.tensor("key");
    Value value = call.tensor("value");
    if (call.flag("enable_gqa")) {
        key = repeatHeads(graph, key, shape.at(shape.size() - 3));
        value = repeatHeads(graph, value, shape.at(shape.size() - 3));
    }
    const Value scaled = graph.binary(
        Mul, query, call.real("scale", 1 / std::sqrt(static_cast<double>(shape.back()))));
    const Value scores = graph.aten("aten::matmul", {scaled, graph.transpose(key, -2, -1)});
    const std::int64_t last = graph.rank(scores) - 1;
    const std::optional<Value> mask = maskOf(call, graph, graph.shape(scores));
    const Value weights =
        mask ? guardedSoftmax(graph, graph.binary(Add, scores, additive(graph, *mask)), *mask, last)
             : graph.add(Softmax{last}, {scores});
    return graph.aten("aten::matmul", {weights, value});
}

}  // namespace

std::vector<RuleEntry> attentionRules() {
    return {
        {"scaled_dot_product_attention", attention},
        {"_safe_softmax", onFloats<safeSoftmax>},
    };
}

}  // namespace lowerdeck::importing
