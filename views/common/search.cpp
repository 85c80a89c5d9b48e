#include "views/common/search.h"

#include <QRegularExpression>

#include "compiler_core/backends/api/backend.h"
#include "compiler_core/ir/text.h"
#include "views/common/wording.h"

namespace lowerdeck::views {
namespace {

using Facts = std::vector<std::pair<QString, QString>>;

struct Term {
    bool excludes = false;
    QString key;
    QRegularExpression pattern;

    [[nodiscard]] bool holdsFor(const Facts& facts) const {
        return excludes != std::ranges::any_of(facts, [&](const auto& fact) {
                   return (key.isEmpty() || fact.first == key) &&
                          pattern.match(fact.second).hasMatch();
               });
    }
};

std::vector<Term> termsOf(const QString& query) {
    static const QRegularExpression term(
        R"re((-(?=\S))?(?:(\w+)=)?(?:"([^"]*)"|/([^/]+)/(?!\S)|(\S+)))re");
    static const QHash<QString, QString> synonyms{
        {"backend", "on"}, {"placement", "on"}, {"kind", "op"}, {"operator", "op"}};
    std::vector<Term> terms;
    for (const QRegularExpressionMatch& found : term.globalMatch(query)) {
        QString pattern = QRegularExpression::escape(found.captured(5).replace("×", "x"));
        if (found.hasCaptured(3))
            pattern =
                QRegularExpression::anchoredPattern(QRegularExpression::escape(found.captured(3)));
        // One that is still being typed matches nothing.
        if (found.hasCaptured(4))
            pattern = QRegularExpression(found.captured(4)).isValid() ? found.captured(4) : "(?!)";
        const QString key = found.captured(2).toLower();
        terms.push_back({found.hasCaptured(1), synonyms.value(key, key),
                         QRegularExpression(pattern, QRegularExpression::CaseInsensitiveOption)});
    }
    return terms;
}

void addPlanFacts(Facts& facts, const PlanIndex& planIndex, ValueId id, bool withKeyed) {
    const Node& node = planIndex.graph()[id];
    if (const Backend* backend = planIndex.plan().placements[id].backend) {
        facts.insert(facts.end(), {{"on", planIndex.placeOf(id)},
                                   {"on", text(backend->name())},
                                   {"precision", planIndex.precisionName(id)}});
    }
    // Numbers would match nearly every bare word.
    if (!withKeyed) return;
    const auto plain = [](const Shape& shape) { return shapeText(shape).replace("×", "x"); };
    facts.emplace_back("shape", plain(node.type.shape));
    for (const ValueId constant : planIndex.constantsOf(id))
        facts.emplace_back("weights", plain(planIndex.graph()[constant].type.shape));
    if (node.isSource()) return;
    for (const auto& [name, value] : describeAttributes(node.op))
        facts.emplace_back(text(name).toLower(), text(value));
}

}  // namespace

QSet<QString> search(const QString& query, const Model& model, const PlanIndex* planIndex) {
    const std::vector<Term> terms = termsOf(query);
    const auto factsOf = [&](const Origin& origin, bool withKeyed) {
        Facts facts{{"name", text(origin.name)},
                    {"op", text(origin.kind)},
                    {"module", text(origin.module)},
                    {"class", text(origin.moduleClass)},
                    {"line", text(origin.location())}};
        if (planIndex == nullptr) return facts;
        for (const ValueId id : planIndex->nodesHolding(text(origin.name)))
            addPlanFacts(facts, *planIndex, id, withKeyed);
        return facts;
    };
    QSet<QString> hits;
    for (const OriginPtr& origin : model.origins) {
        const auto holds = [&](const Term& term) {
            return term.holdsFor(factsOf(*origin, !term.key.isEmpty()));
        };
        if (std::ranges::all_of(terms, holds)) hits << text(origin->name);
    }
    return hits;
}

}  // namespace lowerdeck::views
