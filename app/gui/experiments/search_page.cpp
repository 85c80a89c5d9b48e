#include <QDoubleSpinBox>

#include "app/gui/experiments/cells.h"
#include "app/gui/experiments/experiments_tab.h"
#include "views/charts/tradeoff_chart.h"
#include "views/common/wording.h"
#include "views/scoring/score_tables.h"
#include "views/style/icons.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {
namespace {

using Point = views::TradeoffChart::Point;

Cell lossCell(std::optional<double> loss) {
    return {loss ? QString::number(*loss, 'f', 2) : QString(), loss.value_or(0)};
}

std::optional<Point> pointOf(const SearchResult& found, std::size_t index) {
    const Candidate& candidate = found.candidates[index];
    const RunResult& result = candidate.result;
    Point point{.run = index,
                .score = -candidate.loss,
                .quantized = candidate.recipe.precision != schemes::fp32,
                .best = index == found.best && candidate.meetsLimits,
                .tip = views::recipeText(candidate.recipe)};
    if (result.latency) {
        point.median = result.latency->medianMs;
        point.low = result.latency->p10Ms;
        point.high = result.latency->p90Ms;
        point.measured = result.latency->provenance == Provenance::Measured;
    } else if (result.estimate) {
        point.median = point.low = point.high = result.estimate->milliseconds();
        point.atLeast = result.estimate->cpuOperators > 0;
    }
    return std::isfinite(candidate.loss) ? std::optional(point) : std::nullopt;
}

class SearchPage final : public Experiment {
public:
    SearchPage(Document& open, QObject* parent)
        : Experiment(open, open.experiments().search, "search",
                     {tr("Search"), tr("Search"),
                      tr("Finds the fastest precisions, placement and dim order within these "
                         "limits, on the chosen device. A stopped search goes on where it was.")},
                     parent),
          loss_(addLimit("maxLoss", tr("Loss ≤ "), tr(" points"))),
          ram_(addLimit("maxRam", tr("RAM ≤ "), " KiB")),
          flash_(addLimit("maxFlash", tr("Flash ≤ "), " KiB")),
          chart_(new views::TradeoffChart) {
        loss_->setDecimals(2);
        loss_->setMaximum(100);
        loss_->setSingleStep(0.25);
        SearchLimits& limits = open.experiments().limits;
        loss_->setValue(limits.maxLoss);
        connect(loss_, &QDoubleSpinBox::valueChanged, this,
                [&limits](double loss) { limits.maxLoss = loss; });
        bindSize(*ram_, limits.maxRamBytes);
        bindSize(*flash_, limits.maxFlashBytes);
        ram_->setSpecialValueText(tr("Any RAM"));
        flash_->setSpecialValueText(tr("Any flash"));
        chart_->setObjectName("searchChart");
        addChart(chart_);
        connect(chart_, &views::TradeoffChart::chosen, this,
                [this](std::size_t row) { choose(row); });
    }

    void start() override { document.experiments().startSearch(Experiments::Resume::Yes); }

protected:
    bool showReport() override {
        const std::optional<SearchResult>& found = document.experiments().search.report();
        if (found) showCandidates(*found);
        return found.has_value();
    }

    [[nodiscard]] std::optional<Error> trouble() const override {
        const ExperimentJobFor<SearchResult>& job = document.experiments().search;
        if (!job.finished() || job.report()->winner) return job.error();
        return fail("no recipe that was tried meets the limits; candidate {} came nearest",
                    *job.report()->best + 1);
    }

    void follow(std::optional<std::size_t> row) override {
        chart_->setPoints(points_, row, latencyTitle_, scoreTitle_);
    }

private:
    QDoubleSpinBox* addLimit(const char* name, const QString& prefix, const QString& suffix) {
        auto* box = new QDoubleSpinBox;
        box->setObjectName(name);
        box->setAccessibleName(prefix);
        box->setPrefix(prefix);
        box->setSuffix(suffix);
        box->setDecimals(0);
        box->setMaximum(9'999'999);
        box->setSingleStep(64);
        box->setFixedWidth(150);
        addControl(box);
        return box;
    }

    /// The box counts KiB, and 0 is no limit.
    void bindSize(QDoubleSpinBox& box, std::optional<std::size_t>& bytes) {
        box.setValue(static_cast<double>(bytes.value_or(0)) / 1024);
        connect(&box, &QDoubleSpinBox::valueChanged, this, [&bytes](double size) {
            bytes = size > 0 ? std::optional(static_cast<std::size_t>(size) * 1024) : std::nullopt;
        });
    }

    void showCandidates(const SearchResult& found) {
        views::Table table{.columns = {{"#", true},
                                       {tr("Recipe")},
                                       {tr("Loss"), true},
                                       {tr("Held out"), true},
                                       {tr("Latency"), true},
                                       {tr("RAM"), true},
                                       {tr("Flash"), true}},
                           .wideColumn = 1};
        std::vector<Answer> answers;
        points_.clear();
        for (const Candidate& candidate : found.candidates) {
            const std::size_t index = answers.size();
            const RunResult& result = candidate.result;
            QIcon mark = candidate.meetsLimits ? QIcon() : views::iconOf(Severity::Warning);
            if (index == found.winner) mark = views::icon(views::Icon::Check);
            const QString words =
                views::recipeText(candidate.recipe).section(" · ", 1);  // no target
            table.rows.push_back(
                {countCell(index + 1),
                 {words,
                  {},
                  candidate.meetsLimits ? words : tr("Misses the limits: %1").arg(words),
                  mark},
                 lossCell(candidate.loss),
                 lossCell(candidate.heldOutLoss),
                 latencyCell(result),
                 ramCell(result, candidate.coverage.partitions),
                 bytesCell(result.programBytes)});
            answers.push_back({{},
                               [recipe = candidate.recipe](const Recipe&) { return recipe; },
                               tr("Apply Candidate %1").arg(index + 1)});
            if (const std::optional<Point> point = pointOf(found, index)) points_.push_back(*point);
        }
        const RunResult& first = found.candidates.front().result;
        const QString score = found.floatScore.kind == ScoreKind::Snr
                                  ? tr("Relative error")
                                  : views::scoreTitle(found.floatScore);
        latencyTitle_ = tr("ms, %1").arg(views::provenanceText(
            first.latency ? first.latency->provenance : Provenance::Estimated));
        const QString source = views::provenanceText(first.accuracy->provenance);
        scoreTitle_ = tr("Points, %1").arg(source);
        show(
            std::move(table), std::move(answers), found.best,
            views::dotted(
                {found.winner ? tr("Candidate %1 wins").arg(*found.winner + 1) : QString(),
                 score + ", " + source,
                 tr("samples: %1, and %2 held out").arg(found.samples).arg(found.heldOutSamples)}));
    }

    QDoubleSpinBox* loss_;
    QDoubleSpinBox* ram_;
    QDoubleSpinBox* flash_;
    views::TradeoffChart* chart_;
    std::vector<Point> points_;
    QString latencyTitle_;
    QString scoreTitle_;
};

}  // namespace

Experiment* searchExperiment(Document& document, QObject* parent) {
    return new SearchPage(document, parent);
}

}  // namespace lowerdeck::gui
