#pragma once

#include <QColor>
#include <QString>

#include "compiler_core/ir/graph.h"

namespace lowerdeck::views {

enum class Family : std::uint8_t {
    Other,
    Convolution,
    Depthwise,
    Matrix,
    Pooling,
    Normalization,
    Activation,
    Arithmetic,
    Movement,
};

Family familyOf(const Graph& graph, const Node& node);
/// A letter or two, so that colour is not the only cue.
QString markOf(Family family);
QColor hueOf(Family family);

enum class Length : std::uint8_t { Full, Short };

/// "depthwise 3×3, stride 2", or "depthwise 3×3 /2"; nothing for an operator without a window.
QString windowText(const Graph& graph, const Node& node, Length length = Length::Full);

}  // namespace lowerdeck::views
