#include "app/workbench/recipes/clip_edits.h"

#include <algorithm>
#include <map>

#include "compiler_core/diagnose/layers.h"
#include "compiler_core/quantize/ranges.h"

namespace lowerdeck {
namespace {

/// For each value of the simplified graph.
std::vector<ClipTarget> ownTargets(const Graph& floats) {
    std::vector<ClipTarget> targets;
    std::map<std::string, ValueId> holders;
    for (std::string& name : tensorNames(floats)) {
        const auto id = static_cast<ValueId>(targets.size());
        for (const OriginPtr& origin : floats[id].origins) holders[origin->name] = id;
        targets.push_back({std::move(name)});
    }
    for (const ClipTarget& target : targets) holders.erase(target.name);
    for (const auto& [name, id] : holders) targets[id].aliases.push_back(name);
    return targets;
}

}  // namespace

std::optional<Interval> ClipTarget::rangeIn(const Recipe& recipe) const {
    for (const auto& [key, range] : recipe.clips) {
        if (key == name || isAmong(key, aliases)) return range;
    }
    return {};
}

Result<std::vector<ClipTarget>> clipTargets(const Build& build) {
    const Graph floats = LD_TRY(simplify(*build.model, build.recipe));
    const Graph& graph = build.plan.graph;
    const std::vector<ClipTarget> own = ownTargets(floats);
    const auto inFloat = counterparts(graph, floats);
    const auto sharesQParams = [&](ValueId id, ValueId input) {
        return graph[id].type.quantization == graph[input].type.quantization;
    };

    std::vector<Traits> traits(graph.size());
    std::vector<ValueId> owners(graph.size());
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        const Backend* backend = build.plan.placements[id].backend;
        if (backend != nullptr && inFloat[id] && !node.has(OpTrait::Conversion))
            traits[id] = backend->traits(floats, floats[*inFloat[id]], build.recipe);
        const bool keeps = node.is<Reorder>() || traits[id].range == RangeRule::KeepInput;
        owners[id] = keeps && sharesQParams(id, node.inputs[0]) ? owners[node.inputs[0]] : id;
        if (traits[id].range != RangeRule::ImposeOnInputs) continue;
        for (const ValueId input : node.inputs) {
            if (sharesQParams(id, input)) std::ranges::replace(owners, ValueId{owners[input]}, id);
        }
    }
    std::vector<ClipTarget> targets(graph.size());
    for (ValueId id = 0; id < graph.size(); ++id) {
        const ValueId owner = owners[id];
        if (graph[id].type.quantization && inFloat[owner] && !traits[owner].fixedRange)
            targets[id] = own[*inFloat[owner]];
    }
    return targets;
}

Recipe withClip(Recipe recipe, const ClipTarget& target, std::optional<Interval> range) {
    for (const std::string& alias : target.aliases) recipe.clips.erase(alias);
    recipe.clips.erase(target.name);
    if (range) recipe.clips[target.name] = *range;
    return recipe;
}

}  // namespace lowerdeck
