#include "compiler_core/import/exchange/windows.h"
#include "compiler_core/import/onnx/operator.h"

namespace lowerdeck::importing::onnx {
namespace {

constexpr double usualEpsilon = 1e-5;

Imported batchNorm(Operator& op, GraphBuilder& graph) {
    op.ignore({"momentum"});
    if (op.flag("training_mode") || op.outputCount > 1) throw trainingMode();
    if (!op.flag("spatial", true)) throw unsupported("spatial=0");
    return graph.aten("aten::batch_norm",
                      {op.input(), op.input(1), op.input(2), op.input(3), op.input(4), false, 0.0,
                       op.real("epsilon", usualEpsilon), false});
}

Imported instanceNorm(Operator& op, GraphBuilder& graph) {
    return graph.aten("aten::instance_norm", {op.input(), op.input(1), op.input(2), None{}, None{},
                                              true, 0.0, op.real("epsilon", usualEpsilon), false});
}

/// Opset 18 has a scale for each group, and later ones for each channel.
Imported groupNorm(Operator& op, GraphBuilder& graph) {
    op.ignore({"stash_type"});
    const std::int64_t channels = graph.shape(op.input()).at(1);
    const auto byChannel = [&](Value value) {
        const std::int64_t count = std::max<std::int64_t>(graph.shape(value).at(0), 1);
        return graph.reshape(
            graph.expand(graph.reshape(value, {count, 1}), {count, channels / count}), {channels});
    };
    return graph.aten("aten::group_norm",
                      {op.input(), op.integer("num_groups"), byChannel(op.input(1)),
                       byChannel(op.input(2)), op.real("epsilon", usualEpsilon)});
}

Imported layerNorm(Operator& op, GraphBuilder& graph) {
    op.ignore({"stash_type"});
    const Shape whole = graph.shape(op.input());
    const Shape shape(whole.begin() + op.axis(-1), whole.end());
    const double epsilon = op.real("epsilon", usualEpsilon);
    const auto spread = [&](std::size_t index) {
        return op.has(index) ? Argument{graph.expand(op.input(index), shape)} : Argument{};
    };
    if (op.type == "RMSNormalization")
        return graph.aten("aten::rms_norm", {op.input(), shape, spread(1), epsilon});
    return graph.apply(
        {"aten::native_layer_norm", {op.input(), shape, spread(1), spread(2), epsilon}, {}});
}

Imported lengthNorm(Operator& op, GraphBuilder& graph) {
    const Value length =
        graph.aten("aten::linalg_vector_norm",
                   {op.input(), static_cast<double>(op.integer("p", 2)), Shape{op.axis(-1)}, true});
    return graph.binary(
        Binary::Kind::Div, op.input(),
        graph.aten("aten::clamp_min", {length, double{std::numeric_limits<float>::min()}}));
}

Imported meanVarianceNorm(Operator& op, GraphBuilder& graph) {
    using enum Binary::Kind;
    const Shape dims = op.integers("axes", Shape{0, 2, 3});
    const Value centred =
        graph.binary(Sub, op.input(), reducedBy(graph, "aten::mean.dim", op.input(), dims));
    const Value variance =
        reducedBy(graph, "aten::mean.dim", graph.binary(Mul, centred, centred), dims);
    return graph.binary(Div, centred,
                        graph.binary(Add, graph.unary(Unary::Kind::Sqrt, variance), 1e-9));
}

Imported localResponseNorm(Operator& op, GraphBuilder& graph) {
    using enum Binary::Kind;
    const Value input = op.input();
    const Shape shape = graph.shape(input);
    const std::int64_t size = std::clamp<std::int64_t>(op.integer("size"), 0, limits::extent);
    const Value squares =
        reshapedTo(graph, graph.binary(Mul, input, input), {shape.at(0), 1, shape.at(1), -1});
    const Value means =
        averagePooled(graph, padded(graph, squares, {(size - 1) / 2, 0}, {size / 2, 0}),
                      {{size, 1}, {1, 1}, {1, 1}, {0, 0}, {0, 0}});
    const Value base =
        graph.binary(Add, graph.binary(Mul, graph.reshape(means, shape), op.real("alpha", 1e-4)),
                     op.real("bias", 1));
    return graph.binary(Div, input,
                        graph.aten("aten::pow.Tensor_Scalar", {base, op.real("beta", 0.75)}));
}

}  // namespace

std::vector<Rule> normalizationRules() {
    return {
        {"BatchNormalization", batchNorm}, {"InstanceNormalization", instanceNorm},
        {"GroupNormalization", groupNorm}, {"LayerNormalization RMSNormalization", layerNorm},
        {"LpNormalization", lengthNorm},   {"MeanVarianceNormalization", meanVarianceNorm},
        {"LRN", localResponseNorm},
    };
}

}  // namespace lowerdeck::importing::onnx
