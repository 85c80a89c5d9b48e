
#include "app/gui/pages/sections.h"
#include "app/gui/pages/when_shown.h"
#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/inspect/profile.h"
#include "compiler_core/metrics/run_source.h"
#include "views/common/differences.h"
#include "views/common/wording.h"
#include "views/deploy/estimates_panel.h"
#include "views/deploy/profile_panel.h"
#include "views/deploy/sizes_panel.h"
#include "views/deploy/totals_panel.h"

namespace lowerdeck::gui {
namespace {

using views::text;

class SummarySection final : public WhenShown<views::TotalsPanel> {
public:
    SummarySection(Session& session, const PlanCache& index)
        : WhenShown(session.document,
                    {&Document::opened, &Document::buildChanged, &Document::vendorChanged}),
          session_(session),
          index_(index) {
        connect(&session.runs, &RunHistory::changed, this, &SummarySection::refresh);
        connect(&session.analyses.layerErrors, &Analysis::reportChanged, this,
                &SummarySection::refresh);
    }

protected:
    void fill() override {
        if (const views::PlanIndex* planIndex = index_.get()) {
            setPlan(*planIndex, figuresFor(session_, *planIndex));
        } else {
            clear();
        }
    }

private:
    Session& session_;
    const PlanCache& index_;
};

class ProfileSection final : public WhenShown<views::ProfilePanel> {
public:
    ProfileSection(Session& session, const PlanCache& index)
        : WhenShown(session.document, {&Document::opened, &Document::buildChanged}),
          session_(session),
          index_(index) {
        connect(&session.runs, &RunHistory::changed, this, &ProfileSection::refresh);
        connect(&document, &Document::settingsChanged, this, [this] {
            if (document.trace() != nullptr) refresh();
        });
    }

protected:
    void fill() override {
        if (const auto index = session_.runs.current()) {
            const RunResult& result = session_.runs.all()[*index].result;
            if (!result.simulator.empty() && result.profile.empty()) {
                showNothing(tr("Run %1 has no profile").arg(session_.runs.number(*index)),
                            tr("It was simulated by %1, whose times say nothing about the chip. "
                               "See Estimates.")
                                .arg(views::phrase(result.simulator)));
                return;
            }
        }
        setProfile(profile());
    }

private:
    [[nodiscard]] views::Profile profile() const {
        views::Profile profile;
        if (const OpenedTrace* trace = document.trace()) {
            for (const OperatorTime& time :
                 profileOf(trace->summary, trace->clockHz.value_or(nanosecondClockHz))) {
                profile.entries.push_back({time});
            }
            profile.subject = trace->clockHz
                                  ? tr("At %1 MHz").arg(views::numberText(*trace->clockHz / 1e6))
                                  : tr("At an unknown clock");
            if (!trace->clockHz) profile.unit = report::TimeUnit::Ticks;
        } else if (const auto index = session_.runs.current()) {
            const RunRecord& run = document.project().runs[*index];
            const views::PlanIndex* planIndex = index_.get();
            const bool isShown = planIndex != nullptr && session_.runs.isOfPlan(run);
            for (const OperatorTime& time : run.result.profile) {
                views::Selection target;
                QString module;
                for (const std::string& origin : time.origins) target.origins << text(origin);
                // The model may have been exported again since, so the node must still be the same.
                if (isShown && time.node && *time.node < planIndex->graph().size() &&
                    planIndex->selectionOf(*time.node).origins == target.origins) {
                    target = planIndex->selectionOf(*time.node);
                    module = planIndex->moduleOf(*time.node);
                }
                profile.entries.push_back({time, target, module});
            }
            profile.provenance = counterProvenance(run.result);
            profile.latency = run.result.latency;
            profile.subject = (isShown ? tr("Run %1") : tr("Run %1, not the graph above"))
                                  .arg(session_.runs.number(*index));
        }
        return profile;
    }

    Session& session_;
    const PlanCache& index_;
};

class EstimatesSection final : public WhenShown<views::EstimatesPanel> {
public:
    EstimatesSection(Document& shown, const PlanCache& index)
        : WhenShown(shown, {&Document::buildChanged, &Document::vendorChanged}), index_(index) {}

protected:
    void fill() override {
        if (document.stages().finishing()) {
            showNothing(tr("Waiting for %1").arg(text(document.stages().vendorTitle())),
                        tr("Its estimates for this recipe appear here when it is done."));
        } else if (auto cost = document.plan() ? costOf(*document.plan()) : std::nullopt) {
            setEstimate(*std::move(cost), *index_.get());
        }
    }

private:
    const PlanCache& index_;
};

class SizesSection final : public WhenShown<views::SizesPanel> {
public:
    explicit SizesSection(Session& session)
        : WhenShown(session.document, {&Document::opened}), session_(session) {
        connect(&session.runs, &RunHistory::changed, this, &SizesSection::refresh);
    }

protected:
    void fill() override { setResult(currentResult(session_)); }

private:
    Session& session_;
};

}  // namespace

views::NodeFigures figuresFor(const Session& session, const views::PlanIndex& planIndex) {
    views::NodeFigures figures;
    if (const RunRecord* run = session.runs.ofPlan())
        figures = views::timesOf(run->result, planIndex);
    if (figures.milliseconds.empty()) figures = views::estimatedTimesOf(planIndex);
    const BuildPtr& build = session.document.build();
    const auto& errors = session.analyses.layerErrors.report();
    if (build && errors && errors->build->recipe == build->recipe &&
        errors->build->model == build->model) {
        views::NodeFigures measured = views::errorsOf(*errors, errors->build->plan);
        figures.snrDb = std::move(measured.snrDb);
        figures.errorSource = measured.errorSource;
    }
    return figures;
}

QWidget* makeSummarySection(Session& session, const PlanCache& index) {
    return new SummarySection(session, index);
}

QWidget* makeProfileSection(Session& session, const PlanCache& index) {
    return new ProfileSection(session, index);
}

QWidget* makeEstimatesSection(Session& session, const PlanCache& index) {
    return new EstimatesSection(session.document, index);
}

QWidget* makeSizesSection(Session& session) {
    return new SizesSection(session);
}

}  // namespace lowerdeck::gui
