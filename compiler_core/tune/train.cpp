#include "compiler_core/tune/train.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "compiler_core/diagnose/layers.h"
#include "compiler_core/execute/gradients.h"
#include "compiler_core/execute/interpreter.h"
#include "compiler_core/execute/parallel.h"
#include "compiler_core/tune/batches.h"
#include "compiler_core/tune/losses.h"
#include "compiler_core/tune/trainable_layer.h"

namespace lowerdeck {
namespace {

/// Reads every sample once, so that a bad one is refused before any time is spent.
Result<Hash> checkSamples(DataSet& data, const Graph& graph, TrainingLoss loss,
                          const Progress& progress) {
    if (data.size() == 0) return fail("the training data holds no samples");
    const TensorType& output = graph[graph.outputs.at(0)].type;
    const std::optional<ClassLayout> layout = classLayoutOf(output);
    const bool labelled = loss == TrainingLoss::Labels;
    if (labelled && !learnsFromLabels(graph))
        return fail("the first output, {}, is not class scores; train by distillation", output);
    if (const std::optional<Error> doubt = data.facts().doubt; labelled && doubt) return *doubt;
    Hash content = 0;
    for (std::size_t i = 0; i < data.size(); ++i) {
        LD_TRY(progress.report("Checking samples", i, data.size()));
        const Sample sample = LD_TRY(readChecked(data, i, graph));
        content = hashInto(content, sample.inputs);
        if (!labelled) continue;
        if (!sample.label) return fail("{} has no label; train by distillation", sample.name);
        if (elementCount(sample.label->shape()) != layout->rows * layout->pixels) {
            return fail("the label of {} has the shape {}, which does not fit the output {}",
                        sample.name, sample.label->shape(), output);
        }
        content = hashInto(content, *sample.label);
    }
    return content;
}

/// The usual sum of squares of each output; 0 for one that is not float.
Result<std::vector<double>> outputEnergies(const Interpreter& teacher, DataSet& data) {
    const std::size_t count = std::min<std::size_t>(data.size(), 8);
    std::vector<double> energies;
    for (std::size_t i = 0; i < count; ++i) {
        const Sample sample = LD_TRY(data.read(i * data.size() / count));
        const Tensors outputs = LD_TRY(teacher.run(sample.inputs));
        energies.resize(outputs.size());
        for (std::size_t slot = 0; slot < outputs.size(); ++slot) {
            if (outputs[slot].dtype() != DType::Float32) continue;
            for (const double value : outputs[slot].elements<float>())
                energies[slot] +=
                    std::isfinite(value) ? value * value / static_cast<double>(count) : 0;
        }
    }
    return energies;
}

/// What some samples add up to.
struct Totals {
    LossValue value;
    std::vector<std::vector<float>> gradients;

    void add(const LossValue& other) {
        value.loss += other.loss;
        value.right += other.right;
        value.answers += other.answers;
    }

    void add(std::size_t parameter, std::span<const float> gradient) {
        gradients.resize(std::max(gradients.size(), parameter + 1));
        std::vector<float>& sum = gradients[parameter];
        sum.resize(gradient.size());
        std::ranges::transform(sum, gradient, sum.begin(), std::plus());
    }
};

class Trainer {
public:
    static Result<Trainer> create(const TuningContext& context, const Graph& floatModel,
                                  const Tuning& tuning, bool resume, DataSet& data) {
        const Graph& planned = context.plan.graph;
        const Graph reference = beforeSoftmax(floatModel);
        Differentiator student = LD_TRY(Differentiator::create(beforeSoftmax(planned)));
        Interpreter teacher = LD_TRY(Interpreter::create(reference));
        Trainer trainer(std::move(student), std::move(teacher), tuning.training->settings);
        trainer.layout_ = classLayoutOf(reference[reference.outputs[0]].type);
        trainer.energies_ = LD_TRY(outputEnergies(trainer.teacher_, data));
        for (const LayerPair pair : context.layers) {
            const Node& node = planned[pair.planned];
            const WeightFormat format = context.formats.at(pair.reference);
            const TunedLayer* tuned =
                findTunedLayer(tuning.layers, context.reference, pair.reference, format);
            TrainableLayer& layer = trainer.layers_.emplace_back(context, pair, tuned);
            trainer.keys_.push_back(node.key);
            trainer.parameters_.insert(trainer.parameters_.end(), {node.weights(), node.bias()});
            if (!resume) continue;
            const auto saved = tuning.training->checkpoint.find(node.key);
            if (saved == tuning.training->checkpoint.end() || tuned == nullptr) {
                return fail("the precision of '{}' has changed since the training was stopped",
                            displayName(planned, node));
            }
            LD_TRY(layer.restore(saved->second));
        }
        return trainer;
    }

