#include "compiler_core/quantize/calibrate.h"

#include <algorithm>
#include <mutex>
#include <unordered_set>

#include "compiler_core/base/parallel.h"
#include "compiler_core/execute/interpreter.h"
#include "compiler_core/execute/parallel.h"
#include "compiler_core/quantize/checked_samples.h"

namespace lowerdeck {
namespace {

/// Each value's range in each of the last samples. Earlier ones have no weight left in a moving
/// average, so memory stays bounded.
class LatestRanges {
public:
    LatestRanges(std::size_t samples, std::size_t values)
        : first_(samples - std::min(samples, maxSamples)),
          ranges_(samples - first_, std::vector<std::optional<Interval>>(values)) {}

    /// Threads may record different samples at once.
    void record(std::size_t sample, ValueId id, std::optional<Interval> range) {
        if (sample >= first_) ranges_[sample - first_][id] = range;
    }

    /// The weights sum to one, so the first sample counts no more than the second.
    [[nodiscard]] std::optional<Interval> average(ValueId id) const {
        constexpr double decay = 0.99;  // as in PyTorch's MovingAverageMinMaxObserver
        double low = 0;
        double high = 0;
        double weight = 0;
        for (const auto& sample : ranges_) {
            if (!sample[id]) continue;
            low = decay * low + sample[id]->low;
            high = decay * high + sample[id]->high;
            weight = decay * weight + 1;
        }
        if (weight == 0) return {};
        return Interval{static_cast<float>(low / weight), static_cast<float>(high / weight)};
    }

private:
    static constexpr std::size_t maxSamples = 512;
    std::size_t first_;
    std::vector<std::vector<std::optional<Interval>>> ranges_;
};

}  // namespace

Result<Statistics> calibrate(const Graph& graph, DataSet& data, Statistics known,
                             const Progress& progress) {
    if (data.size() == 0) return fail("the calibration data holds no samples");
    std::vector<bool> wanted(graph.size());
    std::unordered_set<Hash> seen;
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        wanted[id] = node.type.dtype == DType::Float32 && !node.is<Constant>() &&
                     known.find(node.key) == nullptr && seen.insert(node.key).second;
    }

    const std::size_t total = data.size();
    const Interpreter interpreter = LD_TRY(Interpreter::create(graph));
    LatestRanges latest(total, graph.size());
    std::vector parts(workerThreads(), std::vector<Histogram>(graph.size()));
    std::mutex reading;
    std::size_t taken = 0;
    known.content = 0;
    // One sample a thread scales better than threads inside each operator.
    const auto observeNext = [&](std::size_t /*turn*/, std::size_t worker) -> Result<void> {
        // Data sets are read in order. A bad sample stays the next, so all workers name the same.
        std::unique_lock lock(reading);
        const Sample sample = LD_TRY(readChecked(data, taken, graph));
        const std::size_t index = taken++;
        known.content = hashInto(known.content, sample.inputs);
        // State passes from one sample to the next, so such a model runs under the lock.
        Interpreter own = graph.updates.empty() ? interpreter.fork() : interpreter;
        if (graph.updates.empty()) lock.unlock();
        if (sample.startsClip()) own.reset();
        LD_TRY(own.run(sample.inputs, [&](ValueId id, std::span<const float> values) {
            if (wanted[id]) latest.record(index, id, parts[worker][id].add(values));
        }));
        return {};
    };
    LD_TRY(forEachIndex(total, observeNext, progress, "Calibrating", singleThreaded));

    for (ValueId id = 0; id < graph.size(); ++id) {
        if (!wanted[id]) continue;
        for (std::size_t i = 1; i < parts.size(); ++i) parts[0][id].merge(parts[i][id]);
        if (const auto average = latest.average(id)) parts[0][id].setAverageRange(*average);
        known.histograms[graph[id].key] =
            std::make_shared<const Histogram>(std::move(parts[0][id]));
    }
    known.samples = total;
    return known;
}

}  // namespace lowerdeck
