#include "views/common/plan_index.h"

#include "compiler_core/report/placement_text.h"
#include "compiler_core/targets/families.h"
#include "views/common/wording.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

QString conversionTitle(const Graph& graph, const Node& node) {
    if (node.is<Reorder>()) return Words::tr("to %1").arg(dimOrderText(node.type.order));
    if (!node.type.quantization) return Words::tr("dequantize");
    return graph[node.inputs.front()].type.quantization ? Words::tr("requantize")
                                                        : Words::tr("quantize");
}

}  // namespace

PlanIndex::PlanIndex(std::shared_ptr<const Plan> plan, std::shared_ptr<const Statistics> statistics,
                     const Target* target)
    : plan_(std::move(plan)),
      statistics_(std::move(statistics)),
      target_(target),
      primaryNodes_(report::primaryNodes(*plan_)),
      operatorCounts_(plan_->partitions.size()) {
    for (const ValueId id : primaryNodes_) {
        if (const auto partition = plan_->placements[id].partition) ++operatorCounts_[*partition];
    }
    QHash<QString, int> uses;
    for (ValueId id = 0; id < graph().size(); ++id) {
        const Node& node = graph()[id];
        if (node.is<Constant>()) {
            keys_.append(QString());
            continue;
        }
        const QString stem = node.origins.empty()
                                 ? text(nameOf(node.op)) + ':' + QString::number(node.key, 16)
                                 : text(node.origins.front()->name);
        keys_.append(stem + '#' + QString::number(uses[stem]++));
        byKey_.insert(keys_.back(), id);
        for (const OriginPtr& origin : node.origins) byOrigin_[text(origin->name)].push_back(id);
    }
    for (std::size_t slot = 0; slot < graph().outputs.size(); ++slot) {
        byKey_.insert(selectionOfOutput(slot).node, graph().outputs[slot]);
    }
}

Selection PlanIndex::selectionOf(ValueId id) const {
    Selection selection{.node = keys_[id]};
    for (const OriginPtr& origin : graph()[id].origins) selection.origins << text(origin->name);
    return selection;
}

Selection PlanIndex::selectionOfOutput(std::size_t slot) {
    return {.node = "output:" + QString::number(slot)};
}

ValueIds PlanIndex::nodesOf(const Selection& selection) const {
    ValueIds nodes;
    std::vector<bool> taken(graph().size());
    const auto take = [&](ValueId id) {
        if (!taken[id]) nodes.push_back(id);
        taken[id] = true;
    };
    if (byKey_.contains(selection.node)) take(byKey_.value(selection.node));
    for (const QString& origin : selection.origins) {
        for (const ValueId id : byOrigin_.value(origin)) take(id);
    }
    return nodes;
}

bool PlanIndex::hasDimOrder(ValueId id) const {
    const Node& node = graph()[id];
    return !node.is<Constant>() && !(node.has(OpTrait::Generic) && plan_->placements[id].partition);
}

QString PlanIndex::typeOf(ValueId id) const {
    const TensorType& type = graph()[id].type;
    return hasDimOrder(id) ? typeText(type)
                           : shapeText(type.shape) + ' ' + text(toString(type.dtype));
}

QString PlanIndex::title(ValueId id) const {
    const Node& node = graph()[id];
    if (isConversion(id)) return conversionTitle(graph(), node);
    if (node.origins.empty()) return text(displayName(graph(), node));
    QStringList kinds;
    for (const OriginPtr& origin : node.origins) kinds << text(origin->kind);
    const bool isPart = byOrigin_.value(text(node.origins.front()->name)).size() > 1;
    if (!isPart) return kinds.join(" + ");
    const auto* generic = node.as<Aten>();
    return generic != nullptr ? text(generic->op).remove("aten::") : text(nameOf(node.op));
}

QString PlanIndex::moduleOf(ValueId id) const {
    const Origins& origins = graph()[id].origins;
    return origins.empty() ? QString() : text(origins.front()->module);
}

bool PlanIndex::isConversion(ValueId id) const {
    return graph()[id].has(OpTrait::Conversion);
}

bool PlanIndex::isOperator(ValueId id) const {
    return !graph()[id].isSource() && !graph()[id].is<ExtraResult>() && !isConversion(id);
}

QString PlanIndex::precisionOf(ValueId id) const {
    const Placement& placement = plan_->placements[id];
    const TensorType& type = graph()[id].type;
    if (type.quantization) {
        return text(placement.precision.isFloat() ? toString(type.dtype)
                                                  : toString(placement.precision));
    }
    if (!placement.precision.isStatic() && !placement.precision.isFloat())
        return text(toString(placement.precision));
    const bool isHalf = target_ != nullptr && target_->floatIsHalf &&
                        placement.backend == target_->accelerator() && type.dtype == DType::Float32;
    return isHalf ? precisionText(schemes::fp32, target_) : QString();
}

QString PlanIndex::precisionName(ValueId id) const {
    const QString name = precisionOf(id);
    return name.isEmpty() ? text(toString(schemes::fp32)) : name;
}

QString PlanIndex::partitionName(std::size_t partition) const {
    return text(report::partitionName(*plan_, partition));
}

QColor PlanIndex::hueOf(std::size_t partition) const {
    return backendHue(plan_->partitions[partition].backend->name(), partition);
}

bool PlanIndex::fallsBack(ValueId id) const {
    const Placement& placement = plan_->placements[id];
    return !placement.partition && (target_ == nullptr || !target_->hasAccelerator() ||
                                    placement.backend != target_->accelerator());
}

QColor PlanIndex::hueOfNode(ValueId id) const {
    const Placement& placement = plan_->placements[id];
    return fallsBack(id) ? theme().cpu
                         : backendHue(placement.backend->name(), placement.partition.value_or(0));
}

QString PlanIndex::placeOf(ValueId id) const {
    const Placement& placement = plan_->placements[id];
    if (placement.backend == nullptr) return {};
    return report::isCpu(placement.backend->name()) ? Words::tr("CPU")
                                                    : text(placement.backend->title());
}

ValueIds PlanIndex::constantsOf(ValueId id) const {
    ValueIds constants = graph()[id].inputs;
    std::erase_if(constants, [&](ValueId input) { return !graph()[input].is<Constant>(); });
    return constants;
}

QString PlanIndex::coverage() const {
    return localized(report::placementText(*plan_, primaryNodes_, target_));
}

QString reasonText(const Refusal& refusal) {
    if (refusal.requested) return clause(refusal.reason);
    return Words::tr("not on %1: %2").arg(text(refusal.backend->title()), clause(refusal.reason));
}

QColor backendHue(std::string_view name, std::size_t partition) {
    if (report::isCpu(name)) return theme().cpu;
    const auto leads = [&](const Target& target) { return target.accelerator()->name() == name; };
    for (std::size_t family = 0; family < families().size(); ++family) {
        if (std::ranges::any_of(families()[family].targets, leads))
            return theme().partition(family, partition);
    }
    return theme().edge;
}

}  // namespace lowerdeck::views
