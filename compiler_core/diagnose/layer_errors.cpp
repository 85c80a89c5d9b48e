#include "compiler_core/diagnose/layer_errors.h"

#include <algorithm>
#include <array>

#include "compiler_core/diagnose/data_checks.h"
#include "compiler_core/diagnose/samples.h"

namespace lowerdeck {
namespace {

constexpr std::array layerGaps{&LayerError::simulated, &LayerError::alone, &LayerError::device,
                               &LayerError::deviceToSimulated, &LayerError::own};

struct LayerTally : LayerError {
    std::size_t clipped = 0;

    void operator+=(const LayerTally& other) {
        for (const auto gap : layerGaps) {
            if (this->*gap && other.*gap) *(this->*gap) += *(other.*gap);
            if (!(this->*gap)) this->*gap = other.*gap;
        }
        clipped += other.clipped;
    }
};

const Tensor* valueIn(const Values& values, ValueId id) {
    const auto found = values.find(id);
    return found == values.end() ? nullptr : &found->second;
}

/// Steps through the graphs side by side and compares each value as it appears. So of LibTorch's
/// tensors it holds only those that a later node reads.
class Measurement {
public:
    /// With no float graph, it measures only the device's own errors.
    Measurement(const Graph* floats, const Plan& plan)
        : plan_(plan),
          values_(computedValues(plan.graph)),
          useful_(usefulRanges(plan.graph)),
          planned_(plan),
          totals_(plan.graph.size()) {
        if (floats == nullptr) return;
        floats_.emplace(*floats);
        inFloat_ = counterparts(plan.graph, *floats);
        for (const ValueId id : values_) {
            if (inFloat_[id]) lastCompared_[*inFloat_[id]] = id;
        }
    }

    /// `device` has an item for each sample, which is empty if there is no device.
    Result<void> add(std::span<const Sample> samples, std::span<const Values> device,
                     const std::stop_token& stop) {
        const Interpreter simulated = LD_TRY(planned_.interpreter());
        const Interpreter alone = simulated.fork();
        const Interpreter own = simulated.fork();
        const Interpreter floats = floats_ ? LD_TRY(floats_->interpreter()) : own;
        std::vector<Tallies> tallies(samples.size(), Tallies(totals_.size()));
        std::vector<OutputPair> outputs(samples.size());
        const auto measure = [&](std::size_t index) -> Result<void> {
            const Sample& sample = samples[index];
            if (!device[index].empty()) LD_TRY(addOwn(own, sample, device[index], tallies[index]));
            if (!floats_) return {};
            outputs[index] = LD_TRY(
                addAgainstFloat({floats, simulated, alone}, sample, device[index], tallies[index]));
            return {};
        };
        LD_TRY(forEachSample(plan_.graph, samples.size(), stop, measure));
        for (const Tallies& ofSample : tallies) {
            for (const ValueId id : values_) totals_[id] += ofSample[id];
        }
        for (const auto& [actual, reference] : outputs) LD_TRY(outputs_.add(actual, reference));
        return {};
    }

    [[nodiscard]] Verdict verdict() const { return outputs_.verdict(); }

    [[nodiscard]] std::vector<LayerError> rows(bool floatIsHalf) const {
        std::vector<LayerError> rows;
        for (const ValueId id : values_) {
            LayerError& row = rows.emplace_back(totals_[id]);
            row.layer = layerAt(plan_, id);
            row.miscomputed = row.own && isBeyondRounding(*row.own, plan_, id, floatIsHalf);
            if (row.simulated && row.simulated->difference.count > 0 &&
                representableRange(plan_.graph[id].type)) {
                row.clippedPercent = 100 * static_cast<double>(totals_[id].clipped) /
                                     static_cast<double>(row.simulated->difference.count);
            }
        }
        return rows;
    }

private:
    using Tallies = std::vector<LayerTally>;                                 // by ValueId
    using OutputPair = std::pair<std::vector<Tensor>, std::vector<Tensor>>;  // simulated and float

    Result<void> compare(std::optional<Gap>& gap, ValueId id, const Tensor* actual,
                         const Tensor* reference) const {
        if (actual == nullptr || reference == nullptr) return {};
        gap = Gap{.step = stepOf(plan_.graph, id)};
        return gap->add(clampedTo(*actual, useful_[id]), clampedTo(*reference, useful_[id]));
    }

    /// Simulates each node on the inputs that it had on the device.
    Result<void> addOwn(const Interpreter& interpreter, const Sample& sample, const Values& device,
                        Tallies& tallies) const {
        if (sample.startsClip()) interpreter.reset();
        Interpreter::Call call = LD_TRY(interpreter.start(sample.inputs));
        for (const auto& [id, actual] : device) {
            const Tensor expected = LD_TRY(call.valueAt(id));
            LD_TRY(compare(tallies[id].own, id, &actual, &expected));
            call.replace(id, actual);
        }
        LD_TRY(call.finish());
        return {};
    }

