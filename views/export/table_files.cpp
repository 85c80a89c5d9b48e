#include "views/export/table_files.h"

#include <QRegularExpression>

#include "compiler_core/backends/api/backend.h"
#include "views/common/wording.h"
#include "views/graph/colouring.h"

namespace lowerdeck::views {
namespace {

QString fieldOf(QString words, bool numeric) {
    static const QRegularExpression formula(R"(^\s*[=+\-@]|^[\t\r])");
    static const QRegularExpression special(R"([",;\t\r\n])");
    if (!numeric && words.contains(formula)) words.prepend('\'');
    return words.contains(special) ? '"' + words.replace('"', "\"\"") + '"' : words;
}

}  // namespace

Table nodeTableOf(const Compiled& compiled, const NodeFigures& figures) {
    Table table{.columns = {{"name"},
                            {"op"},
                            {"module"},
                            {"backend"},
                            {"partition", true},
                            {"precision"},
                            {"type"},
                            {"macs_estimated", true},
                            {"bytes", true},
                            {"ms_" + text(toString(figures.timeSource)), true},
                            {"snr_db_" + text(toString(figures.errorSource)), true},
                            {"reason"}}};
    const Graph& graph = compiled.graph();
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        const Placement& placement = compiled.plan().placements[id];
        if (placement.backend == nullptr) continue;
        std::vector<Table::Cell> cells{
            {text(displayName(graph, node))},
            {compiled.title(id)},
            {node.origins.empty() ? QString() : text(node.origins.front()->module)},
            {text(placement.backend->name())},
            {placement.partition ? QString::number(*placement.partition + 1) : QString()},
            {compiled.precisionName(id)},
            {compiled.typeOf(id)}};
        for (const Colouring kind :
             {Colouring::Work, Colouring::Memory, Colouring::Time, Colouring::Error}) {
            const std::optional<double> figure = figureOf(kind, compiled, figures, id);
            cells.push_back({figure
                                 ? QString::number(*figure, 'g', kind >= Colouring::Work ? 15 : 5)
                                 : QString()});
        }
        cells.push_back({placement.refusals.empty()
                             ? QString()
                             : text(placement.refusals.front().reason.message())});
        table.rows.push_back(std::move(cells));
    }
    return table;
}

QByteArray csvOf(const Table& table) {
    QStringList fields;
    for (const Table::Column& column : table.columns) fields << fieldOf(column.title, false);
    QString lines = fields.join(',') + '\n';
    for (const std::vector<Table::Cell>& row : table.rows) {
        fields.clear();
        for (const Table::Cell& cell : row)
            fields << fieldOf(cell.text, table.columns[fields.size()].numeric);
        lines += fields.join(',') + '\n';
    }
    return lines.toUtf8();
}

QString htmlOf(const Table& table) {
    const auto cell = [&](const QString& tag, std::size_t column, const QString& words) {
        return '<' + tag + (table.columns[column].numeric ? " class=n>" : ">") +
               words.toHtmlEscaped() + "</" + tag + '>';
    };
    QString html = "<table>\n<tr>";
    for (std::size_t column = 0; column < table.columns.size(); ++column)
        html += cell("th", column, table.columns[column].title);
    for (const std::vector<Table::Cell>& row : table.rows) {
        html += "</tr>\n<tr>";
        for (std::size_t column = 0; column < row.size(); ++column)
            html += cell("td", column, row[column].text);
    }
    return html + "</tr>\n</table>\n";
}

}  // namespace lowerdeck::views
