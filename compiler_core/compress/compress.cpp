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

double productsOf(const Graph& graph) {
    double products = 1;
    for (const Node& node : graph.nodes) products += workOf(graph, node);
    return products;
}

/// More samples steady an SNR, and the fit of a late layer, which has few positions. Only a model
/// that is cheap to run gets them.
Result<std::vector<Tensors>> withVariations(std::span<const Tensors> samples, double products,
                                            std::size_t share) {
    constexpr double maxProducts = 1e11;
    constexpr std::size_t maxSamples = 640;
    const auto affordable = std::min(static_cast<std::size_t>(maxProducts / products), maxSamples);
    const auto data = variationsOf(samples, std::max(affordable / share, samples.size()));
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

std::int64_t distillationSteps(const Graph& graph) {
    constexpr double maxProducts = 2.4e11;  // of the forward passes
    constexpr double perNode = 1e5;         // as long as it takes to call an operator
    constexpr std::int64_t minSteps = 100;
    constexpr std::int64_t maxSteps = 2000;
    const double each = productsOf(graph) + perNode * static_cast<double>(std::ranges::count(
                                                          graph.nodes, false, &Node::isSource));
    const std::int64_t steps =
        static_cast<std::int64_t>(maxProducts / each) / TrainingSettings().batch;
    return steps < minSteps ? 0 : std::min(steps, maxSteps);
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
    const double products = productsOf(model.graph);
    made.realSamples_ = split.fitted.size();
    made.samples_ = LD_TRY(withVariations(split.fitted, products, 1));
    const auto heldBack =
        LD_TRY(withVariations(transformed<Tensors>(split.heldBack, &Sample::inputs), products, 2));
    made.judge_ = LD_TRY(
        Judge::create(beforeSoftmax(made.context_.reference),
                      transformed<Sample>(
                          heldBack, [](const Tensors& inputs) { return Sample{.inputs = inputs}; }),
                      progress));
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
    Compression made = LD_TRY(lever == Lever::Levels ? coarsened(noise, progress)
                                                     : restructured(lever, noise, progress));
    made.snrDb = LD_TRY(snrOf(made.tuning, LD_TRY(statisticsOf(made.tuning, progress)), progress));
    return made;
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

    return compression;
}

Result<Compression> Compressor::restructured(Lever lever, double noise, const Progress& progress) {
    if (!cuts_) {
        const PartCosts costs =
            partCostsOf(canonical_, subject_.plan, *LD_TRY(findTarget(recipe_.target)), objective_);
        cuts_ = LD_TRY(Cuts::create(canonical_, sensitivities_, costs, progress));
    }
    const Structure structure = cuts_->within(noise, lever == Lever::Sparsity);
    Compression compression{start_};
    for (const auto& [id, layer] : structure) {
        compression.pruned += layer.outputs.empty() ? 0 : 1;
        compression.lowRank += layer.rank > 0 ? 1 : 0;
        compression.sparse += layer.isSparse ? 1 : 0;
    }
    compression.tuning.replacements =
        LD_TRY(restructure(canonical_, structure, sensitivities_, samples_, progress));
    return compression;
}

Result<Statistics> Compressor::statisticsOf(const Tuning& tuning, const Progress& progress) const {
    if (tuning.replacements.empty()) return subject_.statistics;
    return calibrateFor(modelWith(tuning), recipe_, subject_.data, subject_.statistics, progress);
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

Result<Compression> Compressor::distilled(Compression compression, const Progress& progress) const {
    constexpr double fineRate = 0.06;  // for weights that have all of int8's steps
    TrainingSettings settings{.steps = distillationSteps(subject_.model.graph)};
    if (compression.coarse == 0) settings.rate = fineRate;
    const Statistics statistics = LD_TRY(statisticsOf(compression.tuning, progress));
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
    return compression;
}

}  // namespace lowerdeck
