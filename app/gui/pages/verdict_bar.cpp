#include "app/gui/pages/verdict_bar.h"

#include <QAction>

#include "app/gui/pages/cure_words.h"
#include "compiler_core/memory/account.h"
#include "compiler_core/recipe/board_settings.h"
#include "views/common/wording.h"
#include "views/verdict/verdict_strip.h"

namespace lowerdeck::gui {
namespace {

using views::Question;
using State = views::VerdictPart::State;

class VerdictBar final : public views::VerdictStrip {
public:
    VerdictBar(Session& session, ReportPages& pages, QWidget* parent)
        : session_(session), document_(session.document), pages_(pages) {
        setParent(parent);
        for (const auto signal : {&Document::opened, &Document::settingsChanged,
                                  &Document::buildChanged, &Document::vendorChanged})
            connect(&document_, signal, this, &VerdictBar::refresh);
        connect(&session.runs, &RunHistory::changed, this, &VerdictBar::refresh);
        connect(&session.cureFinder, &CureFinder::changed, this, &VerdictBar::refresh);
        connect(this, &VerdictStrip::asked, this, &VerdictBar::openPage);
        connect(this, &VerdictStrip::offerTaken, this, &VerdictBar::takeOffer);
        session.cureFinder.enable();
        refresh();
    }

private:
    void refresh() {
        setHidden(document_.trace() != nullptr);
        views::VerdictFacts facts = verdictFactsOf(session_);
        pairWithFloat(facts.run);
        facts.change = change_;
        parts_ = views::verdictOf(facts);
        offer(Question::Accuracy, tr("Repair"), tr("Find Why"));
        offer(Question::Ram, tr("Fit"), tr("Search…"));
        offer(Question::Flash, tr("Fit"), tr("Search…"));
        const std::optional<Remedies>& found = session_.cureFinder.cures().remedies;
        const bool hasRemedy =
            found && std::ranges::any_of(found->remedies, [](const Remedy& remedy) {
                return !remedy.edit.rewrites.empty();
            });
        Offer remedies;
        if (hasRemedy || parts_.back().state == State::Caution)
            remedies = {hasRemedy ? tr("Remedies") : tr("Find Why"),
                        tr("Shows what stays on the CPU, and why")};
        setOffer(Question::Latency, remedies);
        setParts(parts_);
    }

    /// In the background, since the interval of a mAP takes seconds.
    void pairWithFloat(const RunRecord* run) {
        const std::optional<Accuracy> accuracy =
            run != nullptr ? run->result.accuracy : std::nullopt;
        if (accuracy == paired_) return;
        paired_ = accuracy;
        change_.reset();
        pairing_.cancel();
        if (!accuracy || accuracy->floatAnswers.empty()) return;
        using Change = Result<std::optional<ScoreChange>>;
        pairing_.start(
            {}, [copy = *run](const Progress&) -> Change { return views::changeFromFloat(copy); },
            [this](const Change& change) {
                if (change) change_ = *change;
                refresh();
            });
    }

    [[nodiscard]] views::Cure cureFor(Question question) const {
        if (question == Question::Accuracy) return accuracyCure(session_);
        const bool isBad = parts_.at(static_cast<std::size_t>(question)).state == State::Bad;
        return isBad ? memoryCure(session_) : views::Cure();
    }

    /// `next` leads to the tool that goes further, where nothing that was tried helps.
    void offer(Question question, const QString& verb, const QString& next) {
        const views::Cure cure = cureFor(question);
        const QString words = views::sentence(views::dotted({cure.title, cure.outcome}));
        if (cure.recipe) {
            setOffer(question, {verb, tr("Tried, and it works: %1").arg(words)});
            parts_.at(static_cast<std::size_t>(question)).detail =
                tr("To mend it, %1").arg(cure.title);
        } else if (cure.title.isEmpty()) {
            setOffer(question, {});
        } else {
            const bool isLooking = session_.cureFinder.looking();
            setOffer(question, {isLooking ? tr("Trying…") : next, words, !isLooking});
        }
    }

    void openPage(Question question) {
        pages_.bringUp(
            std::array{Section::Scores, Section::Memory, Section::Memory, Section::Summary}.at(
                static_cast<std::size_t>(question)));
    }

    void takeOffer(Question question) {
        if (question == Question::Latency) {
            pages_.bringUp(Section::Causes);
        } else if (const views::Cure cure = cureFor(question); cure.recipe) {
            document_.setRecipe(*cure.recipe,
                                views::withoutMnemonics(views::withCapital(cure.title)));
        } else if (question == Question::Accuracy) {
            pages_.commandOf(Section::Sensitivity)->trigger();
        } else {
            session_.analyses.limits.minimize =
                question == Question::Ram ? Objective::Ram : Objective::Flash;
            pages_.commandOf(Section::Search)->trigger();
        }
    }

    Session& session_;
    Document& document_;
    ReportPages& pages_;
    views::VerdictParts parts_;
    std::optional<Accuracy> paired_;  // what `change_` is of
    std::optional<ScoreChange> change_;
    LatestJob pairing_;
};

}  // namespace

views::VerdictFacts verdictFactsOf(const Session& session) {
    const Document& document = session.document;
    const BackgroundBuild& stages = document.stages();
    views::VerdictFacts facts{
        .room = roomOf(document.recipe()),
        .isBuilding = stages.placing() || stages.checking() || stages.finishing()};
    if (document.buildError()) return facts;  // the last build is not of this recipe
    facts.run = session.runs.ofPlan();
    facts.build = document.build();
    if (facts.build) {
        facts.room = roomOf(facts.build->recipe);
        if (!facts.build->program.pieces.empty()) facts.account = facts.build->memory;
    } else if (const OpenedProgram* program = document.program()) {
        facts.account = accountOf(*program->contents, *program->method);
    }
    return facts;
}

QWidget* makeVerdictBar(Session& session, ReportPages& pages, QWidget* parent) {
    return new VerdictBar(session, pages, parent);
}

}  // namespace lowerdeck::gui