    /// `step` counts from 0. A failure leaves the weights as they were.
    Result<TrainingPoint> takeStep(std::span<const Sample> batch, std::int64_t step,
                                   const Progress& progress) {
        const Totals totals = LD_TRY(totalsOf(batch, progress));
        const auto finite = [](const std::vector<float>& values) {
            return std::ranges::all_of(values, [](float value) { return std::isfinite(value); });
        };
        if (!std::isfinite(totals.value.loss) || !std::ranges::all_of(totals.gradients, finite))
            return fail("the loss or its gradient is not finite at step {}", step + 1);
        const double done = static_cast<double>(step) / static_cast<double>(settings_.steps);
        const double rate = settings_.rate * (1 + std::cos(std::numbers::pi * done)) / 2;
        for (std::size_t i = 0; i < layers_.size(); ++i)
            layers_[i].update(totals.gradients[2 * i], totals.gradients[2 * i + 1], rate, step + 1);

        TrainingPoint point{totals.value.loss / static_cast<double>(batch.size())};
        if (totals.value.answers > 0) {
            point.accuracy = 100 * static_cast<double>(totals.value.right) /
                             static_cast<double>(totals.value.answers);
        }
        return point;
    }

    void storeIn(Tuning& tuning) const {
        tuning.training->checkpoint.clear();
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            tuning.layers[keys_[i]] = layers_[i].rounded();
            if (tuning.training->unfinished())
                tuning.training->checkpoint[keys_[i]] = layers_[i].state();
        }
    }

private:
    Trainer(Differentiator student, Interpreter teacher, TrainingSettings settings)
        : student_(std::move(student)),
          teacher_(std::move(teacher)),
          settings_(std::move(settings)) {}

    Result<void> addSample(const Sample& sample, const Tensors& values, Totals& totals) const {
        const bool labelled = settings_.loss == TrainingLoss::Labels;
        const Tensors teacherOutputs =
            labelled ? Tensors() : LD_TRY(teacher_.fork().run(sample.inputs));
        const auto loss = [&](std::span<const Tensor> outputs) {
            const LossValue value = labelled
                                        ? crossEntropy(outputs, *sample.label, *layout_)
                                        : distillation(outputs, teacherOutputs, energies_, layout_);
            totals.add(value);
            return value.gradients;
        };
        const Tensors gradients =
            LD_TRY(student_.gradients(sample.inputs, parameters_, values, loss));
        for (std::size_t i = 0; i < gradients.size(); ++i)
            totals.add(i, gradients[i].elements<float>());
        return {};
    }

    /// Sums in a fixed number of parts, so that the result is the same on any number of cores.
    [[nodiscard]] Result<Totals> totalsOf(std::span<const Sample> batch,
                                          const Progress& progress) const {
        Tensors values;
        for (const TrainableLayer& layer : layers_) {
            const TunedLayer rounded = layer.rounded();
            values.insert(values.end(), {weightsOf(rounded), rounded.bias});
        }
        std::vector<Totals> parts(std::min<std::size_t>(batch.size(), 8));
        const auto addPart = [&](std::size_t part) -> Result<void> {
            for (std::size_t i = part; i < batch.size(); i += parts.size())
                LD_TRY(addSample(batch[i], values, parts[part]));
            return {};
        };
        LD_TRY(forEachWithTorch(parts.size(), addPart, progress));
        Totals all;
        for (const Totals& part : parts) {
            all.add(part.value);
            for (std::size_t i = 0; i < part.gradients.size(); ++i) all.add(i, part.gradients[i]);
        }
        return all;
    }

