#pragma once

#include <QColor>
#include <QWidget>
#include <map>
#include <optional>
#include <vector>

class QCustomPlot;

namespace lowerdeck::views {

/// Rectangles over a horizontal axis that the wheel zooms and a drag moves: a timeline, the
/// lifetimes of tensors, or a histogram.
class BlockChart : public QWidget {
    Q_OBJECT

public:
    struct Block {
        QRectF area;  // in the axes' units
        QColor hue;
        QString label;
        QString tip;
    };
    struct Picture {
        std::vector<Block> blocks;
        QString acrossTitle;
        QString upTitle;
        std::map<double, QString> rows;   // names in place of the vertical axis's numbers
        std::map<double, QString> lines;  // upright, at these places
        std::optional<std::pair<double, QString>> limit;  // across, at this height
    };

    BlockChart(const char* name, const QString& title);

    void setPicture(Picture picture);
    [[nodiscard]] const Picture& picture() const { return picture_; }
    void mark(std::vector<bool> marked);
    /// The middle of the block with this index.
    [[nodiscard]] QPoint positionOf(std::size_t index) const;

Q_SIGNALS:
    void chosen(std::size_t index);

private:
    class Blocks;

    [[nodiscard]] QRectF pixelsOf(const Block& block) const;
    [[nodiscard]] std::optional<std::size_t> blockAt(QPoint position) const;

    QCustomPlot* plot_;
    Picture picture_;
    std::vector<bool> marked_;
    QRectF bounds_;
};

}  // namespace lowerdeck::views
