#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/base/conditions.h"
#include "compiler_core/base/message.h"

namespace lowerdeck {

/// Where a number came from.
enum class Provenance : std::uint8_t { Measured, Simulated, Estimated };

/// "measured", "simulated" or "estimated".
constexpr std::string_view toString(Provenance provenance) {
    if (provenance == Provenance::Measured) return "measured";
    return provenance == Provenance::Simulated ? "simulated" : "estimated";
}

struct Latency {
    double medianMs = 0;
    double p10Ms = 0;
    double p90Ms = 0;
    int runs = 0;
    int warmUpRuns = 0;
    int threads = 0;
    Provenance provenance = Provenance::Measured;
    std::vector<double> timesMs;  // ascending: every run, or 200 evenly spaced quantiles of more

    bool operator==(const Latency&) const = default;
};

/// Scores of the device's outputs. Shares are in percent.
struct Accuracy {
    std::size_t samples = 0;
    std::optional<double> top1;  // against the labels
    std::optional<double> top5;
    std::optional<double> agreement;  // the float model's classes or boxes
    std::optional<double> snrDb;      // the worst output against the float model's
    Provenance provenance = Provenance::Measured;
    std::optional<double> pixelAccuracy;  // against masks
    std::optional<double> meanIou;        // over all classes
    std::optional<double> meanPixelAccuracy;
    std::optional<double> presentMeanIou;  // over the classes that occur
    std::optional<double> agnosticMeanIou;
    std::optional<double> auc;
    std::optional<double> cosine;  // this and the two errors: of the worst output against float
    std::optional<double> maxError;
    std::optional<double> meanError;
    std::optional<double> compressionRatio;
    std::optional<double> map;
    std::optional<double> map50;
    std::optional<double> falseAccepts;
    std::optional<double> falseRejects;
    std::optional<double> recallAt1;
    std::optional<double> neighbourRecall;
    std::optional<double> psnrDb;  // this and the next four: against the targets
    std::optional<double> ssim;
    std::optional<double> siSdrDb;
    std::optional<double> targetMae;
    std::optional<double> targetRmse;
    std::optional<double> perplexity;
    std::optional<double> wordErrorRate;
    std::optional<double> floatWordErrorRate;  // against the float model's transcripts
    std::optional<double> floatPsnrDb;
    std::optional<double> floatSsim;
    std::optional<double> floatSiSdrDb;
    std::vector<std::string> advice;      // data flags, each with its value, that score far better
    std::map<std::int64_t, double> topK;  // besides 1 and 5
    std::vector<std::pair<std::string, double>> own;  // from the user's scorer
    std::string answers;                              // packed: see answers.h
    std::string floatAnswers;                         // empty until the float model has run

    bool operator==(const Accuracy&) const = default;
};

/// One row of a profile. The rows of a run add up to the time of a traced inference.
struct OperatorTime {
    std::string name;                   // the node's display name, or what else took the time
    std::string op;                     // "conv2d"
    std::string backend;                // "xnnpack", "cpu"
    std::vector<std::string> origins;   // exported node names; none for conversions and overhead
    std::optional<std::uint32_t> node;  // in the plan that was deployed; none if unattributed
    double milliseconds = 0;
    double cycles = 0;  // where the device counts them

    bool operator==(const OperatorTime&) const = default;
};

/// One row of an estimate, named as a profile's rows are.
struct NodeCost {
    std::string name;
    std::string op;
    std::vector<std::string> origins;
    std::uint32_t node = 0;  // in the plan
    double cycles = 0;
    std::size_t sramBytes = 0;   // in use while it runs
    std::size_t flashBytes = 0;  // its weights, as encoded

    bool operator==(const NodeCost&) const = default;
};

/// What one inference is expected to cost. None of it is measured.
struct CostEstimate {
    std::string source;  // "Vela 5.2.0 and counted instructions"
    double clockHz = 0;
    double cycles = 0;             // of the whole program
    std::size_t sramBytes = 0;     // the highest peak of any partition, if a vendor's compiler says
    std::size_t flashBytes = 0;    // weights and commands of all partitions, likewise
    std::size_t cpuOperators = 0;  // conversions count too
    double cpuCycles = 0;          // their part of `cycles`
    std::vector<NodeCost> nodes;   // in the order that they run

    [[nodiscard]] double millisecondsOf(double someCycles) const {
        return clockHz > 0 ? 1000 * someCycles / clockHz : 0;
    }
    [[nodiscard]] double milliseconds() const { return millisecondsOf(cycles); }
    [[nodiscard]] bool knowsNpuMemory() const { return flashBytes > 0; }
    /// A project may hold such estimates.
    [[nodiscard]] bool leavesOutCpu() const { return cpuOperators > 0 && cpuCycles == 0; }
    bool operator==(const CostEstimate&) const = default;
};

/// The device's clock, temperature and counters during a run, and the bytes sent to it.
struct BoardRecord {
    std::optional<Conditions> conditions;
    std::map<std::string, double> counters;  // of one inference: "NPU active cycles"
    double traceClockHz = 1e9;               // of the ticks that the profile was made from
    std::size_t programBytesSent = 0;
    std::size_t dataBytesSent = 0;

    bool operator==(const BoardRecord&) const = default;
};

/// The latency of a program with dynamic shapes at one size.
struct SizeLatency {
    std::string shapes;        // of the inputs that vary
    std::size_t elements = 0;  // of the first of them
    double medianMs = 0;

    bool operator==(const SizeLatency&) const = default;
};

struct GeneratedText {
    std::string prompt;  // or the clip's name
    std::string text;
    std::string floatText;

    bool operator==(const GeneratedText&) const = default;
};

/// Greedy decoding on the device.
struct Generation {
    std::optional<double> prefillRate;  // tokens a second
    std::optional<double> decodeRate;
    std::vector<GeneratedText> texts;  // a few

    bool operator==(const Generation&) const = default;
};

/// The result of one deployment: a point on the charts.
struct RunResult {
    std::string device;
    std::optional<Accuracy> accuracy;
    std::optional<Latency> latency;
    std::vector<OperatorTime> profile;  // in the order of execution
    std::size_t programBytes = 0;       // 0 if no vendor's compiler was there to finish it
    std::size_t arenaBytes = 0;
    std::vector<Message> warnings;
    std::string log;
    /// What computed the outputs in place of the target: "the TOSA reference model", "LibTorch".
    /// If there is one, any times are simulated too.
    std::string simulator;
    std::optional<CostEstimate> estimate;
    BoardRecord board;
    std::size_t ramBytes = 0;   // by the memory account; 0 where that lacks a delegate's part
    std::size_t heapBytes = 0;  // that the loaded method held on the device, measured
    std::optional<Accuracy> baseline;  // of the report that --against named; never stored
    bool resizedInputs = false;        // each sample ran at its own size
    std::vector<SizeLatency> bySize;   // ascending, and of the latency's provenance
    std::optional<Generation> generation;

    bool operator==(const RunResult&) const = default;
};

}  // namespace lowerdeck
