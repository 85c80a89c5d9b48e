#pragma once

#include <optional>
#include <span>
#include <string>

#include "compiler_core/builder/builder.h"
#include "compiler_core/metrics/run_result.h"
#include "compiler_core/program/contents.h"

// What the commands print: whole lines, for people (text_reports.cpp) or as one JSON object
// (json_reports.cpp, documented in docs/commands.md).

namespace lowerdeck::cli {

struct BuildReport {
    std::string model;
    const Build& build;
    std::optional<std::string> output;  // where the program was written
    bool everyNode = false;             // in the text; JSON always has them
    std::optional<std::string> ir;
    bool early = false;  // the placement, ahead of the report of the finished file
};

struct RunReport {
    std::string file;
    const Build* build = nullptr;  // null for a finished program
    std::string method;
    const RunResult& result;
    bool wholeProfile = false;
    bool byClass = false;
};

struct ProgramReport {
    std::string file;
    const ProgramContents& contents;
    std::optional<std::string> method;  // the only one to show
};

struct TraceReport {
    std::string file;
    std::size_t runs = 0;
    double clockHz = 0;
    std::vector<OperatorTime> profile;
    std::vector<Message> warnings;
};

std::string asText(const BuildReport& report);
std::string asText(const RunReport& report);
std::string asText(const ProgramReport& report);
std::string asText(const TraceReport& report);
/// "30 of 31 operators on XNNPACK, in 2 partitions".
std::string placementText(const Build& build);

std::string asJson(const BuildReport& report);
std::string asJson(const RunReport& report);
std::string asJson(const ProgramReport& report);
std::string asJson(const TraceReport& report);

inline double totalMs(std::span<const OperatorTime> profile) {
    double total = 0;
    for (const OperatorTime& row : profile) total += row.milliseconds;
    return total;
}

inline double inMs(std::chrono::nanoseconds time) {
    return std::chrono::duration<double, std::milli>(time).count();
}

/// As `toString`, but "fp16" where that is what the target makes of float.
inline std::string precisionName(const Target& target, QuantScheme precision) {
    return precision == schemes::fp32 && target.floatIsHalf ? "fp16" : toString(precision);
}

}  // namespace lowerdeck::cli
