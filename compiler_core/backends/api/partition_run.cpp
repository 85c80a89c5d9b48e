#include "compiler_core/backends/api/partition_run.h"

#include <numeric>

#include "compiler_core/base/scratch_folder.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

// The tool's outcomes.
constexpr std::byte computed{0};
constexpr std::byte undefined{1};

std::vector<Bytes> samplesFile(const PartitionRun& run) {
    std::vector<std::uint64_t> head{run.inputs.size(), run.inputs.at(0).size(),
                                    run.outputBytes.size()};
    for (const Bytes& input : run.inputs[0]) head.push_back(input.size());
    appendRange(head, run.outputBytes);
    std::vector pieces{Bytes::own(std::move(head))};
    for (const std::vector<Bytes>& sample : run.inputs) appendRange(pieces, sample);
    return pieces;
}

}  // namespace

Result<PartitionResults> runPartition(const PartitionRun& run, const Toolbox& tools,
                                      const std::stop_token& stop) {
    const ScratchFolder scratch = LD_TRY(ScratchFolder::create());
    const Path& folder = scratch.path();
    LD_TRY(writeFileAtomically(folder / "samples", samplesFile(run), Durability::Cached));
    LD_TRY(writeFileAtomically(folder / "program", run.program, Durability::Cached));
    Command command{.program = tools.plugins / "run-partition",
                    .arguments = {"samples", "results", run.kind, "program"},
                    .workingFolder = folder,
                    .environment = run.environment,
                    .timeout = std::chrono::minutes(30),
                    .title = "the verification"};
    appendRange(command.arguments, run.arguments);
    PartitionResults results{.errors =
                                 std::string(trimmed(LD_TRY(runCommand(command, stop)).errors))};
    const Bytes file = LD_TRY(readFile(folder / "results"));
    const std::size_t each = std::reduce(run.outputBytes.begin(), run.outputBytes.end());
    for (std::size_t at = 0; at + each < file.size();) {
        const std::byte outcome = file.data()[at++];
        if (outcome != computed && outcome != undefined) break;
        results.samples.push_back({outcome == computed});
        for (const std::size_t size : run.outputBytes)
            results.samples.back().outputs.push_back(
                file.slice(std::exchange(at, at + size), size));
    }
    return results;
}

}  // namespace lowerdeck
