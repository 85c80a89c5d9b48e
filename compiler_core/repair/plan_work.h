#pragma once

#include "compiler_core/backends/api/target.h"

// Estimates of what a node costs, in int8 multiply-accumulates on the target's first back end.

namespace lowerdeck {

double effortOf(const Graph& graph, const Node& node);
double effortOf(const Graph& graph);

/// How many times longer a node takes at this precision, on the first back end or off it.
double slowdownOf(QuantScheme precision, bool accelerated, const Target& target);

/// The number of a layer's weights, or of an embedding's; 0 for other nodes.
double weightCount(const Graph& graph, const Node& node);

struct PlanCost {
    double work = 0;
    double weightBytes = 0;
    double floatShare = 0;  // of the weights
};

PlanCost costOfPlan(const Plan& plan, const Target& target);

}  // namespace lowerdeck
