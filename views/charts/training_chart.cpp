#include "views/charts/training_chart.h"

#include "views/charts/plot.h"

namespace lowerdeck::views {
namespace {

// Each is followed by its smoothed twin.
constexpr int lossGraph = 0;
constexpr int accuracyGraph = 2;

void addCurves(QCustomPlot& plot, QCPAxis& axis, const QColor& color, Qt::PenStyle style) {
    plot.addGraph(plot.xAxis, &axis)->setPen(QPen(theme().wash(color, 0.3F), 1));
    plot.addGraph(plot.xAxis, &axis)->setPen(QPen(color, 2, style));
    axis.setVisible(true);
    styleAxis(axis, color);
}

void extend(QCustomPlot& plot, int graph, double step, double value, double smoothing) {
    const auto smoothed = plot.graph(graph + 1)->data();
    const double weight = std::max(smoothing, 1.0 / (smoothed->size() + 1));
    const double before = smoothed->isEmpty() ? value : (smoothed->constEnd() - 1)->value;
    plot.graph(graph)->addData(step, value);
    plot.graph(graph + 1)->addData(step, std::lerp(before, value, weight));
}

}  // namespace

TrainingChart::TrainingChart() : plot_(themedPlot(this)) {
    setObjectName("trainingChart");
    setAccessibleName(tr("Loss and accuracy during training"));
    addCurves(*plot_, *plot_->yAxis, theme().accent, Qt::SolidLine);
    addCurves(*plot_, *plot_->yAxis2, theme().ink, Qt::DotLine);
    plot_->xAxis->setLabel(tr("Step"));
    plot_->yAxis->setLabel(tr("Loss (solid)"));
    plot_->yAxis2->setRange(0, 102);
}

void TrainingChart::reset(std::int64_t steps, const QString& accuracyTitle) {
    for (int graph = 0; graph < plot_->graphCount(); ++graph) plot_->graph(graph)->data()->clear();
    smoothing_ = std::min(1.0, 20 / static_cast<double>(steps));
    plot_->xAxis->setRange(0, static_cast<double>(steps));
    plot_->yAxis->setRange(0, 1);
    plot_->yAxis2->setLabel(tr("%1, % (dotted)").arg(accuracyTitle));
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

void TrainingChart::append(double loss, std::optional<double> accuracy) {
    const double step = pointCount() + 1;
    extend(*plot_, lossGraph, step, loss, smoothing_);
    if (accuracy) extend(*plot_, accuracyGraph, step, *accuracy, smoothing_);
    if (step == 1 || loss > plot_->yAxis->range().upper) plot_->yAxis->setRange(0, 1.1 * loss);
    plot_->replot(QCustomPlot::rpQueuedReplot);
}

int TrainingChart::pointCount() const {
    return plot_->graph(lossGraph)->dataCount();
}

}  // namespace lowerdeck::views
