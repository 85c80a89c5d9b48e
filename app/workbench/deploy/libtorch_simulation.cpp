#include "app/workbench/deploy/libtorch_simulation.h"

#include <algorithm>

#include "app/workbench/deploy/evaluation.h"
#include "compiler_core/inspect/plan_cost.h"

namespace lowerdeck {
namespace {

/// Takes and gives stored tensors, as a device does.
Result<JobReport> interpret(const Interpreter& interpreter, const Signature& signature,
                            const Job& job, const Progress& progress) {
    const SingleThreaded reproducible;
    for (std::size_t index = 0; index < job.sampleCount; ++index) {
        LD_TRY(progress.report({}));
        std::vector<Tensor> inputs;
        for (const Bytes& stored : LD_TRY(job.inputsOf(index))) {
            inputs.push_back(fromStorage(stored, signature.inputs[inputs.size()]));
        }
        std::vector<Bytes> outputs;
        for (const Tensor& values : LD_TRY(interpreter.run(inputs))) {
            outputs.push_back(toStorage(values, signature.outputs[outputs.size()]));
        }
        LD_TRY(job.takeOutputs(index, std::move(outputs)));
    }
    return JobReport();
}

}  // namespace

Result<RunResult> deployGraph(const Build& build, Device& device, const DeviceInfo& info,
                              const DeployOptions& options, const Progress& progress) {
    if (options.saveTrace) return noTraceFrom(info.simulator);
    const Graph& graph = build.plan.graph;
    const Signature signature = signatureOf(graph);
    Evaluation evaluation = LD_TRY(Evaluation::prepare(signature, &build, options));
    const SingleThreaded restoredLast;
    const Interpreter interpreter = LD_TRY(Interpreter::create(graph, nodesInHalf(build.plan)));
    Job job{.facts = {.hasState = !graph.updates.empty()},
            .threads = options.threads,
            .timedRuns = 0,
            .onStep = options.onStep};
    job.interpretGraph = [&](const Job& part, const Progress& own) {
        return interpret(interpreter.fork(), signature, part, own);
    };
    LD_TRY(evaluation.run(device, std::move(job), progress));

    options.enter(Step::Score);
    RunResult result{.device = info.name,
                     .programBytes = build.program.size(),
                     .arenaBytes = build.plan.memory.arenaSize,
                     .simulator = info.simulator,
                     .estimate = costOf(build.plan)};
    LD_TRY(evaluation.finish(result, progress));
    return result;
}

}  // namespace lowerdeck
