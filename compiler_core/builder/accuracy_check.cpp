#include "compiler_core/builder/accuracy_check.h"

#include <nlohmann/json.hpp>

#include "compiler_core/base/file_system.h"
#include "compiler_core/base/places.h"
#include "compiler_core/pipeline/compile.h"
#include "compiler_core/recipe/recipe_json.h"
#include "compiler_core/recipe/repairs.h"
#include "compiler_core/repair/noise_sources.h"
#include "compiler_core/repair/repair.h"
#include "compiler_core/tune/overlay/tuning_file.h"

namespace lowerdeck {
namespace {

/// By content alone, so that files may move.
Hash basisOf(const AccuracyCheck& check) {
    Recipe recipe = check.recipe;
    recipe.calibration.reset();
    recipe.tuned.reset();
    return hashOf(check.subject, jsonText(toJson(recipe, {})),
                  check.recipe.tuned.value_or(TunedWeights()).hash);
}

Result<Path> cachedRepairsFile(Hash basis) {
    // A change to the search needs a new folder. Repairs that a recipe holds stay valid.
    const Path folder = LD_TRY(cacheFolder()) / "repairs-3";
    LD_TRY(createFolders(folder));
    return folder / (hashText(basis) + ".json");
}

std::optional<Repairs> knownRepairs(Hash basis, const std::optional<Repairs>& stored) {
    const auto holds = [&](const Repairs& repairs) {
        return repairs.basis == basis && (!repairs.tuned || loadTuning(*repairs.tuned));
    };
    if (stored && holds(*stored)) return stored;
    const auto cached = [&]() -> Result<Repairs> {
        const Path file = LD_TRY(cachedRepairsFile(basis));
        return repairsFromJson(LD_TRY(readJsonFile(file)), file.parent_path());
    }();
    return cached && holds(*cached) ? std::optional(*cached) : std::nullopt;
}

Result<Repairs> findRepairs(const RepairRequest& request, Hash basis, const Progress& progress) {
    auto [repairs, tuning] = LD_TRY(repair(request, progress));
    repairs.basis = basis;
    if (tuning) repairs.tuned = LD_TRY(cacheTuning(*tuning));
    // Without the cache, the next build only takes longer.
    if (const Result<Path> file = cachedRepairsFile(basis))
        static_cast<void>(writeJsonFile(*file, toJson(repairs, file->parent_path())));
    return repairs;
}

}  // namespace

Result<Verdict> AccuracyCheck::verdictOn(const Build& build, const Progress& progress) const {
    LD_TRY(progress.report("Checking against float"));
    Verdict found = LD_TRY(judge->verdictOn(build.plan, progress));
    found.requiredDb = verdict.requiredDb;
    if (found.status() != Verdict::Status::Ruined) return found;
    const Graph floats = LD_TRY(simplify(*build.model, build.recipe));
    found.culprits = culpritsAmong(
        LD_TRY(NoiseMeter(*judge, progress).measure(floats, build.plan, build.plan.graph)),
        build.plan.graph);
    return found;
}

std::optional<Message> whyUnchecked(const Recipe& recipe) {
    if (!recipe.calibration) return note("there is no calibration data to check it on");
    if (!isKeyword(recipe.calibration->location)) return {};
    return note("{} inputs say nothing about accuracy", recipe.calibration->location);
}

Hash subjectOf(const Model& model, const Statistics& statistics) {
    return hashOf(fingerprint(model), statistics.content);
}

Result<AccuracyCheck> checkAccuracy(const Build& plain, DataSet& data,
                                    const std::optional<Repairs>& stored,
                                    const RepairedBuilder& rebuild, const Progress& progress) {
    AccuracyCheck check{withoutHarmlessSettings(plain.requested),
                        subjectOf(*plain.model, *plain.statistics)};
    const double requiredDb = quantizesAnything(plain.recipe) ? rightDb : rightInHalfDb;
    check.verdict.requiredDb = requiredDb;
    // The model's own weights are the reference, and an approximate rewrite is the user's choice.
    Recipe untuned = plain.recipe;
    untuned.tuned.reset();
    const Graph floats = LD_TRY(simplify(*plain.model, untuned));
    const CheckSamples samples = CheckSamples::of(data.size(), floats);
    Verdict verdict;
    const auto judgeOn = [&](std::span<const std::size_t> indices) -> Result<void> {
        LD_TRY(progress.report("Checking against float"));
        check.judge = std::make_shared<const Judge>(
            LD_TRY(Judge::create(floats, LD_TRY(readSamplesAt(data, indices)), progress)));
        verdict = LD_TRY(check.judge->verdictOn(plain.plan, progress));
        verdict.requiredDb = requiredDb;
        return {};
    };
    LD_TRY(judgeOn(samples.firstLook(floats)));
    if (verdict.scoreDb() < requiredDb + clearMarginDb && verdict.samples < samples.heldBack.size())
        LD_TRY(judgeOn(samples.heldBack));

    const bool isOwn = std::ranges::any_of(floats.nodes, &Node::is<FakeQuantize, DynamicQuantize>);
    const bool needsRepair = verdict.scoreDb() < requiredDb || roundsInGroups(plain.recipe);
    if (needsRepair && plain.recipe.repair && !isOwn) {
        const Hash basis = basisOf(check);
        const std::optional<Repairs> known = knownRepairs(basis, stored);
        check.repairs = known ? *known
                              : LD_TRY(findRepairs({*plain.model, *plain.statistics, plain.recipe,
                                                    data, samples, *check.judge, requiredDb},
                                                   basis, progress));
    }
    if (!check.repairs.empty()) {
        check.verdict = LD_TRY(check.verdictOn(*LD_TRY(rebuild(check.repairs)), progress));
    } else {
        check.verdict = verdict.status() == Verdict::Status::Ruined
                            ? LD_TRY(check.verdictOn(plain, progress))
                            : verdict;
    }
    return check;
}

void markRepairs(Plan& plan, const Repairs& repairs, const Recipe& recipe) {
    std::map<std::string_view, const RaisedNode*> byName;
    for (const RaisedNode& node : repairs.raised) byName[node.name] = &node;
    for (ValueId id = 0; id < plan.graph.size() && !byName.empty(); ++id) {
        const Origins& origins = plan.graph[id].origins;
        const auto found = origins.empty() ? byName.end() : byName.find(origins.front()->name);
        if (found == byName.end()) continue;
        const RaisedNode& node = *found->second;
        if (settingsFor(recipe, origins) != NodeSettings{node.delegate, node.precision})
            continue;  // the user's rule has won
        Placement& placement = plan.placements[id];
        placement.repair =
            note(
                "a repair raised it: it made {}% of the error (simulated), and adds {}% to the "
                "work (estimated)",
                fmt::format("{:.1f}", node.errorPercent), fmt::format("{:.1f}", node.costPercent))
                .at(node.name);
        if (placement.floatReason) placement.floatReason = note("a repair keeps it in float");
        for (Refusal& refusal : placement.refusals) {
            if (refusal.requested || node.precision.isFloat())
                refusal = {refusal.backend, note("a repair keeps it in float"), true};
        }
    }
}

}  // namespace lowerdeck
