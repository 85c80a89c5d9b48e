#include "app/workbench/experiments/cures.h"

#include "compiler_core/builder/auto_remedies.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck {
namespace {

std::vector<Recipe> moreAccurateRecipes(const Build& build) {
    std::vector<Recipe> recipes;
    Recipe recipe = build.requested;
    if (!std::exchange(recipe.repair, true)) recipes.push_back(recipe);
    const Target& target = **findTarget(recipe.target);
    for (const QuantScheme precision : {schemes::a16w8, schemes::dynamicInt8}) {
        if (precision == build.requested.precision || !isAmong(precision, target.precisions))
            continue;
        recipe.precision = precision;
        recipe.integerIo = recipe.integerIo && precision.isStatic();
        recipes.push_back(recipe);
    }
    return recipes;
}

/// Each keeps the changes before it, and those that leave the interface alone come first.
std::vector<Recipe> smallerRecipes(const Build& build, const std::optional<DataSource>& data) {
    std::vector<Recipe> recipes;
    Recipe recipe = build.requested;
    if (build.memory.programInRam && optionOf(recipe, "memory_mode") == "Sram_Only") {
        recipe.options["memory_mode"] = "Shared_Sram";
        recipes.push_back(recipe);
    }
    if (recipe.precision != schemes::a8w8 && (recipe.calibration || data)) {
        recipe = calibratedOn(std::move(recipe), data);
        recipe.precision = schemes::a8w8;
        recipes.push_back(recipe);
    }
    if (!quantizes(recipe) || ramExcessOn(roomOf(recipe), build.memory) == 0) return recipes;
    if (!std::exchange(recipe.integerIo, true)) recipes.push_back(recipe);
    if (std::exchange(recipe.dimOrder, DimOrder::ChannelsLast) != DimOrder::ChannelsLast)
        recipes.push_back(recipe);
    return recipes;
}

/// Null if none builds and is accepted.
Result<BuildPtr> firstThat(const std::function<bool(const Build&)>& accepts,
                           const std::vector<Recipe>& recipes, Builder& builder,
                           const Progress& progress) {
    for (std::size_t index = 0; index < recipes.size(); ++index) {
        LD_TRY(progress.report("Trying cures", index, recipes.size()));
        Result<BuildPtr> build = builder.rebuild(recipes[index], {progress.stop});
        if (build) build = builder.finishIfInstalled(*build, {progress.stop});
        if (build ? accepts(**build) : progress.stop.stop_requested()) return build;
    }
    return BuildPtr();
}

bool hasRefusedNodes(const Build& build) {
    return std::ranges::any_of(build.plan.placements, [](const Placement& placement) {
        return !placement.refusals.empty() && !placement.refusals.front().requested;
    });
}

}  // namespace

bool losesAccuracy(const Build& build) {
    return build.verdict &&
           isAmong(build.verdict->status(), {Verdict::Status::Loss, Verdict::Status::Ruined});
}

bool mayNeedCures(const Build& build) {
    return losesAccuracy(build) || build.misfit || hasRefusedNodes(build);
}

Result<Cures> findCures(Builder& builder, const BuildPtr& build,
                        const std::optional<DataSource>& data,
                        const std::function<void(const Cures&)>& observer,
                        const Progress& progress) {
    Cures cures;
    if (build->misfit) {
        const auto fits = [](const Build& tried) {
            return !tried.missingTool && static_cast<bool>(requireUsable(tried));
        };
        cures.fitting = LD_TRY(firstThat(fits, smallerRecipes(*build, data), builder, progress));
        observer(cures);
    }
    if (losesAccuracy(*build)) {
        const auto isBetter = [&](const Build& tried) {
            return tried.verdict && tried.verdict->status() < build->verdict->status() &&
                   (build->misfit || !tried.misfit);
        };
        cures.accurate =
            LD_TRY(firstThat(isBetter, moreAccurateRecipes(*build), builder, progress));
        observer(cures);
    }
    if (!LD_TRY(remedyIdeas(*build->model, build->recipe, build->plan)).empty())
        cures.remedies = LD_TRY(findRemedies(builder, build, {data}, progress));
    return cures;
}

}  // namespace lowerdeck
