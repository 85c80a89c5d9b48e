#include "app/cli/reports/board_text.h"

#include "compiler_core/base/result.h"
#include "compiler_core/base/text.h"
#include "compiler_core/metrics/run_source.h"

namespace lowerdeck::cli {
namespace {

std::vector<std::string> readingsOf(const Conditions& conditions) {
    std::vector<std::string> parts;
    if (!conditions.governor.empty()) parts.push_back("governor " + conditions.governor);
    if (conditions.clockMhz && conditions.highestClockMhz) {
        parts.push_back(
            fmt::format("{:.0f} of {:.0f} MHz", *conditions.clockMhz, *conditions.highestClockMhz));
    } else if (conditions.clockMhz) {
        parts.push_back(fmt::format("{:.0f} MHz", *conditions.clockMhz));
    }
    if (conditions.celsiusBefore && conditions.celsiusAfter) {
        parts.push_back(fmt::format("{:.1f} to {:.1f} °C", *conditions.celsiusBefore,
                                    *conditions.celsiusAfter));
    } else if (conditions.celsiusAfter) {
        parts.push_back(fmt::format("{:.1f} °C", *conditions.celsiusAfter));
    }
    if (!conditions.cores.empty()) parts.push_back("pinned to cores " + conditions.cores);
    if (!conditions.throttling.empty()) parts.push_back("throttled: " + conditions.throttling);
    return parts;
}

}  // namespace

void addBoard(Table& facts, const RunResult& result) {
    const BoardRecord& board = result.board;
    if (const auto parts = readingsOf(board.conditions.value_or(Conditions())); !parts.empty()) {
        facts.add({"conditions", joined(parts) + " (measured)"});
    }
    std::string title = "counters";
    for (const auto& [name, count] : board.counters) {
        facts.add({std::exchange(title, ""), fmt::format("{:.0f} {} an inference ({})", count, name,
                                                         toString(counterProvenance(result)))});
    }
    if (!ranOnThisComputer(result) && board.programBytesSent + board.dataBytesSent > 0) {
        facts.add(
            {"sent", fmt::format("{} of program, {} of data", sizeText(board.programBytesSent),
                                 sizeText(board.dataBytesSent))});
    }
}

}  // namespace lowerdeck::cli
