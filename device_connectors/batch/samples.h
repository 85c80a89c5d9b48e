#pragma once

#include <functional>
#include <optional>

#include "compiler_core/base/scratch_folder.h"
#include "device_connectors/connector.h"
#include "device_connectors/formats/tar.h"

// What devices have in common that exchange files with a vendor's runner.

namespace lowerdeck::batch {

using Sample = std::vector<Bytes>;
using Samples = std::vector<Sample>;

/// What a vendor's runner can do, beyond running a first method from tensors to tensors.
struct Abilities {
    std::string name;  // "executor_runner"
    bool choosesMethod = false;
    bool keepsState = false;  // one process takes many samples
    bool needsAnInput = true;
    bool lendsInputs = true;  // it gives memory to those that the program has none for
    bool lendsOutputs = false;
    std::vector<std::string> backends;  // these two are known only if there are kernels
    std::vector<std::string> kernels;
};

/// Fails if the runner is known to lack one of the program's back ends or kernels.
Result<void> requireBuiltIn(const Abilities& runner, const ProgramFacts& facts);
/// The same, and for anything else that keeps a vendor's runner from doing the job.
Result<void> requireAble(const Abilities& runner, const Job& job);

/// `fileOf` gives what the runner wrote for each output. No runner notices a write that failed.
Result<Sample> checkedOutputs(const Job& job,
                              const std::function<std::optional<Bytes>(std::size_t)>& fileOf);

/// Hands `run` the job's samples in batches of a bounded size, or all at once for a program with
/// state, and passes on the outputs that it returns. `first` is the index of the batch's first.
Result<void> runInBatches(
    const Job& job, std::size_t maxSamples, const Progress& progress,
    const std::function<Result<Samples>(std::size_t first, const Samples& inputs)>& run);

using SimulateBatch =
    std::function<Result<Samples>(JobReport& report, std::size_t first, const Samples& inputs)>;
/// A whole job on a vendor's simulator, which takes no times.
Result<JobReport> runOnSimulator(const Abilities& runner, const Job& job, std::size_t maxSamples,
                                 const Progress& progress, const SimulateBatch& simulate);
/// Where a simulator runs: it holds the program as m.pte, and the inputs.
Result<ScratchFolder> scratchFolderWith(const Job& job, const Files& inputs);

/// Why a runner ended with this code, as far as its log tells.
Error runnerFailure(const std::string& name, int exitCode, std::string_view log);

/// Adds to a log, of which the start and the end are kept.
void appendToLog(std::string& log, std::string_view text);

/// Leaves the names sorted, each once.
void addNames(std::vector<std::string>& names, const std::vector<std::string>& more);

std::optional<Bytes> fileIfThere(const Path& path);

inline constexpr std::string_view runningSamples = "Running the samples";

}  // namespace lowerdeck::batch
