#include "compiler_core/import/rules/rules.h"

namespace lowerdeck::importing {
namespace {

using enum Binary::Kind;

Value biasOrZeros(const Call& call, GraphBuilder& graph, std::int64_t channels) {
    return call.has("bias") ? call.tensor("bias") : graph.filled({channels}, 0);
}

/// From PyTorch's [in, out / groups, h, w] to [out, in / groups, h, w].
Value asConvolutionWeights(GraphBuilder& graph, Value weights, std::int64_t groups) {
    if (groups == 1) return graph.transpose(weights, 0, 1);
    const Shape shape = graph.shape(weights);
    const Value grouped =
        graph.reshape(weights, {groups, shape[0] / groups, shape[1], shape[2] * shape[3]});
    return graph.reshape(graph.transpose(grouped, 1, 2),
                         {groups * shape[1], shape[0] / groups, shape[2], shape[3]});
}

/// A 1-D convolution is a 2-D one of height 1, and a missing batch is a batch of 1.
Imported convolution(const Call& call, GraphBuilder& graph) {
    Value weights = call.tensor("weight");
    const std::int64_t rank = graph.rank(weights);
    const std::int64_t groups = call.integer("groups");
    if (rank == 5 && call.name() == "convolution" && call.onFloats() && groups >= 1)
        return convolveVolume(call, graph);
    if (!call.onFloats() || call.holds<std::string>("padding") || (rank != 3 && rank != 4) ||
        groups < 1)
        return {};
    const auto flattened = [&](Value value) {
        Shape shape = graph.shape(graph.withRank(value, rank));
        if (rank == 3) shape.insert(shape.begin() + 2, 1);
        return graph.reshape(value, shape);
    };
    const auto pair = [&](std::string_view name, std::int64_t neutral) {
        const Shape numbers = call.integers(name);
        return rank == 3 ? Pair{neutral, numbers.at(0)} : pairOf(numbers);
    };
    const Pair padding = pair("padding", 0);
    Op op = Conv2d{pair("stride", 1),
                   {padding[0], padding[1], padding[0], padding[1]},
                   pair("dilation", 1),
                   groups};
    weights = flattened(weights);
    if (call.flag("transposed") || call.name().starts_with("conv_transpose")) {
        op = ConvTranspose2d{pair("stride", 1), padding, pair("output_padding", 0),
                             pair("dilation", 1), groups};
        weights = asConvolutionWeights(graph, weights, groups);
    }
    const Value image = flattened(call.self());
    const Value result =
        graph.add(op, {image, weights, biasOrZeros(call, graph, graph.shape(weights)[0])});
    Shape shape = graph.shape(result);
    if (rank == 3) shape.erase(shape.begin() + 2);
    if (graph.rank(call.self()) < rank) shape.erase(shape.begin());
    return graph.reshape(result, shape);
}

/// PyTorch's matmul, for any ranks. A constant matrix on the right makes it a linear layer.
Value product(GraphBuilder& graph, Value left, Value right) {
    if (graph.rank(right) == 1) {
        Shape shape = graph.shape(left);
        shape.pop_back();
        return graph.reshape(product(graph, left, graph.reshape(right, {graph.shape(right)[0], 1})),
                             shape);
    }
    if (graph.rank(right) == 2 && graph.isConstant(right)) {
        return graph.add(Linear{}, {left, graph.transpose(right, 0, 1),
                                    graph.filled({graph.shape(right)[1]}, 0)});
    }
    if (graph.rank(left) == 1) {
        const Value row = product(graph, graph.withRank(left, 2), right);
        Shape shape = graph.shape(row);
        shape.erase(shape.end() - 2);
        return graph.reshape(row, shape);
    }
    const std::int64_t rank = std::max(graph.rank(left), graph.rank(right));
    const auto batchOf = [&](Value value) {
        const Shape shape = graph.shape(graph.withRank(value, rank));
        return Shape(shape.begin(), shape.end() - 2);
    };
    const Shape batch = orRefuse(broadcast(batchOf(left), batchOf(right)));
    const auto batched = [&](Value value) {
        Shape shape = graph.shape(value);
        shape.erase(shape.begin(), shape.end() - 2);
        shape.insert(shape.begin(), batch.begin(), batch.end());
        return graph.expand(value, shape);
    };
    left = batched(left);
    return graph.add(MatMul{}, {left, batched(right)});
}

Imported matmul(const Call& call, GraphBuilder& graph) {
    std::string_view other = "other";
    for (const std::string_view name : {"mat2", "vec", "tensor"}) {
        if (call.has(name)) other = name;
    }
    if (!call.onFloats() || graph.rank(call.self()) == 0 || graph.rank(call.tensor(other)) == 0)
        return {};
    return product(graph, call.self(), call.tensor(other));
}

/// A bias that is one constant row goes into the layer.
Value withBias(GraphBuilder& graph, Value rows, Value weights, Value bias) {
    const Shape channels{graph.shape(weights).at(0)};
    if (graph.isConstant(bias) && graph.shape(bias) == channels)
        return graph.add(Linear{}, {rows, weights, bias});
    return graph.binary(Add, graph.add(Linear{}, {rows, weights, graph.filled(channels, 0)}), bias);
}

Imported linear(const Call& call, GraphBuilder& graph) {
    const Value weights = call.tensor("weight");
    if (!call.onFloats() || graph.rank(weights) != 2) return {};
    const Value bias = biasOrZeros(call, graph, graph.shape(weights)[0]);
    if (graph.isConstant(weights)) return withBias(graph, call.self(), weights, bias);
    return graph.binary(Add, product(graph, call.self(), graph.transpose(weights, 0, 1)), bias);
}

Imported addMatrixProduct(const Call& call, GraphBuilder& graph) {
    const Value left = call.tensor(call.has("mat1") ? "mat1" : "batch1");
    const Value right = call.tensor(call.has("mat2") ? "mat2" : "batch2");
    const double alpha = call.real("alpha");
    const double beta = call.real("beta");
    if (alpha == 1 && beta == 1 && graph.rank(right) == 2 && graph.isConstant(right)) {
        return withBias(graph, left, graph.transpose(right, 0, 1), call.self());
    }
    const Value scaled = graph.binary(Mul, product(graph, left, right), alpha);
    return beta == 0 ? scaled : graph.binary(Add, scaled, graph.binary(Mul, call.self(), beta));
}

}  // namespace

std::vector<RuleEntry> layerRules() {
    return {
        {"conv1d conv2d conv_transpose1d conv_transpose2d convolution _convolution", convolution},
        {"matmul mm bmm mv dot", matmul},
        {"linear", linear},
        {"addmm baddbmm", onFloats<addMatrixProduct>},
    };
}

}  // namespace lowerdeck::importing
