#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

    bool operator==(const Latency&) const = default;
};

/// Scores of the device's outputs. Shares are in percent.
struct Accuracy {
    std::size_t samples = 0;
    std::optional<double> top1;  // against the labels
    std::optional<double> top5;
    std::optional<double> agreement;  // without labels: the same top class as the float model
    std::optional<double> snrDb;      // without labels: the worst output against the float model's
    Provenance provenance = Provenance::Measured;
    std::optional<double> pixelAccuracy;  // against masks
    std::optional<double> meanIou;        // over the classes that occur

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

    bool operator==(const OperatorTime&) const = default;
};

/// What one deployment showed: a point on the charts.
struct RunResult {
    std::string device;
    std::optional<Accuracy> accuracy;
    std::optional<Latency> latency;
    std::vector<OperatorTime> profile;  // in the order of execution
    std::size_t programBytes = 0;
    std::size_t arenaBytes = 0;
    std::vector<std::string> warnings;
    std::string log;

    bool operator==(const RunResult&) const = default;
};

}  // namespace lowerdeck
