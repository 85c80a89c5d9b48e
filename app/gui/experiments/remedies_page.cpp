#include "app/gui/experiments/experiments_tab.h"
#include "app/workbench/experiments/experiment_reports.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {
namespace {

class RemediesPage final : public Experiment {
public:
    RemediesPage(Document& open, QObject* parent)
        : Experiment(open, open.experiments().remedies, "remedies",
                     {tr("Remedies"), tr("Find"),
                      tr("Compiles the fixes that suit refused nodes and costly boundaries, and "
                         "lists those that work.")},
                     parent) {}

    void start() override { document.experiments().startRemedies(); }

protected:
    bool showReport() override {
        const std::optional<Remedies>& found = document.experiments().remedies.report();
        if (found) showRemedies(*found);
        return found.has_value();
    }

private:
    void showRemedies(const Remedies& found) {
        report::Section section = report::remediesSection(found);
        std::vector<Answer> answers(1);
        std::optional<std::size_t> advised;
        for (const Remedy& remedy : found.remedies) {
            if (&remedy == found.advised()) advised = answers.size();
            const auto edit = [this, change = remedy.edit](const Recipe& current) {
                return edited(current, change, document.subject().model->origins);
            };
            answers.push_back({views::selectionOf(section.table.rows[answers.size()].origins), edit,
                               views::localized(report::remedyTitle(remedy))});
        }
        show(std::move(section), std::move(answers), advised);
    }
};

}  // namespace

Experiment* remediesExperiment(Document& document, QObject* parent) {
    return new RemediesPage(document, parent);
}

}  // namespace lowerdeck::gui
