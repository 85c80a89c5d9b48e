#pragma once

#include <optional>
#include <string>

#include "app/workbench/builder.h"
#include "compiler_core/base/files.h"
#include "compiler_core/data/data_source.h"
#include "compiler_core/data/output_writer.h"
#include "compiler_core/metrics/run_result.h"
#include "device_connectors/device.h"

namespace lowerdeck {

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
};

/// Runs a build over the data, scores the device's outputs and ties its times to the nodes.
Result<RunResult> deploy(const Build& build, Device& device, const DeployOptions& options,
                         const Progress& progress = {});

/// The same for a finished program with no source model. Times are by node of `presentMethod`.
Result<RunResult> deploy(const Program& program, Device& device, const DeployOptions& options,
                         const Progress& progress = {});

}  // namespace lowerdeck
