#include "device_connectors/bare_metal/console_log.h"

#include <cmath>

#include "compiler_core/base/text.h"

namespace lowerdeck::bare_metal {

void appendConsole(std::string& log, std::string_view text) {
    constexpr std::size_t maxBytes = 8 << 20;
    log += text;
    if (log.size() > maxBytes) log.erase(0, maxBytes / 2);
}

Error withConsole(Error error, std::string_view console, const ConsolePatterns& patterns) {
    if (error.kind == ErrorKind::Cancelled) return error;
    constexpr std::size_t tailBytes = 160;
    std::string said = joined(parseConsole(std::string(console) + '\n', patterns).failures, " | ");
    if (said.empty())
        said =
            lastLogLines(console.substr(console.size() - std::min(console.size(), tailBytes)), 3);
    if (said.empty()) return error;
    // Noise, as from a wrong baud rate, is no valid text.
    for (char& letter : said) letter = static_cast<unsigned char>(letter) < 0x80 ? letter : '?';
    return fail("{}; its console says: {}", error.message(), said).as(error.kind);
}

std::chrono::nanoseconds timeOfCycles(std::uint64_t cycles, double clockHz) {
    return std::chrono::nanoseconds(std::llround(static_cast<double>(cycles) * 1e9 / clockHz));
}

void addConsoleFigures(JobReport& report, const ConsoleReport& console, const Board& board) {
    const double clockHz = console.clockHz.value_or(board.clockHz);
    appendRange(report.latencies, console.times);
    for (const std::uint64_t cycles : console.cycles) {
        if (cycles == 0) continue;  // the counter is not running
        report.counters["CPU cycles"] = static_cast<double>(cycles);
        if (clockHz > 0 && console.times.empty()) {
            report.latencies.push_back(timeOfCycles(cycles, clockHz));
        }
    }
    for (const ConsoleCounter& counter : console.counters) {
        report.counters[counter.title()] = counter.value;
    }
    // ExecuTorch's Cortex-M runners take the cycle counter as their clock.
    if (!console.etdump.empty()) {
        report.etdump = console.etdump;
        report.traceClockHz = clockHz;
        report.tracedRuns = 1;
    }
}

}  // namespace lowerdeck::bare_metal
