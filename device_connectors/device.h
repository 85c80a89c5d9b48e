#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/base/bytes.h"
#include "compiler_core/base/progress.h"

namespace lowerdeck {

/// What a device says about itself before anything is sent to it.
struct DeviceInfo {
    std::string name;       // as results name it: "this computer"
    std::string processor;  // model name, where the system tells it
    int cores = 0;
    std::vector<std::string> backends;  // registered delegates: "XnnpackBackend"
    std::vector<std::string> kernels;   // registered operators: "aten::add.out"
    std::string runtime;                // ExecuTorch's version: "1.6.0"
    bool local = false;                 // it is this computer, so it can load our simulators
};

/// One program to run over some samples. Tensors are raw bytes in the program's own element type
/// and dim order. The callbacks run on the calling thread, in sample order; `inputsOf` may be many
/// samples ahead of `takeOutputs`.
///
/// A sample has an item for each tensor input; other inputs keep the values stored in the program.
/// Every output has an item: a number is an int64, a float64 or one byte, and a string is its text.
struct Job {
    std::vector<Bytes> program;  // the .pte file, in pieces
    std::string method = "forward";
    std::vector<std::string>
        kernelLibraries;  // paths of custom kernels and simulators to load first
    std::map<std::string, std::string> environment;  // that those need the runner to start with

    /// A program with state sees the samples in order, starting from its initial contents.
    std::size_t sampleCount = 0;
    std::function<Result<std::vector<Bytes>>(std::size_t index)> inputsOf;
    std::function<Result<void>(std::size_t index, std::vector<Bytes> outputs)> takeOutputs;

    /// How many runners may share the samples. More than one suits only a program without state,
    /// and then nothing is timed or traced.
    std::size_t runners = 1;

    /// Timing and tracing follow the samples, and repeat the first one, which is asked for even if
    /// `sampleCount` is 0. Warm-up and tracing also stop, after one run, at `timingBudget`.
    int threads = 0;  // 0 leaves the choice to the runtime
    int warmUpRuns = 5;
    int timedRuns = 50;  // fewer, but at least 3, once they have taken `timingBudget`
    std::chrono::milliseconds timingBudget{3000};
    int tracedRuns = 0;

    /// The longest the device may stay silent before it counts as hung.
    std::chrono::milliseconds timeout{120'000};
};

struct JobReport {
    std::vector<std::chrono::nanoseconds> latencies;  // whole inferences, with no tracer attached
    int warmUpRuns = 0;
    int threads = 0;
    Bytes etdump;  // one run block for each traced run, with times in nanoseconds
    std::string log;
    int tracedRuns = 0;
    std::size_t programBytesSent = 0;  // what the device did not have yet
    std::size_t dataBytesSent = 0;
};

/// Calls block, so they belong on a worker thread; any thread will do, one at a time. After a
/// failure the next call starts afresh.
class Device {
public:
    virtual ~Device() = default;

    virtual Result<DeviceInfo> probe(const Progress& progress) = 0;
    virtual Result<JobReport> run(const Job& job, const Progress& progress) = 0;
};

/// The device that `--device` names. "local" and the empty name are this computer.
Result<std::unique_ptr<Device>> openDevice(std::string_view name);

}  // namespace lowerdeck
