#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/base/bytes.h"
#include "compiler_core/base/result.h"

// Reading what a firmware prints.

namespace lowerdeck {

/// Text to look for in a line. `{name}` stands for a number, `*` for any text, a blank for one or
/// more blanks, and a leading `^` for the start of the line. A backslash makes the next character
/// ordinary. `{base64}` stands for base64 text, and `{value}` may also be true, false, inf or nan.
class LinePattern {
public:
    using Fields = std::map<std::string, std::string, std::less<>>;

    static Result<LinePattern> parse(std::string_view text);

    [[nodiscard]] std::optional<Fields> match(std::string_view line) const;
    /// Sorted.
    [[nodiscard]] std::vector<std::string> fieldNames() const;

private:
    struct Piece {
        enum class Kind : std::uint8_t { Text, Blanks, Field } kind;
        std::string text;
    };
    using Run = std::vector<Piece>;

    static std::optional<std::size_t> matchRun(const Run& run, std::string_view line,
                                               std::size_t at, Fields& fields);

    std::vector<Run> runs_{1};  // with any text between them
    bool anchored_ = false;
};

struct CounterPattern {
    std::string name;  // "NPU cycles"
    std::string unit;  // "cycles", "beats"
    LinePattern pattern;
};

struct ConsolePatterns {
    std::vector<LinePattern> started;   // what came before is of an earlier run
    std::vector<LinePattern> finished;  // nothing of this run follows
    std::vector<LinePattern> failures;
    std::vector<LinePattern> times;        // of one inference: {s}, {ms}, {us}, {ns} or {cycles}
    std::vector<LinePattern> clock;        // {hz} or {mhz}
    std::vector<LinePattern> outputs;      // {output}, {index} and {value}
    std::vector<LinePattern> programSize;  // {bytes}
    std::vector<LinePattern> etdump;       // {base64}
    std::vector<CounterPattern> counters;  // {count}
};

struct ConsoleCounter {
    std::string name;
    std::string unit;
    double value = 0;

    /// As a job's report names it: "NPU active cycles".
    [[nodiscard]] std::string title() const {
        return name.ends_with(unit) ? name : name + ' ' + unit;
    }
};

/// What one run of a firmware printed.
struct ConsoleReport {
    bool started = false;
    bool finished = false;
    std::vector<std::string> failures;  // whole lines, the first few
    std::vector<std::chrono::nanoseconds> times;
    std::vector<std::uint64_t> cycles;  // times that were given in CPU cycles
    std::optional<double> clockHz;
    std::optional<std::uint64_t> programBytes;
    std::vector<ConsoleCounter> counters;  // in the board's order, each with its last value
    std::map<std::size_t, std::map<std::size_t, double>> outputs;  // by output, then by element
    Bytes etdump;
};

/// Only whole lines count, so a number that is still arriving is never read short. Colour codes and
/// carriage returns are ignored. If the firmware started more than once, the last run counts.
ConsoleReport parseConsole(std::string_view text, const ConsolePatterns& patterns);

}  // namespace lowerdeck
