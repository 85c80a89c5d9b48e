#include "views/graph/colouring.h"

#include <set>

#include "compiler_core/base/ranges.h"
#include "views/common/wording.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

/// Beyond this an error is of no interest, and must not stretch the scale.
constexpr double cleanDb = 60;

QString figureText(Colouring colouring, double figure) {
    switch (colouring) {
        case Colouring::Time: return millisecondsText(figure);
        case Colouring::Error: return decibelText(figure);
        case Colouring::Work: return countText(figure);
        default: return bytesText(static_cast<std::size_t>(figure));
    }
}

QString legendTitle(Colouring colouring, const NodeFigures& figures) {
    if (colouring == Colouring::Work) return Words::tr("Multiply-accumulates, estimated");
    if (colouring == Colouring::Memory) return Words::tr("Bytes of result and weights");
    if (colouring == Colouring::Time) {
        return figures.milliseconds.empty()
                   ? Words::tr("Deploy this recipe to see times")
                   : Words::tr("Time, %1").arg(provenanceText(figures.timeSource));
    }
    return figures.snrDb.empty()
               ? Words::tr("Measure Layer Errors to see them here")
               : Words::tr("SNR against float, %1").arg(provenanceText(figures.errorSource));
}

void addEntry(Legend& legend, const QColor& color, const QString& words) {
    if (!isAmong(words, legend.entries, &std::pair<QColor, QString>::second))
        legend.entries.emplace_back(color, words);
}

void byPlacement(Diagram& diagram, const PlanIndex& planIndex) {
    for (std::size_t index = 0; index < planIndex.plan().partitions.size(); ++index) {
        const ValueIds& nodes = planIndex.plan().partitions[index].nodes;
        if (!nodes.empty())
            addEntry(diagram.legend, planIndex.hueOf(index), planIndex.placeOf(nodes.front()));
    }
    for (const DiagramNode& node : diagram.nodes) {
        if (node.kind == DiagramNode::Kind::Cpu && !node.holdsCpu)
            addEntry(diagram.legend, node.hue, node.place);
    }
    if (std::ranges::any_of(diagram.nodes, &DiagramNode::holdsCpu))
        addEntry(diagram.legend, theme().cpu, Words::tr("CPU"));
}

void byPrecision(Diagram& diagram, const PlanIndex& planIndex) {
    const QStringList known{"float", "int8", "int16", "16a4w", "fp16", "16a4w-g32"};
    const std::array hues{theme().edge,
                          theme().partition(0, 0),
                          theme().partition(1, 0),
                          theme().partition(2, 0),
                          theme().partition(3, 0),
                          theme().cpu};
    for (DiagramNode& node : diagram.nodes) {
        QStringList names;
        for (const ValueId id : node.values) names << planIndex.precisionName(id);
        names.removeDuplicates();
        if (names.isEmpty()) continue;
        node.figure = names.size() == 1 ? names[0] : Words::tr("mixed");
        const qsizetype index = known.indexOf(node.figure);
        node.fill = theme().wash(index < 0 ? hues.back() : hues.at(index), 0.35F);
        addEntry(diagram.legend, node.fill, node.figure);
    }
}

void byFigure(Diagram& diagram, Colouring colouring, const PlanIndex& planIndex,
              const NodeFigures& figures) {
    const bool isError = colouring == Colouring::Error;
    std::vector<std::optional<double>> totals(diagram.nodes.size());
    std::optional<double> hottest;
    for (std::size_t index = 0; index < totals.size(); ++index) {
        const ValueIds& values = diagram.nodes[index].values;
        std::optional<double>& total = totals[index];
        for (const ValueId id : std::set(values.begin(), values.end())) {
            const std::optional<double> figure = figureOf(colouring, planIndex, figures, id);
            if (!figure) continue;
            total =
                isError ? std::min(total.value_or(*figure), *figure) : total.value_or(0) + *figure;
        }
        if (total && (!hottest || (isError ? *total < *hottest : *total > *hottest)))
            hottest = total;
    }
    diagram.legend.title = legendTitle(colouring, figures);
    if (!hottest) return;
    const double coldest = isError ? cleanDb : 0;
    const double span = isError ? std::min(*hottest - coldest, -1.0) : std::max(*hottest, 1e-30);
    for (std::size_t index = 0; index < totals.size(); ++index) {
        if (!totals[index]) continue;
        diagram.nodes[index].fill = theme().heat((*totals[index] - coldest) / span);
        diagram.nodes[index].figure = figureText(colouring, *totals[index]);
    }
    for (const double share : {0.0, 0.5, 1.0})
        addEntry(diagram.legend, theme().heat(share),
                 figureText(colouring, coldest + share * span));
}

}  // namespace

QString titleOf(Colouring colouring) {
    switch (colouring) {
        case Colouring::Placement: return Words::tr("Placement");
        case Colouring::Precision: return Words::tr("Precision");
        case Colouring::Time: return Words::tr("Time");
        case Colouring::Error: return Words::tr("Quantization error");
        case Colouring::Work: return Words::tr("Multiply-accumulates");
        case Colouring::Memory: return Words::tr("Memory");
    }
    return {};
}

std::optional<double> figureOf(Colouring colouring, const PlanIndex& planIndex,
                               const NodeFigures& figures, ValueId id) {
    const Graph& graph = planIndex.graph();
    switch (colouring) {
        case Colouring::Time:
            return figures.milliseconds.empty() ? std::nullopt : figures.milliseconds[id];
        case Colouring::Error: return figures.snrDb.empty() ? std::nullopt : figures.snrDb[id];
        case Colouring::Work: return static_cast<double>(multiplyAccumulates(graph, graph[id]));
        case Colouring::Memory: {
            std::size_t bytes = graph[id].type.byteSize();
            for (const ValueId input : planIndex.constantsOf(id))
                bytes += graph[input].type.byteSize();
            return static_cast<double>(bytes);
        }
        default: return std::nullopt;
    }
}

void colour(Diagram& diagram, Colouring colouring, const PlanIndex& planIndex,
            const NodeFigures& figures) {
    diagram.legend = {};
    if (colouring == Colouring::Placement) {
        byPlacement(diagram, planIndex);
    } else if (colouring == Colouring::Precision) {
        byPrecision(diagram, planIndex);
    } else {
        byFigure(diagram, colouring, planIndex, figures);
    }
}

}  // namespace lowerdeck::views
