#include <algorithm>

#include "compiler_core/backends/backend.h"
#include "compiler_core/backends/cpu/cpu_backend.h"
#include "compiler_core/backends/xnnpack/xnnpack_backend.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {

std::span<const Target> targets() {
    static const std::vector<Target> table{
        {"xnnpack", "XNNPACK", {&xnnpackBackend(), &cpuBackend()}},
        {"cpu", "CPU kernels", {&cpuBackend()}},
    };
    return table;
}

Result<const Target*> findTarget(std::string_view name) {
    std::vector<std::string> names;
    for (const Target& target : targets()) {
        if (target.name == lowered(name)) return &target;
        names.emplace_back(target.name);
    }
    return fail("there is no target '{}'; the targets are {}", name, joined(names))
        .as(ErrorKind::WrongCall);
}

std::span<const std::string> runtimeVersions() {
    static const std::vector<std::string> versions{"1.5.1", "1.6.0"};
    return versions;
}

Result<void> checkRuntimeVersion(std::string_view version) {
    if (std::ranges::count(runtimeVersions(), version) > 0) return {};
    return fail("ExecuTorch '{}' is not a supported runtime; those are {}", version,
                joined(runtimeVersions()))
        .as(ErrorKind::WrongCall);
}

bool mustRunBefore(const Recipe& recipe, std::string_view version) {
    const std::span<const std::string> versions = runtimeVersions();
    return std::ranges::find(versions, recipe.runtime) < std::ranges::find(versions, version);
}

}  // namespace lowerdeck
