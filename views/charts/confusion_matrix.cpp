#include "views/charts/confusion_matrix.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>
#include <algorithm>
#include <cmath>

#include "compiler_core/metrics/scores.h"
#include "compiler_core/report/score_tables.h"
#include "views/common/wording.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

constexpr int namesWidth = 116;
constexpr int headingHeight = 15;
constexpr QSize smallestCell{28, 15};
constexpr QSize largestCell{64, 28};

QString shortCount(std::int64_t count) {
    if (count >= 10'000'000) return Words::tr("%1M").arg(count / 1'000'000);
    return count >= 10'000 ? Words::tr("%1k").arg(count / 1000) : QString::number(count);
}

QString numberOf(std::int32_t number) {
    return number == noClass ? "–" : QString::number(number);
}

}  // namespace

ConfusionMatrix::ConfusionMatrix() {
    setAccessibleName(tr("Confusion matrix"));
}

void ConfusionMatrix::setAnswers(const Answers& answers) {
    counts_.clear();
    totals_.clear();
    names_.clear();
    byConfusion_.clear();
    std::vector<Confusion> cells = confusionOf(answers);
    std::ranges::stable_sort(cells, {}, [](const Confusion& cell) {
        return std::pair(cell.label == cell.answer, -cell.count);
    });
    for (const Confusion& cell : cells) {
        counts_[{cell.label, cell.answer}] = cell.count;
        totals_[cell.label] += cell.count;
        for (const std::int32_t number : {cell.label, cell.answer}) {
            if (names_.try_emplace(number, localized(report::classText(answers, number))).second) {
                byConfusion_.push_back(number);
            }
        }
    }
    arrange();
}

void ConfusionMatrix::arrange() {
    const QSize room(width() - namesWidth - 8, height() - headingHeight - 4);
    const int fitting = std::max(
        std::min(room.width() / smallestCell.width(), room.height() / smallestCell.height()), 2);
    const int count = std::min(fitting, static_cast<int>(byConfusion_.size()));
    shown_.assign(byConfusion_.begin(), byConfusion_.begin() + count);
    std::ranges::sort(shown_);
    cell_ = QSize(room.width() / std::max(count, 1), room.height() / std::max(count, 1))
                .boundedTo(largestCell)
                .expandedTo(smallestCell);
    update();
}

QRect ConfusionMatrix::cellAt(std::size_t row, std::size_t column) const {
    return {QPoint(namesWidth + static_cast<int>(column) * cell_.width(),
                   headingHeight + static_cast<int>(row) * cell_.height()),
            cell_};
}

QRect ConfusionMatrix::placeOf(std::int32_t label, std::int32_t answer) const {
    const auto row = std::ranges::find(shown_, label);
    const auto column = std::ranges::find(shown_, answer);
    if (row == shown_.end() || column == shown_.end()) return {};
    return cellAt(row - shown_.begin(), column - shown_.begin());
}

std::int64_t ConfusionMatrix::countOf(std::int32_t label, std::int32_t answer) const {
    const auto found = counts_.find({label, answer});
    return found == counts_.end() ? 0 : found->second;
}

std::optional<Confusion> ConfusionMatrix::cellUnder(QPoint point) const {
    if (point.x() < namesWidth || point.y() < headingHeight) return std::nullopt;
    const std::size_t row = (point.y() - headingHeight) / cell_.height();
    const std::size_t column = (point.x() - namesWidth) / cell_.width();
    if (std::max(row, column) >= shown_.size()) return std::nullopt;
    const std::int64_t count = countOf(shown_[row], shown_[column]);
    if (count == 0) return std::nullopt;
    return Confusion{shown_[row], shown_[column], count};
}

void ConfusionMatrix::paintCell(QPainter& painter, std::size_t row, std::size_t column) const {
    const QRect box = cellAt(row, column).adjusted(0, 0, -1, -1);
    const std::int64_t count = countOf(shown_[row], shown_[column]);
    if (count == 0) {
        painter.fillRect(box, theme().canvas);
        return;
    }
    // The root keeps rare mistakes visible beside a full diagonal.
    const float share =
        std::sqrt(static_cast<float>(count) / static_cast<float>(totals_.at(shown_[row])));
    painter.fillRect(box, row == column ? theme().wash(theme().accent, 0.35F * share)
                                        : theme().wash(theme().cpu, std::min(1.5F * share, 0.9F)));
    painter.setPen(theme().ink);
    painter.drawText(box, Qt::AlignCenter | Qt::TextDontClip, shortCount(count));
}

void ConfusionMatrix::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setFont(views::font(TextStyle::Small));
    painter.setPen(theme().muted);
    const int right = Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip;
    painter.drawText(QRect(0, 0, namesWidth - 6, headingHeight), right,
                     shown_.size() < byConfusion_.size()
                         ? tr("worst %1 of %2").arg(shown_.size()).arg(byConfusion_.size())
                         : tr("label ↓  answer →"));
    for (std::size_t row = 0; row < shown_.size(); ++row) {
        const QString number = numberOf(shown_[row]);
        const QString& name = names_.at(shown_[row]);
        const QString title = name.endsWith(' ' + number) ? name : name + "  " + number;
        painter.setPen(theme().muted);
        painter.drawText(QRect(cellAt(0, row).left(), 0, cell_.width(), headingHeight),
                         Qt::AlignCenter, number);
        painter.drawText(QRect(0, cellAt(row, 0).top(), namesWidth - 6, cell_.height()), right,
                         painter.fontMetrics().elidedText(title, Qt::ElideMiddle, namesWidth - 12));
        for (std::size_t column = 0; column < shown_.size(); ++column) {
            paintCell(painter, row, column);
        }
    }
}

void ConfusionMatrix::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void ConfusionMatrix::mousePressEvent(QMouseEvent* event) {
    if (const auto cell = cellUnder(event->pos())) Q_EMIT chosen(cell->label, cell->answer);
}

bool ConfusionMatrix::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString tip;
    if (const auto cell = cellUnder(help->pos())) {
        tip = tr("Labelled %1, answered %2: %3 of %4\nClick to see them")
                  .arg(names_.at(cell->label), names_.at(cell->answer),
                       countText(static_cast<double>(cell->count)),
                       countText(static_cast<double>(totals_.at(cell->label))));
    }
    QToolTip::showText(help->globalPos(), plainTip(tip), this);
    return true;
}

}  // namespace lowerdeck::views
