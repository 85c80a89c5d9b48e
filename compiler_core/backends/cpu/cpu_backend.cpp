#include "compiler_core/backends/cpu/cpu_backend.h"

#include <unordered_map>

#include "compiler_core/backends/cpu/kernel_sequence.h"

namespace lowerdeck {
namespace {

/// Moves a node's sequence into the method, and returns where its results went.
Operands splice(const KernelSequence& sequence, const Node& node, ValueId id, Method& method) {
    Operands placed;
    for (const ValueId input : node.inputs) placed.push_back({input});
    for (std::size_t i = placed.size(); i < sequence.slots.size(); ++i) {
        Slot slot = sequence.slots[i];
        if (slot.aliasOf) slot.aliasOf = placed[slot.aliasOf->index];
        const bool isResult = Operand{i} == sequence.results[0] && !slot.content;
        if (isResult) method.slots[id].aliasOf = slot.aliasOf;
        placed.push_back(isResult ? Operand{id} : method.add(std::move(slot)));
    }
    const auto place = [&](Operand& operand) { operand = placed[operand.index]; };
    for (Instruction instruction : sequence.instructions) {
        forEachOperand(std::get<KernelCall>(instruction.call).arguments, place);
        for (Operand& result : instruction.results) place(result);
        method.instructions.push_back(std::move(instruction));
    }
    Operands results = sequence.results;
    for (Operand& result : results) place(result);
    return results;
}

class CpuBackend final : public Backend {
public:
    [[nodiscard]] std::string_view name() const override { return "cpu"; }
    [[nodiscard]] std::string_view title() const override { return "CPU"; }

    /// There are no integer kernels. Layers still offer integers, computed in float between a
    /// dequantize and a quantize, so that moving one here changes neither its size nor its answer.
    [[nodiscard]] Traits traits(const Graph& /*graph*/, const Node& node,
                                const Recipe& /*recipe*/) const override {
        const std::vector any(namedSchemes.begin(), namedSchemes.end());
        if (node.hasWeights()) return {.precisions = any};
        if (node.is<Reshape, Permute, Slice, Expand, MaxPool2d>()) {
            return {.precisions = any, .range = RangeRule::KeepInput};
        }
        return {};
    }

    [[nodiscard]] Result<Lowered> lower(const LoweringContext& context) const override {
        if (context.node().is<ExtraResult>()) return Lowered{};
        return Lowered(LD_TRY(lowerToKernels(context)));
    }

    void emit(const Graph& graph, const Partition& partition, std::span<const Lowered> lowered,
              Method& method) const override {
        std::unordered_map<ValueId, Operands> results;
        for (const ValueId id : partition.nodes) {
            const Node& node = graph[id];
            Operand value;
            if (const auto* extra = node.as<ExtraResult>()) {
                value = results.at(node.inputs[0])[extra->index];
            } else {
                results[id] =
                    splice(std::any_cast<const KernelSequence&>(lowered[id]), node, id, method);
                value = results[id][0];
            }
            if (value != Operand{id}) method.slots[id].aliasOf = value;
        }
    }
};

}  // namespace

const Backend& cpuBackend() {
    static const CpuBackend backend;
    return backend;
}

}  // namespace lowerdeck
