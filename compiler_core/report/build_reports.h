#pragma once

#include "compiler_core/builder/build.h"
#include "compiler_core/report/report.h"

// What compile, inspect, evaluate and run answer. docs/reference/json.md describes the JSON.

namespace lowerdeck::report {

struct BuildReportOptions {
    std::optional<std::string> output;  // where the program was written
    bool everyNode = false;             // in the text; JSON always has them
    bool early = false;                 // the placement, ahead of the report of the finished file
};

Report buildReport(const std::string& model, const Build& build,
                   const BuildReportOptions& options = {});

struct RunReportOptions {
    std::string method = "forward";
    bool wholeProfile = false;
    bool byClass = false;
};

/// `build` is null for a finished program.
Report runReport(const std::string& file, const Build* build, const RunResult& result,
                 const RunReportOptions& options = {});

/// `clockHz` is 0 where it is not known.
Report traceReport(const std::string& file, std::size_t runs, double clockHz,
                   const std::vector<OperatorTime>& profile, const std::vector<Message>& warnings);

/// A tensor as JSON lists an input or an output.
Json tensorJson(const std::string& name, const TensorType& type);

}  // namespace lowerdeck::report
