#include <QEvent>
#include <QMenu>
#include <QPushButton>

#include "app/gui/experiments/experiments_tab.h"
#include "app/workbench/experiments/experiment_reports.h"
#include "app/workbench/recipes/target_edits.h"
#include "compiler_core/metrics/run_source.h"
#include "views/common/wording.h"
#include "views/models/target_choices.h"

namespace lowerdeck::gui {
namespace {

class TargetsPage final : public Experiment {
public:
    TargetsPage(Document& open, QObject* parent)
        : Experiment(
              open, open.experiments().survey, "targets",
              {tr("Targets"), tr("Compare"),
               tr("Shows this model on several chips, side by side, and follows each edit.")},
              parent) {
        auto* button = new QPushButton(tr("Chips"));
        button->setObjectName("chips");
        button->setMenu(new QMenu(button));
        fillMenu(*button->menu());
        addControl(button);
        page()->installEventFilter(this);
        connect(&document, &Document::settingsChanged, this, &TargetsPage::refresh);
        connect(&document, &Document::buildChanged, this, &TargetsPage::refresh);
        connect(&document, &Document::runsChanged, this, [this] {
            if (!job().status() && !job().isOutdated()) showReport();
        });
    }

    void start() override { document.experiments().startSurvey(); }

protected:
    bool showReport() override {
        if (job().report()) showSurvey(*job().report());
        return job().report().has_value();
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Show) refresh();
        return false;
    }

private:
    [[nodiscard]] const ExperimentJobFor<Survey>& job() const {
        return document.experiments().survey;
    }

    /// Only while it is in front, since it keeps the vendors' compilers busy.
    void refresh() {
        if (page()->isVisible() && job().isOutdated()) start();
    }

    void fillMenu(QMenu& menu) {
        std::vector<std::string>& chosen = document.experiments().targets;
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
            action->setChecked(std::ranges::count(chosen, name) > 0);
        }
    }

    /// With the times of the project's last run of that very recipe on a board.
    [[nodiscard]] RunResult withBoardTimes(const TargetRow& row) const {
        RunResult result = row.result;
        for (const views::Run& earlier : document.project().runs) {
            if (earlier.recipe != row.recipe || !earlier.result.latency ||
                ranOnThisComputer(earlier.result) || !document.isOfModel(earlier))
                continue;
            result.latency = earlier.result.latency;
            result.device = earlier.result.device;
        }
        return result;
    }

    void showSurvey(Survey survey) {
        std::vector<Answer> answers;
        std::optional<std::size_t> current;
        for (TargetRow& row : survey.rows) {
            row.result = withBoardTimes(row);
            if (row.target->name == document.recipe().target) current = answers.size();
            const auto edit = [this, target = row.target,
                               data = row.recipe.calibration](const Recipe& now) {
                Recipe recipe = withTarget(now, *target, *document.subject().model);
                if (!recipe.calibration) recipe.calibration = data;
                return recipe;
            };
            answers.push_back({{}, edit, tr("Switch to %1").arg(views::phrase(row.target->title))});
        }
        show(report::surveySection(survey), std::move(answers), current);
    }
};

}  // namespace

Experiment* targetsExperiment(Document& document, QObject* parent) {
    return new TargetsPage(document, parent);
}

}  // namespace lowerdeck::gui
