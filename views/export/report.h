#pragma once

#include "compiler_core/base/files.h"
#include "compiler_core/builder/build.h"
#include "compiler_core/metrics/run_record.h"
#include "views/diagnosis/problems_panel.h"
#include "views/graph/graph_panel.h"
#include "views/verdict/verdict_parts.h"

namespace lowerdeck::views {

/// What an export is made from, as values that any thread may read.
struct Export {
    std::string file;
    BuildPtr build;      // null for a finished program
    std::string method;  // of a finished program
    std::shared_ptr<const Model> model;
    PlanIndex planIndex;
    Program program;
    std::vector<Problem> problems;
    std::vector<RunRecord> runs;
    std::optional<std::size_t> currentRun;  // the one whose scores and profile are shown
    bool hasRunOfPlan = false;              // that one is
    VerdictFacts facts;                     // with no run
    NodeFigures figures;
    GraphLook look;
    bool sideways = false;
    std::vector<QByteArray> charts;  // as <svg> elements
};

/// Draws the charts if `path` names a page. Only the window's thread may call it.
Export withCharts(Export source, const Path& path);

/// The path's extension decides: .html for all of it in one file; .png, .svg or .dot for the graph;
/// .csv for the nodes. It blocks.
Result<void> writeReport(const Export& source, const Path& path);
/// Fails unless `writeReport` knows the extension.
Result<void> checkReportName(const Path& path);

}  // namespace lowerdeck::views
