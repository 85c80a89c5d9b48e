#include "compiler_core/builder/methods.h"

#include "compiler_core/base/text.h"
#include "compiler_core/builder/fitting.h"
#include "compiler_core/ir/kv_cache.h"
#include "compiler_core/program/shared_state.h"
#include "compiler_core/quantize/ranges.h"
#include "compiler_core/tune/overlay/tuning_file.h"

namespace lowerdeck {

namespace {

/// Takes from each part the entries that do not fit its model. One that fits none stays, for the
/// build to report.
template <typename Entries, typename Fits>
void distribute(std::vector<Recipe>& parts, Entries Recipe::*entries, Fits fits) {
    for (const auto& entry : Entries(parts.front().*entries)) {
        std::vector<Recipe*> misfits;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (!fits(entry, i)) misfits.push_back(&parts[i]);
        }
        if (misfits.size() == parts.size()) continue;
        for (Recipe* part : misfits)
            std::erase_if(part->*entries, [&](const auto& each) { return each == entry; });
    }
}

/// Gives the joined build's plan those of its other methods.
void joinPlans(Build& build) {
    const auto keepsState = [](const BuildPtr& other) { return hasState(other->plan); };
    if (!hasState(build.plan) && std::ranges::none_of(build.others, keepsState)) {
        for (const BuildPtr& other : build.others)
            build.plan.others.emplace_back(other, &other->plan);
        return;
    }
    std::vector plans{&build.plan};
    for (const BuildPtr& other : build.others) {
        const auto plan = std::make_shared<Plan>(other->plan);
        plans.push_back(plan.get());
        build.plan.others.push_back(plan);
    }
    if (const std::vector<std::string> shared = shareState(plans); !shared.empty()) {
        build.warnings.push_back(
            note("the methods share {}; load them all into one arena before the first call",
                 joined(shared)));
    }
}

}  // namespace

std::vector<std::string> methodNames(const std::vector<std::string>& programs,
                                     const Recipe& recipe) {
    std::vector<std::string> names =
        programs.size() > 1 ? programs : std::vector{std::string(usualMethod)};
    for (const auto& [name, settings] : recipe.methods) {
        const bool isAdded =
            !settings.model.empty() || (programs.size() <= 1 && !settings.shapes.empty());
        if (isAdded && !isAmong(name, names)) names.push_back(name);
    }
    return names;
}

Result<std::vector<Recipe>> recipesOfMethods(const Recipe& recipe,
                                             std::span<const std::shared_ptr<const Model>> models) {
    std::vector<Recipe> parts;
    parts.reserve(models.size());
    for (const auto& model : models)
        parts.push_back(recipeOfMethod(recipe, model->method, parts.empty()));
    for (std::size_t i = 1; i < parts.size(); ++i) {
        // The encoder's samples do not fit a decoder, which needs none if it finds its own ranges.
        if (!hasKvCache(models[i]->graph) || parts[i].calibration != recipe.calibration) continue;
        parts[i].calibration.reset();
        if (parts[i].precision.activations != DType::Float32 && !parts[i].precision.dynamic)
            parts[i].precision = schemes::dynamicInt8;
    }
    const auto matchesNode = [&](const auto& rule, std::size_t i) {
        return matchesAny(rule.match, models[i]->origins);
    };
    distribute(parts, &Recipe::rules, matchesNode);
    distribute(parts, &Recipe::rewrites, matchesNode);
    if (!recipe.clips.empty()) {
        std::vector<Graph> graphs;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            Recipe untuned = parts[i];
            untuned.tuned.reset();
            graphs.push_back(LD_TRY(simplify(*models[i], untuned)));
        }
        distribute(parts, &Recipe::clips, [&](const auto& clip, std::size_t i) {
            return static_cast<bool>(clipsOf(graphs[i], {.clips = {clip}}));
        });
    }
    if (recipe.tuned && quantizesAnything(recipe)) {
        const Hash tunedModel = LD_TRY(loadTuning(*recipe.tuned)).model;
        const auto isTuned = [&](const auto& model) { return fingerprint(*model) == tunedModel; };
        if (std::ranges::none_of(models, isTuned)) return parts;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (!isTuned(models[i])) parts[i].tuned.reset();
        }
    }
    return parts;
}

std::vector<std::string> writtenOnlyByOthers(const Model& model,
                                             std::span<const std::shared_ptr<const Model>> models) {
    const auto writtenBy = [](const Graph& graph) {
        return transformed<std::string>(graph.updates, [&](const StateUpdate& update) {
            return std::get<State>(graph[update.state].op).label;
        });
    };
    std::vector<std::string> names;
    for (const auto& other : models) appendRange(names, writtenBy(other->graph));
    sortUnique(names);
    for (const std::string& own : writtenBy(model.graph)) std::erase(names, own);
    return names;
}

Error inMethod(const std::string& name, Error error) {
    const Severity severity = error.severity;
    return fail("in the method '{}'", name).because(std::move(error)).as(severity).at({});
}

Result<BuildPtr> joinMethods(const Build& shown, std::vector<BuildPtr> others,
                             const Recipe& requested) {
    auto joined = std::make_shared<Build>(shown);
    joined->alone = std::make_shared<const Build>(shown);
    joined->others = std::move(others);
    joined->requested = requested;
    // Experiments start from this recipe, so it must say what each method needs.
    Recipe& compiled = joined->recipe;
    compiled.method = shown.plan.name;
    compiled.methods[compiled.method] = {compiled.calibration,
                                         std::exchange(compiled.shapes, requested.shapes)};
    for (const BuildPtr& other : joined->others) {
        const std::string& name = other->plan.name;
        compiled.methods[name] = {other->recipe.calibration, other->recipe.shapes};
        joined->compileTime += other->compileTime;
        joined->vendorTime += other->vendorTime;
        for (const Message& message : other->warnings) {
            if (message.severity == Severity::Warning && !isAmong(message, shown.warnings))
                joined->warnings.push_back(inMethod(name, message));
        }
    }
    joinPlans(*joined);
    joined->program = awaitsVendor(joined->plan) ? Program() : LD_TRY(link(joined->plan));
    settleMemory(*joined);
    for (std::size_t i = 0; i < joined->others.size(); ++i) {
        const BuildPtr& other = joined->others[i];
        Build inProgram = *other;
        inProgram.plan.memory = joined->plan.others[i]->memory;
        inProgram.program = joined->program;
        settleMemory(inProgram);
        if (!joined->misfit && inProgram.misfit)
            joined->misfit = inMethod(other->plan.name, *inProgram.misfit);
    }
    return BuildPtr(joined);
}

}  // namespace lowerdeck
