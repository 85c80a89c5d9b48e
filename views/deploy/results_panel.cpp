#include "views/deploy/results_panel.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSplitter>
#include <QToolButton>
#include <cmath>

#include "compiler_core/metrics/run_source.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {
namespace {

using Point = TradeoffChart::Point;

std::optional<double> figureOf(const RunRecord& run, Axis axis,
                               const std::optional<Metric>& metric) {
    constexpr double kibibyte = 1024;
    const RunResult& result = run.result;
    if (axis == Axis::Accuracy) {
        const std::optional<double> score = metric ? metric->of(run) : std::nullopt;
        return score && std::isfinite(*score) ? score : std::nullopt;
    }
    if (axis == Axis::Latency) {
        if (const CostEstimate* estimate = estimatedLatency(run)) return estimate->milliseconds();
        return result.latency ? std::optional(result.latency->medianMs) : std::nullopt;
    }
    const std::size_t bytes = axis == Axis::Size ? result.programBytes : ramOf(result);
    return bytes == 0 ? std::nullopt : std::optional(static_cast<double>(bytes) / kibibyte);
}

void markBest(std::vector<Point>& points, std::span<const RunRecord> runs, bool higherIsBetter) {
    const auto conditionsOf = [&](const Point& point) {
        const RunRecord& run = runs[point.run];
        return std::tuple(run.result.device, run.data, estimatedLatency(run) != nullptr);
    };
    const double sign = higherIsBetter ? -1 : 1;
    for (Point& point : points) {
        if (!point.median || !point.score) continue;
        bool beaten = false;
        for (const Point& other : points) {
            if (&other == &point || !other.median || !other.score ||
                conditionsOf(other) != conditionsOf(point))
                continue;
            point.best = true;
            const double across = *other.median - *point.median;
            const double up = sign * (*other.score - *point.score);
            beaten = beaten || (across <= 0 && up <= 0 && across + up < 0);
        }
        point.best = point.best && !beaten;
    }
}

QString latencyTitle(std::span<const RunRecord> runs) {
    bool measured = false;
    QStringList others;
    for (const RunRecord& run : runs) {
        const std::optional<Latency>& latency = run.result.latency;
        if (latency && latency->provenance == Provenance::Measured) {
            measured = true;
        } else if (latency || estimatedLatency(run) != nullptr) {
            others << provenanceText(latency ? latency->provenance : Provenance::Estimated);
        }
    }
    others.removeDuplicates();
    if (others.isEmpty()) {
        return measured ? Words::tr("Latency (ms), measured: median and p10–p90")
                        : Words::tr("No run has a latency");
    }
    return (measured ? Words::tr("Latency (ms): ◆ measured, ◇ %1") : Words::tr("Latency (ms), %1"))
        .arg(others.join('/'));
}

QString titleOf(Axis axis, std::span<const RunRecord> runs) {
    if (axis == Axis::Latency) return latencyTitle(runs);
    if (axis == Axis::Size) return Words::tr("Program (KiB)");
    if (axis == Axis::Memory) {
        const auto isMeasured = [](const RunRecord& run) { return run.result.heapBytes > 0; };
        return std::ranges::all_of(runs, isMeasured) ? Words::tr("RAM (KiB), measured")
                                                     : Words::tr("RAM (KiB), estimated");
    }
    const std::optional<Metric> metric = leadingMetric(runs);
    if (!metric) return Words::tr("Not scored");
    // Where the runs differ, their marks and the table say which is which.
    const QString source = accuracySources(runs);
    const QString name = metric->unit.isEmpty()
                             ? metric->name
                             : Words::tr("%1 (%2)").arg(metric->name, metric->unit);
    return source.contains('/') ? name : name + ", " + source;
}

}  // namespace

