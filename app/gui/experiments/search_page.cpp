#include <QDoubleSpinBox>

#include "app/gui/common/controls.h"
#include "app/gui/experiments/experiment.h"
#include "app/workbench/experiments/experiment_reports.h"
#include "views/charts/tradeoff_chart.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {
namespace {

using Point = views::TradeoffChart::Point;

std::optional<Point> pointOf(const SearchResult& found, std::size_t index) {
    const Candidate& candidate = found.candidates[index];
    const RunResult& result = candidate.result;
    Point point{.run = index,
                .score = -candidate.loss,
                .quantized = !candidate.recipe.precision.isFloat(),
                .best = index == found.best && candidate.meetsLimits,
                .tip = views::recipeText(candidate.recipe)};
    if (result.latency) {
        point.median = result.latency->medianMs;
        point.low = result.latency->p10Ms;
        point.high = result.latency->p90Ms;
        point.measured = result.latency->provenance == Provenance::Measured;
    } else if (result.estimate) {
        point.median = point.low = point.high = result.estimate->milliseconds();
        point.atLeast = result.estimate->leavesOutCpu();
    }
    return std::isfinite(candidate.loss) ? std::optional(point) : std::nullopt;
}

class SearchPage final : public Experiment {
public:
    explicit SearchPage(Session& owner)
        : Experiment(owner, owner.analyses.search, "search",
                     {tr("Search"), tr("Search"), tr("&Search for a Recipe")},
                     tr("Finds the fastest precisions, placement and dim order within these "
                        "limits, on the chosen device. A stopped search goes on where it was.")),
          loss_(addLimit("maxLoss", tr("Loss ≤ "), tr(" points"))),
          ram_(addLimit("maxRam", tr("RAM ≤ "), " KiB")),
          flash_(addLimit("maxFlash", tr("Flash ≤ "), " KiB")),
          chart_(new views::TradeoffChart) {
        loss_->setDecimals(2);
        loss_->setMaximum(100);
        loss_->setSingleStep(0.25);
        SearchOptions& limits = session.analyses.limits;
        loss_->setValue(limits.maxLoss);
        connect(loss_, &QDoubleSpinBox::valueChanged, this,
                [&limits](double loss) { limits.maxLoss = loss; });
        bindSize(*ram_, limits.maxRamBytes);
        bindSize(*flash_, limits.maxFlashBytes);
        ram_->setSpecialValueText(tr("Any RAM"));
        flash_->setSpecialValueText(tr("Any flash"));
        addChart(withName(chart_, "searchChart"));
        connect(chart_, &views::TradeoffChart::chosen, this,
                [this](std::size_t row) { choose(row); });
    }

protected:
    void start() override { session.analyses.startSearch(Analyses::Resume::Yes); }

    std::optional<Findings> findings() override {
        if (!session.analyses.search.report()) return std::nullopt;
        const SearchResult& found = *session.analyses.search.report();
        std::vector<Answer> answers;
        points_.clear();
        for (const Candidate& candidate : found.candidates) {
            const std::size_t index = answers.size();
            answers.push_back({{},
                               [recipe = candidate.recipe](const Recipe&) { return recipe; },
                               tr("Apply Candidate %1").arg(index + 1)});
            if (const std::optional<Point> point = pointOf(found, index)) points_.push_back(*point);
        }
        const RunResult& first = found.candidates.front().result;
        latencyTitle_ = tr("ms, %1").arg(views::provenanceText(
            first.latency ? first.latency->provenance : Provenance::Estimated));
        scoreTitle_ = tr("Points, %1").arg(views::provenanceText(first.accuracy->provenance));
        return Findings{report::searchSection(found), std::move(answers), found.best};
    }

    [[nodiscard]] std::optional<Error> error() const override {
        const AnalysisOf<SearchResult>& job = session.analyses.search;
        if (!job.finished() || job.report()->winner) return job.error();
        return fail("no recipe that was tried meets the limits; candidate {} came nearest",
                    *job.report()->best + 1);
    }

    void follow(std::optional<std::size_t> row) override {
        chart_->setPoints(points_, row, latencyTitle_, scoreTitle_);
    }

private:
    QDoubleSpinBox* addLimit(const char* name, const QString& prefix, const QString& suffix) {
        auto* box = withName(new QDoubleSpinBox, name, prefix);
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

    QDoubleSpinBox* loss_;
    QDoubleSpinBox* ram_;
    QDoubleSpinBox* flash_;
    views::TradeoffChart* chart_;
    std::vector<Point> points_;
    QString latencyTitle_;
    QString scoreTitle_;
};

}  // namespace

Experiment* makeSearchPage(Session& session) {
    return new SearchPage(session);
}

}  // namespace lowerdeck::gui
