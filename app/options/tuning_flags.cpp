#include "app/options/tuning_flags.h"

#include <filesystem>

#include "app/options/flag_values.h"

namespace lowerdeck {
namespace {

Result<void> applyData(const TuningFlags& flags, DataSource& data) {
    if (flags.data) {
        if (flags.data->empty()) return wrongValue("--qat-data", "a data set", "");
        data = {.location = *flags.data, .preprocessing = data.preprocessing};
    }
    std::error_code absent;
    if (flags.labels) {
        const bool masks = std::filesystem::is_directory(*flags.labels, absent);
        (masks ? data.masks : data.labels) = *flags.labels;
    }
    return {};
}

}  // namespace

Result<void> checkTuningFlags(const TuningFlags& flags) {
    const auto wrong = [](Error error) { return std::move(error).as(ErrorKind::WrongCall); };
    if (flags.promote && !flags.refine) return wrong(fail("--promote applies to --refine"));
    const bool setsTraining = flags.data || flags.labels || flags.loss || flags.steps ||
                              flags.epochs || flags.batch || flags.rate || flags.seed ||
                              flags.curve;
    if (setsTraining && !flags.train && !flags.resume)
        return wrong(fail("the --qat-... flags apply to --qat and --resume"));
    if (flags.steps && flags.epochs)
        return wrong(fail("give --qat-steps or --qat-epochs, not both"));
    if (flags.resume && (flags.refine || flags.discard))
        return wrong(fail("--resume needs the weights that --refine and --discard-tuning drop"));
    LD_TRY(refinementOptionsOf(flags));
    LD_TRY(trainingChoicesOf(flags, {}));
    return {};
}

Result<RefinementOptions> refinementOptionsOf(const TuningFlags& flags) {
    RefinementOptions options;
    if (!flags.promote) return options;
    std::string_view text = *flags.promote;
    if (text.ends_with('%')) text.remove_suffix(1);
    options.promoted = parsed<double>(text).value_or(-1) / 100;
    if (options.promoted >= 0 && options.promoted <= 1) return options;
    return wrongValue("--promote", "a percentage from 0 to 100", *flags.promote);
}

Result<TrainingChoices> trainingChoicesOf(const TuningFlags& flags, TrainingSettings base) {
    TrainingChoices choices{std::move(base)};
    TrainingSettings& settings = choices.settings;
    LD_TRY(applyData(flags, settings.data));
    choices.labelsIfAny = lowered(flags.loss.value_or("")) == "auto";
    if (flags.loss && !choices.labelsIfAny) {
        using enum TrainingLoss;
        settings.loss = LD_TRY(choiceOf("--qat-loss", *flags.loss, {Distillation, Labels}));
    } else if (flags.labels && !flags.loss) {
        settings.loss = TrainingLoss::Labels;
    }
    if (flags.steps) settings.steps = LD_TRY(countOf("--qat-steps", *flags.steps));
    if (flags.epochs) choices.epochs = LD_TRY(countOf("--qat-epochs", *flags.epochs));
    if (flags.batch) settings.batch = LD_TRY(countOf("--qat-batch", *flags.batch));
    constexpr std::int64_t most = 1'000'000;
    if (choices.epochs.value_or(0) > most || settings.batch > most)
        return fail("epochs and batch size go up to {}", most).as(ErrorKind::WrongCall);
    if (flags.rate) {
        settings.rate = parsed<double>(*flags.rate).value_or(0);
        if (settings.rate <= 0) return wrongValue("--qat-rate", "a number above 0", *flags.rate);
    }
    if (flags.seed) {
        const std::optional<std::uint64_t> seed = parsed<std::uint64_t>(*flags.seed);
        if (!seed) return wrongValue("--qat-seed", "a whole number from 0 up", *flags.seed);
        settings.seed = *seed;
    }
    return choices;
}

}  // namespace lowerdeck
