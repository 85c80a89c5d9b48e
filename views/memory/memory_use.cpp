#include "views/memory/memory_use.h"

#include <numeric>

#include "views/common/wording.h"

namespace lowerdeck::views {
namespace {

/// None until a vendor's compiler has estimated them.
std::vector<NodeEstimate> layersOf(const Plan& plan, std::size_t partition) {
    const auto report = plan.reports.find(partition);
    return report == plan.reports.end() ? std::vector<NodeEstimate>()
                                        : report->second.estimate.value_or(Estimate()).nodes;
}

}  // namespace

std::pair<std::size_t, std::size_t> MemoryUse::peak() const {
    std::vector<std::size_t> alive(instructions.size() + 2);  // its changes first, which may wrap
    for (std::size_t index = 0; index < blockCount(); ++index) {
        const Lifetime& tensor = block(index);
        alive[std::min<std::size_t>(tensor.first, instructions.size())] += tensor.size;
        alive[std::min<std::size_t>(tensor.last, instructions.size()) + 1] -= tensor.size;
    }
    std::partial_sum(alive.begin(), alive.end(), alive.begin());
    const auto highest = std::ranges::max_element(alive);
    return {highest - alive.begin(), *highest};
}

std::vector<std::size_t> MemoryUse::aliveAt(std::size_t instruction) const {
    std::vector<std::size_t> alive;
    for (std::size_t index = 0; index < blockCount(); ++index) {
        if (block(index).first <= instruction && instruction <= block(index).last)
            alive.push_back(index);
    }
    std::ranges::stable_sort(alive, std::greater(),
                             [&](std::size_t index) { return block(index).size; });
    return alive;
}

MemoryUse memoryOf(const PlanIndex& planIndex) {
    const Plan& plan = planIndex.plan();
    const auto nameOf = [&](ValueId id) { return text(displayName(plan.graph, plan.graph[id])); };
    MemoryUse memory{.arenaBytes = plan.memory.arenaSize};
    std::vector<std::size_t> starts{0};  // of each instruction's columns
    for (const Instruction& instruction : plan.method.instructions) {
        if (const auto* kernel = std::get_if<KernelCall>(&instruction.call)) {
            memory.instructions << nameOf(kernel->node);
        } else {
            const std::size_t partition = std::get<DelegateCall>(instruction.call).partition;
            const std::vector<NodeEstimate> layers = layersOf(plan, partition);
            if (layers.empty()) memory.instructions << planIndex.partitionName(partition);
            for (const NodeEstimate& layer : layers) {
                const std::size_t column = memory.instructions.size();
                memory.scratch.push_back({Words::tr("NPU scratch of %1").arg(nameOf(layer.node)),
                                          {},
                                          planIndex.selectionOf(layer.node),
                                          0,
                                          layer.sramBytes,
                                          column,
                                          column});
                memory.instructions << nameOf(layer.node);
            }
        }
        starts.push_back(memory.instructions.size());
    }
    if (starts.size() == 1) starts.push_back(1);
    const std::size_t fastBytes = plan.memory.arenaSize - plan.memory.slowSize;
    for (const Allocation& each : plan.memory.allocations) {
        const Slot& slot = plan.method.slots[each.slot.index];
        const bool isTemporary = each.slot.index >= plan.graph.size();
        const QString name =
            isTemporary ? Words::tr("%1, temporary").arg(nameOf(slot.value)) : nameOf(slot.value);
        memory.tensors.push_back({name, typeText(slot.type), planIndex.selectionOf(slot.value),
                                  each.offset + (each.isSlow ? fastBytes : 0), each.size,
                                  starts[each.firstUse], starts[each.lastUse + 1] - 1});
    }
    return memory;
}

MemoryUse memoryOf(const StoredMethod& method) {
    MemoryUse memory{.arenaBytes = method.arenaBytes};
    std::map<std::size_t, MemoryUse::Lifetime> lifetimes;
    const auto use = [&](const Operands& values, std::size_t instruction) {
        for (const Operand value : values) {
            const std::optional<StoredTensor>& tensor = method[value].tensor;
            if (!tensor || tensor->storage != StoredTensor::Storage::Arena) continue;
            const MemoryUse::Lifetime fresh{
                Words::tr("value %1").arg(value.index),
                typeText(tensor->type),
                {},
                tensor->address.second +
                    (tensor->address.first > 1 ? method.arenaBytes - method.laterArenaBytes : 0),
                tensor->type.byteSize(),
                instruction};
            lifetimes.try_emplace(value.index, fresh).first->second.last = instruction;
        }
    };
    use(method.inputs, 0);
    for (const StoredInstruction& instruction : method.instructions) {
        use(instruction.arguments, memory.instructions.size());
        use(instruction.results, memory.instructions.size());
        memory.instructions << text(instruction.name);
    }
    use(method.outputs, std::max<std::size_t>(memory.instructions.size(), 1) - 1);
    for (auto& [value, lifetime] : lifetimes) memory.tensors.push_back(std::move(lifetime));
    return memory;
}

QString peakText(const MemoryUse& memory) {
    const auto [instruction, bytes] = memory.peak();
    return Words::tr("Peak during %2, with %1 of live tensors")
        .arg(bytesText(bytes), memory.instructions.value(static_cast<qsizetype>(instruction), "–"));
}

report::Table peakTable(const MemoryUse& memory) {
    report::Table table{
        .columns = {{report::tr("Alive at the peak")}, {report::tr("Size")}, {report::tr("Type")}}};
    for (const std::size_t index : memory.aliveAt(memory.peak().first)) {
        const MemoryUse::Lifetime& tensor = memory.block(index);
        const std::string name = tensor.name.toStdString();
        table.add({report::Text(name).tipped(name).tipped(tensor.type.toStdString()),
                   report::bytes(tensor.size), tensor.type.toStdString()});
    }
    return table;
}

}  // namespace lowerdeck::views
