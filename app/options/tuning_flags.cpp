#include "app/options/tuning_flags.h"

#include "compiler_core/recipe/value_text.h"

namespace lowerdeck {
namespace {

/// Stores a number for which `isValid` holds.
template <typename Number, typename Predicate>
Option::Store numberIn(std::optional<Number>& number, const char* flag, const char* expected,
                       Predicate isValid) {
    return [=, &number](const std::string& text) -> Result<void> {
        number = parsed<Number>(text);
        return number && isValid(*number) ? Result<void>() : wrongValue(flag, expected, text);
    };
}

void addTrainingOptions(Options& options, TrainingOverrides& training) {
    constexpr int maxEpochsOrBatch = 1'000'000;
    const TrainingSettings usual;
    options.add("--qat-data", values::dataSet(), training.data,
                "The samples (default: the calibration data)");
    options.add("--qat-labels", values::dataSet("FILE|FOLDER"), training.labels,
                "Their labels, or their PNG masks");
    const auto storeLoss = [&training](std::size_t index) {
        training.loss = static_cast<TrainingOverrides::Loss>(index);
    };
    options.addChoice("--qat-loss", {"distillation", "labels", "auto"}, storeLoss,
                      "Distillation by default; auto takes labels if there are any");
    const auto isPositive = [](auto number) { return number > 0; };
    options.add("--qat-steps", values::text("N"),
                numberIn(training.steps, "--qat-steps", "a whole number from 1 up", isPositive),
                fmt::format("(default {})", usual.steps));
    options.addInteger("--qat-epochs", 1, maxEpochsOrBatch, storeIn(training.epochs),
                       "As many steps as N passes over the samples take");
    options.addInteger("--qat-batch", 1, maxEpochsOrBatch, storeIn(training.batch),
                       fmt::format("Samples a step (default {})", usual.batch));
    options.add(
        "--qat-rate", values::text("N"),
        numberIn(training.rate, "--qat-rate", "a number above 0", isPositive),
        fmt::format("Quantization steps that a weight may move at once (default {})", usual.rate));
    options.add("--qat-seed", values::text("N"),
                numberIn(training.seed, "--qat-seed", "a whole number from 0 up",
                         [](auto) { return true; }),
                "Decides the order of the samples (default 0)");
    options.addSwitch("--resume", training.resume, "Go on with the recipe's stopped training");
}

}  // namespace

void addTuningOptions(Options& options, TuningFlags& flags) {
    const Options::Group group(options, "Refining and training");
    options.addSwitch("--refine", flags.refine,
                      "Adapt the weights to their rounding, without labels");
    const auto storeShare = [&flags](const std::string& text) -> Result<void> {
        const double percent =
            parsed<double>(text.substr(0, text.size() - (text.ends_with('%') ? 1 : 0)))
                .value_or(-1);
        if (percent < 0 || percent > 100)
            return wrongValue("--promote", "a percentage from 0 to 100", text);
        flags.promotedShare = percent / 100;
        return {};
    };
    options.add("--promote", values::text("PERCENT"), storeShare,
                fmt::format("How much of the model --refine may take out of int8 (default {})",
                            100 * RefinementOptions().promoted));
    options.addSwitch("--qat", flags.train,
                      "Train the quantized model, after --refine if that is given");
    addTrainingOptions(options, flags.training);
    options.add("--qat-curve", values::output("OUT.csv"), flags.curve,
                "Write each step's loss and accuracy");
    options.addSwitch("--discard-tuning", flags.discard,
                      "Drop the recipe's refined or trained weights");
}

Result<void> checkTuningFlags(const TuningFlags& flags) {
    const TrainingOverrides& training = flags.training;
    if (flags.promotedShare && !flags.refine) return wrongCall("--promote applies to --refine");
    if (!flags.trains() && (training != TrainingOverrides() || flags.curve))
        return wrongCall("the --qat-... flags apply to --qat and --resume");
    if (training.steps && training.epochs)
        return wrongCall("give --qat-steps or --qat-epochs, not both");
    if (training.resume && (flags.refine || flags.discard))
        return wrongCall("--resume needs the weights that --refine and --discard-tuning drop");
    if (training.data == "") return wrongValue("--qat-data", "a data set", "");
    if (flags.curve && !flags.curve->ends_with(".csv"))
        return wrongValue("--qat-curve", "a .csv file", *flags.curve);
    return {};
}

}  // namespace lowerdeck
