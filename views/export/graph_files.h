#pragma once

#include <QByteArray>

#include "views/graph/scene.h"

// The graph as it is folded and coloured, in files of others' formats.

namespace lowerdeck::views {

/// At twice its size, or smaller where that would pass 32,000 pixels a side or 64 million in all.
QByteArray pngOf(const Scene& scene);
QByteArray svgOf(const Scene& scene);
QByteArray dotOf(const Diagram& diagram);

}  // namespace lowerdeck::views
