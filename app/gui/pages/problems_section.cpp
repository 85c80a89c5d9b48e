
#include "app/gui/pages/cure_words.h"
#include "app/gui/pages/sections.h"
#include "app/gui/results/notices.h"
#include "compiler_core/report/memory_tables.h"
#include "compiler_core/report/verdict_text.h"
#include "views/common/wording.h"

namespace lowerdeck::gui {
namespace {

class ProblemsSection final : public views::ProblemsPanel {
public:
    ProblemsSection(Session& session, const PlanCache& index,
                    std::function<void(std::size_t)> showCount)
        : session_(session),
          document_(session.document),
          index_(index),
          showCount_(std::move(showCount)) {
        for (const auto signal : {&Document::opened, &Document::settingsChanged,
                                  &Document::buildChanged, &Document::vendorChanged})
            connect(&document_, signal, this, &ProblemsSection::refresh);
        connect(&session.runs, &RunHistory::changed, this, &ProblemsSection::refresh);
        connect(&session.cureFinder, &CureFinder::changed, this, &ProblemsSection::refresh);
        connect(&document_, &Document::selectionChanged, this,
                [this] { setSelection(document_.selection()); });
        connect(this, &ProblemsPanel::picked, &document_, &Document::select);
        connect(this, &ProblemsPanel::cureChosen, this, [this](const views::Cure& cure) {
            document_.setRecipe(*cure.recipe,
                                views::withoutMnemonics(views::withCapital(cure.title)));
        });
        refresh();
    }

private:
    void refresh() {
        const std::vector<views::Problem> problems = problemsOf(session_, index_.get());
        showCount_(problems.size());
        setProblems(problems);
        setSelection(document_.selection());
    }

    Session& session_;
    Document& document_;
    const PlanCache& index_;
    std::function<void(std::size_t)> showCount_;
};

}  // namespace

std::vector<views::Problem> problemsOf(const Session& session, const views::PlanIndex* planIndex) {
    using views::Words;
    const Document& document = session.document;
    std::vector<views::Problem> problems = warningsOf(session);
    if (document.buildError())
        problems.push_back(
            views::problemOf(Severity::Error, Words::tr("Not built"), *document.buildError()));
    if (const auto problem = vendorProblemOf(document)) problems.push_back(*problem);
    const BuildPtr& build = document.build();
    if (build && build->misfit) {
        const BoardMemory room = roomOf(build->recipe);
        const bool lacksRam = ramExcessOn(room, build->memory) > 0;
        problems.push_back(
            {Severity::Error, Words::tr("Does not fit"),
             views::sentence(views::localized(lacksRam ? report::ramText(room, build->memory)
                                                       : report::flashText(room, build->memory)))});
        problems.back().cure = memoryCure(session);
    }
    if (build && !build->repairs.empty()) {
        problems.push_back(
            {Severity::Note, Words::tr("Repaired"),
             Words::tr("Plain quantization gave an SNR of %1, simulated, so the build was repaired "
                       "(%2). Raised nodes, marked ↑, use a wider type.")
                 .arg(views::decibelText(build->repairs.plainDb),
                      views::localized(report::repairsText(*build))),
             views::selectionOf(
                 transformed<std::string>(build->repairs.raised, &RaisedNode::name))});
    }
    if (build && losesAccuracy(*build)) {
        const QString worst = views::clause(describeWorst(*build->verdict));
        for (views::Problem& problem : problems) {
            if (!problem.message.contains(worst)) continue;
            problem.topic = Words::tr("Accuracy");
            problem.target = views::selectionOf(build->verdict->culprits);
            problem.cure = accuracyCure(session);
        }
    }
    appendRange(problems, approximationsIn(document));
    if (planIndex == nullptr) return problems;
    for (views::Problem& problem : views::refusalsOf(*planIndex, figuresFor(session, *planIndex))) {
        problem.cure = placementCure(session, problem);
        problems.push_back(std::move(problem));
    }
    return problems;
}

QWidget* makeProblemsSection(Session& session, const PlanCache& index,
                             std::function<void(std::size_t)> showCount) {
    return new ProblemsSection(session, index, std::move(showCount));
}

}  // namespace lowerdeck::gui
