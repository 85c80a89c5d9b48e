#include "views/charts/roc_chart.h"

#include <QPainter>

#include "compiler_core/metrics/average_precision.h"
#include "compiler_core/metrics/scores.h"
#include "views/common/wording.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

QPolygonF curveOf(const Answers& answers) {
    QPolygonF curve;
    if (answers.task == Task::Detection) {
        const AveragePrecision mean =
            RankedDetections(answers.rows).mean().value_or(AveragePrecision());
        for (const double precision : mean.precisions)
            curve << QPointF(static_cast<double>(curve.size()) / 100, precision);
        return curve;
    }
    for (const auto& [alarms, found] : rocCurveOf(answers)) curve << QPointF(alarms, found);
    return curve;
}

}  // namespace

RocChart::RocChart() {
    setAccessibleName(Words::tr("ROC curve"));
}

void RocChart::setAnswers(const Answers& answers, const Answers* baseline, QString legend) {
    ofBoxes_ = answers.task == Task::Detection;
    setAccessibleName(ofBoxes_ ? Words::tr("Precision-recall curve") : Words::tr("ROC curve"));
    run_ = curveOf(answers);
    baseline_ = baseline != nullptr ? curveOf(*baseline) : QPolygonF();
    legend_ = std::move(legend);
    update();
}

void RocChart::paintEvent(QPaintEvent* /*event*/) {
    const QRect box = rect().adjusted(76, 8, -18, -22);
    QPainter painter(this);
    painter.setFont(views::font(TextStyle::Small));
    painter.setPen(theme().line);
    painter.drawRect(box);
    if (!ofBoxes_) painter.drawLine(box.bottomLeft(), box.topRight());
    painter.setPen(theme().muted);
    const QRect left(0, box.top() - 4, box.left() - 6, box.height() + 8);
    const QRect below(box.left(), box.bottom() + 4, box.width(), 16);
    painter.drawText(left, Qt::AlignRight | Qt::AlignTop, percentText(100, 0));
    painter.drawText(left, Qt::AlignRight | Qt::AlignVCenter,
                     ofBoxes_ ? Words::tr("Precision") : Words::tr("Anomalies\nfound"));
    painter.drawText(below, Qt::AlignLeft, "0");
    painter.drawText(below, Qt::AlignHCenter,
                     ofBoxes_ ? Words::tr("Recall at an IoU of 0.5") : Words::tr("False alarms"));
    painter.drawText(below, Qt::AlignRight, percentText(100, 0));
    painter.drawText(box.adjusted(8, 0, -8, -4),
                     (ofBoxes_ ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignBottom, legend_);

    const QTransform place(box.width(), 0, 0, -box.height(), box.left(), box.bottom() + 1);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().accent, 2));
    painter.drawPolyline(place.map(run_));
    painter.setPen(QPen(theme().ink, 1, Qt::DashLine));
    painter.drawPolyline(place.map(baseline_));
}

}  // namespace lowerdeck::views
