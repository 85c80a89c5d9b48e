#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler_core/program/plan.h"

// What the diagnoses need to know about a plan's nodes.

namespace lowerdeck {

/// A node of a plan, as reports name it.
struct Layer {
    ValueId node = 0;
    std::string name;                  // "conv2d_3", or "quantize x"
    std::string op;                    // "conv2d"
    std::string module;                // "block1.first.0"
    std::string backend;               // "xnnpack"; empty for an input
    std::vector<std::string> origins;  // exported node names; none for inputs and conversions
    DType dtype = DType::Float32;      // that its result is stored in

    bool operator==(const Layer&) const = default;
};

Layer layerAt(const Plan& plan, ValueId id);

/// The nodes that compute or round something that is not empty, in order. Dynamic
/// quantization is left out, since it is part of its layer on a device.
ValueIds computedValues(const Graph& graph);

/// For each node of `from`, the node of `to` that means the same, if there is one.
std::vector<std::optional<ValueId>> counterparts(const Graph& from, const Graph& to);

/// The graph with each output that is a softmax replaced by the scores in front of it. Their errors
/// are spread over all samples, where those of probabilities hang on a few close calls.
Graph beforeSoftmax(Graph graph);

/// The distance between neighbouring values, for one that is or has just been an integer.
std::optional<double> stepOf(const Graph& graph, ValueId id);
/// For each node, the values that its readers can tell apart: a clamp makes all beyond it alike.
std::vector<Interval> usefulRanges(const Graph& graph);
/// A float tensor within the range. Any other is left as it is.
Tensor clampedTo(const Tensor& values, Interval range);

}  // namespace lowerdeck
