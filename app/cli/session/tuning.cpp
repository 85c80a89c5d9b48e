#include "app/cli/session/tuning.h"

#include <algorithm>
#include <array>

#include "compiler_core/recipe/recipe_json.h"

namespace lowerdeck::cli {
namespace {

Result<Recipe> refined(ModelCommand& command, const Recipe& recipe) {
    RefinementOptions options;
    options.promoted = command.tuning.promotedShare.value_or(options.promoted);
    const auto [result, report] =
        LD_TRY(refineRecipe(command.builder(), recipe, options, command.console.progress()));
    Console& console = command.console;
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
    explicit CurveDisplay(Console& console) : console_(console) {}

    void show(const TrainingRecord& record) {
        const std::span<const TrainingPoint> curve = record.curve;
        const auto interval = static_cast<std::size_t>((record.settings.steps + 9) / 10);
        const TrainingPoint recent = meanOf(curve.last(std::min(curve.size(), interval)));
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
        if (curve.size() % interval != 0 && record.unfinished()) return;
        console_.note(fmt::format("step {} of {}: {}, simulated on the training batches",
                                  curve.size(), record.settings.steps, note));
    }

    [[nodiscard]] Progress progress() const {
        Progress plain = console_.progress();
        if (!plain.listener) return plain;
        return {plain.stop, [this, plain](std::string_view step, auto done, auto total) {
                    plain.listener(step == trainingStep ? line_ : step, done, total);
                }};
    }

private:
    Console& console_;
    std::string line_;
};

/// Before any time is spent. A resumed training reads data that no flag names.
Result<void> checkTrainingFiles(const ModelCommand& command, const DataSource& data) {
    OverwriteGuard files = command.guard();
    files.addData("the training data", data);
    LD_TRY(files.check());
    if (command.tuning.curve) LD_TRY(AtomicFile::create(*command.tuning.curve));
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

Result<Recipe> trained(ModelCommand& command, const Recipe& recipe) {
    const TuningFlags& flags = command.tuning;
    CurveDisplay display(command.console);
    TrainingRequest request{.resume = flags.training.resume};
    request.settings = LD_TRY(
        trainingSettings(command.builder(), recipe, flags.training, command.console.progress()));
    request.listener = [&display](const TrainingRecord& record) { display.show(record); };
    LD_TRY(checkTrainingFiles(command, request.settings.data));
    const auto [result, record] =
        LD_TRY(trainRecipe(command.builder(), recipe, request, display.progress()));
    if (flags.curve) {
        // The weights are worth more than their curve.
        const Result<void> written = writeCurve(record, *flags.curve);
        if (!written) command.console.tell(written.error());
    }
    if (!record.unfinished()) return result;

    const Path path =
        command.recipeFlags.saveAs.value_or(Path(result.tuned->file).replace_extension(".json"));
    LD_TRY(saveRecipe(result, path));
    return fail("the training was stopped after {} of {} steps; go on with --recipe '{}' --resume",
                record.curve.size(), record.settings.steps, path)
        .as(ErrorKind::Cancelled);
}

}  // namespace

Result<Recipe> applyTuningFlags(ModelCommand& command, Recipe recipe) {
    const TuningFlags& flags = command.tuning;
    if (flags.discard) recipe = withoutTuning(std::move(recipe));
    if (flags.refine) recipe = LD_TRY(refined(command, recipe));
    if (flags.trains()) recipe = LD_TRY(trained(command, recipe));
    return recipe;
}

}  // namespace lowerdeck::cli
