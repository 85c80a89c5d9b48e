#pragma once

#include "compiler_core/base/files.h"
#include "compiler_core/program/program.h"
#include "views/deploy/profile_panel.h"
#include "views/diagnosis/problems_panel.h"
#include "views/graph/graph_panel.h"
#include "views/memory/memory_use.h"
#include "views/values/run.h"

namespace lowerdeck::views {

/// What the window shows of one build, as values that any thread may read.
struct Report {
    QString title;
    QStringList summary;
    std::shared_ptr<const Model> model;
    Compiled compiled;
    NodeFigures figures;
    GraphLook look;
    bool sideways = false;
    std::vector<Problem> problems;
    std::vector<Run> runs;
    Profile profile;
    MemoryUse memory;
    Program program;
};

/// The path's extension decides: .html for all of it in one file; .png, .svg or .dot for the graph;
/// .csv for the nodes. It blocks.
Result<void> writeReport(const Report& report, const Path& path);
/// Fails unless `writeReport` knows the extension.
Result<void> checkReportName(const Path& path);

}  // namespace lowerdeck::views
