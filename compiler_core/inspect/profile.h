#pragma once

#include <optional>
#include <span>
#include <vector>

#include "compiler_core/metrics/run_result.h"
#include "compiler_core/program/plan.h"
#include "compiler_core/program/trace.h"

namespace lowerdeck {

constexpr double nanosecondClockHz = 1e9;

/// For each traced step, the operator that it is. A delegate fuses, inserts and renames operators,
/// so this is the longest pairing that keeps both orders.
std::vector<std::optional<std::size_t>> alignSteps(std::span<const TimedStep> steps,
                                                   std::span<const DelegateOperator> operators);

/// Whether each traced instruction exists in the method, and is of the same kind there.
bool isTraceOf(const TraceSummary& trace, const Method& method);

/// A row for each node that took time, then rows for what is left. They add up to the inference.
std::vector<OperatorTime> profileOf(const TraceSummary& trace, const Plan& plan,
                                    double clockHz = nanosecondClockHz);

/// The same without the program: a row for each instruction and each step of a delegate.
std::vector<OperatorTime> profileOf(const TraceSummary& trace, double clockHz = nanosecondClockHz);

}  // namespace lowerdeck
