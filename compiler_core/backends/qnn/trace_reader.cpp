#include <algorithm>
#include <cctype>

#include "compiler_core/backends/qnn/backend.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::qnn {
namespace {

/// QNN reports totals, counts and operators side by side, each with its unit in its name. This
/// keeps the operators, in the nanoseconds of every system that has QNN. Those in cycles share the
/// time that the accelerator ran: its threads' cycles are added up, so no clock converts them.
std::optional<Message> convertSteps(TimedInstruction& call) {
    constexpr double ticksPerMicrosecond = 1000;
    const auto inMicroseconds = [](const TimedStep& step) { return step.name.ends_with(" (us)"); };
    const auto inCycles = [](const TimedStep& step) { return step.name.ends_with(" (cycles)"); };
    if (std::ranges::none_of(call.steps, inMicroseconds) &&
        std::ranges::none_of(call.steps, inCycles)) {
        return {};
    }
    const auto total = [&](std::string_view name) {
        const auto found = std::ranges::find(call.steps, name, &TimedStep::name);
        return found == call.steps.end() ? 0 : found->ticks;
    };
    const double ran = total("Accelerator (execute) time (us)") * ticksPerMicrosecond;
    const double totalCycles = total("Accelerator (execute) time (cycles)");
    std::erase_if(call.steps, [](const TimedStep& step) { return !contains(step.name, "OpId_"); });
    double cycles = 0;
    for (const TimedStep& step : call.steps) cycles += inMicroseconds(step) ? 0 : step.ticks;
    const double ticksPerCycle =
        (ran > 0 ? std::min(ran, call.ticks) : call.ticks) / std::max({cycles, totalCycles, 1.0});
    for (TimedStep& step : call.steps) {
        if (!inMicroseconds(step)) step.cycles = step.ticks;
        step.ticks *= inMicroseconds(step) ? ticksPerMicrosecond : ticksPerCycle;
    }
    if (std::ranges::none_of(call.steps, [](const TimedStep& step) { return step.cycles > 0; }))
        return {};
    return warning(
        "the HTP measures its operators in cycles; their times are estimated, as shares "
        "of the time that it ran");
}

std::string lettersOf(std::string_view text) {
    std::string letters = lowered(text);
    std::erase_if(letters, [](unsigned char letter) { return std::isalnum(letter) == 0; });
    return letters;
}

/// Our operators are named by their node and their position, "conv2d_3.17", and the HTP adds
/// ":OpId_23". It runs them in an order of its own.
std::optional<std::size_t> operatorNamedBy(const TimedStep& step, const DelegateCall& call,
                                           const Graph& graph) {
    const std::size_t end = step.name.find(":OpId_");
    if (end == std::string::npos) return {};
    const std::string_view name = std::string_view(step.name).substr(0, end);
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    const std::size_t position = leadingNumber(name.substr(digits)).value_or(call.operators.size());
    if (position >= call.operators.size()) return {};
    const std::string label = displayName(graph, graph[call.operators[position].node]);
    if (lettersOf(label) != lettersOf(name.substr(0, digits))) return {};
    return position;
}

}  // namespace

TraceReader traceReader() {
    return {convertSteps, operatorNamedBy};
}

}  // namespace lowerdeck::qnn