    Differentiator student_;
    Interpreter teacher_;
    TrainingSettings settings_;
    std::optional<ClassLayout> layout_;
    std::vector<double> energies_;
    std::vector<TrainableLayer> layers_;
    std::vector<Hash> keys_;
    ValueIds parameters_;  // each layer's weights and bias
};

Result<void> prepareRecord(Tuning& tuning, const TrainingRequest& request, Hash samples) {
    const TrainingSettings& settings = request.settings;
    if (!request.resume) {
        tuning.training = TrainingRecord{.settings = settings, .samples = samples};
        return {};
    }
    if (!tuning.training || !tuning.training->unfinished())
        return wrongCall("the recipe names no stopped training to resume");
    TrainingSettings& stored = tuning.training->settings;
    stored.steps = settings.steps;
    stored.data = settings.data;
    if (stored != settings)
        return wrongCall("a resumed training keeps its loss, batch size, rate and seed");
    if (tuning.training->samples != samples)
        return fail("the samples are not those that the training began with");
    if (tuning.training->unfinished()) return {};
    return wrongCall("the training has taken {} steps already", tuning.training->curve.size());
}

/// Weights that were tuned for another target or precision are no help.
Result<Tuning> startingPoint(const Model& model, const Recipe& recipe, bool resume) {
    const Tuning* base = LD_TRY(tuningFor(model, recipe));
    if (base != nullptr && (resume || base->suits(recipe) || !base->replacements.empty()))
        return *base;
    Tuning tuning = emptyTuning(model, recipe);
    if (base != nullptr) tuning.addedRules = base->addedRules;
    return tuning;
}

std::size_t samplesInMemory(const Graph& graph) {
    constexpr std::size_t memory = std::size_t{256} << 20;
    std::size_t each = 1024;
    for (const ValueId id : graph.inputs) each += graph[id].type.byteSize();
    return std::max<std::size_t>(memory / each, 1);
}

}  // namespace

TrainingPoint meanOf(std::span<const TrainingPoint> points) {
    TrainingPoint mean;
    const auto scored = std::ranges::count_if(
        points, [](const TrainingPoint& point) { return point.accuracy.has_value(); });
    for (const TrainingPoint& point : points) {
        mean.loss += point.loss / static_cast<double>(points.size());
        if (point.accuracy)
            mean.accuracy =
                mean.accuracy.value_or(0) + *point.accuracy / static_cast<double>(scored);
    }
    return mean;
}

bool learnsFromLabels(const Graph& graph) {
    const TensorType output = graph[graph.outputs.at(0)].type.logical();
    // An autoencoder's output may be one row too. Among small ones, equal sizes are often chance.
    constexpr std::int64_t maxByChance = 32;
    const bool reconstructs = elementCount(output.shape) > maxByChance && output.rank() < 4 &&
                              isAmong(output, graph.logicalTypes(graph.inputs));
    return classLayoutOf(output) && !reconstructs;
}

Result<Tuning> train(const Model& model, const Statistics& statistics, const Recipe& recipe,
                     DataSet& data, const TrainingRequest& request, const Progress& progress) {
    const TrainingSettings& settings = request.settings;
    if (settings.steps < 1 || settings.batch < 1 || !std::isnormal(settings.rate) ||
        settings.rate < 0)
        return wrongCall("steps, batch size and rate must be above 0");
    const SingleThreaded reproducible;
    Tuning tuning = LD_TRY(startingPoint(model, recipe, request.resume));
    const TuningContext context = LD_TRY(TuningContext::create(model, statistics, recipe, tuning));
    if (context.layers.empty())
        return fail("no layer with float weights is quantized, so there is nothing to train");
    const Hash samples = LD_TRY(checkSamples(data, context.reference, settings.loss, progress));
    LD_TRY(prepareRecord(tuning, request, samples));
    Recipe untuned = recipe;
    untuned.tuned.reset();
    untuned.rewrites.clear();
    const Graph teacher = LD_TRY(simplify(model, untuned));
    Trainer trainer = LD_TRY(Trainer::create(context, teacher, tuning, request.resume, data));

    Batches batches(data, settings.seed, samplesInMemory(context.reference));
    TrainingRecord& record = *tuning.training;
    const auto advance = [&]() -> Result<void> {
        const auto step = std::ssize(record.curve);
        const auto batch = LD_TRY(batches.take(step * settings.batch, settings.batch, progress));
        record.curve.push_back(LD_TRY(trainer.takeStep(batch, step, progress)));
        if (request.listener) request.listener(record);
        return progress.report(trainingStep, record.curve.size(), settings.steps);
    };
    while (record.unfinished()) {
        const Result<void> advanced = advance();
        if (advanced) continue;
        if (advanced.error().kind == ErrorKind::Cancelled && !record.curve.empty()) break;
        return advanced.error();
    }
    trainer.storeIn(tuning);
    return tuning;
}

}  // namespace lowerdeck
