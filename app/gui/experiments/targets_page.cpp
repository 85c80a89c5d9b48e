#include <QMenu>
#include <QPushButton>

#include "app/gui/experiments/experiment.h"
#include "app/workbench/experiments/experiment_reports.h"
#include "app/workbench/recipes/target_edits.h"
#include "compiler_core/metrics/run_source.h"
#include "views/common/wording.h"
#include "views/models/target_choices.h"

namespace lowerdeck::gui {
namespace {

class TargetsPage final : public Experiment {
public:
    explicit TargetsPage(Session& owner)
        : Experiment(
              owner, owner.analyses.survey, "targets",
              {tr("Targets"), tr("Build All"), tr("Try Other &Targets")},
              tr("Shows this model on several chips, side by side, and follows each edit.")) {
        auto* button = new QPushButton(tr("Chips"));
        button->setObjectName("chips");
        button->setMenu(new QMenu(button));
        fillMenu(*button->menu());
        addControl(button);
        connect(&document, &Document::settingsChanged, this, &TargetsPage::restartIfOutdated);
        connect(&document, &Document::buildChanged, this, &TargetsPage::restartIfOutdated);
        connect(&document, &Document::runsChanged, this, [this] {
            if (!job().status() && !job().isOutdated()) refresh();
        });
    }

protected:
    void start() override { session.analyses.startSurvey(); }

    std::optional<Findings> findings() override {
        if (!job().report()) return std::nullopt;
        Survey survey = *job().report();
        std::vector<Answer> answers;
        std::optional<std::size_t> current;
        for (TargetRow& row : survey.rows) {
            row.result = withBoardTimes(row);
            if (row.target->name == document.recipe().target) current = answers.size();
            const auto edit = [this, target = row.target,
                               data = row.recipe.calibration](const Recipe& now) {
                Recipe recipe = withTarget(now, *target, *document.model());
                if (!recipe.calibration) recipe.calibration = data;
                return recipe;
            };
            answers.push_back({{}, edit, tr("Switch to %1").arg(views::phrase(row.target->title))});
        }
        return Findings{report::surveySection(survey), std::move(answers), current};
    }

    void showEvent(QShowEvent* /*event*/) override { restartIfOutdated(); }

private:
    [[nodiscard]] const AnalysisOf<Survey>& job() const { return session.analyses.survey; }

    /// Only while it is in front, since it keeps the vendors' compilers busy.
    void restartIfOutdated() {
        if (isVisible() && job().isOutdated()) start();
    }

    void fillMenu(QMenu& menu) {
        std::vector<std::string>& chosen = session.analyses.targets;
        std::map<QString, QMenu*> families;
        for (const views::Choice& choice : views::targetChoices()) {
            QMenu*& family = families[choice.group];
            if (family == nullptr)
                family = choice.group.isEmpty() ? &menu : menu.addMenu(choice.group);
            const std::string name = choice.name.toStdString();
            QAction* action = family->addAction(choice.title, this, [this, name, &chosen] {
                if (std::erase(chosen, name) == 0) chosen.push_back(name);
                start();
            });
            action->setCheckable(true);
            action->setChecked(isAmong(name, chosen));
        }
    }

    /// With the times of the project's last run of that very recipe on a board.
    [[nodiscard]] RunResult withBoardTimes(const TargetRow& row) const {
        RunResult result = row.result;
        for (const RunRecord& earlier : document.project().runs) {
            if (earlier.recipe != row.recipe || !earlier.result.latency ||
                ranOnThisComputer(earlier.result) || !session.runs.isOfModel(earlier))
                continue;
            result.latency = earlier.result.latency;
            result.device = earlier.result.device;
        }
        return result;
    }
};

}  // namespace

Experiment* makeTargetsPage(Session& session) {
    return new TargetsPage(session);
}

}  // namespace lowerdeck::gui
