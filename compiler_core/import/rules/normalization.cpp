
#include "compiler_core/import/rules/rules.h"

namespace lowerdeck::importing {
namespace {

using enum Binary::Kind;

/// A vector of one value a channel, shaped to broadcast over `image`.
Value perChannel(GraphBuilder& graph, Value vector, Value image) {
    Shape shape(graph.rank(image), 1);
    shape.at(1) = elementCount(graph.shape(vector));
    return graph.reshape(vector, shape);
}

Value scaleAndShift(const Call& call, GraphBuilder& graph, Value image) {
    if (call.has("weight"))
        image = graph.binary(Mul, image, perChannel(graph, call.tensor("weight"), image));
    if (call.has("bias"))
        image = graph.binary(Add, image, perChannel(graph, call.tensor("bias"), image));
    return image;
}

/// Each of `rows` equal stretches gets mean 0 and variance 1.
Value standardized(GraphBuilder& graph, Value value, std::int64_t rows, double epsilon) {
    if (rows < 1) throw Refused(fail("it cannot be normalized in {} groups", rows));
    const Shape shape = graph.shape(value);
    const Value matrix = graph.reshape(value, {rows, elementCount(shape) / rows});
    const auto mean = [&](Value of) { return graph.add(Reduce{Reduce::Kind::Mean, {1}}, {of}); };
    const Value centred = graph.binary(Sub, matrix, mean(matrix));
    const Value variance = graph.binary(Add, mean(graph.binary(Mul, centred, centred)), epsilon);
    return graph.reshape(graph.binary(Mul, centred, graph.unary(Unary::Kind::Rsqrt, variance)),
                         shape);
}

/// Scale and shift are left for the pass that folds them into a layer.
Value withRunningStatistics(const Call& call, GraphBuilder& graph) {
    const Value variance = graph.binary(Add, call.tensor("running_var"), call.real("eps"));
    Value scale = graph.unary(Unary::Kind::Rsqrt, variance);
    if (call.has("weight")) scale = graph.binary(Mul, scale, call.tensor("weight"));
    Value shift =
        graph.unary(Unary::Kind::Neg, graph.binary(Mul, call.tensor("running_mean"), scale));
    if (call.has("bias")) shift = graph.binary(Add, shift, call.tensor("bias"));
    const Value image = call.self();
    const Value scaled = graph.binary(Mul, image, perChannel(graph, scale, image));
    return graph.binary(Add, scaled, perChannel(graph, shift, image));
}

Imported batchNorm(const Call& call, GraphBuilder& graph) {
    if (call.flag("training") && call.has("running_mean")) throw trainingMode();
    if (graph.dtype(call.self()) == DType::Float64)
        throw Refused(fail("batch norm in float64 is not supported"));
    if (!call.onFloats()) return {};
    Value result;
    if (call.has("running_mean")) {
        result = withRunningStatistics(call, graph);
    } else {
        const Value channelsFirst = graph.transpose(call.self(), 0, 1);
        const Value normal =
            standardized(graph, channelsFirst, graph.shape(channelsFirst)[0], call.real("eps"));
        result = scaleAndShift(call, graph, graph.transpose(normal, 0, 1));
    }
    if (call.name() == "batch_norm") return result;
    if (!call.has("running_mean")) return call.withFirst(result);
    const Value noStatistics = graph.filled({0}, 0);
    return Values{result, noStatistics, noStatistics};
}

Imported instanceNorm(const Call& call, GraphBuilder& graph) {
    if (call.flag("use_input_stats") && call.has("running_mean")) throw trainingMode();
    if (!call.onFloats()) return {};
    if (call.has("running_mean")) return withRunningStatistics(call, graph);
    const Shape shape = graph.shape(call.self());
    return scaleAndShift(
        call, graph, standardized(graph, call.self(), shape.at(0) * shape.at(1), call.real("eps")));
}

Imported groupNorm(const Call& call, GraphBuilder& graph) {
    const bool native = call.has("group");
    const std::int64_t batch = graph.shape(call.self()).at(0);
    if (native && call.integer("N") != batch) throw Refused(fail("an argument is malformed"));
    const std::int64_t rows = batch * call.integer(native ? "group" : "num_groups");
    const Value result =
        scaleAndShift(call, graph, standardized(graph, call.self(), rows, call.real("eps")));
    return native ? call.withFirst(result) : Values{result};
}

Imported layerNorm(const Call& call, GraphBuilder& graph) {
    const Shape shape = call.integers("normalized_shape");
    const Value weights = call.has("weight") ? call.tensor("weight") : graph.filled(shape, 1);
    const Value bias = call.has("bias") ? call.tensor("bias") : graph.filled(shape, 0);
    const Value result = graph.add(LayerNorm{call.real("eps")}, {call.self(), weights, bias});
    return call.name() == "layer_norm" ? Values{result} : call.withFirst(result);
}

Imported rmsNorm(const Call& call, GraphBuilder& graph) {
    const Value self = call.self();
    Shape dims = graph.node(self).type.dimOrder();
    dims.erase(dims.begin(),
               dims.begin() +
                   normalizedDim(-std::ssize(call.integers("normalized_shape")), graph.rank(self)));
    const Value power =
        graph.add(Reduce{Reduce::Kind::Mean, dims}, {graph.binary(Mul, self, self)});
    const double epsilon = call.real("eps", std::numeric_limits<float>::epsilon());
    const Value normal =
        graph.binary(Mul, self, graph.unary(Unary::Kind::Rsqrt, graph.binary(Add, power, epsilon)));
    return call.has("weight") ? graph.binary(Mul, normal, call.tensor("weight")) : normal;
}

Imported inTraining(const Call& /*call*/, GraphBuilder& /*graph*/) {
    throw trainingMode();
}

}  // namespace

std::vector<RuleEntry> normalizationRules() {
    return {
        {"batch_norm native_batch_norm _native_batch_norm_legit "
         "_native_batch_norm_legit_no_training",
         batchNorm},
        {"_native_batch_norm_legit_functional _batch_norm_with_update_functional", inTraining},
        {"instance_norm", instanceNorm},
        {"group_norm native_group_norm", onFloats<groupNorm>},
        {"layer_norm native_layer_norm", onFloats<layerNorm>},
        {"rms_norm", onFloats<rmsNorm>},
    };
}

}  // namespace lowerdeck::importing
