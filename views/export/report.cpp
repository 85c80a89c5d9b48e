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
#include "views/charts/bar_chart.h"
#include "views/charts/block_chart.h"
#include "views/charts/chart_files.h"
#include "views/common/wording.h"
#include "views/deploy/results_panel.h"
#include "views/deploy/run_table.h"
#include "views/deploy/totals_panel.h"
#include "views/export/graph_files.h"
#include "views/export/table_files.h"
#include "views/memory/memory_panel.h"
#include "views/memory/memory_use.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

report::Section summarySection(const Export& source) {
    const Plan& plan = source.planIndex.plan();
    VerdictFacts facts = source.facts;
    if (source.hasRunOfPlan) {
        facts.run = &source.runs.at(*source.currentRun);
        facts.change = changeFromFloat(*facts.run);
    }
    std::vector<report::Text> lines{
        source.build ? report::recipeText(source.build->requested) : source.method,
        source.planIndex.coverage().toStdString()};
    if (source.build && source.build->recipe.board)
        lines.push_back(report::tr("Board: %1", source.build->recipe.board->title));
    if (facts.run != nullptr && facts.run->data)
        lines.push_back(
            report::tr("Test data: %1", fileName(facts.run->data->location).toStdString()));
    if (const std::optional<CostEstimate> estimate = costOf(plan))
        lines.push_back(report::dotted(report::estimateLines(*estimate)));
    return {report::tr("Verdict"), tableOf(verdictOf(facts)), std::move(lines)};
}

std::vector<report::Section> htmlSections(const Export& source) {
    using report::tr;
    std::vector<report::Section> sections{
        summarySection(source),
        {tr("Problems"), tableOf(source.problems)},
        {tr("Runs"), tableOf(source.runs)},
        {tr("Blocks"), tableOf(totalsOf(source.planIndex, source.figures, SumBy::Block),
                               source.figures, SumBy::Block)}};
    if (source.currentRun) {
        const RunResult& result = source.runs.at(*source.currentRun).result;
        std::vector<report::Section> parts = report::scoreSections(result, /*byClass=*/false);
        parts.push_back(
            report::profileSection(result.profile, counterProvenance(result), /*all=*/true));
        for (report::Section& part : parts) {
            part.title = report::dotted(
                {tr("Run %1", numberOf(source.runs, *source.currentRun)), part.title});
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
    std::vector<report::HtmlPage::Picture> pictures;
    pictures.reserve(source.charts.size() + 1);
    for (const QByteArray& chart : source.charts)
        pictures.push_back(
            {pictures.empty() ? report::tr("Charts") : report::Text(), chart.toStdString(), 1});
    const QByteArray svg = svgOf(scene);
    pictures.push_back({report::tr("Graph"), svg.mid(svg.indexOf("<svg")).toStdString()});
    return QByteArray::fromStdString(report::toHtml(
        {.title = fileName(source.file).toStdString(),
         .sections = htmlSections(source),
         .pictures = std::move(pictures),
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
    const QSizeF room = kind == ".html" ? QSizeF(1000, 900) : QSizeF();
    const ScenePtr scene = LD_TRY(sceneOf(std::move(diagram), source.sideways, room));
    if (kind == ".png") return pngOf(*scene);
    return kind == ".svg" ? svgOf(*scene) : htmlOf(source, *scene);
}

}  // namespace

Export withCharts(Export source, const Path& path) {
    if (lowered(path.extension().string()) != ".html") return source;
    const auto add = [&](QWidget& chart) { source.charts.push_back(svgOf(chart, {960, 280})); };
    if (!source.runs.empty()) {
        TradeoffChart runs;
        runs.setPoints(pointsOf(source.runs, Axis::Latency, Axis::Accuracy, source.currentRun),
                       source.currentRun, titleOf(Axis::Latency, source.runs),
                       titleOf(Axis::Accuracy, source.runs));
        add(runs);
    }
    TotalsPanel totals;
    totals.setPlan(source.planIndex, source.figures);
    add(*totals.findChild<BarChart*>());
    if (source.build) {
        MemoryPanel memory;
        memory.setMemory(memoryOf(source.planIndex), source.build->memory, source.build->recipe);
        add(*memory.findChild<BlockChart*>());
    }
    return source;
}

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
