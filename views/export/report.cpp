#include "views/export/report.h"

#include <QCoreApplication>

#include "compiler_core/base/text.h"
#include "compiler_core/targets/families.h"
#include "views/common/wording.h"
#include "views/deploy/run_table.h"
#include "views/export/graph_files.h"
#include "views/export/table_files.h"
#include "views/memory/program_tables.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

constexpr const char* head = R"(<!DOCTYPE html>
<html><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>%1</title>
<style>
body { font: 14px/1.5 Inter, sans-serif; margin: 2em auto; max-width: 72em; padding: 0 1em; color: %2; background: %3 }
table { border-collapse: collapse; margin: 1em 0; font-size: 13px }
th, td { text-align: left; padding: 3px 10px; border-bottom: 1px solid %4 }
.n { text-align: right; white-space: nowrap }
.scrolls { max-height: 80vh; overflow: auto; border: 1px solid %4 }
</style></head><body>
<h1>%1</h1>
)";

QString element(const QString& tag, const QString& words) {
    return '<' + tag + '>' + words.toHtmlEscaped() + "</" + tag + ">\n";
}

QString scrolling(const QString& html) {
    return "<div class=scrolls>" + html + "</div>\n";
}

QByteArray htmlOf(const Report& report, const Scene& scene) {
    QString html = QString(head).arg(report.title.toHtmlEscaped(), theme().ink.name(),
                                     theme().surface.name(), theme().line.name());
    for (const QString& line : report.summary) html += element("p", line);
    if (!report.problems.empty())
        html += element("h2", Words::tr("Problems")) + htmlOf(tableOf(report.problems));
    if (!report.runs.empty())
        html += element("h2", Words::tr("Results")) + htmlOf(tableOf(report.runs));
    if (!report.profile.entries.empty()) {
        html += element("h2", Words::tr("Profile")) +
                element("p", dotted({report.profile.subject, splitText(report.profile)})) +
                scrolling(htmlOf(tableOf(report.profile)));
    }
    html += element("h2", Words::tr("Memory")) + element("p", peakText(report.memory)) +
            htmlOf(peakTable(report.memory));
    if (const Result<ProgramContents> contents = readProgram(Bytes::join(report.program.pieces)))
        html += htmlOf(sizesOf(*contents));
    const QByteArray svg = svgOf(scene);
    html += element("h2", Words::tr("Graph")) +
            scrolling(QString::fromUtf8(svg.mid(svg.indexOf("<svg"))));
    html += element("h2", Words::tr("Nodes")) +
            scrolling(htmlOf(nodeTableOf(report.compiled, report.figures)));
    html += element("p", "Lowerdeck " + QCoreApplication::applicationVersion());
    return (html + "</body></html>\n").toUtf8();
}

Result<QByteArray> contentOf(const Report& report, const std::string& kind) {
    if (kind == ".csv") return csvOf(nodeTableOf(report.compiled, report.figures));
    Diagram diagram =
        LD_TRY(diagramFor(*report.model, report.compiled, report.figures, report.look));
    if (kind == ".dot") return dotOf(diagram);
    const ScenePtr scene = LD_TRY(sceneOf(std::move(diagram), report.sideways));
    if (kind == ".png") return pngOf(*scene);
    return kind == ".svg" ? svgOf(*scene) : htmlOf(report, *scene);
}

}  // namespace

Result<void> checkReportName(const Path& path) {
    for (const char* known : {".html", ".png", ".svg", ".dot", ".csv"}) {
        if (lowered(path.extension().string()) == known) return {};
    }
    return fail("'{}' must end in .html, .png, .svg, .dot or .csv", path).as(ErrorKind::WrongCall);
}

Result<void> writeReport(const Report& report, const Path& path) {
    LD_TRY(checkReportName(path));
    const QByteArray content = LD_TRY(contentOf(report, lowered(path.extension().string())));
    if (content.isEmpty()) return fail("there is not enough memory for '{}'", path);
    return writeFileAtomically(path, std::string_view(content.data(), content.size()));
}

}  // namespace lowerdeck::views
