#include "app/gui/experiments/experiment.h"
#include "app/workbench/experiments/experiment_reports.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {
namespace {

class RemediesPage final : public Experiment {
public:
    explicit RemediesPage(Session& owner)
        : Experiment(owner, owner.analyses.remedies, "remedies",
                     {tr("Remedies"), tr("Find"), tr("Find &Remedies")},
                     tr("Compiles the fixes that suit refused nodes and costly boundaries, and "
                        "lists those that work.")) {}

protected:
    void start() override { session.analyses.startRemedies(); }

    std::optional<Findings> findings() override {
        if (!session.analyses.remedies.report()) return std::nullopt;
        const Remedies& found = *session.analyses.remedies.report();
        report::Section section = report::remediesSection(found);
        std::vector<Answer> answers(1);
        std::optional<std::size_t> advised;
        for (const Remedy& remedy : found.remedies) {
            if (&remedy == found.advised()) advised = answers.size();
            const auto edit = [this, change = remedy.edit](const Recipe& current) {
                return edited(current, change, document.model()->origins);
            };
            answers.push_back({views::selectionOf(section.table.rows[answers.size()].origins), edit,
                               views::localized(report::remedyTitle(remedy))});
        }
        return Findings{std::move(section), std::move(answers), advised};
    }
};

}  // namespace

Experiment* makeRemediesPage(Session& session) {
    return new RemediesPage(session);
}

}  // namespace lowerdeck::gui
