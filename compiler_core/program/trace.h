#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler_core/base/bytes.h"
#include "compiler_core/base/result.h"

// ExecuTorch's ETDump traces. Times are in ticks of the device's clock, whose rate the file does
// not state.

namespace lowerdeck {

struct TraceEvent {
    std::string name;  // "OPERATOR_CALL", "Convolution (NHWC, F32) IGEMM #1"
    std::optional<std::size_t> instruction;
    bool insideDelegate = false;  // reported by the delegate itself
    double ticks = 0;
};

/// The events of one inference, or of loading the program.
using TraceBlock = std::vector<TraceEvent>;

bool looksLikeTrace(const Bytes& start);
/// Verifies and reads an .etdp. Errors say what is wrong with "it".
Result<std::vector<TraceBlock>> readTrace(const Bytes& file);

struct TimedStep {
    std::string name;
    double ticks = 0;
    double cycles = 0;  // if the delegate counted these; `ticks` is then its share of the time
};

struct TimedInstruction {
    std::size_t index = 0;
    std::string name;  // the kernel's, where the trace has it, or "delegate"
    double ticks = 0;
    std::vector<TimedStep> steps;  // a delegate's operators in order; together at most `ticks`

    [[nodiscard]] double stepTicks() const;
};

/// The typical inference of a trace: the mean of the half of its runs that lie nearest the median.
/// Outliers do not move it, and unlike medians its parts add up.
struct TraceSummary {
    std::size_t runs = 0;
    double ticks = 0;  // at least the sum of the instructions
    std::vector<TimedInstruction> instructions;
    std::vector<Message> warnings;
};

/// Turns the events of a delegate that has units of its own into a step for each operator, in
/// ticks. Returns a warning if those are only estimated.
using StepConverter = std::optional<Message> (*)(TimedInstruction& call);

/// Fails if the trace timed no inference. Each converter is offered every delegate call.
Result<TraceSummary> summarize(const std::vector<TraceBlock>& blocks,
                               std::span<const StepConverter> converters);

}  // namespace lowerdeck
