#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "app/workbench/scoring/scoring_options.h"
#include "compiler_core/base/files.h"
#include "compiler_core/builder/builder.h"
#include "compiler_core/data/output_writer.h"
#include "compiler_core/metrics/run_result.h"
#include "compiler_core/recipe/data_source.h"
#include "device_connectors/registry/saved_devices.h"

namespace lowerdeck {

class DataSet;

struct DeployOptions {
    std::optional<DataSource> data;  // without any, one random sample gives latency alone
    std::string method = "forward";
    int threads = 0;
    int warmUpRuns = 5;
    int timedRuns = 50;
    std::optional<std::chrono::milliseconds> timingBudget;  // with none, the Job's own
    bool profile = true;
    std::optional<Path> saveOutputs;
    OutputFormat outputFormat = OutputFormat::Npz;
    std::optional<Path> saveTrace;             // the ETDump of the profiled runs
    std::vector<std::string> kernelLibraries;  // besides those of the build's model
    /// Sees each sample's logical inputs and dequantized outputs, in order.
    std::function<Result<void>(std::span<const Tensor> inputs, std::span<const Tensor> outputs)>
        observer;
    /// Samples that the caller holds. They are scored only if `data` says where they came from.
    std::shared_ptr<DataSet> samples;
    ScoringOptions scoring;
    /// A stop in the midst of the samples then gives the scores of those that were answered.
    bool keepsPartialScores = false;
    /// Told on the working thread as each step begins.
    std::function<void(Step step)> onStep;
    void enter(Step step) const {
        if (onStep) onStep(step);
    }
};

/// Runs a build over the data, scores the device's outputs and ties its times to the nodes.
///
/// On this computer, partitions for an NPU go through their simulator, on every core, and the
/// result names it and holds no times. Pass what `Builder::finishIfInstalled` gave: the result
/// then has the vendor's estimate, and an error of kind MissingTool says what to install.
Result<RunResult> deploy(const Build& build, Device& device, const DeployOptions& options,
                         const Progress& progress = {});

using BuildSource = std::function<Result<BuildPtr>(const DeviceInfo&, const Progress&)>;

/// The same for a build that is made once the device has answered.
Result<RunResult> deploy(const BuildSource& source, Device& device, const DeployOptions& options,
                         const Progress& progress = {});

/// The same for a finished program with no source model. Times are by node of `presentMethod`.
Result<RunResult> deploy(const Program& program, Device& device, const DeployOptions& options,
                         const Progress& progress = {});

/// `deploy` on the device "libtorch".
Result<RunResult> simulateWithLibTorch(const Build& build, const DeployOptions& options,
                                       const Progress& progress = {});

}  // namespace lowerdeck
