#pragma once

#include "compiler_core/backends/api/target.h"

// Estimates of what a node costs, in int8 multiply-accumulates on the target's first back end.

namespace lowerdeck {

double effortOf(const Graph& graph, const Node& node);
double effortOf(const Graph& graph);

/// How a node runs.
struct Execution {
    QuantScheme precision;
    bool accelerated = true;  // on the target's first back end
};

double workOf(const Graph& graph, const Node& node, Execution how, const Target& target);
/// Of reading and writing a tensor once, as a conversion or a product does.
double workOfPass(const Shape& shape, const Target& target);

struct PlanCost {
    double work = 0;
    double weightBytes = 0;
    double floatShare = 0;  // of the weights
};

PlanCost costOfPlan(const Plan& plan, const Target& target);

}  // namespace lowerdeck
