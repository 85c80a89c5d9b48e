#include "compiler_core/builder/auto_remedies.h"

#include <algorithm>

#include "compiler_core/diagnose/layers.h"
#include "compiler_core/inspect/coverage.h"
#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/passes/remedies/remedies.h"

namespace lowerdeck {
namespace {

bool isRefused(const Plan& plan, ValueId id) {
    const std::vector<Refusal>& refusals = plan.placements[id].refusals;
    return !refusals.empty() && !refusals.front().requested && !plan.graph[id].origins.empty();
}

/// A remedy mends what a lowering refused, but not a node that has to stay in float.
bool hasRefusedShapes(const Plan& plan, const Recipe& recipe, const Target& target) {
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        const Node& node = plan.graph[id];
        if (!isRefused(plan, id) || node.has(OpTrait::Generic | OpTrait::Conversion)) continue;
        const QuantScheme precision = settingsFor(recipe, node.origins).precision;
        if (isAmong(precision, target.precisions)) return true;
    }
    return false;
}

class RemedySearch {
public:
    RemedySearch(const Model& model, const Recipe& recipe, Plan plan,
                 const std::function<Result<Plan>(const Recipe&)>& place)
        : model_(model),
          target_(**findTarget(recipe.target)),
          place_(place),
          recipe_(recipe),
          plan_(std::move(plan)),
          own_(recipe.rewrites.size()) {}

    Result<std::vector<RemedyRule>> run() && {
        constexpr int maxRounds = 8;
        for (int round = 0; round < maxRounds && hasRefusedShapes(plan_, recipe_, target_);
             ++round) {
            best_.reset();
            LD_TRY(tryIdeas(recipe_, plan_, {}));
            if (!best_) break;
            std::tie(recipe_, plan_) = *std::move(best_);
        }
        return std::vector(recipe_.rewrites.begin() + static_cast<std::ptrdiff_t>(own_),
                           recipe_.rewrites.end());
    }

private:
    /// A node may be past two limits, so a rewrite that does not suffice is given a second.
    Result<void> tryIdeas(const Recipe& recipe, const Plan& plan,
                          const std::vector<std::string>& among) {
        std::vector<std::tuple<Recipe, Plan, std::vector<std::string>>> halfway;
        for (const RemedyIdea& idea : LD_TRY(remedyIdeas(model_, recipe, plan, among))) {
            if (isApproximate(idea.how)) continue;
            Recipe tried = recipe;
            appendRange(tried.rewrites, idea.rules());
            Result<Plan> placed = place_(tried);
            if (!placed && placed.error().kind == ErrorKind::Cancelled) return placed.error();
            if (!placed) continue;
            if (coverageOf(*placed, target_).operatorsLeft >=
                coverageOf(plan_, target_).operatorsLeft) {
                halfway.emplace_back(std::move(tried), *std::move(placed),
                                     transformed<std::string>(idea.nodes, &Origin::name));
            } else if (roughCycles(*placed, target_) <
                       roughCycles(best_ ? best_->second : plan_, target_)) {
                best_.emplace(std::move(tried), *std::move(placed));
            }
        }
        if (best_ || !among.empty()) return {};
        for (const auto& [tried, placed, nodes] : halfway) LD_TRY(tryIdeas(tried, placed, nodes));
        return {};
    }

    const Model& model_;
    const Target& target_;
    const std::function<Result<Plan>(const Recipe&)>& place_;
    Recipe recipe_;
    Plan plan_;
    std::size_t own_;  // how many rewrites are the user's
    std::optional<std::pair<Recipe, Plan>> best_;
};

}  // namespace

std::vector<RemedyRule> RemedyIdea::rules() const {
    return transformed<RemedyRule>(nodes, [&](const OriginPtr& node) {
        return RemedyRule{"node:" + node->name, how};
    });
}

Result<std::vector<RemedyIdea>> remedyIdeas(const Model& model, const Recipe& recipe,
                                            const Plan& plan,
                                            const std::vector<std::string>& among) {
    const Graph floats = LD_TRY(simplify(model, recipe));
    const auto inFloat = counterparts(plan.graph, floats);
    std::map<std::string_view, ValueIds> byReason;  // without its numbers
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        if (!isRefused(plan, id) || !inFloat[id]) continue;
        if (among.empty() || isAmong(plan.graph[id].origins.front()->name, among))
            byReason[plan.placements[id].refusals.front().reason.pattern].push_back(*inFloat[id]);
    }
    std::vector<RemedyIdea> ideas;
    for (const auto& [reason, nodes] : byReason) {
        for (std::size_t index = 0; index < remedyNames.size(); ++index) {
            RemedyIdea idea{static_cast<RemedyKind>(index)};
            for (const ValueId id : suitedBy(idea.how, floats, nodes, *model.constants))
                idea.nodes = merged(std::move(idea.nodes), {floats[id].origins.at(0)});
            if (!idea.nodes.empty()) ideas.push_back(std::move(idea));
        }
    }
    return ideas;
}

Result<std::vector<RemedyRule>> remediesThatPay(
    const Model& model, const Recipe& recipe, const Plan& plan,
    const std::function<Result<Plan>(const Recipe&)>& place) {
    if (!hasRefusedShapes(plan, recipe, **findTarget(recipe.target)))
        return std::vector<RemedyRule>();
    return RemedySearch(model, recipe, plan, place).run();
}

Recipe withRemedies(Recipe recipe, const std::vector<RemedyRule>& remedies,
                    const Origins& origins) {
    for (const RemedyRule& remedy : remedies) {
        const auto isNamed = [&](const OriginPtr& origin) {
            return matches(remedy.match, *origin);
        };
        const NodeSettings settings = settingsFor(recipe, **std::ranges::find_if(origins, isNamed));
        const bool isKeptBack =
            !settings.delegate || (settings.precision.isFloat() && !recipe.precision.isFloat());
        if (!isKeptBack) recipe.rewrites.push_back(remedy);
    }
    return recipe;
}

}  // namespace lowerdeck
