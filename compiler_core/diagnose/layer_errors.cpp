#include "compiler_core/diagnose/layer_errors.h"

#include <algorithm>

#include "compiler_core/diagnose/data_checks.h"
#include "compiler_core/diagnose/replay.h"
#include "compiler_core/diagnose/samples.h"

namespace lowerdeck {
namespace {

/// Each way of computing the plan's values, by sample.
struct Views {
    std::vector<Values> floats;
    std::vector<Values> simulated;
    std::vector<Values> alone;
    std::vector<Values> device;
    std::vector<Values> own;
};

const Tensor* valueIn(const std::vector<Values>& view, std::size_t sample, ValueId id) {
    if (view.empty()) return nullptr;
    const auto found = view[sample].find(id);
    return found == view[sample].end() ? nullptr : &found->second;
}

class Measurement {
public:
    Measurement(const Graph& floats, const Plan& plan, Executor* device)
        : plan_(plan),
          device_(device),
          values_(computedValues(plan.graph)),
          inFloat_(counterparts(plan.graph, floats)),
          useful_(usefulRanges(plan.graph)),
          floats_(floats),
          simulated_(plan.graph),
          alone_(plan.graph),
          own_(plan.graph),
          clipped_(values_.size()) {
        for (const ValueId id : values_) rows_.push_back({layerAt(plan, id)});
    }

    [[nodiscard]] const ValueIds& values() const { return values_; }

    Result<void> add(std::span<const Sample> samples, const Progress& progress) {
        Views views;
        if (device_ != nullptr) {
            views.device = LD_TRY(device_->run(samples, values_, progress));
            views.own = LD_TRY(own_.replay(samples, views.device, values_, progress));
        }
        views.floats = LD_TRY(floatValues(samples, progress));
        views.simulated = LD_TRY(simulated_.run(samples, values_, progress));
        views.alone = LD_TRY(alone_.replay(samples, views.floats, values_, progress));
        for (std::size_t sample = 0; sample < samples.size(); ++sample) {
            LD_TRY(Progress{progress.stop}.report({}));
            for (std::size_t row = 0; row < rows_.size(); ++row) LD_TRY(tally(views, sample, row));
        }
        return {};
    }

    std::vector<LayerError> finish(bool floatIsHalf) && {
        for (std::size_t index = 0; index < rows_.size(); ++index) {
            LayerError& row = rows_[index];
            const ValueId id = row.layer.node;
            row.miscomputed = row.own && isBeyondRounding(*row.own, plan_, id, floatIsHalf);
            if (row.simulated && row.simulated->difference.count > 0 &&
                heldRange(plan_.graph[id].type)) {
                row.clippedPercent = 100 * static_cast<double>(clipped_[index]) /
                                     static_cast<double>(row.simulated->difference.count);
            }
        }
        std::erase_if(rows_, [&](const LayerError& row) {
            return onlyRestores(plan_.graph[row.layer.node]) && !row.miscomputed;
        });
        return std::move(rows_);
    }

private:
    /// Under the plan's ids.
    Result<std::vector<Values>> floatValues(std::span<const Sample> samples,
                                            const Progress& progress) {
        ValueIds wanted;
        for (const ValueId id : values_) {
            if (inFloat_[id]) wanted.push_back(*inFloat_[id]);
        }
        std::vector<Values> renamed;
        for (const Values& values : LD_TRY(floats_.run(samples, wanted, progress))) {
            Values& own = renamed.emplace_back();
            for (const ValueId id : values_) {
                if (inFloat_[id]) own[id] = values.at(*inFloat_[id]);
            }
        }
        return renamed;
    }

    Result<void> tally(const Views& views, std::size_t sample, std::size_t index) {
        LayerError& row = rows_[index];
        const ValueId id = row.layer.node;
        const auto add = [&](std::optional<Gap>& gap, const std::vector<Values>& actual,
                             const std::vector<Values>& reference) -> Result<void> {
            const Tensor* got = valueIn(actual, sample, id);
            const Tensor* wanted = valueIn(reference, sample, id);
            if (got == nullptr || wanted == nullptr) return {};
            if (!gap) gap = Gap{.step = stepOf(plan_.graph, id)};
            return gap->add(clampedTo(*got, useful_[id]), clampedTo(*wanted, useful_[id]));
        };
        LD_TRY(add(row.simulated, views.simulated, views.floats));
        LD_TRY(add(row.alone, views.alone, views.floats));
        LD_TRY(add(row.device, views.device, views.floats));
        LD_TRY(add(row.deviceToSimulated, views.device, views.simulated));
        LD_TRY(add(row.own, views.device, views.own));
        const Tensor* floats = valueIn(views.floats, sample, id);
        const std::optional<Interval> kept = unclippedRange(plan_.graph[id].type, useful_[id]);
        if (floats != nullptr && kept) {
            clipped_[index] += std::ranges::count_if(floats->elements<float>(), [&](float value) {
                return value < kept->low || value > kept->high;
            });
        }
        return {};
    }

    const Plan& plan_;
    Executor* device_;
    ValueIds values_;
    std::vector<std::optional<ValueId>> inFloat_;
    std::vector<Interval> useful_;
    SimulatedExecutor floats_;
    SimulatedExecutor simulated_;
    SimulatedExecutor alone_;
    SimulatedExecutor own_;
    std::vector<LayerError> rows_;  // one for each of `values_`
    std::vector<std::size_t> clipped_;
};

void addWarnings(LayerErrors& errors) {
    std::vector<Saturation> saturated;
    for (const LayerError& row : errors.layers) {
        if (row.clippedPercent) saturated.push_back({row.layer, *row.clippedPercent});
    }
    std::ranges::move(saturationWarnings(std::move(saturated), "these samples"),
                      std::back_inserter(errors.warnings));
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
    Measurement measurement(floats, plan, device);
    const auto add = [&](std::span<const Sample> samples, std::size_t first) -> Result<void> {
        LD_TRY(progress.report("Measuring layers", first, data.size()));
        return measurement.add(samples, progress);
    };
    LD_TRY(forEachChunk(data, samplesThatFit(plan.graph, measurement.values()), plan.graph, add));
    LayerErrors errors{.layers = std::move(measurement).finish(floatIsHalf),
                       .samples = data.size(),
                       .warnings = data.warnings()};
    if (device != nullptr) {
        errors.device = device->title();
        errors.provenance = device->provenance();
        std::ranges::move(device->warnings(), std::back_inserter(errors.warnings));
    }
    addWarnings(errors);
    return errors;
}

}  // namespace lowerdeck
