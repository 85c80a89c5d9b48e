#include <algorithm>

#include "app/cli/commands/commands.h"
#include "app/cli/session/model_command.h"
#include "app/workbench/diagnosis/compare.h"
#include "compiler_core/recipe/recipe_json.h"
#include "compiler_core/report/diagnosis_tables.h"

namespace lowerdeck::cli {
namespace {

struct DiagnosisCommand : ModelCommand {
    explicit DiagnosisCommand(Console& terminal) : ModelCommand(terminal) { addSamplesOption(); }

    void addTapOptions(DiagnosisOptions& request) {
        deployment.addDeviceOptions(options);
        options.addInteger("--taps-at-once", 1, maxCount, storeIn(request.maxTapsAtOnce),
                           "Extra outputs in one program (default: as many as work)");
    }

    /// Also sets `data` to the samples that the call names.
    Result<BuildPtr> placeWithData(std::optional<DataSource>& data) {
        const Recipe recipe = LD_TRY(readRecipe());
        data = LD_TRY(testData(recipe));
        LD_TRY(deployment.open());
        return place(recipe);
    }

    void noteSamples(const Build& placed) {
        if (!options.has("--data") && placed.recipe.calibration)
            console.note("with no --data, the samples come from the calibration data");
    }
};

struct Layers : DiagnosisCommand {
    explicit Layers(Console& terminal) : DiagnosisCommand(terminal) { addTapOptions(request); }

    Result<void> run() override {
        const BuildPtr placed = LD_TRY(placeWithData(request.data));
        noteSamples(*placed);
        Device* device = LD_TRY(deployment.device());
        const LayerErrors errors =
            LD_TRY(measureLayers(builder(), placed, *device, request, console.progress()));
        return console.show(report::layersReport(source.location, errors));
    }

    DiagnosisOptions request;
};

struct Sensitivity : DiagnosisCommand {
    explicit Sensitivity(Console& terminal) : DiagnosisCommand(terminal) {
        const auto storePart = [this](std::size_t index) {
            request.rounded = index == 0 ? Rounded::Weights : Rounded::Activations;
        };
        options.addChoice("--only", {"weights", "activations"}, storePart, "Round only these");
        options.addInteger("--top", 1, maxCount, storeIn(maxRows), "Rows to print (default 20)");
    }

    Result<void> run() override {
        std::optional<DataSource> data;
        const BuildPtr placed = LD_TRY(placeWithData(data));
        noteSamples(*placed);
        request.observer = std::bind_front(&Sensitivity::noteCostliest, this);
        const Ranking ranking = LD_TRY(rankLayers(*placed, data, request, console.progress()));
        return console.show(
            report::rankingReport(source.location, ranking, request.rounded, maxRows));
    }

    /// After each round in which every layer has had more samples, except the last.
    void noteCostliest(const Ranking& ranking) {
        constexpr std::size_t maxNamed = 3;
        const std::size_t samples = ranking.whole.samples;
        const auto isDone = [&](const RankedLayer& layer) {
            return layer.cost.estimated || layer.cost.samples == samples;
        };
        if (samples == ranking.sampleCount || ranking.layers.size() < ranking.layerCount ||
            !std::ranges::all_of(ranking.layers, isDone)) {
            return;
        }
        std::vector<std::string> names;
        for (const auto& [layer, cost] : ranking.layers) {
            if (names.size() == maxNamed) break;
            names.push_back(layer.name + " (" + render(report::decibels(cost.scoreDb())) + ')');
        }
        console.note(fmt::format("costliest after {} of {} samples: {}", samples,
                                 ranking.sampleCount, joined(names)));
    }

    RankingOptions request;
    std::size_t maxRows = 20;
};

struct Compare : DiagnosisCommand {
    explicit Compare(Console& terminal) : DiagnosisCommand(terminal) {
        constexpr double maxTolerance = 1e30;
        Limits& limits = request.limits;
        Expectations& expected = request.expectations;
        options.add("--reference", {"NAME|FILE", OptionValue::Role::Recipe}, reference,
                    "simulation (default) | cpu | float | a recipe file");
        options.add("--all-close", std::nullopt, "Every value within atol + rtol * |reference|");
        options.addReal("--atol", 0, maxTolerance, storeIn(closeness.absolute),
                        "Implies --all-close (default 0.001)");
        options.addReal("--rtol", 0, maxTolerance, storeIn(closeness.relative),
                        "Implies --all-close (default 0.001)");
        options.addInteger("--max-steps", 0, maxCount, storeIn(limits.maxSteps),
                           "Every value within N steps of its integer type");
        options.addReal("--min-snr", -highestSnrDb, highestSnrDb, storeIn(limits.minSnrDb),
                        "Every output's SNR at least N dB");
        options.addReal("--max-changed", 0, 100, storeIn(limits.maxChangedPercent),
                        "At most N percent of the classes changed");
        options.addInteger("--expect-partitions", 0, maxCount, storeIn(expected.partitions),
                           "Exactly N delegated partitions");
        options.add("--expect-delegated", values::text("NAME"), expected.delegated,
                    "This node, kind or module runs on the target's delegate");
        options.add("--expect-not-delegated", values::text("NAME"), expected.notDelegated,
                    "No part of it does");
        addTapOptions(request);
    }

    Result<void> run() override {
        if (options.has("--all-close") || options.has("--atol") || options.has("--rtol"))
            request.limits.allClose = closeness;
        LD_TRY(chooseReference());
        const BuildPtr placed = LD_TRY(placeWithData(request.data));
        if (runsProgram(request)) noteSamples(*placed);
        Device* device = LD_TRY(deployment.device());
        const Comparison found =
            LD_TRY(compare(builder(), placed, *device, request, console.progress()));
        Result<void> verdict;
        if (found.misses() > 0)
            verdict = fail("{} of {} checks missed", found.misses(), found.checks.size());
        return console.show(
            report::comparisonReport(source.location, found, toString(request.reference)), verdict);
    }

    Result<void> chooseReference() {
        request.reference = referenceNamed(lowered(reference)).value_or(Reference::OtherRecipe);
        if (request.reference != Reference::OtherRecipe) return {};
        if (!pathExists(reference)) {
            return wrongCall(
                "--reference needs simulation, cpu, float or a recipe file, and '{}' is none",
                reference);
        }
        request.otherRecipe = LD_TRY(loadRecipe(reference));
        return {};
    }

    CompareOptions request;
    std::string reference = "simulation";
    Closeness closeness;
};

}  // namespace

CommandTable diagnosisCommands() {
    return {
        {"layers", "Show each layer's error: float, simulated and on the device", create<Layers>},
        {"sensitivity", "Rank the layers by what quantizing each alone costs", create<Sensitivity>},
        {"compare", "Check the program against a reference; a miss exits with 1", create<Compare>}};
}

}  // namespace lowerdeck::cli
