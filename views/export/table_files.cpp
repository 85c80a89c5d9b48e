#include "views/export/table_files.h"

#include <QRegularExpression>

#include "compiler_core/backends/api/backend.h"
#include "views/common/wording.h"
#include "views/graph/colouring.h"

namespace lowerdeck::views {
namespace {

QString csvField(const report::Text& cell) {
    static const QRegularExpression formula(R"(^\s*[=+\-@]|^[\t\r])");
    static const QRegularExpression special(R"([",;\t\r\n])");
    if (cell.value) return QString::number(*cell.value, 'g', 15);
    QString words = text(report::render(cell));
    if (words.contains(formula)) words.prepend('\'');
    return words.contains(special) ? '"' + words.replace('"', "\"\"") + '"' : words;
}

}  // namespace

report::Table nodeTableOf(const PlanIndex& planIndex, const NodeFigures& figures) {
    using report::Text;
    using report::tr;
    report::Table table{
        .columns = {{tr("Node"), "name"},
                    {tr("Operator"), "op"},
                    {tr("Module"), "module"},
                    {tr("Runs on"), "backend"},
                    {tr("Partition"), "partition"},
                    {tr("Precision"), "precision"},
                    {tr("Type"), "type"},
                    {report::list({tr("Work"), Provenance::Estimated}), "macs_estimated"},
                    {tr("Size"), "bytes"},
                    {tr("Time, %1", figures.timeSource),
                     fmt::format("ms_{}", toString(figures.timeSource))},
                    {report::list({tr("SNR"), figures.errorSource}),
                     fmt::format("snr_db_{}", toString(figures.errorSource))},
                    {tr("Reason"), "reason"}}};
    const Graph& graph = planIndex.graph();
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        const Placement& placement = planIndex.plan().placements[id];
        if (placement.backend == nullptr) continue;
        const auto figure = [&](Colouring kind) { return figureOf(kind, planIndex, figures, id); };
        const std::optional<double> time = figure(Colouring::Time);
        table.add({displayName(graph, node), planIndex.title(id).toStdString(),
                   node.origins.empty() ? "" : node.origins.front()->module,
                   placement.backend->name(),
                   placement.partition ? Text(*placement.partition + 1) : Text(),
                   planIndex.precisionName(id).toStdString(),
                   planIndex.hasDimOrder(id) ? report::typeText(node.type)
                                             : planIndex.typeOf(id).toStdString(),
                   report::amount(*figure(Colouring::Work)),
                   report::bytes(static_cast<std::size_t>(*figure(Colouring::Memory))),
                   time ? report::milliseconds(*time) : Text(),
                   report::decibels(figure(Colouring::Error)),
                   placement.refusals.empty() ? Text() : placement.refusals.front().reason});
    }
    return table;
}

QByteArray csvOf(const report::Table& table) {
    QStringList fields;
    for (const report::Column& column : table.columns) fields << csvField(column.key);
    QString lines = fields.join(',') + '\n';
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        for (qsizetype column = 0; column < fields.size(); ++column)
            fields[column] = csvField(table.cell(row, column));
        lines += fields.join(',') + '\n';
    }
    return lines.toUtf8();
}

}  // namespace lowerdeck::views
