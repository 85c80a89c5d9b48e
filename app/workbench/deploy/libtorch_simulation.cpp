#include <algorithm>
#include <thread>

#include "app/workbench/deploy/deploy.h"
#include "app/workbench/deploy/evaluation.h"
#include "compiler_core/inspect/plan_cost.h"
#include "device_connectors/shared_samples.h"

namespace lowerdeck {
namespace {

/// Takes and gives stored tensors, as a device does.
Result<JobReport> interpret(Interpreter interpreter, const Signature& signature, const Job& job,
                            const Progress& progress) {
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

bool computesInHalf(const Build& build) {
    const Target& target = **findTarget(build.recipe.target);
    return target.floatIsHalf &&
           std::ranges::any_of(build.plan.placements, [&](const Placement& placement) {
               return placement.backend == target.accelerator() && placement.precision.isFloat();
           });
}

}  // namespace

Result<RunResult> simulateWithLibTorch(const Build& build, const DeployOptions& options,
                                       const Progress& progress) {
    if (options.saveTrace) return noTraceFrom("LibTorch");
    const Graph& graph = build.plan.graph;
    const Signature signature = signatureOf(graph);
    Evaluation evaluation = LD_TRY(Evaluation::prepare(signature, &build, options));
    Job job;
    evaluation.feed(job);

    constexpr std::size_t maxThreads = 16;  // each holds a whole inference in memory
    const std::size_t cores =
        std::min<std::size_t>(std::thread::hardware_concurrency(), maxThreads);
    const std::size_t wanted = options.threads > 0 ? options.threads : cores;
    const std::size_t threads = graph.updates.empty() ? std::min(wanted, job.sampleCount) : 1;
    const SingleThreaded restoredLast;
    const Interpreter interpreter = LD_TRY(Interpreter::create(graph));
    const JobRunner runner = [&](const Job& part, const Progress& own) {
        return interpret(interpreter.fork(), signature, part, own);
    };
    LD_TRY(shareSamples(job, std::vector(std::max<std::size_t>(threads, 1), runner), progress));

    RunResult result{.device = "this computer",
                     .programBytes = build.program.size(),
                     .arenaBytes = build.plan.memory.arenaSize,
                     .simulator = "LibTorch",
                     .estimate = costOf(build.plan)};
    LD_TRY(evaluation.finish(result, progress));
    if (computesInHalf(build)) {
        result.warnings.push_back(
            warning("LibTorch computes in float32 what the target computes in fp16"));
    }
    return result;
}

}  // namespace lowerdeck
