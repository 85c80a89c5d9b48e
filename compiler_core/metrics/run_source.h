#pragma once

#include "compiler_core/metrics/run_result.h"

namespace lowerdeck {

inline bool ranOnThisComputer(const RunResult& result) {
    return result.device == "this computer";
}

/// As measured, or by the memory account. A run that has neither gives the parts that are known.
inline std::size_t ramOf(const RunResult& result) {
    if (result.heapBytes > 0) return result.heapBytes;
    if (result.ramBytes > 0) return result.ramBytes;
    return result.arenaBytes + (result.estimate ? result.estimate->sramBytes : 0);
}

/// Of the board's counters and of the profile.
inline Provenance counterProvenance(const RunResult& result) {
    if (result.latency) return result.latency->provenance;
    return result.simulator.empty() ? Provenance::Measured : Provenance::Simulated;
}

}  // namespace lowerdeck
