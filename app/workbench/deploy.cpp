#include "app/workbench/deploy.h"

#include <algorithm>

#include "app/workbench/evaluation.h"
#include "app/workbench/program_facts.h"
#include "app/workbench/simulators.h"
#include "compiler_core/base/text.h"
#include "compiler_core/metrics/latency.h"
#include "compiler_core/metrics/plan_cost.h"
#include "compiler_core/program/presentation.h"
#include "compiler_core/program/profile.h"

namespace lowerdeck {
namespace {

constexpr int tracedRuns = 20;

/// An empty list of what the device has means that it cannot tell.
std::vector<std::string> missingFrom(const std::vector<std::string>& present,
                                     const std::vector<std::string>& needed) {
    std::vector<std::string> missing;
    for (const std::string& name : needed) {
        if (present.empty() || std::ranges::count(present, name) > 0) continue;
        if (std::ranges::count(missing, name) == 0) missing.push_back(name);
    }
    return missing;
}

Result<void> requireSupport(const StoredMethod& method, const DeviceInfo& device,
                            bool loadsKernels) {
    std::vector<std::string> backends;
    backends.reserve(method.delegates.size());
    for (const StoredDelegate& delegate : method.delegates) backends.push_back(delegate.id);
    if (const auto missing = missingFrom(device.backends, backends); !missing.empty()) {
        return fail("the program needs the delegate {}, and {} has only {}", joined(missing),
                    device.name, joined(device.backends));
    }
    for (const StoredValue& value : method.values) {
        if (value.tensor && value.tensor->storage == StoredTensor::Storage::External) {
            return fail("the program keeps '{}' in a separate .ptd file, which cannot be deployed",
                        value.tensor->name);
        }
    }
    // What a library adds shows only once the device has loaded it.
    if (loadsKernels) return {};
    if (const auto missing = missingFrom(device.kernels, method.kernels); !missing.empty()) {
        return fail("{} has no kernel for {}; name a kernel library that has it", device.name,
                    joined(missing));
    }
    return {};
}

Job jobFor(const Program& program, const Build* build, const DeployOptions& options) {
    Job job{.program = program.pieces,
            .method = options.method,
            .kernelLibraries = options.kernelLibraries,
            .threads = options.threads,
            .warmUpRuns = options.warmUpRuns,
            .timedRuns = options.timedRuns,
            .tracedRuns = options.profile || options.saveTrace ? tracedRuns : 0};
    if (options.timingBudget) job.timingBudget = *options.timingBudget;
    if (build != nullptr) {
        job.kernelLibraries.insert(job.kernelLibraries.begin(), build->kernelLibraries.begin(),
                                   build->kernelLibraries.end());
    }
    return job;
}

Result<void> addProfile(RunResult& result, const Bytes& etdump, const Plan& plan) {
    const TraceSummary trace = LD_TRY(summarize(LD_TRY(readTrace(etdump))));
    result.profile = profileOf(trace, plan);
    for (const Error& warning : trace.warnings) result.warnings.push_back(warning.message());
    return {};
}

/// Simulators are slow and their times mean nothing, so every core works on the samples.
void makeSimulation(Job& job, const StoredMethod& method, const DeviceInfo& device) {
    const auto isState = [](const Node& node) { return node.is<State>(); };
    if (std::ranges::none_of(presentMethod(method).graph.nodes, isState)) {
        job.runners = std::max(job.threads > 0 ? job.threads : device.cores, 1);
        job.threads = 1;
    }
    job.timedRuns = job.tracedRuns = 0;
    job.timeout = std::chrono::minutes(15);
}

Result<RunResult> deployProgram(const Program& program, const Build* build, Device& device,
                                DeviceInfo info, const DeployOptions& options,
                                const Progress& progress) {
    const Result<ProgramContents> contents = readProgram(
        program.pieces.size() == 1 ? program.pieces.front() : Bytes::join(program.pieces));
    if (!contents) return fail("cannot read the program").because(contents.error());
    const StoredMethod& method = *LD_TRY(contents->method(options.method));

    Job job = jobFor(program, build, options);
    job.facts = LD_TRY(factsOf(*contents, options.method, build));
    const bool loadsKernels = !job.kernelLibraries.empty();
    const std::string simulator = LD_TRY(loadSimulators(method, info, job));
    LD_TRY(requireSupport(method, info, loadsKernels));
    if (!simulator.empty()) {
        if (options.saveTrace) return noTraceFrom(simulator);
        makeSimulation(job, method, info);
    }

    Evaluation evaluation =
        LD_TRY(Evaluation::prepare(LD_TRY(signatureOf(method)), build, options));
    evaluation.feed(job);
    const JobReport report = LD_TRY(device.run(job, progress));

    RunResult result{.device = info.name,
                     .programBytes = (build != nullptr ? build->program : program).size(),
                     .arenaBytes = method.arenaBytes,
                     .log = report.log,
                     .simulator = simulator};
    if (build != nullptr) result.estimate = costOf(build->plan);
    LD_TRY(evaluation.finish(result));
    if (!simulator.empty()) return result;
    if (!report.latencies.empty()) {
        result.latency = latencyOf(report.latencies);
        result.latency->warmUpRuns = report.warmUpRuns;
        result.latency->threads = report.threads;
    }
    if (options.saveTrace) {
        LD_TRY(writeFileAtomically(*options.saveTrace, std::span(&report.etdump, 1)));
    }
    if (options.profile) {
        const Result<void> added = build != nullptr
                                       ? addProfile(result, report.etdump, build->plan)
                                       : addProfile(result, report.etdump, presentMethod(method));
        if (!added) {
            result.warnings.push_back(
                fail("the device's trace gives no profile").because(added.error()).message());
        }
    }
    return result;
}

}  // namespace

Result<RunResult> deploy(const Build& build, Device& device, const DeployOptions& options,
                         const Progress& progress) {
    const DeviceInfo info = LD_TRY(device.probe(progress));
    return deployProgram(LD_TRY(programToRun(build, info)), &build, device, info, options,
                         progress);
}

Result<RunResult> deploy(const Program& program, Device& device, const DeployOptions& options,
                         const Progress& progress) {
    return deployProgram(program, nullptr, device, LD_TRY(device.probe(progress)), options,
                         progress);
}

}  // namespace lowerdeck
