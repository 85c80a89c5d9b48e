#pragma once

#include <QString>
#include <QStringList>
#include <algorithm>

namespace lowerdeck::views {

/// What the user has picked, in names that outlive a rebuild. It also says what a row, a bar or a
/// drawn node stands for.
struct Selection {
    QStringList origins;  // exported node names
    /// The key of one drawn node. It names what has no origin (an input, a conversion, an
    /// instruction), and tells the parts of a decomposed operator apart.
    QString node;
    QString module;  // the path, if a whole module was picked

    [[nodiscard]] bool empty() const { return origins.isEmpty() && node.isEmpty(); }
    [[nodiscard]] bool touches(const Selection& other) const {
        return (!node.isEmpty() && node == other.node) ||
               std::ranges::any_of(other.origins,
                                   [&](const QString& name) { return origins.contains(name); });
    }
    bool operator==(const Selection&) const = default;
};

}  // namespace lowerdeck::views
