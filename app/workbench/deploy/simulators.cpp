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

bool simulatesSource(const DelegateCall* call) {
    return call->source && !call->source->simulatorId.empty();
}

}  // namespace

std::string simulatorTitle(const Plan& plan) {
    for (const DelegateCall* call : delegateCalls(plan)) {
        const Simulator* simulator = findSimulator(
            simulatesSource(call) ? call->source->simulatorId : std::string_view(call->backendId));
        if (simulator != nullptr) return std::string(simulator->title);
    }
    return {};
}

bool runsNatively(const Build& build) {
    const Target& target = **findTarget(build.recipe.target);
    return target.accelerator()->vendorCompiler() == nullptr && simulatorTitle(build.plan).empty();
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

Result<std::string> loadSimulators(const StoredMethod& method, DeviceInfo& device, Job& job) {
    if (!device.local) return std::string();
    std::vector<std::string> titles;
    for (const StoredDelegate& delegate : method.delegates) {
        const bool present = std::ranges::count(device.backends, delegate.id) > 0;
        const Simulator* simulator = findSimulator(delegate.id);
        if (simulator == nullptr) {
            if (present || findPayloadReader(delegate.id) == nullptr) continue;
            return fail(
                "a finished program for {} cannot run on this computer, since only the NPU "
                "understands it; evaluate its model to simulate it",
                delegate.id);
        }
        if (std::ranges::count(titles, simulator->title) > 0) continue;
        titles.emplace_back(simulator->title);
        SimulatorSetup setup = LD_TRY(simulator->setUp(LD_TRY(findToolbox())));
        job.kernelLibraries.insert(job.kernelLibraries.end(), setup.libraries.begin(),
                                   setup.libraries.end());
        job.environment.merge(setup.environment);
        if (!present) device.backends.push_back(delegate.id);
    }
    return joined(titles, " and ");
}

}  // namespace lowerdeck
