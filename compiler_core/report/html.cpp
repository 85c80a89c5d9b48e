#include "compiler_core/report/html.h"

namespace lowerdeck::report {
namespace {

constexpr const char* htmlFrame = R"(<!DOCTYPE html>
<html><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
{0}<style>
body {{ font: 14px/1.5 Inter, sans-serif; margin: 2em auto; max-width: 72em; padding: 0 1em; color: {1}; background: {2} }}
table {{ border-collapse: collapse; font-size: 13px }}
th, td {{ text-align: left; padding: 3px 10px; border-bottom: 1px solid {3} }}
.n {{ text-align: right; white-space: nowrap }}
.i {{ font-style: italic }}
svg {{ max-width: 100%; height: auto }}
div {{ max-height: 80vh; overflow: auto; margin: 1em 0 }}
</style></head><body>
{4}</body></html>
)";

std::string element(std::string_view tag, const Text& text, const Language& language,
                    std::string_view classes = {}) {
    std::string escaped;
    for (const char letter : render(text, language)) {
        switch (letter) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            default: escaped += letter;
        }
    }
    const std::string attribute = classes.empty() ? "" : fmt::format(" class='{}'", classes);
    return fmt::format("<{0}{1}>{2}</{0}>\n", tag, attribute, escaped);
}

std::string tableHtml(const Table& table, const Language& language) {
    std::string titles;
    std::vector<std::string> rows(table.rows.size());
    for (const std::size_t column : table.shownColumns()) {
        const std::string alignment = table.isNumeric(column) ? "n" : "";
        if (!table.columns.empty())
            titles += element("th", table.columns[column].title, language, alignment);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const Text& cell = table.cell(row, column);
            rows[row] += element("td", cell, language, cell.italic ? alignment + " i" : alignment);
        }
    }
    if (!titles.empty()) rows.insert(rows.begin(), titles);
    std::string html = "<div><table>\n";
    for (const std::string& row : rows) html += "<tr>" + row + "</tr>\n";
    return html + "</table></div>\n";
}

}  // namespace

std::string toHtml(const HtmlPage& page, const Language& language) {
    std::string body = element("h1", page.title, language);
    const auto addPictures = [&](std::size_t place) {
        for (const auto& [title, svg, after] : page.pictures) {
            if (std::min(after, page.sections.size()) != place) continue;
            if (!title.empty()) body += element("h2", title, language);
            body += "<div>" + svg + "</div>\n";
        }
    };
    for (const Section& section : page.sections) {
        addPictures(&section - page.sections.data());
        if (section.empty()) continue;
        if (!section.title.empty()) body += element("h2", section.title, language);
        if (!section.table.rows.empty()) body += tableHtml(section.table, language);
        for (const Text& note : section.notes) body += element("p", note, language);
    }
    addPictures(page.sections.size());
    body += element("p", page.footer, language);
    return fmt::format(htmlFrame, element("title", page.title, language), page.ink, page.paper,
                       page.line, body);
}

}  // namespace lowerdeck::report