    /// The interpreters are those of the float values, the simulated ones and each layer alone.
    Result<OutputPair> addAgainstFloat(const std::array<Interpreter, 3>& interpreters,
                                       const Sample& sample, const Values& device,
                                       Tallies& tallies) const {
        if (sample.startsClip()) std::ranges::for_each(interpreters, &Interpreter::reset);
        Interpreter::Call floats = LD_TRY(interpreters[0].start(sample.inputs));
        Interpreter::Call simulated = LD_TRY(interpreters[1].start(sample.inputs));
        Interpreter::Call alone = LD_TRY(interpreters[2].start(sample.inputs));
        Values pending;  // float values that are still to be compared
        auto next = lastCompared_.begin();
        for (const ValueId id : values_) {
            const std::optional<ValueId> source = inFloat_[id];
            for (; source && next != lastCompared_.end() && next->first <= *source; ++next)
                pending[next->first] = LD_TRY(floats.valueAt(next->first));
            const Tensor* exact = source ? &pending.at(*source) : nullptr;
            LayerTally& tally = tallies[id];
            Tensor value = LD_TRY(simulated.valueAt(id));
            LD_TRY(compare(tally.simulated, id, &value, exact));
            LD_TRY(compare(tally.device, id, valueIn(device, id), exact));
            LD_TRY(compare(tally.deviceToSimulated, id, valueIn(device, id), &value));
            if (!source) continue;
            value = LD_TRY(alone.valueAt(id));
            LD_TRY(compare(tally.alone, id, &value, exact));
            alone.replace(id, *exact);
            if (const auto range = unclippedRange(plan_.graph[id].type, useful_[id])) {
                tally.clipped = std::ranges::count_if(exact->elements<float>(), [&](float each) {
                    return each < range->low || each > range->high;
                });
            }
            if (lastCompared_.at(*source) == id) pending.erase(*source);
        }
        LD_TRY(alone.finish());
        OutputPair outputs;
        outputs.first = LD_TRY(simulated.finish());
        outputs.second = LD_TRY(floats.finish());
        return outputs;
    }

    const Plan& plan_;
    ValueIds values_;
    std::vector<Interval> useful_;
    SimulatedExecutor planned_;
    std::optional<SimulatedExecutor> floats_;
    std::vector<std::optional<ValueId>> inFloat_;
    std::map<ValueId, ValueId> lastCompared_;  // for a float value, the last node held against it
    Tallies totals_;
    OutputErrors outputs_;
};

void addWarnings(LayerErrors& errors) {
    std::vector<Saturation> saturated;
    for (const LayerError& row : errors.layers) {
        if (row.clippedPercent) saturated.push_back({row.layer, *row.clippedPercent});
    }
    appendRange(errors.warnings, saturationWarnings(std::move(saturated), "these samples"));
    const auto wrong = std::ranges::find_if(errors.layers, &LayerError::miscomputed);
    if (wrong == errors.layers.end()) return;
    errors.warnings.push_back(
        warning("on {}, '{}' is the first layer that is further from its simulation than rounding "
                "explains",
                errors.device, wrong->layer.name)
            .at(wrong->layer.origins.empty() ? "" : wrong->layer.origins.front()));
}

}  // namespace

Result<LayerErrors> measureLayers(const Graph& floats, const Plan& plan, bool floatIsHalf,
                                  Executor* device, DataSet& data, const Progress& progress) {
    Measurement measurement(&floats, plan);
    const ValueIds values = computedValues(plan.graph);
    const auto add = [&](std::span<const Sample> samples, std::size_t first) -> Result<void> {
        LD_TRY(progress.report("Measuring layers", first, data.size()));
        std::vector<Values> tapped(samples.size());
        if (device != nullptr) tapped = LD_TRY(device->run(samples, values, progress));
        return measurement.add(samples, tapped, progress.stop);
    };
    LD_TRY(forEachChunk(data, samplesThatFit(plan.graph, values), plan.graph, add));
    LayerErrors errors{.layers = measurement.rows(floatIsHalf),
                       .outputs = measurement.verdict(),
                       .samples = data.size(),
                       .warnings = data.warnings()};
    std::erase_if(errors.layers, [&](const LayerError& row) {
        const Node& node = plan.graph[row.layer.node];
        const bool isLossless =
            node.is<Reorder>() || (node.is<Convert>() && !node.type.quantization);
        return isLossless && !row.miscomputed;
    });
    if (device != nullptr) {
        errors.device = device->title();
        errors.provenance = device->provenance();
        appendRange(errors.warnings, device->warnings());
    }
    addWarnings(errors);
    return errors;
}

Result<std::vector<LayerError>> ownErrors(const Plan& plan, bool floatIsHalf,
                                          std::span<const Sample> samples,
                                          std::span<const Values> actual,
                                          const Progress& progress) {
    Measurement measurement(nullptr, plan);
    LD_TRY(measurement.add(samples, actual, progress.stop));
    std::vector<LayerError> rows = measurement.rows(floatIsHalf);
    std::erase_if(rows, [](const LayerError& row) { return !row.own; });
    return rows;
}

}  // namespace lowerdeck
