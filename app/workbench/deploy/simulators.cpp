#include "app/workbench/deploy/simulators.h"

#include <algorithm>

#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/base/text.h"
#include "compiler_core/targets/families.h"

namespace lowerdeck {
namespace {

std::vector<const DelegateCall*> delegateCalls(const Plan& plan) {
    std::vector<const DelegateCall*> calls;
    for (const Instruction& instruction : plan.method.instructions) {
        if (const auto* call = std::get_if<DelegateCall>(&instruction.call)) calls.push_back(call);
    }
    return calls;
}

/// The vendor's input stands in until there is a payload that can be simulated itself.
bool simulatesSource(const DelegateCall* call) {
    return call->source && !call->source->simulatorId.empty() &&
           (call->awaitsVendor() || findSimulator(call->backendId) == nullptr);
}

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

}  // namespace lowerdeck
