#pragma once

#include "compiler_core/metrics/run_result.h"

namespace lowerdeck {

inline bool ranOnThisComputer(const RunResult& result) {
    return result.device == "this computer";
}

/// The arena, and what a vendor's compiler expects its NPU to need besides.
inline std::size_t ramOf(const RunResult& result) {
    return result.arenaBytes + (result.estimate ? result.estimate->sramBytes : 0);
}

/// Of the board's counters and of the profile.
inline Provenance counterProvenance(const RunResult& result) {
    if (result.latency) return result.latency->provenance;
    return result.simulator.empty() ? Provenance::Measured : Provenance::Simulated;
}

}  // namespace lowerdeck
