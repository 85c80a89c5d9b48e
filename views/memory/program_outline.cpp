#include "views/memory/program_outline.h"

#include "compiler_core/targets/targets.h"
#include "views/common/wording.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

Outline::Row rowOf(const PlanIndex& method, ValueId id) {
    const Node& node = method.graph()[id];
    const QString name = text(displayName(method.graph(), node));
    const QString op = node.origins.empty() ? QString() : text(node.origins.front()->target);
    return {.label = name,
            .detail = shapeText(node.type.shape),
            .tip = dotted({name, op, method.typeOf(id)}),
            .target = method.selectionOf(id)};
}

void addDelegate(Outline& outline, const PlanIndex& method, const DelegateCall& call,
                 const QString& number) {
    const Partition& partition = method.plan().partitions[call.partition];
    const QString label = method.partitionName(call.partition);
    const std::size_t parent = outline.rows.size();
    outline.rows.push_back(
        {.label = number + text(call.backendId),
         .badge = '#' + QString::number(call.partition + 1),
         .hue = method.hueOf(call.partition),
         .tip = Words::tr("%1, with a payload of %2").arg(label, bytesText(call.payload.size())),
         .target = {.module = label}});
    for (const ValueId id : partition.nodes) {
        if (method.graph()[id].is<ExtraResult>()) continue;
        outline.rows.push_back(rowOf(method, id));
        outline.rows.back().parent = parent;
        outline.rows[parent].target.origins << outline.rows.back().target.origins;
    }
}

}  // namespace

Outline instructionsOf(const PlanIndex& method) {
    Outline outline;
    int index = 0;
    for (const Instruction& instruction : method.plan().method.instructions) {
        const QString number = QString::number(index++) + "  ";
        if (const auto* kernel = std::get_if<KernelCall>(&instruction.call)) {
            Outline::Row& row = outline.rows.emplace_back(rowOf(method, kernel->node));
            row.label.prepend(number);
            row.badge = Words::tr("CPU");
            row.hue = theme().cpu;
        } else {
            addDelegate(outline, method, std::get<DelegateCall>(instruction.call), number);
        }
    }
    return outline;
}

}  // namespace lowerdeck::views
