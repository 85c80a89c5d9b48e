#include "compiler_core/diagnose/executor.h"

#include <set>

#include "compiler_core/execute/parallel.h"

namespace lowerdeck {

Outputs outputsIn(std::span<const Values> samples, const Graph& graph) {
    Outputs outputs(samples.size());
    for (std::size_t index = 0; index < samples.size(); ++index) {
        for (const ValueId id : graph.outputs) outputs[index].push_back(samples[index].at(id));
    }
    return outputs;
}

Result<Outputs> Executor::outputs(std::span<const Sample> samples, const Progress& progress) {
    return outputsIn(LD_TRY(run(samples, graph().outputs, progress)), graph());
}

Result<Interpreter> SimulatedExecutor::interpreter() {
    const SingleThreaded leavesNoThreadsSpinning;
    if (!interpreter_) interpreter_ = LD_TRY(Interpreter::create(graph_, inHalf_));
    return interpreter_->fork();
}

Result<std::vector<Values>> SimulatedExecutor::run(std::span<const Sample> samples,
                                                   const ValueIds& wanted,
                                                   const Progress& progress) {
    const Interpreter fresh = LD_TRY(interpreter());
    const std::set<ValueId> inOrder(wanted.begin(), wanted.end());
    std::vector<Values> values(samples.size());
    const auto runSample = [&](std::size_t index) -> Result<void> {
        if (samples[index].startsClip()) fresh.reset();
        Interpreter::Call call = LD_TRY(fresh.start(samples[index].inputs));
        for (const ValueId id : inOrder) values[index][id] = LD_TRY(call.valueAt(id));
        if (!graph_.updates.empty()) LD_TRY(call.finish());
        return {};
    };
    LD_TRY(forEachSample(graph_, samples.size(), progress.stop, runSample));
    return values;
}

Result<void> forEachSample(const Graph& graph, std::size_t count, const std::stop_token& stop,
                           const std::function<Result<void>(std::size_t)>& work) {
    const std::size_t length = graph.updates.empty() ? 1 : count;
    const auto runSequence = [&](std::size_t sequence) -> Result<void> {
        for (std::size_t index = sequence * length; index < (sequence + 1) * length; ++index) {
            LD_TRY(Progress{stop}.report({}));
            LD_TRY(work(index));
        }
        return {};
    };
    const SingleThreaded restoredLast;
    return forEachWithTorch(graph.updates.empty() ? count : 1, runSequence);
}

}  // namespace lowerdeck
