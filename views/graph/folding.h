#pragma once

#include <QHash>

#include "views/graph/diagram.h"

namespace lowerdeck::views {

enum class Grouping : std::uint8_t { Partition, Module, None };

/// Which groups are collapsed, and which nodes are hidden. Keys outlive a rebuild.
struct Folding {
    Grouping grouping = Grouping::Partition;
    bool collapsed = false;       // every group of which nothing else is said
    bool outlined = false;        // but for the large modules around the repeated blocks
    QHash<QString, bool> chosen;  // true collapses
    QStringList deep;             // everything under these modules is expanded, unless chosen
    QSet<QString> hidden;         // origins; their edges are joined

    [[nodiscard]] bool collapses(const QString& key, bool framesBlocks = false) const;
    /// With `withInner`, all the groups inside it are expanded too.
    void expand(const QString& key, bool withInner = false);
    void setAll(bool collapse);
};

QString keyOfPartition(std::size_t index);

/// A module that is called twice, or is interrupted by another, makes a group for each stretch.
/// That keeps the folded graph free of cycles.
Diagram folded(Diagram flat, const Folding& folding);

}  // namespace lowerdeck::views
