#include "views/models/model_details.h"

#include <QSet>
#include <numeric>

#include "compiler_core/diagnose/layers.h"
#include "compiler_core/ir/text.h"
#include "compiler_core/targets/targets.h"
#include "views/common/wording.h"
#include "views/graph/operator_look.h"
#include "views/models/model_outline.h"
#include "views/models/target_choices.h"
#include "views/models/vendor_details.h"

namespace lowerdeck::views {
namespace {

using Section = Details::Section;

QString rangeText(double low, double high) {
    return Words::tr("%1 to %2").arg(numberText(low), numberText(high));
}

Details::Controls controlsOf(const Recipe& recipe, const Origins& origins) {
    const NodeSettings first = settingsFor(recipe, *origins.front());
    Details::Controls controls{.delegate = first.delegate,
                               .precision = first.precision,
                               .precisions = precisionChoices(nodePrecisions(recipe), recipe)};
    if (canDelegate(recipe)) {
        controls.backend = text(report::targetOf(recipe)->accelerator()->title());
    }
    for (const OriginPtr& origin : origins) {
        const NodeSettings settings = settingsFor(recipe, *origin);
        if (settings.delegate != first.delegate) controls.delegate.reset();
        if (settings.precision != first.precision) controls.precision.reset();
    }
    return controls;
}

QStringList reasonsOf(const PlanIndex& planIndex, const ValueIds& nodes) {
    constexpr qsizetype maxReasons = 4;  // Problems has them all
    QStringList reasons;
    for (const ValueId id : nodes) {
        const Placement& placement = planIndex.plan().placements[id];
        // What later back ends say only follows from the first.
        if (!placement.refusals.empty())
            reasons << sentence(reasonText(placement.refusals.front()));
        if (placement.repair) reasons << sentence(*placement.repair);
        if (placement.floatReason && placement.refusals.empty())
            reasons << sentence(Words::tr("In float: %1").arg(clause(*placement.floatReason)));
    }
    reasons.removeDuplicates();
    return reasons.mid(0, maxReasons);
}

Section sourceOf(const Origins& origins) {
    const Origin& first = *origins.front();
    QStringList names;
    for (const OriginPtr& origin : origins) names << text(origin->name);
    return {Words::tr("Source"),
            {{Words::tr("Exported as"), names.join(", ")},
             {Words::tr("Operator"), text(first.target)},
             {Words::tr("Module"), dotted({text(first.module), text(first.moduleClass)})}},
            text(first.code).trimmed(),
            first.file.empty() ? nullptr : origins.front()};
}

Section workSection(const PlanIndex& planIndex, const ValueIds& nodes) {
    QStringList places;
    QSet<ValueId> constants;
    std::int64_t work = 0;
    std::size_t constantBytes = 0;
    for (const ValueId id : nodes) {
        const Placement& placement = planIndex.plan().placements[id];
        if (placement.backend == nullptr) continue;
        places << (placement.partition ? planIndex.partitionName(*placement.partition)
                                       : backendTitle(placement.backend->name()));
        work += multiplyAccumulates(planIndex.graph(), planIndex.graph()[id]);
        for (const ValueId input : planIndex.constantsOf(id)) constants << input;
    }
    for (const ValueId id : constants) constantBytes += planIndex.graph()[id].type.byteSize();
    places.removeDuplicates();
    constexpr int maxPlaces = 4;
    if (places.size() > maxPlaces) places = places.mid(0, maxPlaces) << "…";

    Section section{Words::tr("Placement"), {{Words::tr("Runs on"), places.join(", ")}}};
    if (work > 0) {
        section.rows.emplace_back(
            Words::tr("Work"),
            Words::tr("%1 MACs, %2")
                .arg(countText(static_cast<double>(work)), provenanceText(Provenance::Estimated)));
    }
    if (constantBytes > 0)
        section.rows.emplace_back(Words::tr("Constants"), bytesText(constantBytes));
    return section;
}

QString operandName(const Graph& graph, const Node& node, std::size_t index) {
    if (node.hasWeights() && index > 0)
        return index == 1 ? Words::tr("Weights") : Words::tr("Bias");
    return graph[node.inputs[index]].is<Constant>() ? Words::tr("Constant") : Words::tr("Input");
}

Section typesOf(const PlanIndex& planIndex, ValueId id) {
    const Node& node = planIndex.graph()[id];
    Section section{Words::tr("Types")};
    for (std::size_t index = 0; index < node.inputs.size(); ++index) {
        section.rows.emplace_back(operandName(planIndex.graph(), node, index),
                                  planIndex.typeOf(node.inputs[index]));
    }
    section.rows.emplace_back(Words::tr("Result"), planIndex.typeOf(id));
    return section;
}

Section attributesOf(const Node& node) {
    Section section{Words::tr("Attributes")};
    if (node.isSource()) return section;
    for (const auto& [name, value] : describeAttributes(node.op)) {
        section.rows.emplace_back(text(name), text(value).replace(",", ", "));
    }
    return section;
}

QString quantizationText(const Quantization& quantization) {
    if (quantization.scales.size() == 1) {
        return Words::tr("scale %1, zero point %2")
            .arg(numberText(quantization.scale()), QString::number(quantization.zeroPoint));
    }
    const auto [low, high] = std::ranges::minmax(quantization.scales);
    return Words::tr("%1 scales, %2").arg(quantization.scales.size()).arg(rangeText(low, high));
}

Section quantizationOf(const Graph& graph, const Node& node) {
    Section section{Words::tr("Quantization")};
    const auto add = [&](const QString& name, const TensorType& type) {
        if (type.quantization)
            section.rows.emplace_back(name, quantizationText(*type.quantization));
    };
    for (std::size_t index = 0; index < node.inputs.size(); ++index) {
        add(operandName(graph, node, index), graph[node.inputs[index]].type);
    }
    add(Words::tr("Result"), node.type);
    return section;
}

std::optional<Details::Values> valuesOf(const PlanIndex& planIndex, ValueId id) {
    const Node& node = planIndex.graph()[id];
    const Histogram* histogram = planIndex.statistics().find(node.key);
    if (histogram == nullptr && planIndex.isConversion(id)) {
        histogram = planIndex.statistics().find(planIndex.graph()[node.inputs.front()].key);
    }
    if (histogram == nullptr || histogram->empty()) return std::nullopt;
    const auto representable = representableRange(node.type);
    QString caption = Words::tr("Measured in float on %n calibration samples. Log scale.", nullptr,
                                static_cast<int>(planIndex.statistics().samples));
    if (representable) {
        caption += ' ' + Words::tr("Shaded: what %1 holds, %2.")
                             .arg(text(toString(node.type.dtype)),
                                  rangeText(representable->low, representable->high));
    }
    return Details::Values{
        id, {*histogram, representable, node.type.dtype == DType::Int16}, caption};
}

std::optional<Details::Weights> weightsOf(const Graph& graph, const Node& node) {
    Details::Weights weights;
    for (std::size_t index = 0; index < node.inputs.size(); ++index) {
        const Tensor* tensor = graph.constant(node.inputs[index]);
        if (tensor != nullptr && tensor->size() > 0)
            weights.tensors.emplace_back(operandName(graph, node, index), *tensor);
    }
    if (weights.tensors.empty()) return std::nullopt;
    std::ranges::stable_sort(weights.tensors, std::greater(),
                             [](const auto& entry) { return entry.second.size(); });
    const auto& [name, tensor] = weights.tensors.front();
    constexpr std::int64_t maxCounted = 100'000;
    const auto size = static_cast<std::int64_t>(tensor.size());
    const std::int64_t stride = size / maxCounted | 1;  // odd, so that it meets every channel
    weights.distribution.histogram.add(
        tensor.gathered({size / stride}, {stride}, 0).cast(DType::Float32).elements<float>());
    const QString what =
        name + ' ' + shapeText(tensor.shape()) + ' ' + text(toString(tensor.dtype()));
    weights.caption =
        stride == 1
            ? Words::tr("%1, as stored. Log scale.").arg(what)
            : Words::tr("%1, as stored. The histogram counts a sample of %2 values. Log scale.")
                  .arg(what)
                  .arg(size / stride);
    return weights;
}

void describeNode(Details& details, const PlanIndex& planIndex, ValueId id) {
    const Node& node = planIndex.graph()[id];
    details.title = planIndex.title(id);
    if (familyOf(planIndex.graph(), node) == Family::Depthwise)
        details.title = Words::tr("depthwise %1").arg(details.title);
    if (planIndex.isConversion(id)) details.subtitle = Words::tr("Inserted by the compiler");
    if (node.is<Input>()) details.subtitle = Words::tr("An input of the program");
    if (node.is<State>()) details.subtitle = Words::tr("A buffer that is kept from call to call");
    details.sections.push_back(typesOf(planIndex, id));
    details.sections.push_back(quantizationOf(planIndex.graph(), node));
    details.sections.push_back(attributesOf(node));
    details.values = valuesOf(planIndex, id);
    details.weights = weightsOf(planIndex.graph(), node);
}

Details overviewOf(const Graph& graph, const std::map<std::string, Shape>& pinned,
                   const PlanIndex* planIndex) {
    const auto describe = [](const TensorType& type) {
        return type.quantization ? typeText(type) + '\n' + quantizationText(*type.quantization)
                                 : typeText(type);
    };
    Section inputs{Words::tr("Inputs")};
    for (const ValueId id : graph.inputs) {
        const std::string name = displayName(graph, graph[id]);
        const QString type = describe(graph[id].type);
        inputs.rows.emplace_back(text(name),
                                 pinned.contains(name) ? Words::tr("%1, pinned").arg(type) : type);
    }
    Section outputs{Words::tr("Outputs")};
    for (const ValueId id : graph.outputs) {
        outputs.rows.emplace_back("out" + QString::number(outputs.rows.size()),
                                  describe(graph[id].type));
    }
    Details details{.sections = {inputs, outputs}};
    if (planIndex != nullptr) {
        ValueIds all(graph.size());
        std::iota(all.begin(), all.end(), 0);
        details.sections.push_back(workSection(*planIndex, all));
        details.sections.back().rows.emplace_back(Words::tr("Arena"),
                                                  bytesText(planIndex->plan().memory.arenaSize));
        details.sections.push_back(estimateOf(planIndex->plan()));
    }
    return details;
}

}  // namespace

Details detailsOf(const Model& model, const Recipe& recipe, const PlanIndex* planIndex,
                  const Selection& selection) {
    Origins origins;
    const QSet<QString> names(selection.origins.begin(), selection.origins.end());
    std::ranges::copy_if(model.origins, std::back_inserter(origins), [&](const OriginPtr& origin) {
        return names.contains(text(origin->name));
    });
    const ValueIds nodes = planIndex != nullptr ? planIndex->nodesOf(selection) : ValueIds{};
    Details details;
    if (origins.empty() && nodes.empty()) {
        details = overviewOf(planIndex != nullptr ? planIndex->graph() : model.graph, recipe.shapes,
                             planIndex);
        details.title = Words::tr("Whole model");
        details.subtitle =
            Words::tr("%1 as exported").arg(operatorCount(static_cast<int>(model.origins.size())));
        if (planIndex != nullptr && planIndex->operators() != model.origins.size())
            details.subtitle = Words::tr("%1, and %2 once constants are folded")
                                   .arg(details.subtitle)
                                   .arg(planIndex->operators());
        details.hint = Words::tr(
            "Select a node in the graph or a row in Layers to see where it "
            "runs and why, and to change that.");
        return details;
    }
    if (!origins.empty()) {
        details.title = text(origins.front()->kind);
        details.subtitle = dotted({text(origins.front()->name), text(origins.front()->location())});
        details.controls = controlsOf(recipe, origins);
    }
    if (planIndex != nullptr) {
        details.reasons = reasonsOf(*planIndex, nodes);
        details.isRefused = std::ranges::any_of(
            nodes, [&](ValueId id) { return !planIndex->plan().placements[id].refusals.empty(); });
        details.sections.push_back(workSection(*planIndex, nodes));
        details.sections.push_back(estimateOf(planIndex->plan(), nodes));
        if (nodes.empty()) {
            details.hint = Words::tr(
                "It is not in the program: it was folded into a constant, or "
                "it does nothing.");
        }
    }
    if (!selection.module.isEmpty()) {
        details.title = selection.module;
        details.subtitle =
            Words::tr("A module of %1").arg(operatorCount(static_cast<int>(origins.size())));
        return details;
    }
    if (selection.several) {
        details.title =
            Words::tr("%1 selected").arg(operatorCount(static_cast<int>(origins.size())));
        details.subtitle = someOf(selection.origins, 6);
        return details;
    }
    if (!origins.empty()) details.sections.push_back(sourceOf(origins));
    if (planIndex == nullptr || nodes.empty()) return details;
    describeNode(details, *planIndex, nodes.front());
    if (planIndex->statistics().samples == 0) {
        details.hint = Words::tr("Choose int8 to see how this value is distributed.");
    }
    return details;
}

Details detailsOf(const StoredMethod& stored, const PlanIndex& method, const Selection& selection) {
    const ValueIds nodes = method.nodesOf(selection);
    Details details;
    if (nodes.empty()) {
        details = overviewOf(method.graph(), {}, &method);
        details.title = Words::tr("Finished program");
        details.subtitle = Words::tr("To change it, open its model.");
        constexpr std::size_t maxDelegates = 3;  // any other is a click away
        const std::size_t shown = std::min(method.plan().partitions.size(), maxDelegates);
        for (std::size_t partition = 0; partition < shown; ++partition) {
            details.sections.push_back(factsOf(stored, method, partition));
        }
        return details;
    }
    details.title = selection.module;
    details.sections.push_back(workSection(method, nodes));
    if (const auto partition = method.plan().placements[nodes.front()].partition) {
        details.sections.push_back(factsOf(stored, method, *partition));
    }
    if (selection.several) {
        details.title = someOf(selection.origins, 6);
    } else if (selection.module.isEmpty()) {
        details.subtitle = selection.origins.join(", ");
        describeNode(details, method, nodes.front());
    }
    return details;
}

}  // namespace lowerdeck::views
