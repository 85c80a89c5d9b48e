#include "views/export/report.h"

#include <QCoreApplication>

#include "compiler_core/base/text.h"
#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/memory/account.h"
#include "compiler_core/metrics/run_source.h"
#include "compiler_core/report/html.h"
#include "compiler_core/report/memory_tables.h"
#include "compiler_core/report/program_tables.h"
#include "compiler_core/report/run_tables.h"
#include "compiler_core/report/score_tables.h"
#include "compiler_core/targets/families.h"
#include "views/common/wording.h"
#include "views/deploy/run_table.h"
#include "views/export/graph_files.h"
#include "views/export/table_files.h"
#include "views/memory/memory_use.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

report::Section summarySection(const Export& source) {
    const Plan& plan = source.planIndex.plan();
    const std::size_t size = source.program.size();
    std::vector<report::Text> lines{
        source.build ? report::recipeText(source.build->requested) : source.method,
        report::dotted({source.planIndex.coverage().toStdString(),
                        size > 0 ? report::tr("program %1", report::bytes(size)) : report::Text(),
                        report::tr("arena %1", report::bytes(plan.memory.arenaSize))})};
    if (const std::optional<CostEstimate> estimate = costOf(plan))
        lines.push_back(report::dotted(report::estimateLines(*estimate)));
    return {.notes = std::move(lines)};
}

std::vector<report::Section> htmlSections(const Export& source) {
    using report::tr;
    std::vector<Problem> problems = source.warnings;
    appendRange(problems, refusalsOf(source.planIndex, source.figures));
    std::vector<report::Section> sections{summarySection(source),
                                          {tr("Problems"), tableOf(problems)},
                                          {tr("Results"), tableOf(source.runs)}};
    if (source.currentRun) {
        const RunResult& result = source.runs.at(*source.currentRun).result;
        std::vector<report::Section> parts = report::scoreSections(result, /*byClass=*/false);
        parts.push_back(
            report::profileSection(result.profile, counterProvenance(result), /*all=*/true));
        for (report::Section& part : parts) {
            part.title = report::dotted({tr("Run %1", *source.currentRun + 1), part.title});
            sections.push_back(std::move(part));
        }
    }
    const Result<ProgramContents> contents = readProgram(Bytes::join(source.program.pieces));
    const MemoryUse memory = source.build || !contents
                                 ? memoryOf(source.planIndex)
                                 : memoryOf(**contents->method(source.method));
    sections.push_back({tr("Memory"), peakTable(memory), {peakText(memory).toStdString()}});
    const BoardMemory room = source.build ? roomOf(source.build->recipe) : BoardMemory();
    if (source.build || contents) {
        const MemoryAccount account = source.build
                                          ? source.build->memory
                                          : accountOf(*contents, **contents->method(source.method));
        sections.push_back(
            {report::dotted({report::ramText(room, account), report::flashText(room, account)}),
             report::memoryTable(room, account)});
    }
    if (contents) sections.push_back({{}, report::sizeTable(*contents)});
    sections.push_back({tr("Nodes"), nodeTableOf(source.planIndex, source.figures)});
    return sections;
}

QByteArray htmlOf(const Export& source, const Scene& scene) {
    const QByteArray svg = svgOf(scene);
    return QByteArray::fromStdString(report::toHtml(
        {.title = fileName(source.file).toStdString(),
         .sections = htmlSections(source),
         .pictureTitle = report::tr("Graph"),
         .picture = svg.mid(svg.indexOf("<svg")).toStdString(),
         .footer = "Lowerdeck " + QCoreApplication::applicationVersion().toStdString(),
         .ink = theme().ink.name().toStdString(),
         .paper = theme().surface.name().toStdString(),
         .line = theme().line.name().toStdString()},
        windowLanguage()));
}

Result<QByteArray> contentOf(const Export& source, const std::string& kind) {
    if (kind == ".csv") return csvOf(nodeTableOf(source.planIndex, source.figures));
    Diagram diagram =
        LD_TRY(diagramFor(*source.model, source.planIndex, source.figures, source.look));
    if (kind == ".dot") return dotOf(diagram);
    const ScenePtr scene = LD_TRY(sceneOf(std::move(diagram), source.sideways));
    if (kind == ".png") return pngOf(*scene);
    return kind == ".svg" ? svgOf(*scene) : htmlOf(source, *scene);
}

}  // namespace

Result<void> checkReportName(const Path& path) {
    for (const char* known : {".html", ".png", ".svg", ".dot", ".csv"}) {
        if (lowered(path.extension().string()) == known) return {};
    }
    return wrongCall("'{}' must end in .html, .png, .svg, .dot or .csv", path);
}

Result<void> writeReport(const Export& source, const Path& path) {
    LD_TRY(checkReportName(path));
    const QByteArray content = LD_TRY(contentOf(source, lowered(path.extension().string())));
    if (content.isEmpty()) return fail("there is not enough memory for '{}'", path);
    return writeFileAtomically(path, std::string_view(content.data(), content.size()));
}

}  // namespace lowerdeck::views
