#include <QDoubleSpinBox>

#include "app/gui/common/controls.h"
#include "app/gui/experiments/experiment.h"
#include "app/workbench/experiments/experiment_reports.h"
#include "compiler_core/metrics/run_source.h"
#include "views/charts/tradeoff_chart.h"
#include "views/common/wording.h"
#include "views/widgets/choice_box.h"

namespace lowerdeck::gui {
namespace {

using Point = views::TradeoffChart::Point;

std::optional<Point> pointOf(const SearchResult& found, std::size_t index) {
    const Candidate& candidate = found.candidates[index];
    const RunResult& result = candidate.result;
    Point point{.run = index,
                .score = -candidate.loss,
                .quantized = !candidate.recipe.precision.isFloat(),
                .tip = views::recipeText(candidate.recipe),
                .field = candidate.meetsLimits ? 0U : 1U,
                .faded = !candidate.meetsLimits};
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

/// A candidate that was fitted as tightly as can be has its own size as its limit. The user's
/// stays.
Recipe applied(Recipe candidate, std::size_t ram, const Recipe& current) {
    if (ram <= roomOf(current).ram) candidate.maxRam = current.maxRam;
    return candidate;
}

class SearchPage final : public Experiment {
public:
    explicit SearchPage(Session& owner)
        : Experiment(owner, owner.analyses.search, "search",
                     {tr("Search"), tr("Search"), tr("&Search for a Recipe")},
                     tr("Finds the best precisions, placement, dim order and compression that keep "
                        "to this loss and fit the board, on the chosen device. A stopped search "
                        "goes on where it was.")),
          loss_(withName(new QDoubleSpinBox, "maxLoss", tr("Loss ≤ "))),
          objective_(withName(new views::ChoiceBox, "objective", tr("What to minimize"))),
          chart_(new views::TradeoffChart) {
        loss_->setPrefix(loss_->accessibleName());
        loss_->setSuffix(tr(" points"));
        loss_->setFixedWidth(150);
        addControl(loss_);
        addControl(objective_);
        loss_->setDecimals(2);
        loss_->setMaximum(100);
        loss_->setSingleStep(0.25);
        SearchOptions& limits = session.analyses.limits;
        loss_->setValue(limits.maxLoss);
        connect(loss_, &QDoubleSpinBox::valueChanged, this,
                [&limits](double loss) { limits.maxLoss = loss; });
        connect(objective_, &views::ChoiceBox::chosen, this,
                [&limits](const std::string& name) { limits.minimize = objectiveNamed(name); });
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
                               std::bind_front(applied, candidate.recipe, ramOf(candidate.result)),
                               tr("Apply Candidate %1").arg(index + 1)});
            if (const std::optional<Point> point = pointOf(found, index)) points_.push_back(*point);
        }
        views::markBest(points_, /*higherIsBetter=*/true);
        const RunResult& first = found.candidates.front().result;
        latencyTitle_ = tr("Latency (ms), %1")
                            .arg(views::provenanceText(first.latency ? first.latency->provenance
                                                                     : Provenance::Estimated));
        scoreTitle_ = tr("Points, %1").arg(views::provenanceText(first.accuracy->provenance));
        report::Section section = report::searchSection(found);
        if (std::ranges::any_of(found.candidates, &Candidate::meetsLimits))
            return Findings{std::move(section), std::move(answers), found.best};
        section.title = report::dotted(
            {report::tr("No recipe so far keeps to the loss and fits"), section.title});
        return Findings{std::move(section), std::move(answers),
                        session.analyses.search.finished() ? found.best : std::nullopt};
    }

    [[nodiscard]] std::optional<Error> error() const override {
        const AnalysisOf<SearchResult>& job = session.analyses.search;
        if (!job.finished() || job.report()->winner) return job.error();
        return fail("no recipe that was tried meets the limits; candidate {} came nearest",
                    *job.report()->best + 1);
    }

    void showState() override {
        Experiment::showState();
        const SearchOptions& limits = session.analyses.limits;
        objective_->setChoices({{"precision", tr("Fastest, uncompressed")},
                                {"latency", tr("Compress for latency")},
                                {"flash", tr("Compress for flash")},
                                {"ram", tr("Compress for RAM")}},
                               limits.minimize ? views::text(std::string(objectiveNames.at(
                                                     static_cast<std::size_t>(*limits.minimize))))
                                               : "precision");
    }

    void follow(std::optional<std::size_t> row) override {
        chart_->setPoints(points_, row, latencyTitle_, scoreTitle_);
    }

private:
    QDoubleSpinBox* loss_;
    views::ChoiceBox* objective_;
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
