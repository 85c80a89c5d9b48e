#pragma once

#include <QColor>
#include <QWidget>
#include <optional>
#include <vector>

class QCustomPlot;

namespace lowerdeck::views {

/// Upright bars in a given order, with a legend of their groups.
class BarChart : public QWidget {
    Q_OBJECT

public:
    struct Bar {
        double value = 0;
        QString group;  // bars of one group look alike
        QColor hue;
        Qt::BrushStyle pattern = Qt::SolidPattern;
        QString tip;
        QString name;  // under the bar, where there is room
    };

    BarChart();

    void setBars(std::vector<Bar> bars, const QString& orderTitle, const QString& valueTitle);
    /// Puts a band behind each of these bars.
    void mark(const std::vector<std::size_t>& indexes);
    /// The middle of the bar with this index.
    [[nodiscard]] QPoint positionOf(std::size_t index) const;

Q_SIGNALS:
    void chosen(std::size_t index);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void nameBars();
    /// The whole column counts, so that a short bar is as easy to hit as a tall one.
    [[nodiscard]] std::optional<std::size_t> barAt(QPoint position) const;

    QCustomPlot* plot_;
    std::vector<Bar> bars_;
};

}  // namespace lowerdeck::views
