#pragma once

#include "views/common/plan_index.h"
#include "views/graph/diagram.h"

namespace lowerdeck::views {

enum class Colouring : std::uint8_t { Placement, Precision, Time, Error, Work, Memory };

QString titleOf(Colouring colouring);

/// Of one node: milliseconds, decibels, multiply-accumulates, or the bytes of its result and its
/// constants. None for the colourings that are not numbers.
std::optional<double> figureOf(Colouring colouring, const PlanIndex& planIndex,
                               const NodeFigures& figures, ValueId id);

/// Fills the nodes and the legend. Each node also says in words what its colour stands for. A group
/// has the sum of its nodes, or their worst error.
void colour(Diagram& diagram, Colouring colouring, const PlanIndex& planIndex,
            const NodeFigures& figures);

}  // namespace lowerdeck::views
