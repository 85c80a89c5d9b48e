#include "app/workbench/deploy/simulators.h"

#include <algorithm>

#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/base/text.h"
#include "compiler_core/program/memory_plan.h"
#include "compiler_core/targets/families.h"
#include "device_connectors/resident/local_device.h"

namespace lowerdeck {
namespace {

std::vector<const DelegateCall*> delegateCalls(const Plan& plan) {
    std::vector<const DelegateCall*> calls;
    for (const Instruction& instruction : plan.method.instructions) {
        if (const auto* call = std::get_if<DelegateCall>(&instruction.call)) calls.push_back(call);
    }
    return calls;
}

bool simulatesSource(const DelegateCall* call) {
    return call->source && !call->source->simulatorId.empty();
}

/// A program of one delegate call, in the form that its simulator takes.
Result<Program> programOfCall(const Method& method, const Instruction& instruction) {
    Plan alone;
    const auto copies = [&](const Operands& operands) {
        Operands fresh;
        for (const Operand each : operands) {
            fresh.push_back(alone.method.add({.type = method.slots[each.index].type}));
        }
        return fresh;
    };
    DelegateCall call = std::get<DelegateCall>(instruction.call);
    call.inputs = alone.method.inputs = copies(call.inputs);
    alone.method.outputs = copies(instruction.results);
    alone.method.instructions.push_back({std::move(call), alone.method.outputs});
    alone.memory = planMemory(alone.method);
    return linkForSimulation(alone);
}

/// Computes NPU calls on this computer, from what their vendor's compiler was given.
class NpuSimulation {
public:
    explicit NpuSimulation(const Method& method) : method_(method) {
        for (const Instruction& instruction : method.instructions) {
            const auto* call = std::get_if<DelegateCall>(&instruction.call);
            if (call != nullptr && simulatesSource(call)) calls_.push_back(&instruction);
        }
    }

    Result<std::vector<Bytes>> compute(std::size_t call, std::vector<Bytes> inputs,
                                       const Progress& progress) {
        if (call >= calls_.size())
            return fail("the firmware made more NPU calls than the program has");
        if (!device_) device_ = openLocalDevice(LD_TRY(findLocalRunner()));
        if (!jobs_.contains(call)) jobs_[call] = LD_TRY(jobFor(*calls_[call]));
        Job job = jobs_[call];
        std::vector<Bytes> outputs;
        job.inputsOf = [&](std::size_t /*index*/) -> Result<std::vector<Bytes>> { return inputs; };
        job.takeOutputs = [&](std::size_t /*index*/, std::vector<Bytes> computed) {
            outputs = std::move(computed);
            return Result<void>();
        };
        const JobReport report =
            LD_TRY_IN(fail("the stand-in NPU failed"), device_->run(job, {progress.stop}));
        return outputs;
    }

private:
    [[nodiscard]] Result<Job> jobFor(const Instruction& instruction) const {
        const std::string_view id = std::get<DelegateCall>(instruction.call).source->simulatorId;
        const Simulator* simulator = findSimulator(id);
        if (simulator == nullptr) return fail("there is no simulator for {}", id);
        SimulatorSetup setup = LD_TRY(simulator->setUp(LD_TRY(findToolbox()), {}));
        Program program = LD_TRY(programOfCall(method_, instruction));
        return Job{.program = std::move(program.pieces),
                   .kernelLibraries = std::move(setup.libraries),
                   .environment = std::move(setup.environment),
                   .sampleCount = 1,
                   .threads = 1,
                   .warmUpRuns = 0,
                   .timedRuns = 0,
                   .timeout = std::chrono::minutes(15)};
    }

    const Method& method_;
    std::vector<const Instruction*> calls_;
    std::unique_ptr<Device> device_;
    std::map<std::size_t, Job> jobs_;
};

}  // namespace

std::string simulatorTitle(const Plan& plan) {
    for (const DelegateCall* call : delegateCalls(plan)) {
        const Simulator* simulator = findSimulator(
            simulatesSource(call) ? call->source->simulatorId : std::string_view(call->backendId));
        if (simulator != nullptr) return std::string(simulator->title);
    }
    for (const Instruction& instruction : plan.method.instructions) {
        const auto* call = std::get_if<KernelCall>(&instruction.call);
        const Simulator* simulator = call != nullptr ? findKernelSimulator(call->op) : nullptr;
        if (simulator != nullptr) return std::string(simulator->title);
    }
    return {};
}

bool runsNatively(const Build& build) {
    const Target& target = **findTarget(build.recipe.target);
    return target.speed.clockHz == 0 && simulatorTitle(build.plan).empty();
}

Result<Program> programToRun(const Build& build, const DeviceInfo& device) {
    const std::vector<const DelegateCall*> calls = delegateCalls(build.plan);
    for (const DelegateCall* call : calls) {
        if (!call->awaitsVendor() || (device.local && simulatesSource(call))) continue;
        return build.missingTool.value_or(
            fail("partition {} has not been through its vendor's compiler", call->partition + 1));
    }
    if (device.local && std::ranges::any_of(calls, simulatesSource)) {
        return linkForSimulation(build.plan);
    }
    return build.program;
}

Result<std::string> loadSimulators(const StoredMethod& method, const Build* build,
                                   DeviceInfo& device, Job& job) {
    if (!device.local) return std::string();
    std::vector<const Simulator*> simulators;
    for (const StoredDelegate& delegate : method.delegates) {
        const bool present = isAmong(delegate.id, device.backends);
        const Simulator* simulator = findSimulator(delegate.id);
        if (simulator == nullptr) {
            if (present || findPayloadReader(delegate.id) == nullptr) continue;
            return fail(
                "a finished program for {} cannot run on this computer, since only the NPU "
                "understands it; evaluate its model to simulate it",
                delegate.id);
        }
        if (!isAmong(simulator, simulators)) simulators.push_back(simulator);
        if (!present) device.backends.push_back(delegate.id);
    }
    // Results are named after the NPU's simulator, if there is one.
    auto titles = transformed<std::string>(simulators, &Simulator::title);
    for (const std::string& kernel : method.kernels) {
        const Simulator* simulator = findKernelSimulator(kernel);
        if (simulator == nullptr) continue;
        if (!isAmong(simulator, simulators)) simulators.push_back(simulator);
        if (titles.empty()) titles.emplace_back(simulator->title);
        device.kernels.push_back(kernel);
    }
    const OptionValues options = build != nullptr ? optionsOf(build->recipe) : OptionValues();
    for (const Simulator* simulator : simulators) {
        SimulatorSetup setup = LD_TRY(simulator->setUp(LD_TRY(findToolbox()), options));
        appendRange(job.kernelLibraries, setup.libraries);
        job.environment.merge(setup.environment);
    }
    return joined(titles, " and ");
}

void addStandInNpu(const Plan& plan, Job& job) {
    job.computeNpuCall =
        std::bind_front(&NpuSimulation::compute, std::make_shared<NpuSimulation>(plan.method));
}

}  // namespace lowerdeck
