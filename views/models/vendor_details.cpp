#include "views/models/vendor_details.h"

#include <QSet>

#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/report/run_tables.h"
#include "views/common/wording.h"

namespace lowerdeck::views {
namespace {

Details::Section sectionOf(const CostEstimate& estimate, const QString& share) {
    Details::Section section{Words::tr("Estimated by %1").arg(text(estimate.source)),
                             {{Words::tr("Cycles"), dotted({countText(estimate.cycles), share})},
                              {Words::tr("Time"), localized(report::durationText(estimate))}}};
    if (estimate.sramBytes + estimate.flashBytes == 0) return section;
    section.rows.emplace_back(Words::tr("SRAM"),
                              Words::tr("%1 at the peak").arg(bytesText(estimate.sramBytes)));
    section.rows.emplace_back(Words::tr("Flash"), bytesText(estimate.flashBytes));
    return section;
}

}  // namespace

Details::Section estimateOf(const Plan& plan) {
    const std::optional<CostEstimate> total = costOf(plan);
    if (!total) return {};
    Details::Section section = sectionOf(*total, {});
    section.rows.emplace_back(Words::tr("CPU"), localized(report::cpuText(*total)));
    return section;
}

Details::Section estimateOf(const Plan& plan, const ValueIds& nodes) {
    const std::optional<CostEstimate> total = costOf(plan);
    if (!total) return {};
    const QSet<ValueId> wanted(nodes.begin(), nodes.end());
    CostEstimate part{.source = total->source, .clockHz = total->clockHz};
    for (const NodeCost& layer : total->nodes) {
        if (!wanted.contains(layer.node)) continue;
        part.nodes.push_back(layer);
        part.cycles += layer.cycles;
        part.sramBytes = std::max(part.sramBytes, layer.sramBytes);
        part.flashBytes += layer.flashBytes;
    }
    if (part.nodes.empty()) return {};
    return sectionOf(
        part, total->cycles > 0 ? percentText(100 * part.cycles / total->cycles, 1) : QString());
}

Details::Section factsOf(const StoredMethod& method, const PlanIndex& presented,
                         std::size_t partition) {
    std::size_t earlier = 0;
    for (const StoredInstruction& instruction : method.instructions) {
        if (instruction.kind != StoredInstruction::Kind::Delegate || earlier++ != partition)
            continue;
        const StoredDelegate& delegate = method.delegates[instruction.target];
        Details::Section section{presented.partitionName(partition),
                                 {{Words::tr("Delegate"), text(delegate.id)},
                                  {Words::tr("Payload"), bytesText(delegate.payload.size())}}};
        if (!delegate.contents) return section;
        for (const auto& [title, value] : delegate.contents->facts) {
            section.rows.emplace_back(phrase(title), text(value));
        }
        return section;
    }
    return {};
}

}  // namespace lowerdeck::views
