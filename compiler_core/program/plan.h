#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler_core/ir/model.h"
#include "compiler_core/metrics/estimate.h"
#include "compiler_core/program/memory_plan.h"
#include "compiler_core/recipe/recipe.h"

namespace lowerdeck {

class Backend;

/// A back end's true reason for not taking a node.
struct Refusal {
    const Backend* backend = nullptr;
    Error reason;
    bool requested = false;  // the recipe asked for it
};

/// Where one node runs, and why not somewhere earlier in the target's list.
struct Placement {
    const Backend* backend = nullptr;      // null for inputs, constants and states
    std::optional<std::size_t> partition;  // none on the CPU
    std::vector<Refusal> refusals;
    std::optional<Error> floatReason;  // why it is float although the recipe asks for integers
    QuantScheme precision = schemes::fp32;
    bool inHalf = false;            // it computes floats in fp16
    std::optional<Message> repair;  // why a repair gave it this precision or back end
};

/// Nodes that one call of a back end runs.
struct Partition {
    const Backend* backend = nullptr;
    ValueIds nodes;    // in dependency order
    ValueIds inputs;   // what it reads from outside, constants aside
    ValueIds outputs;  // what is read outside
};

/// What a vendor's compiler said about a partition.
struct VendorReport {
    NamedFiles files;  // worth keeping for people, by the end of their names: "_summary.csv"
    std::optional<Estimate> estimate;
};

/// Everything that `compile` decided.
struct Plan {
    Graph graph;                        // with final types, and conversions as nodes
    std::vector<Placement> placements;  // one for each node
    std::vector<Partition> partitions;  // the delegated ones, in the order that they run
    Method method;
    MemoryPlan memory;
    std::map<std::string, Metadatum> constantMethods;
    std::map<std::size_t, VendorReport> reports;  // by partition, after `runVendorCompilers`
    std::string target;                           // empty for a program that was read from a file
    std::map<std::string, std::string> options;   // the recipe's and its board's, for that target
    double clockHz = 0;                           // the board's, if it says
    bool isDynamic = false;          // `graph` has the example's sizes, and `method` takes others
    std::optional<Error> whyPinned;  // although the model is dynamic, and the target could be
    std::string name{usualMethod};
    std::vector<std::shared_ptr<const Plan>> others;  // the methods that are linked with it
};

/// For each node, whether it computes in fp16.
std::vector<bool> nodesInHalf(const Plan& plan);

/// Multiply-accumulates, and one for each element of the result. A source has none.
double workOf(const Graph& graph, const Node& node);

/// What became of an exported node.
struct Outcome {
    OriginPtr origin;
    /// The nodes that hold it, the one with the most work first. There are none if it was folded
    /// into a constant or did nothing.
    ValueIds nodes;
};

std::vector<Outcome> outcomes(const Plan& plan, const Origins& origins);

}  // namespace lowerdeck
