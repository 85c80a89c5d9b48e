#include "app/workbench/deploy/latency_by_size.h"

#include "app/workbench/deploy/evaluation.h"
#include "compiler_core/base/text.h"
#include "compiler_core/data/records.h"
#include "compiler_core/ir/kv_cache.h"
#include "compiler_core/metrics/latency.h"

namespace lowerdeck {
namespace {

constexpr std::size_t runsOfSize = 4;  // of which the first warms up

SizeLatency described(const InputShapes& shapes, const DynamicShapes& dynamic) {
    SizeLatency size;
    std::vector<std::string> texts;
    for (std::size_t i = 0; i < shapes.size(); ++i) {
        if (dynamic.least[i] == dynamic.probes[DynamicShapes::greatest][i]) continue;
        if (texts.empty()) size.elements = elementCount(shapes[i]);
        texts.push_back(toString(shapes[i]));
    }
    size.shapes = joined(texts);
    return size;
}

/// Each is at most half the next, so that all take little longer than the greatest.
std::vector<InputShapes> sizesToTime(const DynamicShapes& dynamic, std::size_t inputs) {
    constexpr std::size_t most = 7;
    std::vector<InputShapes> all = dynamic.trials;
    all.insert(all.end(), {dynamic.least, dynamic.probes[DynamicShapes::greatest]});
    for (InputShapes& shapes : all) shapes.resize(inputs);
    const auto elementsOf = [&](const InputShapes& shapes) {
        return described(shapes, dynamic).elements;
    };
    std::ranges::stable_sort(all, std::greater(), elementsOf);
    std::vector<InputShapes> chosen;
    for (const InputShapes& shapes : all) {
        if (chosen.empty() ||
            (chosen.size() + 1 < most && 2 * elementsOf(shapes) <= elementsOf(chosen.back())))
            chosen.push_back(shapes);
    }
    if (chosen.back() != all.back()) chosen.push_back(all.back());
    return {chosen.rbegin(), chosen.rend()};
}

}  // namespace

Result<std::vector<SizeLatency>> latencyBySize(const Deployed& deployed, const Sample& sample,
                                               const Progress& progress) {
    const DynamicShapes& dynamic = *deployed.build.model->dynamic;
    const Graph& graph = deployed.build.plan.graph;
    const std::vector<InputShapes> sizes = sizesToTime(dynamic, graph.inputs.size());
    Job job = deployed.inTurn(sizes.size() * runsOfSize);
    job.shapesOf = [&](std::size_t index) { return sizes[index / runsOfSize]; };
    job.inputsOf = [&](std::size_t index) -> Result<std::vector<Bytes>> {
        LD_TRY(progress.report("Timing other sizes", index, job.sampleCount));
        std::vector<Bytes> stored;
        std::vector<TensorType> types = signatureOf(graph).inputs;
        for (std::size_t i = 0; i < types.size(); ++i) {
            const Shape& shape = types[i].shape = sizes[index / runsOfSize][i];
            const bool holdsPositions = i + 1 == types.size() && hasKvCache(graph);
            stored.push_back(toStorage(
                holdsPositions ? positionsUpTo(shape[0]) : cutOrRepeated(sample.inputs[i], shape),
                types[i]));
        }
        return stored;
    };
    const JobReport report = LD_TRY(deployed.device.run(job, {progress.stop}));
    std::vector<SizeLatency> times;
    for (auto first = report.turns.begin(); times.size() < report.turns.size() / runsOfSize;
         first += runsOfSize) {
        times.push_back(described(sizes[times.size()], dynamic));
        times.back().medianMs = latencyOf(std::vector(first + 1, first + runsOfSize)).medianMs;
    }
    return times;
}

}  // namespace lowerdeck
