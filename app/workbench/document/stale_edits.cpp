#include "app/workbench/document/stale_edits.h"

#include "compiler_core/pipeline/compile.h"
#include "compiler_core/quantize/ranges.h"
#include "compiler_core/tune/overlay/tuning_file.h"

namespace lowerdeck {

FittedRecipe fittedTo(const Model& model, Recipe recipe) {
    Recipe stale;
    // A file that cannot be read is the build's to report.
    if (recipe.tuned) {
        const Result<Tuning> tuning = loadTuning(*recipe.tuned);
        if (tuning && tuning->model != fingerprint(model)) std::swap(stale.tuned, recipe.tuned);
    }
    std::erase_if(recipe.rules, [&](const Rule& rule) {
        if (checkRules({.rules = {rule}}, model.origins)) return false;
        stale.rules.push_back(rule);
        return true;
    });
    for (RemedyRule& rewrite : std::exchange(recipe.rewrites, {})) {
        Recipe tried{
            .precision = recipe.precision, .rules = recipe.rules, .rewrites = recipe.rewrites};
        tried.rewrites.push_back(rewrite);
        (simplify(model, tried) ? recipe : stale).rewrites.push_back(std::move(rewrite));
    }
    if (!recipe.clips.empty()) {
        const Result<Graph> graph = simplify(
            model,
            {.precision = recipe.precision, .rules = recipe.rules, .rewrites = recipe.rewrites});
        std::erase_if(recipe.clips, [&](const auto& clip) {
            return graph && !clipsOf(*graph, {.clips = {clip}}) && stale.clips.insert(clip).second;
        });
    }
    return {std::move(recipe), std::move(stale)};
}

}  // namespace lowerdeck
