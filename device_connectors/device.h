#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler_core/base/bytes.h"
#include "compiler_core/base/conditions.h"
#include "compiler_core/base/progress.h"
#include "compiler_core/base/tensor.h"
#include "compiler_core/boards/memory_account.h"

namespace lowerdeck {

/// The steps of a deployment, in their order.
enum class Step : std::uint8_t { Probe, Build, Send, Run, Fetch, Score };

/// What a device says about itself before anything is sent to it. An empty or zero field means
/// that it cannot tell, and then nothing is refused for it.
struct DeviceInfo {
    std::string name;       // as results name it: "this computer"
    std::string processor;  // model name, where the system tells it
    int cores = 0;
    std::vector<std::string> backends;  // registered delegates: "XnnpackBackend"
    std::vector<std::string> kernels;   // registered operators: "aten::add.out"
    std::string runtime;                // ExecuTorch's version: "1.6.0"
    bool local = false;                 // it is this computer, so it can load our simulators

    std::string chip;                         // for people: "SM8650"
    std::vector<std::string> targets;         // the NPU targets that it runs: "ethos-u55-128"
    std::size_t memoryBytes = 0;              // the most that planned tensors may take
    std::size_t storageBytes = 0;             // the largest program
    std::map<std::string, std::string> sdks;  // vendors' runtimes and their versions: "QNN"

    std::string cortexMKernels;  // which of them its firmware has: "1.1" or "none"
    double clockHz = 0;          // of a microcontroller
    /// What stands in for hardware: "the Corstone-300 FVP". Its figures count as simulated.
    std::string simulator;
    /// It runs a build's graph in place of its program, and so needs no vendor's compiler.
    bool interpretsGraph = false;
    bool takesWeightsFile = false;
    bool resizesInputs = false;  // it heeds `Job::shapesOf` and `Job::inTurn`
    std::size_t boards = 1;      // how many `Device::spread` has to work with
};

/// One input or output, as the program stores it.
struct Port {
    DType dtype = DType::Float32;
    Shape shape;  // logical
    bool channelsLast = false;
    std::size_t bytes = 0;
    std::optional<float> scale;  // if it is quantized
    std::int32_t zeroPoint = 0;
    bool dynamic = false;  // the shape is an upper bound
    bool planned = true;   // it has memory in the arena
    bool isTensor = true;
};

/// What devices that cannot look into a program need to know of the method to run.
struct ProgramFacts {
    std::string target;  // empty for a finished program
    std::size_t methodIndex = 0;
    std::vector<Port> inputs;  // the tensors among them
    std::vector<Port> outputs;
    MemoryAccount memory;
    std::vector<std::string> backends;  // each once
    std::vector<std::string> kernels;
    bool hasState = false;
    bool takesOnlyTensors = true;
    std::map<std::string, Bytes> compileSpecs;  // of all its delegates
    std::size_t instructions = 0;
    std::string memoryMode;  // Vela's
};

struct JobReport;

/// One program to run over some samples. Tensors are raw bytes in the program's own element type
/// and dim order. The callbacks run on the calling thread, in sample order; `inputsOf` may be many
/// samples ahead of `takeOutputs`.
///
/// A sample has an item for each tensor input; other inputs keep the values stored in the program.
/// Every output has an item: a number is an int64, a float64 or one byte, and a string is its text.
struct Job {
    std::vector<Bytes> program;      // the .pte file, in pieces
    std::vector<Bytes> weightsFile;  // its .ptd, if it has one
    std::string method = "forward";
    ProgramFacts facts;
    std::vector<std::string>
        kernelLibraries;  // paths of custom kernels and simulators to load first
    std::map<std::string, std::string> environment;  // that those need the runner to start with

    /// A program with state sees the samples in order, starting from its initial contents.
    std::size_t sampleCount = 0;
    std::function<Result<std::vector<Bytes>>(std::size_t index)> inputsOf;
    std::function<Result<void>(std::size_t index, std::vector<Bytes> outputs)> takeOutputs;
    /// Asked right after `inputsOf`. Without it, dynamic inputs have their greatest shapes.
    std::function<std::vector<Shape>(std::size_t index)> shapesOf;
    /// A sample is asked for only once the one before is answered, and so may follow from that.
    /// One with no inputs ends the job early.
    bool inTurn = false;

    /// Runs the build's graph over the samples of `part`, for a device that `interpretsGraph`.
    std::function<Result<JobReport>(const Job& part, const Progress& progress)> interpretGraph;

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

    /// Told on the calling thread as the job enters Send, Run and Fetch.
    std::function<void(Step step)> onStep;
    void enter(Step step) const {
        if (onStep) onStep(step);
    }
};

struct JobReport {
    /// Whole inferences, with no tracer attached. None where the device's times mean nothing.
    std::vector<std::chrono::nanoseconds> latencies;
    std::vector<std::chrono::nanoseconds> turns;  // how long each sample took, if run in turn
    Shape outputShapes;  // of the last resized sample's tensors, one after the other
    int warmUpRuns = 0;
    int threads = 0;
    Bytes etdump;  // one run block for each traced run, with times in ticks of `traceClockHz`
    std::string log;
    int tracedRuns = 0;
    std::size_t programBytesSent = 0;  // what the device did not have yet
    std::size_t dataBytesSent = 0;
    double traceClockHz = 1e9;
    std::optional<Conditions> conditions;
    std::map<std::string, double> counters;  // of one inference: "NPU active cycles"
    std::vector<Message> warnings;
    std::size_t heapBytes = 0;  // that the loaded method held, where the device can tell
    bool gaveOutputs = true;    // false for a console that prints times alone
};

/// Calls block, so they belong on a worker thread; any thread will do, one at a time. After a
/// failure the next call starts afresh.
class Device {
public:
    virtual ~Device() = default;

    /// What its board's description says, without connecting.
    [[nodiscard]] virtual DeviceInfo described() const { return {}; }
    virtual Result<DeviceInfo> probe(const Progress& progress) = 0;
    virtual Result<JobReport> run(const Job& job, const Progress& progress) = 0;
    /// Deletes the programs and samples that jobs have stored on the device, and returns the folder
    /// that held them. It is empty if there was none.
    virtual Result<std::string> clean(const Progress& /*progress*/) { return std::string(); }

    using BoardWork = std::function<Result<void>(Device& board, std::size_t index)>;
    /// Calls `work` with each index below `count`. A farm does so on a thread for each of its
    /// boards, and repeats a call whose board was lost.
    virtual Result<void> spread(std::size_t count, const BoardWork& work, const Progress& progress);
};

/// Those of the needed kernels or back ends that are not present.
std::vector<std::string> absentNames(std::vector<std::string> needed,
                                     const std::vector<std::string>& present);
/// The same, but an empty list of what is present means that the device cannot tell.
std::vector<std::string> knownAbsent(const std::vector<std::string>& needed,
                                     const std::vector<std::string>& present);

std::size_t totalBytes(std::span<const Port> ports);
std::size_t totalBytes(std::span<const Bytes> pieces);

/// The job's sample, once it is known to have each of the program's inputs in its size.
Result<std::vector<Bytes>> checkedInputs(const Job& job, std::size_t index);

}  // namespace lowerdeck
