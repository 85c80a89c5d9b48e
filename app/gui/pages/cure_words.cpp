#include "app/gui/pages/cure_words.h"

#include "app/workbench/experiments/experiment_reports.h"
#include "app/workbench/recipes/rule_edits.h"
#include "compiler_core/recipe/board_settings.h"
#include "compiler_core/report/run_tables.h"
#include "views/common/wording.h"
#include "views/verdict/verdict_parts.h"

namespace lowerdeck::gui {
namespace {

using views::localized;
using views::Words;

views::Cure trying() {
    return {Words::tr("trying…")};
}

/// By the settings that it adds.
QString titleOf(const Recipe& tried, const Recipe& now) {
    QStringList added = localized(report::settingsText(tried)).split(" · ");
    for (const QString& setting : localized(report::settingsText(now)).split(" · "))
        added.removeAll(setting);
    return added.isEmpty() ? Words::tr("turn automatic repairs on")
                           : Words::tr("use %1").arg(added.join(", "));
}

views::Cure cureOf(const Remedy& remedy, const Document& document) {
    const RemedyFigures& figures = remedy.figures;
    const QString kind =
        remedy.kind == Remedy::Kind::Exact
            ? Words::tr("exact")
            : Words::tr("approximate: %1, simulated").arg(views::decibelText(figures.snrDb));
    return {localized(report::remedyTitle(remedy)),
            views::dotted({localized(report::latencyCell({.estimate = figures.estimate})), kind}),
            edited(document.recipe(), remedy.edit, document.model()->origins)};
}

views::Cure delegatingAgain(const views::Selection& nodes, const Document& document) {
    const auto rules = transformed<Rule>(nodes.origins, [](const QString& name) {
        return Rule{.match = "node:" + name.toStdString(), .delegate = true};
    });
    return {Words::tr("delegate again"),
            {},
            withRules(document.recipe(), rules, document.model()->origins)};
}

}  // namespace

views::Cure accuracyCure(const Session& session) {
    const BuildPtr build = session.document.stages().settled();
    if (!build || !losesAccuracy(*build)) return {};
    if (const BuildPtr& tried = session.cureFinder.cures().accurate)
        return {titleOf(tried->requested, build->requested),
                views::approximates(tried->recipe)
                    ? Words::tr("less rounding error")
                    : views::dotted({views::statusText(*tried->verdict), views::checkText(*tried)}),
                tried->requested};
    return session.cureFinder.looking()
               ? trying()
               : views::Cure{Words::tr("Sensitivity shows which layers to keep in float")};
}

std::vector<views::Problem> approximationsIn(const Document& document) {
    std::vector<views::Problem> problems;
    if (!document.isModel()) return problems;
    for (const RemedyKind how : {RemedyKind::CheaperActivation, RemedyKind::CheaperResize}) {
        Recipe exact = document.recipe();
        std::vector<std::string> nodes;
        for (const OriginPtr& origin : document.model()->origins) {
            const auto names = [&](const RemedyRule& rule) {
                return rule.how == how && matches(rule.match, *origin);
            };
            if (std::ranges::any_of(exact.rewrites, names)) nodes.push_back(origin->name);
        }
        if (std::erase_if(exact.rewrites,
                          [&](const RemedyRule& rule) { return rule.how == how; }) == 0)
            continue;
        problems.push_back(
            {.severity = Severity::Warning,
             .topic = Words::tr("Approximated"),
             .message = how == RemedyKind::CheaperResize
                            ? Words::tr("Resizing repeats pixels, where the model interpolates.")
                            : Words::tr("A cheaper activation stands in for the model's."),
             .target = views::selectionOf(nodes),
             .cure = {Words::tr("take the rewrite back"), {}, std::move(exact)}});
    }
    return problems;
}

views::Cure memoryCure(const Session& session) {
    const BuildPtr build = session.document.stages().settled();
    if (!build || !build->misfit) return {};
    if (const BuildPtr& tried = session.cureFinder.cures().fitting) {
        const MemoryTotals totals = totalsOn(roomOf(tried->recipe), tried->memory);
        return {titleOf(tried->requested, build->requested),
                Words::tr("RAM %1, estimated; flash %2")
                    .arg(views::bytesText(totals.ram), views::bytesText(totals.flash)),
                tried->requested};
    }
    return session.cureFinder.looking()
               ? trying()
               : views::Cure{Words::tr("no setting makes it fit; Search can compress the model")};
}

views::Cure placementCure(const Session& session, const views::Problem& problem) {
    const Document& document = session.document;
    if (!document.isModel()) return {};
    if (problem.severity == Severity::Note) {
        const views::Cure cure = delegatingAgain(problem.target, document);
        return cure.recipe == document.recipe() ? views::Cure() : cure;
    }
    const auto mends = [&](const Remedy& remedy) {
        return !remedy.edit.rewrites.empty() &&
               std::ranges::any_of(remedy.nodes, [&](const std::string& name) {
                   return problem.target.origins.contains(views::text(name));
               });
    };
    if (const std::optional<Remedies>& found = session.cureFinder.cures().remedies) {
        for (const Remedy::Kind kind : {Remedy::Kind::Exact, Remedy::Kind::Approximate}) {
            for (const Remedy& remedy : found->remedies) {
                if (remedy.kind == kind && mends(remedy)) return cureOf(remedy, document);
            }
        }
    }
    if (!document.stages().settled() && !session.jobs.activity()) return {};
    return session.cureFinder.looking() || !document.stages().settled()
               ? trying()
               : views::Cure{Words::tr("no rewrite helps; change the model, or the target")};
}

}  // namespace lowerdeck::gui
