#include "compiler_core/compress/compress.h"

#include "compiler_core/compress/part_costs.h"
#include "compiler_core/compress/restructure.h"
#include "compiler_core/diagnose/samples.h"
#include "compiler_core/execute/interpreter.h"
#include "compiler_core/pipeline/calibration.h"
#include "compiler_core/quantize/calibrate.h"
#include "compiler_core/tune/round_weights.h"
#include "compiler_core/tune/train.h"

namespace lowerdeck {

std::vector<Lever> leversFor(const Target& target, Objective objective) {
    if (!target.compressesWeights || objective == Objective::Ram) return {Lever::Structure};
    if (objective == Objective::Flash) return {Lever::Levels};
    return {Lever::Structure, Lever::Levels};
}

Result<Compressor> Compressor::create(const Subject& subject, Objective objective,
                                      const Progress& progress) {
    const Model& model = subject.model;
    const SingleThreaded reproducible;
    Compressor made(subject, objective);
    const Tuning* earlier = LD_TRY(tuningFor(model, subject.recipe));
    if (earlier != nullptr && !earlier->replacements.empty())
        return wrongCall("the recipe's tuned weights are compressed already; discard them first");
    made.start_ = earlier != nullptr ? *earlier : emptyTuning(model, subject.recipe);
    made.start_.madeFor.target = subject.recipe.target;
    made.start_.madeFor.precision = subject.recipe.precision;
    made.start_.layers.clear();
    made.start_.training.reset();
    made.recipe_ = subject.recipe;
    made.recipe_.tuned.emplace();
    made.context_ =
        LD_TRY(TuningContext::create(model, subject.statistics, subject.recipe, made.start_));
    if (made.context_.layers.empty()) return fail("no layer with float weights is quantized");
    made.samples_ = LD_TRY(splitSamples(subject.data, model.graph, progress));
    made.judge_ = LD_TRY(Judge::create(made.context_.reference, made.samples_.heldBack, progress));
    made.sensitivities_ =
        LD_TRY(measureSensitivities(made.context_, made.samples_.fitted, progress));

    Recipe unfused = made.recipe_;
    unfused.target.clear();
    unfused.rewrites.clear();
    made.canonical_ = LD_TRY(simplify(made.modelWith(made.start_), unfused));
    return made;
}

Model Compressor::modelWith(const Tuning& tuning) const {
    Model model = subject_.model;
    model.tuning = std::make_shared<const Tuning>(tuning);
    return model;
}

Result<Compression> Compressor::compress(Lever lever, double noise, const Progress& progress) {
    const SingleThreaded reproducible;
    return lever == Lever::Levels ? coarsened(noise, progress) : restructured(noise, progress);
}

/// A bit costs the same in any weight, so the fewest are spent where every weight adds the same
/// noise.
Result<Compression> Compressor::coarsened(double noise, const Progress& progress) const {
    const auto widthOf = [](const LayerSensitivity& layer) {
        return static_cast<double>(layer.inputVariances.shape()[1]);
    };
    double weights = 0;
    for (const auto& [key, layer] : sensitivities_)
        weights += widthOf(layer) * static_cast<double>(layer.gains.size());
    ErrorAllowances allowances;
    for (const auto& [key, layer] : sensitivities_) {
        const double share = noise * widthOf(layer) / weights;
        allowances[key] = transformed<float>(layer.gains.elements<float>(), [&](float gain) {
            return static_cast<float>(share / gain);
        });
    }
    Compression compression{.tuning = start_, .coarse = std::ssize(allowances)};
    compression.tuning.layers = LD_TRY(
        roundWeights(context_, samples_.fitted, progress, std::size_t{512} << 20, allowances));
    LD_TRY(distil(compression, subject_.statistics, TrainingSettings().rate, progress));
    return compression;
}

Result<Compression> Compressor::restructured(double noise, const Progress& progress) {
    if (!cuts_) {
        const PartCosts costs =
            partCostsOf(canonical_, subject_.plan, *LD_TRY(findTarget(recipe_.target)), objective_);
        cuts_ = LD_TRY(Cuts::create(canonical_, sensitivities_, costs, progress));
    }
    const Structure structure = cuts_->within(noise);
    Compression compression{start_};
    for (const auto& [id, layer] : structure) {
        compression.pruned += layer.outputs.empty() ? 0 : 1;
        compression.lowRank += layer.rank > 0 ? 1 : 0;
        compression.sparse += layer.isSparse ? 1 : 0;
    }
    compression.tuning.replacements =
        LD_TRY(restructure(canonical_, structure, sensitivities_, samples_.fitted, progress));
    const Statistics statistics = LD_TRY(calibrateFor(
        modelWith(compression.tuning), recipe_, subject_.data, subject_.statistics, progress));
    constexpr double fineRate = 0.2;  // these weights have all of int8's steps
    LD_TRY(distil(compression, statistics, fineRate, progress));
    return compression;
}

Result<double> Compressor::snrOf(const Tuning& tuning, const Statistics& statistics,
                                 const Progress& progress) const {
    const Plan plan = LD_TRY(compile(modelWith(tuning), statistics, recipe_, progress.stop));
    const Verdict verdict = LD_TRY(judge_.value().verdictOn(plan, progress));
    double mean = 0;
    for (const PartError& part : verdict.parts)
        mean += part.scoreDb / static_cast<double>(verdict.parts.size());
    return mean;
}

/// Sets its SNR too. The result stays only if it is better, and a large model would take too long.
Result<void> Compressor::distil(Compression& compression, const Statistics& statistics, double rate,
                                const Progress& progress) const {
    constexpr double maxProducts = 4e10;  // of the forward passes
    constexpr std::int64_t minSteps = 50;
    compression.snrDb = LD_TRY(snrOf(compression.tuning, statistics, progress));
    double products = 1;
    for (const Node& node : canonical_.nodes) products += workOf(canonical_, node);
    TrainingSettings settings{.rate = rate};
    settings.steps = std::min(settings.steps,
                              static_cast<std::int64_t>(maxProducts / products) / settings.batch);
    if (settings.steps < minSteps) return {};

    const auto data = heldSamples(transformed<Sample>(
        samples_.fitted, [](const Tensors& inputs) { return Sample{.inputs = inputs}; }));
    Tuning trained = LD_TRY(
        train(modelWith(compression.tuning), statistics, recipe_, *data, {settings}, progress));
    LD_TRY(progress.report(trainingStep));  // a stopped training is no failure of its own
    trained.training.reset();
    if (const double snrDb = LD_TRY(snrOf(trained, statistics, progress));
        snrDb > compression.snrDb) {
        compression.tuning = std::move(trained);
        compression.snrDb = snrDb;
    }
    return {};
}

}  // namespace lowerdeck
