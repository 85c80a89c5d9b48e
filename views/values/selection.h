#pragma once

#include <QSet>
#include <QString>
#include <QStringList>
#include <algorithm>
#include <vector>

namespace lowerdeck::views {

/// What the user has picked, in names that outlive a rebuild. It also says what a row, a bar or a
/// drawn node stands for.
struct Selection {
    QStringList origins;  // exported node names
    /// The key of one drawn node. It names what has no origin (an input, a conversion, an
    /// instruction), and tells the parts of a decomposed operator apart.
    QString node;
    QString module;        // the path, if a whole module was picked
    bool several = false;  // the origins are of more than one drawn node

    [[nodiscard]] bool empty() const { return origins.isEmpty() && node.isEmpty(); }
    /// With the other's origins as well; or, if it has them all, without them.
    [[nodiscard]] Selection toggled(const Selection& other) const {
        Selection result{.origins = origins, .several = true};
        const QSet<QString> own(origins.begin(), origins.end());
        const QSet<QString> theirs(other.origins.begin(), other.origins.end());
        result.origins.removeIf([&](const QString& name) { return theirs.contains(name); });
        if (!own.contains(theirs)) result.origins << other.origins;
        return origins.isEmpty() ? other : result;
    }
    bool operator==(const Selection&) const = default;
};

inline Selection selectionOf(const std::vector<std::string>& origins) {
    Selection selection{.several = origins.size() > 1};
    for (const std::string& origin : origins) selection.origins << QString::fromStdString(origin);
    return selection;
}

/// Tests many targets against one selection, however large that is.
class SelectionIndex {
public:
    explicit SelectionIndex(const Selection& selection)
        : node_(selection.node), origins_(selection.origins.begin(), selection.origins.end()) {}

    [[nodiscard]] bool touches(const Selection& other) const {
        return (!node_.isEmpty() && node_ == other.node) ||
               std::ranges::any_of(other.origins,
                                   [&](const QString& name) { return origins_.contains(name); });
    }

private:
    QString node_;
    QSet<QString> origins_;
};

}  // namespace lowerdeck::views