std::vector<Point> pointsOf(std::span<const RunRecord> runs, Axis across, Axis up) {
    const std::optional<Metric> metric = leadingMetric(runs);
    std::vector<Point> points;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const RunRecord& run = runs[index];
        const std::optional<Latency>& latency = run.result.latency;
        Point point{.run = index,
                    .median = figureOf(run, across, metric),
                    .score = figureOf(run, up, metric)};
        if (!point.median && !point.score) continue;
        point.low = point.high = point.median.value_or(0);
        if (across == Axis::Latency && latency)
            std::tie(point.low, point.high) = std::pair(latency->p10Ms, latency->p90Ms);
        const CostEstimate* estimate = estimatedLatency(run);
        point.atLeast = across == Axis::Latency && estimate != nullptr && estimate->leavesOutCpu();
        point.measured = latency && latency->provenance == Provenance::Measured;
        point.quantized = run.recipe && !run.recipe->precision.isFloat();
        point.tip = tipOf(run);
        points.push_back(std::move(point));
    }
    markBest(points, runs, up == Axis::Accuracy && !(metric && metric->score.lowerIsBetter()));
    return points;
}

ResultsPanel::ResultsPanel()
    : header_(new QWidget),
      chart_(new TradeoffChart),
      table_(new TableView(tr("Runs"))),
      across_(makeAxisBox("acrossAxis", tr("Horizontal axis"), Axis::Latency)),
      up_(makeAxisBox("upAxis", tr("Vertical axis"), Axis::Accuracy)) {
    table_->setObjectName("runs");
    auto* row = new QHBoxLayout(header_);
    row->setContentsMargins(10, 4, 8, 0);
    row->setSpacing(6);
    row->addWidget(up_);
    row->addWidget(plainLabel(tr("against"), "caption"));
    row->addWidget(across_);
    row->addStretch();
    addWidget(new EmptyState(Icon::Scatter, tr("No runs yet"),
                             tr("Press Deploy to measure accuracy and latency. Each run becomes a "
                                "point here, and a click on a point brings its recipe back.")));
    addWidget(sideBySide({chart_, withHeader(new QWidget, header_, table_)}, {3300, 6700}));
    connect(chart_, &TradeoffChart::chosen, this, &ResultsPanel::chosen);
    connect(table_, &TableView::chosen, this, &ResultsPanel::chosen);
}

QComboBox* ResultsPanel::makeAxisBox(const char* name, const QString& title, Axis first) const {
    const QStringList titles{tr("Accuracy"), tr("Latency"), tr("Size"), tr("Memory")};
    auto* box = new QComboBox;
    for (auto index = static_cast<int>(first); index < titles.size(); ++index)
        box->addItem(titles[index], index);
    box->setObjectName(name);
    box->setAccessibleName(title);
    box->setFixedSize(116, 24);
    connect(box, &QComboBox::currentIndexChanged, this, &ResultsPanel::showRuns);
    return box;
}

ResultsPanel::Axes ResultsPanel::axes() const {
    return {static_cast<Axis>(across_->currentData().toInt()),
            static_cast<Axis>(up_->currentData().toInt())};
}

void ResultsPanel::setAxes(Axes axes) {
    across_->setCurrentIndex(across_->findData(static_cast<int>(axes.across)));
    up_->setCurrentIndex(up_->findData(static_cast<int>(axes.up)));
}

void ResultsPanel::addCommand(QAction* action) {
    header_->layout()->addWidget(segment(action));
}

void ResultsPanel::setRuns(std::span<const RunRecord> runs, std::optional<std::size_t> current) {
    runs_.assign(runs.begin(), runs.end());
    current_ = current;
    showRuns();
}

void ResultsPanel::showRuns() {
    const auto [across, up] = axes();
    const std::vector<Point> points = pointsOf(runs_, across, up);
    std::vector<bool> best(runs_.size());
    for (const Point& point : points) best[point.run] = point.best;
    chart_->setPoints(points, current_, titleOf(across, runs_), titleOf(up, runs_),
                      up != Axis::Accuracy);
    table_->setTable(tableOf(runs_, best));
    setCurrentIndex(runs_.empty() ? 0 : 1);
    table_->mark(current_);
}

}  // namespace lowerdeck::views
