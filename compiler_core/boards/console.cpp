#include "compiler_core/boards/console.h"

#include <cmath>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

using Fields = LinePattern::Fields;

std::optional<Fields> firstMatch(const std::vector<LinePattern>& patterns, std::string_view line) {
    for (const LinePattern& pattern : patterns) {
        if (std::optional<Fields> fields = pattern.match(line)) return fields;
    }
    return std::nullopt;
}

double numberIn(std::string_view text) {
    if (text == "true" || text == "false") return text == "true" ? 1 : 0;
    if (text.starts_with('+')) text.remove_prefix(1);
    return leadingNumber<double>(text).value_or(NAN);
}

/// Garbage may hold any number of digits.
std::optional<std::uint64_t> wholeNumber(double number) {
    if (std::isnan(number) || number < 0 || number >= 0x1p62) return std::nullopt;
    return static_cast<std::uint64_t>(std::llround(number));
}

void addTime(ConsoleReport& report, std::string_view unit, double amount) {
    static const std::map<std::string_view, double> scales{
        {"s", 1e9}, {"ms", 1e6}, {"us", 1e3}, {"ns", 1}, {"cycles", 1}};
    const std::optional<std::uint64_t> whole = wholeNumber(amount * scales.at(unit));
    if (!whole) return;
    if (unit == "cycles") {
        report.cycles.push_back(*whole);
    } else {
        report.times.emplace_back(*whole);
    }
}

void readLine(std::string_view line, const ConsolePatterns& patterns, ConsoleReport& report) {
    constexpr std::size_t maxFailures = 5;
    if (firstMatch(patterns.failures, line) && report.failures.size() < maxFailures) {
        report.failures.emplace_back(trimmed(line).substr(0, 400));
    }
    if (const auto fields = firstMatch(patterns.times, line)) {
        addTime(report, fields->begin()->first, numberIn(fields->begin()->second));
    }
    if (const auto fields = firstMatch(patterns.clock, line)) {
        const double hz = numberIn(fields->begin()->second) * (fields->contains("mhz") ? 1e6 : 1);
        if (hz > 0) report.clockHz = hz;
    }
    if (const auto fields = firstMatch(patterns.programSize, line)) {
        report.programBytes = wholeNumber(numberIn(fields->at("bytes")));
    }
    if (const auto fields = firstMatch(patterns.outputs, line)) {
        const auto output = wholeNumber(numberIn(fields->at("output")));
        const auto index = wholeNumber(numberIn(fields->at("index")));
        if (output && index) report.outputs[*output][*index] = numberIn(fields->at("value"));
    }
    if (const auto fields = firstMatch(patterns.etdump, line)) {
        report.etdump = Bytes::own(fromBase64(fields->at("base64")).value_or(""));
    }
    if (firstMatch(patterns.finished, line)) report.finished = true;
}

}  // namespace

ConsoleReport parseConsole(std::string_view text, const ConsolePatterns& patterns) {
    const std::string plain = withoutControlCodes(text);
    std::vector<std::string_view> lines = split(plain, '\n');
    lines.pop_back();

    ConsoleReport report;
    std::map<std::size_t, double> counts;
    for (const std::string_view line : lines) {
        if (firstMatch(patterns.started, line)) {
            report = {.started = true};
            counts.clear();
        }
        readLine(line, patterns, report);
        for (std::size_t index = 0; index < patterns.counters.size(); ++index) {
            if (const auto fields = patterns.counters[index].pattern.match(line)) {
                counts[index] = numberIn(fields->at("count"));
            }
        }
    }
    for (const auto& [index, value] : counts) {
        const CounterPattern& counter = patterns.counters[index];
        report.counters.push_back({counter.name, counter.unit, value});
    }
    return report;
}

}  // namespace lowerdeck
