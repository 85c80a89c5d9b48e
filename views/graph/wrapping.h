#pragma once

#include <QSizeF>

#include <span>
#include "views/graph/arrangement.h"

namespace lowerdeck::views {

/// Cuts a long arrangement into columns that stand side by side, as a newspaper's do. One that runs
/// sideways is cut into rows.
class Wrapping {
public:
    /// Takes the number of columns that shows all of it largest in `room`; one for an empty room.
    Wrapping(const Arrangement& straight, QSizeF room);

    [[nodiscard]] std::size_t columnCount() const { return columns_.size(); }
    [[nodiscard]] Arrangement apply(const Arrangement& straight) const;
    /// The pieces that lie in each column.
    [[nodiscard]] Frame apply(const Frame& straight) const;

private:
    struct Column {
        QRectF area;  // in the straight arrangement, as if that ran downward
        QPointF shift;
    };
    struct Gap;

    static std::vector<Gap> gapsOf(const Arrangement& straight);
    static std::vector<Column> columnsAt(std::span<const Gap> gaps, std::size_t count);
    static QRectF boundsOf(std::span<const Column> columns);
    [[nodiscard]] std::size_t columnAt(double y) const;
    [[nodiscard]] Curve rerouted(Curve curve) const;

    std::vector<Column> columns_;
    bool sideways_;
};

}  // namespace lowerdeck::views
