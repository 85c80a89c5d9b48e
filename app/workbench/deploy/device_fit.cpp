#include "app/workbench/deploy/device_fit.h"

#include <charconv>

#include "compiler_core/base/text.h"
#include "compiler_core/targets/families.h"

namespace lowerdeck {
namespace {

/// The first two numbers of a version.
std::pair<int, int> releaseOf(std::string_view version) {
    std::pair<int, int> release;
    const char* dot = std::from_chars(version.begin(), version.end(), release.first).ptr;
    if (dot != version.end()) std::from_chars(dot + 1, version.end(), release.second);
    return release;
}

Result<void> requireOperators(const ProgramFacts& facts, const DeviceInfo& device) {
    if (const auto missing = knownAbsent(facts.backends, device.backends); !missing.empty()) {
        return fail("the program needs the delegate {}, and {} has only {}", joined(missing),
                    device.name, joined(device.backends));
    }
    if (const auto missing = knownAbsent(facts.kernels, device.kernels); !missing.empty()) {
        return fail("{} has no kernel for {}; name a kernel library that has it", device.name,
                    joined(missing));
    }
    return {};
}

Result<void> requireMemory(const Job& job, const DeviceInfo& device) {
    const auto kibibytes = [](std::size_t bytes) { return (bytes + 1023) / 1024; };
    const std::size_t size = totalBytes(job.program);
    if (device.storageBytes > 0 && size > device.storageBytes) {
        return fail("the program takes {} KiB, and {} has room for {} KiB", kibibytes(size),
                    device.name, device.storageBytes / 1024);
    }
    if (device.memoryBytes > 0 && job.facts.memory.planned > device.memoryBytes) {
        return fail("the program's tensors need {} KiB of memory, and {} has {} KiB for them",
                    kibibytes(job.facts.memory.planned), device.name, device.memoryBytes / 1024);
    }
    return {};
}

Result<void> requireSdks(const StoredMethod& method, const DeviceInfo& device) {
    for (const StoredDelegate& delegate : method.delegates) {
        const std::optional<DeviceNeeds::Sdk> needed = deviceNeeds(delegate).sdk;
        if (!needed) continue;
        const auto present = device.sdks.find(std::string(needed->key));
        if (present != device.sdks.end() &&
            releaseOf(present->second) < releaseOf(needed->oldest)) {
            return fail(
                "the program was compiled with {} {}, and {} would run it with {}; use "
                "an SDK that is at least as new",
                needed->title, needed->oldest, device.name, present->second);
        }
    }
    return {};
}

/// A runtime that is older than all those we test with may still do, so that is only a warning.
Result<std::vector<Message>> requireRuntime(const Recipe& recipe, const DeviceInfo& device) {
    const std::pair<int, int> present = releaseOf(device.runtime);
    if (device.runtime.empty() || present >= releaseOf(recipe.runtime))
        return std::vector<Message>();
    for (const std::string& version : runtimeVersions()) {
        if (releaseOf(version) != present) continue;
        return fail("{} has ExecuTorch {}, and the program is for {}; set the oldest runtime to {}",
                    device.name, device.runtime, recipe.runtime, version);
    }
    return std::vector{warning("{} has ExecuTorch {}, and programs are tested from {} on",
                               device.name, device.runtime, runtimeVersions().front())};
}

}  // namespace

Result<void> requireChip(const Build& build, const DeviceInfo& device) {
    const Target& target = *LD_TRY(findTarget(build.recipe.target));
    const bool needsNpu = !target.anyProcessor &&
                          isAmong(target.accelerator(), build.plan.partitions, &Partition::backend);
    if (!needsNpu || knownAbsent({target.name}, device.targets).empty()) return {};
    return fail("the program is for {}, but {} ({}) runs {}; change the target", target.title,
                device.name, device.chip.empty() ? device.processor : device.chip,
                joined(device.targets));
}

Recipe suitedTo(Recipe recipe, const DeviceInfo& device) {
    const OptionValues usual = optionsOf(recipe);
    const auto offer = [&](const std::string& name, const std::string& value) {
        const auto known = usual.find(name);
        if (known != usual.end() && known->second != value) recipe.options.emplace(name, value);
    };
    if (!device.cortexMKernels.empty()) offer("cortex_m_kernels", device.cortexMKernels);
    if (const std::optional<bool> helium = hasHelium(device.processor))
        offer("helium", fmt::format("{}", *helium));
    return recipe;
}

Result<void> requireBoardKernels(const StoredMethod& method, const Build* build,
                                 const DeviceInfo& device) {
    if (!device.cortexMKernels.empty())
        LD_TRY_IN(fail("{} cannot run the program", device.name),
                  requireKernels(method, device.cortexMKernels));

    // The kernels of the two kinds of core take other scratch and other biases, and do not check.
    const std::optional<bool> helium = hasHelium(device.processor);
    const std::string wanted = build != nullptr ? optionOf(build->recipe, "helium") : "";
    const auto isLayer = [](const std::string& kernel) {
        return kernel.starts_with("cortex_m::quantized_");
    };
    if (!helium || wanted.empty() || (wanted == "true") == *helium ||
        std::ranges::none_of(method.kernels, isLayer))
        return {};
    return fail("{} has a {}; compile with --option helium={}", device.name, device.processor,
                *helium);
}

Result<std::vector<Message>> requireFit(const Job& job, const StoredMethod& method,
                                        const Build* build, const DeviceInfo& device,
                                        bool loadsLibraries) {
    if (needsWeightsFile(method) && job.weightsFile.empty())
        return fail(
            "the program's weights are in a .ptd file; put that beside it, under the same name");
    if (needsWeightsFile(method) && !device.takesWeightsFile)
        return fail("{} cannot take a separate .ptd file", device.name);
    if (build != nullptr) LD_TRY(requireChip(*build, device));
    if (!loadsLibraries) LD_TRY(requireOperators(job.facts, device));
    LD_TRY(requireBoardKernels(method, build, device));
    LD_TRY(requireMemory(job, device));
    LD_TRY(requireSdks(method, device));
    if (build == nullptr) return std::vector<Message>();
    return requireRuntime(build->recipe, device);
}

}  // namespace lowerdeck
