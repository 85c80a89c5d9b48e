#include "compiler_core/quantize/calibrate.h"

#include <algorithm>
#include <mutex>
#include <unordered_set>

#include "compiler_core/base/parallel.h"
#include "compiler_core/execute/interpreter.h"
#include "compiler_core/quantize/checked_samples.h"

namespace lowerdeck {
namespace {

/// Each value's range in each of the last samples. Earlier ones have no weight left in a moving
/// average, so memory stays bounded.
class LatestRanges {
public:
    LatestRanges(std::size_t samples, std::size_t values)
        : first_(samples - std::min(samples, maxCached)),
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
    static constexpr std::size_t maxCached = 512;
    std::size_t first_;
    std::vector<std::vector<std::optional<Interval>>> ranges_;
};

/// Hands out samples in order to several threads, and keeps the first failure.
class SampleQueue {
public:
    SampleQueue(DataSet& data, const Graph& graph) : data_(data), graph_(graph) {}

    /// With its index.
    std::optional<std::pair<std::size_t, Sample>> next() {
        const std::scoped_lock lock(mutex_);
        if (failure_ || taken_ == data_.size()) return {};
        const std::size_t index = taken_++;
        Result<Sample> sample = readChecked(data_, index, graph_);
        if (sample) return std::pair(index, *std::move(sample));
        failure_ = sample.error();
        return {};
    }

    void stop(const Error& error) {
        const std::scoped_lock lock(mutex_);
        if (!failure_) failure_ = error;
    }

    std::size_t taken() {
        const std::scoped_lock lock(mutex_);
        return taken_;
    }

    /// Only after the threads have ended.
    [[nodiscard]] const std::optional<Error>& failure() const { return failure_; }

private:
    std::mutex mutex_;
    DataSet& data_;
    const Graph& graph_;
    std::size_t taken_ = 0;
    std::optional<Error> failure_;
};

void observeSamples(Interpreter interpreter, SampleQueue& queue, const std::vector<bool>& wanted,
                    std::vector<Histogram>& histograms, LatestRanges& latest,
                    const Progress& progress, std::size_t total) {
    const SingleThreaded reproducible;
    while (true) {
        const Result<void> going = progress.report("Calibrating", queue.taken(), total);
        if (!going) queue.stop(going.error());
        const auto next = queue.next();
        if (!next) return;
        const auto observe = [&](ValueId id, std::span<const float> values) {
            if (wanted[id]) latest.record(next->first, id, histograms[id].add(values));
        };
        const Result<std::vector<Tensor>> ran = interpreter.run(next->second.inputs, observe);
        if (!ran) queue.stop(ran.error());
    }
}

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

    // A sample a thread scales better than threads inside each operator. State needs them in order.
    const std::size_t total = data.size();
    const std::size_t threads = graph.updates.empty() ? std::min(total, workerThreads()) : 1;
    const Interpreter interpreter = LD_TRY(Interpreter::create(graph));
    SampleQueue queue(data, graph);
    LatestRanges latest(total, graph.size());
    std::vector<std::vector<Histogram>> parts(threads, std::vector<Histogram>(graph.size()));
    runWorkers(threads, [&](std::size_t worker) {
        observeSamples(interpreter.fork(), queue, wanted, parts[worker], latest,
                       worker == 0 ? progress : Progress{}, total);
    });
    if (const std::optional<Error>& failure = queue.failure()) return *failure;

    for (ValueId id = 0; id < graph.size(); ++id) {
        if (!wanted[id]) continue;
        for (std::size_t i = 1; i < threads; ++i) parts[0][id].merge(parts[i][id]);
        if (const auto average = latest.average(id)) parts[0][id].setAverageRange(*average);
        known.histograms[graph[id].key] =
            std::make_shared<const Histogram>(std::move(parts[0][id]));
    }
    known.samples = total;
    return known;
}

}  // namespace lowerdeck
