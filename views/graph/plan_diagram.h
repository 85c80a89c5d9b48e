#pragma once

#include "views/common/plan_index.h"
#include "views/graph/diagram.h"

// The three stages of a model. Their nodes share origins, and so a selection.

namespace lowerdeck::views {

/// What a node reads besides its operator.
struct NodeWords {
    bool names = true;
    bool attributes = false;
    bool weights = false;
};

/// A node for each operator, and a cluster for each partition. Nodes are in the order of
/// `exported`, so neither their order nor their size depends on where they run.
Diagram diagramOf(const PlanIndex& planIndex, const Origins& exported, NodeWords words = {},
                  const NodeFigures& figures = {});

/// A node for each exported one, coloured by where it went.
Diagram exportedDiagram(const Model& model, const PlanIndex& planIndex, NodeWords words = {});

/// The operators that one delegate is handed, in its own terms.
Result<Diagram> delegateDiagram(const PlanIndex& planIndex, std::size_t partition);

}  // namespace lowerdeck::views
