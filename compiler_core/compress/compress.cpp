#include "compiler_core/compress/compress.h"

#include "compiler_core/compress/part_costs.h"
#include "compiler_core/compress/restructure.h"
#include "compiler_core/compress/variations.h"
#include "compiler_core/diagnose/layers.h"
#include "compiler_core/execute/interpreter.h"
#include "compiler_core/pipeline/calibration.h"
#include "compiler_core/quantize/calibrate.h"
#include "compiler_core/tune/round_weights.h"
#include "compiler_core/tune/train.h"

namespace lowerdeck {

namespace {

/// A late layer has few positions, so it fits better on more samples, where the model is cheap to
/// run.
Result<std::vector<Tensors>> withVariations(std::span<const Tensors> samples, double products) {
    constexpr double maxProducts = 1e11;
    constexpr std::size_t maxSamples = 640;
    const auto affordable = std::min(static_cast<std::size_t>(maxProducts / products), maxSamples);
    const auto data = variationsOf(samples, std::max(affordable, samples.size()));
    std::vector<Tensors> all;
    while (all.size() < data->size()) all.push_back(LD_TRY(data->read(all.size())).inputs);
    return all;
}

}  // namespace

std::vector<Lever> leversFor(const Target& target, Objective objective) {
    if (!target.compressesWeights || objective == Objective::Ram) return {Lever::Channels};
    if (objective == Objective::Flash) return {Lever::Levels};
    if (target.skipsSparseWeights) return {Lever::Sparsity, Lever::Channels, Lever::Levels};
    return {Lever::Channels, Lever::Levels};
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
    SplitSamples split = LD_TRY(splitSamples(subject.data, model.graph, progress));
    for (const Node& node : made.context_.reference.nodes)
        made.products_ += workOf(made.context_.reference, node);
    made.realSamples_ = split.fitted.size();
    made.samples_ = LD_TRY(withVariations(split.fitted, made.products_));
    made.judge_ = LD_TRY(
        Judge::create(beforeSoftmax(made.context_.reference), std::move(split.heldBack), progress));
    made.sensitivities_ = LD_TRY(measureSensitivities(made.context_, made.samples_, progress));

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
    return lever == Lever::Levels ? coarsened(noise, progress)
                                  : restructured(lever, noise, progress);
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
    compression.tuning.layers =
        LD_TRY(roundWeights(context_, samples_, progress, std::size_t{512} << 20, allowances));
    LD_TRY(distil(compression, subject_.statistics, TrainingSettings().rate, progress));
    return compression;
}

Result<Compression> Compressor::restructured(Lever lever, double noise, const Progress& progress) {
    if (!cuts_) {
        const PartCosts costs =
            partCostsOf(canonical_, subject_.plan, *LD_TRY(findTarget(recipe_.target)), objective_);
        cuts_ = LD_TRY(Cuts::create(canonical_, sensitivities_, costs, progress));
    }
    const Structure structure = cuts_->within(noise, lever == Lever::Sparsity);
    if (const auto known =
            std::ranges::find(restructured_, structure, &std::pair<Structure, Compression>::first);
        known != restructured_.end())
        return known->second;
    Compression compression{start_};
    for (const auto& [id, layer] : structure) {
        compression.pruned += layer.outputs.empty() ? 0 : 1;
        compression.lowRank += layer.rank > 0 ? 1 : 0;
        compression.sparse += layer.isSparse ? 1 : 0;
    }
    compression.tuning.replacements =
        LD_TRY(restructure(canonical_, structure, sensitivities_, samples_, progress));
    const Statistics statistics = LD_TRY(calibrateFor(
        modelWith(compression.tuning), recipe_, subject_.data, subject_.statistics, progress));
    constexpr double fineRate = 0.08;  // these weights have all of int8's steps
    LD_TRY(distil(compression, statistics, fineRate, progress));
    restructured_.emplace_back(structure, compression);
    return compression;
}

Result<double> Compressor::snrOf(const Tuning& tuning, const Statistics& statistics,
                                 const Progress& progress) const {
    Plan plan = LD_TRY(compile(modelWith(tuning), statistics, recipe_, progress.stop));
    plan.graph = beforeSoftmax(std::move(plan.graph));
    const Verdict verdict = LD_TRY(judge_.value().verdictOn(plan, progress));
    double mean = 0;
    for (const PartError& part : verdict.parts)
        mean += part.scoreDb / static_cast<double>(verdict.parts.size());
    return mean;
}

/// Sets its SNR too. The result stays only if it is better, and a large model would take too long.
Result<void> Compressor::distil(Compression& compression, const Statistics& statistics, double rate,
                                const Progress& progress) const {
    constexpr double maxProducts = 6e10;  // of the forward passes
    constexpr std::int64_t minSteps = 50;
    constexpr std::int64_t maxSteps = 600;
    compression.snrDb = LD_TRY(snrOf(compression.tuning, statistics, progress));
    TrainingSettings settings{.rate = rate};
    settings.steps =
        std::min(maxSteps, static_cast<std::int64_t>(maxProducts / products_) / settings.batch);
    if (settings.steps < minSteps) return {};

    const auto data =
        variationsOf(std::span(samples_).first(realSamples_), settings.steps * settings.batch);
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
