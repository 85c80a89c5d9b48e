#include "views/deploy/results_panel.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QSplitter>
#include <QToolButton>
#include <cmath>

#include <QAction>
#include <QLineEdit>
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

}  // namespace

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

std::vector<Point> pointsOf(std::span<const RunRecord> runs, Axis across, Axis up,
                            std::optional<std::size_t> current) {
    const std::optional<Metric> metric = leadingMetric(runs);
    const std::vector<std::size_t> sets = dataSetsOf(runs);
    const bool isMixed = isAmong(std::size_t{1}, sets);
    std::map<std::tuple<std::string, std::size_t, bool>, std::size_t> fields;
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
        point.label = QString::number(numberOf(runs, index)) +
                      (isMixed && run.result.accuracy ? letterOf(sets[index]) : "");
        point.field =
            fields.try_emplace({run.result.device, sets[index], estimate != nullptr}, fields.size())
                .first->second;
        if (!fitsBoard(run)) point.field = runs.size() + index;  // where it has no rival
        point.faded =
            up == Axis::Accuracy && sets[index] != sets[current.value_or(runs.size() - 1)];
        points.push_back(std::move(point));
    }
    markBest(points, up == Axis::Accuracy && !(metric && metric->score.lowerIsBetter()));
    return points;
}

ResultsPanel::ResultsPanel()
    : header_(new QWidget),
      chart_(new TradeoffChart),
      table_(new TableView(tr("Runs"))),
      across_(makeAxisBox("acrossAxis", tr("Horizontal axis"), Axis::Latency)),
      up_(makeAxisBox("upAxis", tr("Vertical axis"), Axis::Accuracy)),
      filter_(new QLineEdit) {
    table_->setObjectName("runs");
    table_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    table_->setContextMenuPolicy(Qt::ActionsContextMenu);
    filter_->setObjectName("runFilter");
    filter_->setPlaceholderText(tr("Filter the runs"));
    filter_->setAccessibleName(tr("Filter the runs"));
    filter_->setClearButtonEnabled(true);
    filter_->setFixedSize(150, 24);
    auto* row = new QHBoxLayout(header_);
    row->setContentsMargins(10, 4, 8, 0);
    row->setSpacing(6);
    for (QWidget* part : std::initializer_list<QWidget*>{up_, plainLabel(tr("against"), "caption"),
                                                         across_, filter_})
        row->addWidget(part);
    row->addStretch();
    addWidget(new EmptyState(Icon::Scatter, tr("No runs yet"),
                             tr("Press Deploy to measure accuracy and latency. Each run becomes a "
                                "point here, and a click on a point brings its recipe back.")));
    addWidget(sideBySide({chart_, withHeader(new QWidget, header_, table_)}, {3400, 6600}));
    connect(chart_, &TradeoffChart::chosen, this, &ResultsPanel::chosen);
    connect(table_, &TableView::chosen, this, [this](std::size_t row) {
        if (selected().size() == 1) Q_EMIT chosen(shown_[row]);
    });
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &ResultsPanel::selectedChanged);
    connect(filter_, &QLineEdit::textChanged, this, &ResultsPanel::showRuns);
}

std::vector<std::size_t> ResultsPanel::selected() const {
    return transformed<std::size_t>(table_->markedRows(),
                                    [this](std::size_t row) { return shown_[row]; });
}

QComboBox* ResultsPanel::makeAxisBox(const char* name, const QString& title, Axis first) const {
    const QStringList titles{tr("Accuracy"), tr("Latency"), tr("Size"), tr("Memory")};
    auto* box = new QComboBox;
    for (auto index = static_cast<int>(first); index < titles.size(); ++index)
        box->addItem(titles[index], index);
    box->setObjectName(name);
    box->setAccessibleName(title);
    box->setFixedSize(112, 24);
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
    table_->addAction(action);
}

void ResultsPanel::setRuns(std::span<const RunRecord> runs, std::optional<std::size_t> current) {
    const bool keepsMarks = current == current_ && runs.size() == runs_.size();
    const std::vector<std::size_t> marked = table_->markedRows();
    runs_.assign(runs.begin(), runs.end());
    current_ = current;
    showRuns();
    if (keepsMarks && marked.size() > 1) table_->markAll(marked);
}

void ResultsPanel::showRuns() {
    const auto [across, up] = axes();
    std::vector<Point> points = pointsOf(runs_, across, up, current_);
    std::vector<bool> best(runs_.size());
    for (const Point& point : points) best[point.run] = point.best;
    report::Table table = tableOf(runs_, best);
    table_->mark(std::nullopt);
    shown_.clear();
    std::vector<report::Row> rows = std::exchange(table.rows, {});
    for (std::size_t run = 0; run < rows.size(); ++run) {
        const QString words = localized(rows[run].cells).join(' ') + ' ' + tipOf(runs_[run]);
        const auto isThere = [&](const QString& word) {
            return words.contains(word, Qt::CaseInsensitive);
        };
        if (!std::ranges::all_of(filter_->text().split(' '), isThere)) continue;
        shown_.push_back(run);
        table.rows.push_back(std::move(rows[run]));
    }
    std::erase_if(
        points, [&](const Point& point) { return !std::ranges::binary_search(shown_, point.run); });
    QString acrossTitle = titleOf(across, runs_);
    if (std::ranges::any_of(points, &Point::faded))
        acrossTitle = tr("Pale points are of other test data") + '\n' + acrossTitle;
    chart_->setPoints(std::move(points), current_, acrossTitle, titleOf(up, runs_),
                      up != Axis::Accuracy);
    table_->setTable(std::move(table));
    setCurrentIndex(runs_.empty() ? 0 : 1);
    if (const auto row = std::ranges::find(shown_, current_); row != shown_.end())
        table_->mark(row - shown_.begin());
}

}  // namespace lowerdeck::views
