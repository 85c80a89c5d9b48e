#pragma once

#include <QColor>
#include <QString>
#include <cstdint>
#include <optional>
#include <vector>

#include "views/selection.h"

namespace lowerdeck::views {

struct DiagramNode {
    enum class Kind : std::uint8_t {
        Terminal,    // an input, an output or a state
        Delegated,   // an operator inside a delegate
        Cpu,         // a CPU kernel
        Conversion,  // inserted by the compiler
    };

    Kind kind = Kind::Delegated;
    Selection target;  // its `node` is unique in the diagram
    QString title;
    QString subtitle;
    QString tag;    // "int8", "CPU"
    QString value;  // what its outgoing edges carry
    QString tip;
    std::optional<std::size_t> cluster;
    QColor hue;
};

struct DiagramCluster {
    QString label;
    QColor hue;
};

struct DiagramEdge {
    std::size_t from = 0;
    std::size_t to = 0;

    bool operator==(const DiagramEdge&) const = default;
};

/// What the graph view draws, whether it came from a plan or from a finished program.
struct Diagram {
    std::vector<DiagramNode> nodes;  // each after those that it reads
    std::vector<DiagramEdge> edges;
    std::vector<DiagramCluster> clusters;
};

}  // namespace lowerdeck::views
