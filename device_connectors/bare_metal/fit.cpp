#include "device_connectors/bare_metal/fit.h"

#include <algorithm>

#include "compiler_core/base/text.h"

namespace lowerdeck::bare_metal {
namespace {

constexpr std::size_t kibibyte = 1024;
/// ExecuTorch's writer keeps 128 KiB for itself, and then records the loading.
constexpr std::size_t traceOverhead = 132 * kibibyte;

/// An instruction has two events, or a few more in a delegate.
std::size_t traceBytesPerRun(const ProgramFacts& facts) {
    return 2 * kibibyte + 512 * facts.instructions;
}

}  // namespace

std::size_t traceBufferFor(const ProgramFacts& facts) {
    constexpr std::size_t tracedRuns = 3;
    return alignUp(traceOverhead + tracedRuns * traceBytesPerRun(facts), kibibyte);
}

std::size_t traceableRuns(const ProgramFacts& facts, std::size_t bufferBytes) {
    return (bufferBytes - std::min(bufferBytes, traceOverhead)) / traceBytesPerRun(facts);
}

DeviceInfo infoOf(const Board& board) {
    DeviceInfo info{.name = board.title,
                    .processor = board.cpu,
                    .cores = 1,
                    .backends = board.backends,
                    .kernels = board.kernels,
                    .runtime = board.runtime,
                    .chip = board.chip,
                    .targets = board.targets,
                    .cortexMKernels = board.cortexMKernels,
                    .clockHz = board.clockHz};
    info.memoryBytes = board.memory.methodPool > 0 ? board.memory.methodPool : board.memory.ram;
    info.storageBytes = board.memory.program;
    return info;
}

Result<void> requireFit(const ProgramFacts& facts, std::size_t programBytes, const Board& board) {
    // A program with no delegate runs anywhere, whatever it was compiled for.
    if (!facts.backends.empty() && !facts.target.empty() &&
        !knownAbsent({facts.target}, board.targets).empty()) {
        return fail("the program is for {}, and {} runs {}", facts.target, board.title,
                    joined(board.targets, " or "));
    }
    if (const auto absent = knownAbsent(facts.backends, board.backends); !absent.empty()) {
        return fail("the program needs the delegate {}, and {} has only {}", joined(absent),
                    board.title, joined(board.backends));
    }
    if (const auto absent = knownAbsent(facts.kernels, board.kernels); !absent.empty()) {
        return fail("the firmware of {} has no kernel for {}", board.title, joined(absent));
    }
    if (!facts.memoryMode.empty() && !knownAbsent({facts.memoryMode}, board.memoryModes).empty()) {
        return fail("the program has Vela's memory mode {}, and the firmware of {} takes {}",
                    facts.memoryMode, board.title, joined(board.memoryModes, " or "));
    }
    if (const auto flags = facts.compileSpecs.find("compile_flags");
        flags != facts.compileSpecs.end() &&
        contains(flags->second.text(), "--separate-io-regions")) {
        return fail("the program is for an Ethos-U under Linux; compile it without direct_drive");
    }
    MemoryAccount account = facts.memory;
    account.program = programBytes;
    const std::vector<Shortfall> shortfalls = shortfallsOn(board.memory, account);
    return shortfalls.empty() ? Result<void>() : describe(shortfalls.front(), board.title);
}

}  // namespace lowerdeck::bare_metal
