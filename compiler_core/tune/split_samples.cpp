#include "compiler_core/tune/split_samples.h"

#include "compiler_core/quantize/checked_samples.h"
#include "compiler_core/tune/batches.h"

namespace lowerdeck {

Result<SplitSamples> splitSamples(DataSet& data, const Graph& graph, const Progress& progress) {
    constexpr std::size_t heldBackEvery = 5;
    if (data.size() < heldBackEvery) {
        return fail("refining needs at least {} calibration samples; there are {}", heldBackEvery,
                    data.size());
    }
    constexpr std::size_t memory = std::size_t{256} << 20;
    constexpr std::size_t maxSamples = 1024;
    std::size_t each = 1;
    for (const ValueId id : graph.inputs) each += graph[id].type.byteSize();
    for (const ValueId id : graph.outputs) each += graph[id].type.byteSize() / heldBackEvery;
    const std::size_t count =
        std::min(data.size(), std::clamp(memory / each, heldBackEvery, maxSamples));
    SplitSamples samples;
    for (std::size_t i = 0; i < count; ++i) {
        LD_TRY(progress.report("Reading samples", i, count));
        Sample sample = LD_TRY(readChecked(data, i * data.size() / count, graph));
        if (i % heldBackEvery == heldBackEvery - 1)
            samples.heldBack.push_back(std::move(sample));
        else
            samples.fitted.push_back(std::move(sample.inputs));
    }
    // Some steps take only the first few, and sets are often sorted by class.
    const std::vector<Tensors> sorted = std::exchange(samples.fitted, {});
    for (const std::size_t i : shuffledIndices(sorted.size(), 0))
        samples.fitted.push_back(sorted[i]);
    return samples;
}

}  // namespace lowerdeck
