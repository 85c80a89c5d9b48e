#pragma once

#include <string_view>

#include "compiler_core/backends/api/options.h"
#include "compiler_core/program/method.h"

// How long a target's parts take. docs/reference/targets.md has the method and the sources.
namespace lowerdeck {

/// A unit whose multipliers or whose memory set the pace, whichever is slower.
struct Roofline {
    double macsPerCycle = 1;  // in int8
    // In the time of one such multiply-accumulate:
    double perElement = 1;    // written, or summed
    double perWeight = 1;     // streamed in
    double perDepthwise = 1;  // multiply-accumulate
    double callCycles = 0;    // to start it and wait for it

    /// In multiply-accumulates. A wide node computes in 16 bits or in float.
    [[nodiscard]] double workOf(const Graph& graph, const Node& node, bool isWide) const;
};

struct Speed {
    double clockHz = 0;  // 0 where the target names no chip, so that only a run can tell
    Roofline npu;
    /// The NPU's compiler gives an estimate, to which the roofline is fitted.
    bool vendorEstimates = false;
    Roofline processor;  // for a delegate that is not the first back end
    /// For a kernel call. With none, it is a scalar loop on `processor`.
    double (*kernelCycles)(const Method& method, const Instruction& instruction,
                           const OptionValues& options) = nullptr;
};

/// The number of a layer's weights, or of an embedding's; 0 for other nodes.
double weightCount(const Graph& graph, const Node& node);

}  // namespace lowerdeck
