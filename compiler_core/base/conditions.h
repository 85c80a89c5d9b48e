#pragma once

#include <optional>
#include <string>

namespace lowerdeck {

/// The state of a Linux or Android device around a run, as far as its system tells.
struct Conditions {
    std::string governor;            // "schedutil"
    std::string cores;               // that the run was pinned to: "4-7"
    std::optional<double> clockMhz;  // of the fastest of those cores, as the run ended
    std::optional<double> highestClockMhz;
    std::optional<double> celsiusBefore;  // of the hottest sensor
    std::optional<double> celsiusAfter;
    std::string throttling;  // why the run counts as throttled; empty if it does not

    bool operator==(const Conditions&) const = default;
};

}  // namespace lowerdeck
