#pragma once

#include <vector>

#include "compiler_core/backends/api/target.h"
#include "compiler_core/quantize/eligibility.h"
#include "compiler_core/quantize/quantizer.h"

namespace lowerdeck {

/// Where a node of the simplified graph is to run, and what its back end needs for that.
struct Choice {
    Placement placement;
    Traits traits;
};

/// The first back end's refusal, if the settings take the node away from it.
std::vector<Refusal> requestedRefusals(const Target& target, NodeSettings settings);

/// Each node starts on the first back end that the recipe allows, at the precision that it asks
/// for. A refusal demotes it, to float and then to the next back end, and never back.
class Placer {
public:
    static Result<Placer> create(const Graph& graph, const Target& target, const Recipe& recipe,
                                 const Statistics& statistics, ConstantCache& constants);

    [[nodiscard]] const std::vector<Choice>& choices() const { return choices_; }
    /// Fails if the node has no back end left.
    Result<void> demote(ValueId id, Error reason);

private:
    Placer(const Graph& graph, const Target& target, const Recipe& recipe)
        : graph_(&graph), target_(&target), recipe_(&recipe) {}

    /// Whether the first back end computes in integers alone.
    [[nodiscard]] bool lacksFloat() const;
    [[nodiscard]] bool mayQuantize(const Node& node, QuantScheme scheme) const;
    /// Notes as much of the scheme as suits the node, or why it stays in float.
    Result<void> want(ValueId id, QuantScheme scheme, Amplification amplification,
                      const Statistics& statistics);
    /// Settles on the first back end that has not refused the node and has a precision for it.
    Result<void> choose(ValueId id);

    const Graph* graph_;
    const Target* target_;
    const Recipe* recipe_;
    std::vector<Choice> choices_;
    std::vector<QuantScheme> wanted_;
};

}  // namespace lowerdeck
