#include "compiler_core/diagnose/replay.h"

#include "compiler_core/execute/parallel.h"

namespace lowerdeck {
namespace {

/// The nodes that must be computed. An extra result needs the call itself, not its first value.
std::vector<bool> neededFor(const Graph& graph, const std::vector<bool>& isGiven,
                            const ValueIds& wanted) {
    std::vector<bool> needed(graph.size());
    for (const ValueId id : wanted) needed[id] = true;
    for (const ValueId id : graph.inputs) needed[id] = true;
    for (const auto& [state, value] : graph.updates) needed[state] = needed[value] = true;
    for (ValueId id = graph.size(); id-- > 0;) {
        if (!needed[id]) continue;
        for (const ValueId input : graph[id].inputs) {
            if (!isGiven[input] || graph[id].is<ExtraResult>()) needed[input] = true;
        }
    }
    return needed;
}

}  // namespace

Graph excerptOf(const Graph& graph, const ValueIds& given, const ValueIds& wanted,
                const NodeEdit& edit) {
    Graph excerpt;
    std::vector<bool> isGiven(graph.size());
    ValueIds read(graph.size());
    for (const ValueId id : given) {
        isGiven[id] = true;
        read[id] = excerpt.append({Input{displayName(graph, graph[id])}, {}, graph[id].type});
    }
    const std::vector<bool> needed = neededFor(graph, isGiven, wanted);
    ValueIds computed(graph.size());
    for (ValueId id = 0; id < graph.size(); ++id) {
        if (!needed[id]) continue;
        Node copy = graph[id];
        for (ValueId& input : copy.inputs)
            input = (copy.is<ExtraResult>() ? computed : read)[input];
        if (edit) edit(excerpt, id, copy);
        computed[id] = excerpt.append(std::move(copy));
        if (!isGiven[id]) read[id] = computed[id];
    }
    for (const ValueId id : graph.inputs) excerpt.inputs.push_back(computed[id]);
    for (const ValueId id : given) excerpt.inputs.push_back(read[id]);
    for (const ValueId id : wanted) excerpt.outputs.push_back(computed[id]);
    for (const auto& [state, value] : graph.updates)
        excerpt.updates.push_back({computed[state], read[value]});
    return excerpt;
}

Replay::Replay(Interpreter interpreter, ValueIds given, ValueIds wanted, bool hasState)
    : interpreter_(std::move(interpreter)),
      given_(std::move(given)),
      wanted_(std::move(wanted)),
      hasState_(hasState) {}

Result<Replay> Replay::create(const Graph& graph, ValueIds given, ValueIds wanted,
                              const NodeEdit& edit) {
    const SingleThreaded leavesNoThreadsSpinning;
    Interpreter interpreter = LD_TRY(Interpreter::create(excerptOf(graph, given, wanted, edit)));
    return Replay(std::move(interpreter), std::move(given), std::move(wanted),
                  !graph.updates.empty());
}

Result<std::vector<Values>> Replay::run(std::span<const Sample> samples,
                                        std::span<const Values> given,
                                        const std::stop_token& stop) const {
    std::vector<Values> values(samples.size());
    const auto runOne = [&](Interpreter& interpreter, std::size_t index) -> Result<void> {
        std::vector<Tensor> inputs = samples[index].inputs;
        for (const ValueId id : given_) inputs.push_back(given[index].at(id));
        std::vector<Tensor> outputs = LD_TRY(interpreter.run(inputs));
        for (std::size_t i = 0; i < outputs.size(); ++i)
            values[index][wanted_[i]] = std::move(outputs[i]);
        return {};
    };
    // State makes the samples one run, in order.
    const std::size_t runLength = hasState_ ? samples.size() : 1;
    const auto runSome = [&](std::size_t run) -> Result<void> {
        Interpreter interpreter = interpreter_.fork();
        for (std::size_t index = run * runLength; index < (run + 1) * runLength; ++index) {
            LD_TRY(Progress{stop}.report({}));
            LD_TRY(runOne(interpreter, index));
        }
        return {};
    };
    const SingleThreaded restoredLast;
    LD_TRY(forEachWithTorch(hasState_ ? 1 : samples.size(), runSome));
    return values;
}

Result<std::vector<Values>> SimulatedExecutor::run(std::span<const Sample> samples,
                                                   const ValueIds& wanted,
                                                   const Progress& progress) {
    return replay(samples, {}, wanted, progress);
}

Result<std::vector<Values>> SimulatedExecutor::replay(std::span<const Sample> samples,
                                                      std::span<const Values> given,
                                                      const ValueIds& wanted,
                                                      const Progress& progress) {
    ValueIds known;
    if (!given.empty()) {
        for (const auto& [id, value] : given.front()) known.push_back(id);
    }
    if (!last_ || !last_->isFor(known, wanted))
        last_ = LD_TRY(Replay::create(graph_, std::move(known), wanted));
    return last_->run(samples, given, progress.stop);
}

}  // namespace lowerdeck
