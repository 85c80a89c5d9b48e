#include "app/workbench/deploy/deploy.h"

#include <algorithm>

#include "app/workbench/deploy/checked_board.h"
#include "app/workbench/deploy/continuations.h"
#include "app/workbench/deploy/device_fit.h"
#include "app/workbench/deploy/evaluation.h"
#include "app/workbench/deploy/latency_by_size.h"
#include "app/workbench/deploy/libtorch_simulation.h"
#include "app/workbench/deploy/program_facts.h"
#include "app/workbench/deploy/simulators.h"
#include "app/workbench/deploy/sized_signature.h"
#include "app/workbench/deploy/transcripts.h"
#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/inspect/presentation.h"
#include "compiler_core/inspect/profile.h"
#include "compiler_core/memory/account.h"
#include "compiler_core/metrics/latency.h"
#include "compiler_core/targets/families.h"
#include "device_connectors/registry/connectors.h"

namespace lowerdeck {
namespace {

constexpr int tracedRuns = 20;
constexpr std::chrono::minutes simulatorTimeout{15};

Job jobFor(const Program& program, const Build* build, const DeployOptions& options) {
    Job job{.program = program.pieces,
            .weightsFile = program.weightsFile,
            .method = options.method,
            .kernelLibraries = options.kernelLibraries,
            .threads = options.threads,
            .warmUpRuns = options.warmUpRuns,
            .timedRuns = options.timedRuns,
            .tracedRuns = options.profile || options.saveTrace ? tracedRuns : 0,
            .onStep = options.onStep};
    if (options.timingBudget) job.timingBudget = *options.timingBudget;
    if (build != nullptr) {
        job.kernelLibraries.insert(job.kernelLibraries.begin(), build->kernelLibraries.begin(),
                                   build->kernelLibraries.end());
    }
    return job;
}

/// Simulators are slow and their times mean nothing, so every core works on the samples.
void makeSimulation(Job& job, const DeviceInfo& device) {
    if (!job.facts.hasState) {
        job.runners = std::max(job.threads > 0 ? job.threads : device.cores, 1);
        job.threads = 1;
    }
    job.timedRuns = job.tracedRuns = 0;
    job.timeout = simulatorTimeout;
}

/// The core sleeps while its NPU works, and on some chips its cycle counter then stops.
void doubtCycles(RunResult& result) {
    const std::map<std::string, double>& counters = result.board.counters;
    const auto cpu = counters.find("CPU cycles");
    if (cpu == counters.end()) return;
    double least = 0;
    if (const auto npu = counters.find("NPU cycles"); npu != counters.end()) {
        least = npu->second;
    } else if (result.estimate && result.estimate->knowsNpuMemory()) {
        least = (result.estimate->cycles - result.estimate->cpuCycles) / 2;
    }
    if (cpu->second >= least) return;
    result.warnings.push_back(warning(
        "the latency may leave out the NPU's time: the CPU counted {} cycles, fewer than the NPU "
        "takes; use a counter that runs on while the core sleeps",
        cpu->second));
}

void addTimes(RunResult& result, const JobReport& report) {
    result.board = {report.conditions, report.counters, report.traceClockHz,
                    report.programBytesSent, report.dataBytesSent};
    if (report.latencies.empty()) return;
    result.latency = latencyOf(report.latencies);
    result.latency->warmUpRuns = report.warmUpRuns;
    result.latency->threads = report.threads;
    if (!result.simulator.empty()) result.latency->provenance = Provenance::Simulated;
    doubtCycles(result);
    if (report.conditions && !report.conditions->throttling.empty()) {
        result.warnings.push_back(warning("{} was throttled, so its times may be too long: {}",
                                          result.device, report.conditions->throttling));
    }
}

Result<void> addProfile(RunResult& result, const JobReport& report, const Plan& plan) {
    if (report.traceClockHz <= 0)
        return fail("its clock is not known; set the board's, or save the trace to see its ticks");
    const TraceSummary trace = LD_TRY(summarize(LD_TRY(readTrace(report.etdump))));
    if (!isTraceOf(trace, plan.method)) return fail("it is of another program");
    result.profile = profileOf(trace, plan, report.traceClockHz);
    appendRange(result.warnings, trace.warnings);
    return {};
}

Result<void> addTrace(RunResult& result, const JobReport& report, const Build* build,
                      const StoredMethod& method, const DeployOptions& options) {
    if (options.saveTrace) {
        if (report.etdump.empty()) return fail("{} gave no trace to save", result.device);
        LD_TRY(writeFileAtomically(*options.saveTrace, std::span(&report.etdump, 1)));
    }
    const bool timesMeanNothing = !result.simulator.empty() && !result.latency;
    const bool saidWhyNot = report.etdump.empty() && !report.warnings.empty();
    if (!options.profile || timesMeanNothing || saidWhyNot) return {};
    const Result<void> added = build != nullptr ? addProfile(result, report, build->plan)
                                                : addProfile(result, report, presentMethod(method));
    if (!added)
        result.warnings.push_back(
            warning("the device's trace gives no profile").because(added.error()));
    return {};
}

/// What needs calls of other sizes, or calls that follow from each other.
Result<void> addFurtherJobs(RunResult& result, const Deployed& deployed, DataSet& data,
                            const DeployOptions& options, const Progress& progress) {
    const Build& build = deployed.build;
    if (options.data && isTranscriber(build))
        LD_TRY(addTranscripts(result, deployed, *options.data, progress));
    if (!build.plan.isDynamic) return {};
    if (result.latency)
        result.bySize = LD_TRY(latencyBySize(deployed, LD_TRY(data.read(0)), progress));
    return isLanguageModel(build) ? addContinuations(result, deployed, data, progress)
                                  : Result<void>();
}

Result<RunResult> deployProgram(const Program& program, const Build* build, Device& device,
                                DeviceInfo info, const DeployOptions& options,
                                const Progress& progress) {
    const ProgramContents contents =
        LD_TRY_IN(fail("cannot read the program"),
                  readProgram(program.pieces.size() == 1 ? program.pieces.front()
                                                         : Bytes::join(program.pieces)));
    const StoredMethod& method = *LD_TRY(contents.method(options.method));

    Job job = jobFor(program, build, options);
    job.facts = LD_TRY(factsOf(contents, options.method, build));
    if (!info.simulator.empty()) job.timeout = simulatorTimeout;
    const bool loadsLibraries = !job.kernelLibraries.empty();
    const std::string plugIn = LD_TRY(loadSimulators(method, build, info, job));
    const std::vector<Message> warnings =
        LD_TRY(requireFit(job, method, build, info, loadsLibraries));
    if (!plugIn.empty()) {
        if (options.saveTrace) return noTraceFrom(plugIn);
        makeSimulation(job, info);
    }

    Signature signature = LD_TRY(signatureOf(method));
    if (build != nullptr && build->plan.isDynamic) {
        signature = signatureOf(build->plan.graph);
        signature.dynamic = build->model->dynamic;
    }
    if (build == nullptr && options.data && info.resizesInputs)
        LD_TRY(sizeToData(signature, job, device, *options.data, progress));
    signature.hasState = job.facts.hasState;
    // A diagnosis looks for where a board goes wrong, and so needs its outputs as they are.
    const bool checks =
        !info.local && (options.data || !options.observer) && !signature.dynamic && !job.shapesOf;
    CheckedBoard checked(device, info.name, signature, build, program, options);
    const bool transcribes =
        build != nullptr && !options.samples && info.resizesInputs && isTranscriber(*build);
    DeployOptions ofCalls = options;
    if (transcribes && !options.saveOutputs) ofCalls.data.reset();
    Evaluation evaluation = LD_TRY(Evaluation::prepare(std::move(signature), build, ofCalls));
    const JobReport report = LD_TRY(evaluation.run(checks ? checked : device, job, progress));

    options.enter(Step::Score);
    RunResult result{.device = info.name,
                     .programBytes = (build != nullptr ? build->program : program).size(),
                     .arenaBytes = method.arenaBytes,
                     .log = report.log,
                     .simulator = plugIn.empty() ? info.simulator : plugIn};
    result.ramBytes = ramOn(build != nullptr ? roomOf(build->recipe) : BoardMemory(),
                            build != nullptr ? build->memory : accountOf(contents, method));
    if (plugIn.empty() && result.ramBytes == 0) result.heapBytes = report.heapBytes;
    if (build != nullptr) result.estimate = costOf(build->plan);
    if (result.estimate && info.clockHz > 0) result.estimate->clockHz = info.clockHz;
    appendRange(result.warnings, warnings);
    appendRange(result.warnings, report.warnings);
    if (report.gaveOutputs) {
        LD_TRY(evaluation.finish(result, progress));
        LD_TRY(checked.vouchFor(result));
    } else if (options.saveOutputs || options.observer) {
        return fail("{} gave no outputs", info.name);
    }
    if (!plugIn.empty() || evaluation.wasCutShort()) return result;
    addTimes(result, report);
    LD_TRY(addTrace(result, report, build, method, options));
    if (build == nullptr || options.samples || !info.resizesInputs) return result;
    LD_TRY(addFurtherJobs(result, {device, job, *build}, evaluation.data(), options, progress));
    return result;
}

Result<RunResult> deployProbed(const Build& build, Device& device, const DeviceInfo& info,
                               const DeployOptions& options, const Progress& progress) {
    if (info.interpretsGraph) return deployGraph(build, device, info, options, progress);
    if (build.plan.isDynamic && !info.resizesInputs) {
        RunResult result =
            LD_TRY(deployProbed(*LD_TRY(pinnedToExample(build)), device, info, options, progress));
        result.warnings.push_back(
            note("{} cannot resize inputs, so it ran a program for the example's sizes alone",
                 info.name));
        return result;
    }
    LD_TRY(requireChip(build, info));
    DeployOptions ofMethod = options;
    ofMethod.method = build.plan.name;
    return deployProgram(LD_TRY(programToRun(build, info)), &build, device, info, ofMethod,
                         progress);
}

}  // namespace

Result<RunResult> deploy(const Build& build, Device& device, const DeployOptions& options,
                         const Progress& progress) {
    options.enter(Step::Probe);
    return deployProbed(build, device, LD_TRY(device.probe(progress)), options, progress);
}

Result<RunResult> deploy(const BuildSource& source, Device& device, const DeployOptions& options,
                         const Progress& progress) {
    options.enter(Step::Probe);
    const DeviceInfo info = LD_TRY(device.probe(progress));
    options.enter(Step::Build);
    const BuildPtr build = LD_TRY(source(info, progress));
    return deployProbed(*build, device, info, options, progress);
}

Result<RunResult> deploy(const Program& program, Device& device, const DeployOptions& options,
                         const Progress& progress) {
    options.enter(Step::Probe);
    const DeviceInfo info = LD_TRY(device.probe(progress));
    if (info.interpretsGraph) {
        return wrongCall(
            "LibTorch simulates a model, not a finished program; use evaluate on the model");
    }
    return deployProgram(program, nullptr, device, info, options, progress);
}

Result<RunResult> simulateWithLibTorch(const Build& build, const DeployOptions& options,
                                       const Progress& progress) {
    return deploy(build, *LD_TRY(openDevice(libTorchDevice)), options, progress);
}

}  // namespace lowerdeck
