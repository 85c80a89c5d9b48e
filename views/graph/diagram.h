#pragma once

#include <QColor>
#include <QString>
#include <cstdint>
#include <optional>
#include <vector>

#include "views/graph/operator_look.h"
#include "views/values/selection.h"

namespace lowerdeck::views {

/// A conversion that the compiler inserted. It rides on the edge into its first reader, in room
/// that every edge has, so that no node moves when one comes or goes.
struct Conversion {
    Selection target;
    QString title;
    QString cost;
    QString tip;
    QColor hue;
    bool onCpu = false;
};

struct DiagramNode {
    enum class Kind : std::uint8_t {
        Terminal,   // an input, an output or a state
        Delegated,  // an operator inside a delegate
        Cpu,        // a CPU kernel
        Group,      // a module or a partition that is collapsed; `target.node` is its key
    };

    Kind kind = Kind::Delegated;
    Selection target;  // its `node` is unique in the diagram
    QString title;
    QString subtitle;
    QString brief;  // in place of the title, from afar
    Family family = Family::Other;
    QStringList lines;  // attributes and weights
    QString tag;        // "int8", "CPU"
    QString value;      // what its outgoing edges carry
    QString crossing;   // how many bytes that is, if it enters or leaves a partition
    QString tip;
    std::vector<Conversion> conversions;

    std::optional<std::size_t> cluster;
    std::optional<std::size_t> group;  // the innermost that is expanded
    QString module;
    QString place;                      // "XNNPACK"
    std::vector<std::uint32_t> values;  // the plan's nodes that it stands for
    QColor hue;
    bool holdsCpu = false;

    QColor fill;     // from the colouring, if that is not by placement
    QString figure;  // what the fill stands for
};

/// A partition. It is painted behind its nodes, and has no say in where they lie.
struct DiagramCluster {
    QString label;
    QString traffic;  // "49 KiB in, 40 B out"
    QColor hue;
};

/// An expanded module. Its nodes follow each other, and groups are in the order that they begin.
struct DiagramGroup {
    Selection target;  // its `node` is the group's key
    QString label;
    std::optional<std::size_t> parent;
};

struct DiagramEdge {
    std::size_t from = 0;
    std::size_t to = 0;

    auto operator<=>(const DiagramEdge&) const = default;
};

struct Legend {
    QString title;
    std::vector<std::pair<QColor, QString>> entries;
};

/// What the graph view draws, whether it came from a model, a plan or a finished program.
struct Diagram {
    std::vector<DiagramNode> nodes;  // each after those that it reads
    std::vector<DiagramEdge> edges;  // in the order of their readers
    std::vector<DiagramCluster> clusters;
    std::vector<DiagramGroup> groups;
    Legend legend;
};

/// Sorts the nodes by rising priority, as far as the edges allow, and drops repeated edges.
Diagram inReadingOrder(Diagram diagram, const std::vector<std::size_t>& priorities);

/// The first nodes, with their edges and groups.
Diagram beginningOf(const Diagram& diagram, std::size_t count);

enum class Kin : std::uint8_t { Ancestors, Descendants };

/// Marks, besides the nodes that are marked already, all that they depend on or that depend on
/// them.
std::vector<bool> withKin(const Diagram& diagram, std::vector<bool> marked, Kin kin);

/// The marked nodes as one selection.
Selection selectionOf(const Diagram& diagram, const std::vector<bool>& marked);

}  // namespace lowerdeck::views
