#include "compiler_core/program/trace.h"

#include <etdump/etdump_schema_flatcc_generated.h>

#include <map>
#include <span>
#include <tuple>

#include "compiler_core/program/flatbuffer_reading.h"

namespace lowerdeck {
namespace {

constexpr std::size_t prefixBytes = 4;  // the runtime writes the trace's size before it

TraceEvent eventOf(const etdump::ProfileEvent& stored) {
    TraceEvent event{.name = textOf(stored.name())};
    if (stored.instruction_id() >= 0 && stored.chain_index() == 0) {
        event.instruction = stored.instruction_id();
    }
    if (const std::string label = textOf(stored.delegate_debug_id_str()); !label.empty()) {
        event.name = label;
        event.insideDelegate = true;
    } else if (stored.delegate_debug_id_int() != -1) {
        event.name = fmt::format("operator {}", stored.delegate_debug_id_int());
        event.insideDelegate = true;
    }
    if (stored.end_time() > stored.start_time()) {
        event.ticks = static_cast<double>(stored.end_time() - stored.start_time());
    }
    return event;
}

/// The runtime's event for a whole instruction, and what to call the instruction.
std::optional<std::string> instructionName(const TraceEvent& event) {
    static const std::map<std::string, std::string> names{{"OPERATOR_CALL", "kernel"},
                                                          {"DELEGATE_CALL", "delegate"},
                                                          {"JF_CALL", "jump_if_false"},
                                                          {"MOVE_CALL", "move"},
                                                          {"FREE_CALL", "free"}};
    const auto found = names.find(event.name);
    return found == names.end() ? std::nullopt : std::optional(found->second);
}

/// 0 for a block that is not an inference.
double inferenceTicks(const TraceBlock& block) {
    double whole = 0;
    double parts = 0;
    for (const TraceEvent& event : block) {
        if (event.insideDelegate) continue;
        if (event.name == "Method::execute") whole += event.ticks;
        if (instructionName(event)) parts += event.ticks;
    }
    return std::max(whole, parts);
}

class Accumulator {
public:
    void add(const TraceBlock& block, double weight) {
        std::map<std::pair<std::size_t, std::string_view>, std::size_t> timesSeen;
        for (const TraceEvent& event : block) {
            if (!event.instruction) continue;
            TimedInstruction& instruction = instructions[*event.instruction];
            instruction.index = *event.instruction;
            constexpr std::string_view kernelPrefix = "native_call_";
            if (event.insideDelegate) {
                // By name, since a first run may report steps that later ones do not.
                const std::size_t repeat = timesSeen[{instruction.index, event.name}]++;
                const auto [entry, isNew] = positions_.try_emplace(
                    {instruction.index, event.name, repeat}, instruction.steps.size());
                if (isNew) instruction.steps.push_back({event.name});
                instruction.steps[entry->second].ticks += event.ticks * weight;
            } else if (const auto name = instructionName(event)) {
                instruction.ticks += event.ticks * weight;
                if (instruction.name.empty()) instruction.name = *name;
            } else if (event.name.starts_with(kernelPrefix)) {
                instruction.name = event.name.substr(kernelPrefix.size());
            }
        }
    }

    std::map<std::size_t, TimedInstruction> instructions;

private:
    std::map<std::tuple<std::size_t, std::string, std::size_t>, std::size_t> positions_;
};

/// A delegate times its operators by a clock of its own. False if that clock must have another
/// unit.
bool fitSteps(TimedInstruction& instruction) {
    constexpr double roundingAllowance = 1.1;
    const double sum = instruction.stepTicks();
    if (sum > instruction.ticks * roundingAllowance) return false;
    if (sum <= instruction.ticks) return true;
    for (TimedStep& step : instruction.steps) step.ticks *= instruction.ticks / sum;
    return true;
}

}  // namespace

double TimedInstruction::stepTicks() const {
    double sum = 0;
    for (const TimedStep& step : steps) sum += step.ticks;
    return sum;
}

bool looksLikeTrace(const Bytes& start) {
    return hasMagic(start, identifierAt, etdump::ETDumpIdentifier()) ||
           hasMagic(start, prefixBytes + identifierAt, etdump::ETDumpIdentifier());
}

Result<std::vector<TraceBlock>> readTrace(const Bytes& file) {
    if (file.empty()) return fail("it is empty");
    if (!looksLikeTrace(file)) return fail("it is not an ETDump trace");
    const bool prefixed = !hasMagic(file, identifierAt, etdump::ETDumpIdentifier());
    const std::size_t size =
        prefixed ? prefixBytes + numberAt<std::uint32_t>(file, 0) : file.size();
    if (size > file.size()) return fail("it is cut short, after {} of {} bytes", file.size(), size);
    const Bytes readable = aligned(file.slice(0, size), alignof(std::uint64_t));
    const auto* dump = verifiedRoot<etdump::ETDump>(readable, prefixed);
    if (dump == nullptr) return fail("it is damaged");

    std::vector<TraceBlock> blocks;
    for (const etdump::RunData* run : itemsOf(dump->run_data())) {
        TraceBlock& block = blocks.emplace_back();
        for (const etdump::Event* event : itemsOf(run->events())) {
            if (const auto* timed = event->profile_event()) block.push_back(eventOf(*timed));
        }
    }
    return blocks;
}

Result<TraceSummary> summarize(const std::vector<TraceBlock>& blocks,
                               std::span<const StepConverter> converters) {
    std::vector<std::pair<double, const TraceBlock*>> runs;
    for (const TraceBlock& block : blocks) {
        if (const double ticks = inferenceTicks(block); ticks > 0) runs.emplace_back(ticks, &block);
    }
    if (runs.empty()) return fail("it holds no timed inference");
    std::ranges::sort(runs);
    const std::size_t dropped = (runs.size() + 1) / 4;  // at each end
    const auto typical = std::span(runs).subspan(dropped, runs.size() - 2 * dropped);

    TraceSummary summary{.runs = runs.size()};
    const double weight = 1 / static_cast<double>(typical.size());
    Accumulator accumulator;
    for (const auto& [ticks, block] : typical) {
        summary.ticks += ticks * weight;
        accumulator.add(*block, weight);
    }
    double betweenSteps = 0;
    std::optional<Message> estimated;
    for (auto& [index, instruction] : accumulator.instructions) {
        for (const StepConverter convert : converters) {
            if (auto said = convert(instruction)) estimated = std::move(said);
        }
        if (!fitSteps(instruction)) {
            instruction.steps.clear();
            summary.warnings.push_back(warning(
                "the operators inside instruction {} are left out: they add up to more than "
                "the whole call, so their clock has another unit",
                index));
        }
        if (!instruction.steps.empty()) betweenSteps += instruction.ticks - instruction.stepTicks();
        summary.instructions.push_back(std::move(instruction));
    }
    if (estimated) {
        summary.warnings.push_back(*std::move(estimated));
    } else if (betweenSteps > summary.ticks / 2) {
        summary.warnings.push_back(
            warning("most of the profile is a delegate's overhead, which includes the tracer's own "
                    "work and operators too short for the delegate's clock"));
    }
    return summary;
}

}  // namespace lowerdeck
