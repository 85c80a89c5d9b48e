#include "app/cli/diagnosis/accuracy_verbs.h"

#include <algorithm>

#include "app/cli/session/session.h"
#include "app/workbench/diagnosis/compare.h"
#include "compiler_core/base/text.h"
#include "compiler_core/recipe/recipe_json.h"
#include "compiler_core/report/diagnosis_tables.h"

namespace lowerdeck::cli {
namespace {

constexpr int maxCount = 1'000'000;
constexpr double largestNumber = 1e30;

struct RankingFlags {
    Flag only;
    std::size_t top = 20;
};

struct CompareFlags {
    std::string reference = "simulation";
    bool allClose = false;
    CompareOptions options;
};

/// A build, and the samples that the call names.
struct Subject {
    BuildPtr build;
    std::optional<DataSource> data;
};

Result<Subject> subjectOf(Session& session) {
    const Invocation& call = session.call();
    const Recipe recipe = LD_TRY(recipeOf(call.recipe, call.data));
    Subject subject;
    subject.data = LD_TRY(session.deployOptions(recipe)).data;
    LD_TRY(requireDevice(call));
    subject.build = LD_TRY(session.place(recipe));
    return subject;
}

void noteSamples(Session& session, const Subject& subject) {
    if (subject.data || !subject.build->recipe.calibration) return;
    session.console().note("with no --data, the samples come from the calibration data");
}

Result<void> showLayers(Session& session, DiagnosisOptions options) {
    const Subject subject = LD_TRY(subjectOf(session));
    noteSamples(session, subject);
    options.data = subject.data;
    Device* device = LD_TRY(session.device());
    const LayerErrors errors = LD_TRY(
        measureLayers(session.builder(), subject.build, *device, options, session.progress()));
    return session.show(report::layersReport(session.call().source.location, errors),
                        errors.warnings);
}

/// After each round in which every layer has had more samples, except the last.
void noteLeaders(Console& console, const Ranking& ranking) {
    constexpr std::size_t maxNamed = 3;
    const std::size_t samples = ranking.whole.samples;
    const auto isDone = [&](const RankedLayer& layer) {
        return layer.cost.estimated || layer.cost.samples == samples;
    };
    if (samples == ranking.sampleCount || ranking.layers.size() < ranking.layerCount ||
        !std::ranges::all_of(ranking.layers, isDone)) {
        return;
    }
    std::vector<std::string> leaders;
    for (const auto& [layer, cost] : ranking.layers) {
        if (leaders.size() == maxNamed) break;
        leaders.push_back(
            fmt::format("{} ({})", layer.name, render(report::decibels(cost.snrDb()))));
    }
    console.note(fmt::format("costliest after {} of {} samples: {}", samples, ranking.sampleCount,
                             joined(leaders)));
}

Result<void> showRanking(Session& session, const RankingFlags& flags) {
    RankingOptions options;
    const std::string rounded = flags.only ? lowered(*flags.only) : "everything";
    if (flags.only) {
        if (rounded != "weights" && rounded != "activations") {
            return fail("--only needs weights or activations, not '{}'", *flags.only)
                .as(ErrorKind::WrongCall);
        }
        options.rounded = rounded == "weights" ? Rounded::Weights : Rounded::Activations;
    }
    options.observer = [&](const Ranking& soFar) { noteLeaders(session.console(), soFar); };
    const Subject subject = LD_TRY(subjectOf(session));
    noteSamples(session, subject);
    const Ranking ranking =
        LD_TRY(rankLayers(*subject.build, subject.data, options, session.progress()));
    return session.show(
        report::rankingReport(session.call().source.location, ranking, options.rounded, flags.top),
        ranking.warnings);
}

Result<void> chooseReference(const std::string& name, CompareOptions& options) {
    options.reference = referenceNamed(lowered(name)).value_or(Reference::OtherRecipe);
    if (options.reference != Reference::OtherRecipe) return {};
    if (std::error_code error; !std::filesystem::exists(name, error)) {
        return fail("--reference needs simulation, cpu, float or a recipe file, and '{}' is none",
                    name)
            .as(ErrorKind::WrongCall);
    }
    options.otherRecipe = LD_TRY(loadRecipe(name));
    return {};
}

Result<void> showComparison(Session& session, CompareFlags flags) {
    CompareOptions& options = flags.options;
    if (flags.allClose && !options.limits.allClose) options.limits.allClose.emplace();
    LD_TRY(chooseReference(flags.reference, options));
    if (const Flag& saved = session.call().recipe.saveAs;
        saved && options.reference == Reference::OtherRecipe) {
        if (std::error_code error; std::filesystem::equivalent(*saved, flags.reference, error)) {
            return fail("--reference and --save-recipe both name '{}', which would be overwritten",
                        *saved)
                .as(ErrorKind::WrongCall);
        }
    }
    const Subject subject = LD_TRY(subjectOf(session));
    options.data = subject.data;
    if (runsProgram(options)) noteSamples(session, subject);
    Device* device = LD_TRY(session.device());
    const Comparison comparison =
        LD_TRY(compare(session.builder(), subject.build, *device, options, session.progress()));
    LD_TRY(session.show(report::comparisonReport(session.call().source.location, comparison,
                                                 toString(options.reference)),
                        comparison.warnings));
    if (comparison.misses() == 0) return {};
    return fail("{} of {} checks missed", comparison.misses(), comparison.checks.size());
}

void declareSamples(CLI::App& command, Invocation& call) {
    addText(command, "--data", "DATA", call.data.location,
            "The samples to run (default: the calibration data)");
}

void declareTapping(CLI::App& command, Invocation& call, DiagnosisOptions& options) {
    declareSamples(command, call);
    declareOneDevice(command, call);
    addInteger(
        command, "--taps-at-once", 1, maxCount,
        [&options](int count) { options.maxTapsAtOnce = count; },
        "Extra outputs in one program (default: as many as work)");
}

void declareLimits(CLI::App& command, CompareFlags& flags) {
    Limits& limits = flags.options.limits;
    const auto closeness = [&limits]() -> Closeness& {
        return limits.allClose ? *limits.allClose : limits.allClose.emplace();
    };
    addSwitch(command, "--all-close", flags.allClose,
              "Every value within atol + rtol * |reference|");
    addReal(
        command, "--atol", 0, largestNumber,
        [closeness](double value) { closeness().absolute = value; },
        "Implies --all-close (default 0.001)");
    addReal(
        command, "--rtol", 0, largestNumber,
        [closeness](double value) { closeness().relative = value; },
        "Implies --all-close (default 0.001)");
    addInteger(
        command, "--max-steps", 0, maxCount, [&limits](int steps) { limits.maxSteps = steps; },
        "Every value within N steps of its integer type");
    addReal(
        command, "--min-snr", -highestSnrDb, highestSnrDb,
        [&limits](double decibels) { limits.minSnrDb = decibels; },
        "Every output's SNR at least N dB");
    addReal(
        command, "--max-changed", 0, 100,
        [&limits](double percent) { limits.maxChangedPercent = percent; },
        "At most N percent of the classes changed");
}

void declareExpectations(CLI::App& command, Expectations& expected) {
    addInteger(
        command, "--expect-partitions", 0, maxCount,
        [&expected](int count) { expected.partitions = count; }, "Exactly N delegated partitions");
    addTexts(command, "--expect-delegated", "NAME", expected.delegated,
             "This node, kind or module runs on the target's delegate");
    addTexts(command, "--expect-not-delegated", "NAME", expected.notDelegated,
             "No part of it does");
}

}  // namespace

void declareAccuracyVerbs(CLI::App& program, Invocation& call) {
    const auto tapping = std::make_shared<DiagnosisOptions>();
    CLI::App& layers = declareModelVerb(
        program, call, "layers", "Show each layer's error: float, simulated and on the device",
        [tapping](Session& session) { return showLayers(session, *tapping); });
    declareTapping(layers, call, *tapping);

    const auto ranking = std::make_shared<RankingFlags>();
    CLI::App& sensitivity = declareModelVerb(
        program, call, "sensitivity", "Rank the layers by what quantizing each alone costs",
        [ranking](Session& session) { return showRanking(session, *ranking); });
    declareSamples(sensitivity, call);
    addText(sensitivity, "--only", "PART", ranking->only, "Round only weights, or activations");
    addInteger(
        sensitivity, "--top", 1, maxCount, [ranking](int rows) { ranking->top = rows; },
        "Rows to print (default 20)");

    const auto flags = std::make_shared<CompareFlags>();
    CLI::App& compare = declareModelVerb(
        program, call, "compare", "Check the program against a reference; a miss exits with 1",
        [flags](Session& session) { return showComparison(session, *flags); });
    addText(compare, "--reference", "NAME|FILE", flags->reference,
            "simulation (default) | cpu | float | a recipe file");
    declareLimits(compare, *flags);
    declareExpectations(compare, flags->options.expectations);
    declareTapping(compare, call, flags->options);
}

}  // namespace lowerdeck::cli
