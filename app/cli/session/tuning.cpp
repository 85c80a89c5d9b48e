#include "app/cli/session/tuning.h"

#include <algorithm>
#include <array>

#include "app/options/tuning_flags.h"
#include "app/workbench/tuning/tune.h"
#include "compiler_core/recipe/recipe_json.h"

namespace lowerdeck::cli {
namespace {

bool isScored(const Session& session, const DataSource& data) {
    const Flag& scored = session.call().data.location;
    std::error_code absent;
    return scored && std::filesystem::equivalent(*scored, data.location, absent);
}

Result<Recipe> refined(Session& session, const Recipe& recipe) {
    const RefinementOptions options = LD_TRY(refinementOptionsOf(session.call().recipe.tuning));
    const auto [result, report] =
        LD_TRY(refineRecipe(session.builder(), recipe, options, session.progress()));
    if (isScored(session, *recipe.calibration))
        session.warnOnce("the model is refined on the samples that it is scored on");
    Console& console = session.console();
    console.note(fmt::format(
        "refined on {} samples; the simulated SNR on {} others went from {:.1f} to {:.1f} dB",
        report.fitted, report.heldBack, report.snrBefore, report.snrAfter));
    for (const RefinementReport::Step& step : report.steps) {
        console.note(fmt::format("  {:>+5.1f} dB  {}: {}", step.gain,
                                 step.kept ? "kept" : "dropped", step.what.message()));
    }
    return result;
}

/// The curve as one line of blocks, each the mean of some steps.
template <typename Value>
std::string sparkline(std::span<const TrainingPoint> curve, const Value& valueOf) {
    constexpr std::array blocks{"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    std::vector<double> means(std::min<std::size_t>(curve.size(), 12));
    for (std::size_t i = 0; i < means.size(); ++i) {
        const std::size_t first = i * curve.size() / means.size();
        const std::size_t count = (i + 1) * curve.size() / means.size() - first;
        means[i] = valueOf(meanOf(curve.subspan(first, count)));
    }
    const auto [low, high] = std::ranges::minmax(means);
    std::string line;
    for (const double mean : means)
        line +=
            blocks.at(high > low ? static_cast<std::size_t>(7 * (mean - low) / (high - low)) : 0);
    return line;
}

/// Redraws the curves in the progress line, and leaves a note at each tenth of the way.
class CurveDisplay {
public:
    explicit CurveDisplay(Session& session) : session_(session) {}

    void show(const TrainingRecord& record) {
        const std::span<const TrainingPoint> curve = record.curve;
        const auto stretch = static_cast<std::size_t>((record.settings.steps + 9) / 10);
        const TrainingPoint recent = meanOf(curve.last(std::min(curve.size(), stretch)));
        const char* score = record.settings.loss == TrainingLoss::Labels ? "top-1" : "agreement";
        std::string note = fmt::format("loss {:.4g}", recent.loss);
        line_ = note + ' ' + sparkline(curve, [](TrainingPoint point) { return point.loss; });
        if (recent.accuracy) {
            const std::string accuracy = fmt::format(", {} {:.1f}%", score, *recent.accuracy);
            note += accuracy;
            line_ += accuracy + ' ' + sparkline(curve, [](TrainingPoint point) {
                         return point.accuracy.value_or(0);
                     });
        }
        if (curve.size() % stretch != 0 && record.unfinished()) return;
        session_.console().note(fmt::format("step {} of {}: {}, simulated on the training batches",
                                            curve.size(), record.settings.steps, note));
    }

    [[nodiscard]] Progress progress() const {
        const Progress& plain = session_.progress();
        if (!plain.listener) return plain;
        return {plain.stop, [this, &plain](std::string_view step, auto done, auto total) {
                    plain.listener(step == trainingStep ? line_ : step, done, total);
                }};
    }

private:
    Session& session_;
    std::string line_;
};

Result<TrainingSettings> settingsFor(Session& session, const Recipe& recipe) {
    const TuningFlags& flags = session.call().recipe.tuning;
    const BuildPtr build = LD_TRY(quantizedBuild(session.builder(), recipe, session.progress()));
    const TrainingRecord* earlier = flags.resume ? trainingOf(*build) : nullptr;
    const TrainingSettings base =
        earlier != nullptr ? earlier->settings : TrainingSettings{*recipe.calibration};
    auto [settings, epochs, labelsIfAny] = LD_TRY(trainingChoicesOf(flags, base));
    const auto data = LD_TRY(openFloatSamples(*build, settings.data));
    if (labelsIfAny && data->labelled() && learnsFromLabels(build->model->graph))
        settings.loss = TrainingLoss::Labels;
    if (epochs) {
        const auto samples = *epochs * static_cast<std::int64_t>(data->size());
        settings.steps = (samples + settings.batch - 1) / settings.batch;
    }
    if (isScored(session, settings.data))
        session.warnOnce("the model is trained on the samples that it is scored on");
    return settings;
}

/// Before any time is spent on training.
Result<void> checkCurveFile(const Invocation& call, const DataSource& data) {
    const Flag& file = call.recipe.tuning.curve;
    if (!file) return {};
    std::error_code absent;
    const auto isIt = [&](const std::string& other) {
        return std::filesystem::equivalent(*file, other, absent);
    };
    if (!file->ends_with(".csv") || isIt(data.location) || isIt(data.labels) ||
        isIt(call.data.labels) || isIt(call.data.location.value_or(""))) {
        return fail("--qat-curve needs a .csv file that is not an input, not '{}'", *file)
            .as(ErrorKind::WrongCall);
    }
    LD_TRY(AtomicFile::create(*file));
    return {};
}

Result<void> writeCurve(const TrainingRecord& record, const Path& path) {
    std::string text = "step,loss,accuracy\n";
    for (std::size_t i = 0; i < record.curve.size(); ++i) {
        const auto& [loss, accuracy] = record.curve[i];
        text +=
            fmt::format("{},{},{}\n", i + 1, loss, accuracy ? fmt::format("{}", *accuracy) : "");
    }
    return writeFileAtomically(path, text);
}

Result<Recipe> trained(Session& session, const Recipe& recipe) {
    const RecipeFlags& flags = session.call().recipe;
    CurveDisplay display(session);
    TrainingRequest request{.resume = flags.tuning.resume};
    request.settings = LD_TRY(settingsFor(session, recipe));
    request.listener = [&display](const TrainingRecord& record) { display.show(record); };
    LD_TRY(checkCurveFile(session.call(), request.settings.data));
    const auto [result, record] =
        LD_TRY(trainRecipe(session.builder(), recipe, request, display.progress()));
    if (flags.tuning.curve) {
        // The weights are worth more than their curve.
        const Result<void> written = writeCurve(record, *flags.tuning.curve);
        if (!written) session.warnOnce(written.error().message());
    }
    if (!record.unfinished()) return result;

    const Path path =
        flags.saveAs ? Path(*flags.saveAs) : Path(result.tuned->file).replace_extension(".json");
    LD_TRY(saveRecipe(result, path));
    return fail("the training was stopped after {} of {} steps; go on with --recipe '{}' --resume",
                record.curve.size(), record.settings.steps, path)
        .as(ErrorKind::Cancelled);
}

}  // namespace

Result<Recipe> tunedAsAsked(Session& session, Recipe recipe) {
    const TuningFlags& flags = session.call().recipe.tuning;
    if (flags.discard) recipe = withoutTuning(std::move(recipe));
    if (flags.refine) recipe = LD_TRY(refined(session, recipe));
    if (flags.train || flags.resume) recipe = LD_TRY(trained(session, recipe));
    return recipe;
}

}  // namespace lowerdeck::cli
