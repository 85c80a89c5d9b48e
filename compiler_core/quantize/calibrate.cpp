#include "compiler_core/quantize/calibrate.h"

#include <algorithm>
#include <mutex>
#include <thread>
#include <unordered_set>

#include "compiler_core/execute/interpreter.h"

namespace lowerdeck {
namespace {

/// Hands out samples in order to several threads, and keeps the first failure.
class SampleQueue {
public:
    explicit SampleQueue(DataSet& data) : data_(data) {}

    std::optional<Sample> next() {
        const std::scoped_lock lock(mutex_);
        if (failure_ || taken_ == data_.size()) return {};
        Result<Sample> sample = data_.read(taken_++);
        if (sample) return *std::move(sample);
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
    std::size_t taken_ = 0;
    std::optional<Error> failure_;
};

void observeSamples(Interpreter interpreter, SampleQueue& queue, const std::vector<bool>& wanted,
                    std::vector<Histogram>& histograms, const Progress& progress,
                    std::size_t total) {
    const SingleThreaded reproducible;
    const auto observe = [&](ValueId id, std::span<const float> values) {
        if (wanted[id]) histograms[id].add(values);
    };
    while (true) {
        const Result<void> going = progress.report("Calibrating", queue.taken(), total);
        if (!going) queue.stop(going.error());
        const std::optional<Sample> sample = queue.next();
        if (!sample) return;
        const Result<std::vector<Tensor>> ran = interpreter.run(sample->inputs, observe);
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

    // A sample a thread scales better than threads inside each operator. Each thread holds a whole
    // inference in memory, which is why there is a cap.
    constexpr std::size_t mostThreads = 8;
    const std::size_t total = data.size();
    const std::size_t threads = graph.updates.empty()
                                    ? std::clamp<std::size_t>(std::thread::hardware_concurrency(),
                                                              1, std::min(total, mostThreads))
                                    : 1;
    const Interpreter interpreter = LD_TRY(Interpreter::create(graph));
    SampleQueue queue(data);
    std::vector<std::vector<Histogram>> parts(threads, std::vector<Histogram>(graph.size()));
    {
        std::vector<std::jthread> others;
        for (std::size_t i = 1; i < threads; ++i) {
            others.emplace_back(
                [&, i] { observeSamples(interpreter.fork(), queue, wanted, parts[i], {}, total); });
        }
        observeSamples(interpreter.fork(), queue, wanted, parts[0], progress, total);
    }
    if (const std::optional<Error>& failure = queue.failure()) return *failure;

    for (ValueId id = 0; id < graph.size(); ++id) {
        if (!wanted[id]) continue;
        for (std::size_t i = 1; i < threads; ++i) parts[0][id].merge(parts[i][id]);
        known.histograms[graph[id].key] =
            std::make_shared<const Histogram>(std::move(parts[0][id]));
    }
    known.samples = total;
    return known;
}

}  // namespace lowerdeck
