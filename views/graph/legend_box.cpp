#include "views/graph/legend_box.h"

#include <QPainter>

#include "views/style/flat_style.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

constexpr int margin = 7;
constexpr int entryHeight = 16;
constexpr int swatchWidth = 19;

}  // namespace

QSize sizeOf(const Legend& legend) {
    const QFontMetrics metrics(font(TextStyle::Small));
    int width = metrics.horizontalAdvance(legend.title);
    for (const auto& [color, words] : legend.entries)
        width = std::max(width, swatchWidth + metrics.horizontalAdvance(words));
    const int rows = static_cast<int>(legend.entries.size()) + (legend.title.isEmpty() ? 0 : 1);
    return rows == 0 ? QSize(0, 0) : QSize(width + 2 * margin + 2, rows * entryHeight + margin + 2);
}

void paintLegend(QPainter& painter, const Legend& legend, QPoint corner) {
    const QRect box(corner, sizeOf(legend));
    if (box.isEmpty()) return;
    drawBox(painter, box, theme().surface, theme().line);
    painter.setFont(font(TextStyle::Small));
    QRect row(box.left() + margin, box.top() + margin / 2 + 1, box.width(), entryHeight);
    if (!legend.title.isEmpty()) {
        painter.setPen(theme().muted);
        painter.drawText(row, Qt::AlignVCenter, legend.title);
        row.translate(0, entryHeight);
    }
    for (const auto& [color, words] : legend.entries) {
        drawBox(painter, QRect(row.left(), row.top() + 3, 14, 10), color, theme().border, 2);
        painter.setPen(theme().ink);
        painter.drawText(row.adjusted(swatchWidth, 0, 0, 0), Qt::AlignVCenter, words);
        row.translate(0, entryHeight);
    }
}

LegendBox::LegendBox(QWidget* parent) : QWidget(parent) {
    setObjectName("legend");
    setAttribute(Qt::WA_TransparentForMouseEvents);
}

void LegendBox::setLegend(const Legend& legend) {
    legend_ = legend;
    QStringList words{legend.title};
    for (const auto& entry : legend.entries) words << entry.second;
    setAccessibleName(words.join(' ').trimmed());
    resize(sizeOf(legend));
    setVisible(!size().isEmpty());
    update();
}

void LegendBox::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintLegend(painter, legend_, {});
}

}  // namespace lowerdeck::views
