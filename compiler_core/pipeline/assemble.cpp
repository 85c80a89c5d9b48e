#include "compiler_core/pipeline/assemble.h"

#include <algorithm>
#include "compiler_core/memory/fit.h"

namespace lowerdeck {
namespace {

Slot slotFor(const Node& node, ValueId id) {
    Slot slot{.type = node.type, .value = id};
    if (const auto* constant = node.as<Constant>()) {
        slot.content = node.type.order == DimOrder::Contiguous
                           ? constant->value.bytes()
                           : constant->value.permuted(node.type.dimOrder()).bytes();
    } else if (const auto* state = node.as<State>()) {
        slot.content = state->value.bytes();
        slot.isState = true;
    }
    return slot;
}

/// A value in memory that nothing overwrites before the call ends, and that the caller may read.
Operand detached(Method& method, ValueId id) {
    const Operand value{id};
    if (!method.slots[method.owner(value).index].content) return value;
    const TensorType type = method.slots[id].type;
    const Operand copy =
        method.add({.type = type, .value = id, .isDynamic = method.slots[id].isDynamic});
    method.instructions.push_back(
        {KernelCall{"dim_order_ops::_clone_dim_order.out", {value, false, type.dimOrder()}, id},
         {copy}});
    return copy;
}

void finishCall(Method& method, const Graph& graph) {
    for (const ValueId input : graph.inputs) method.inputs.push_back({input});
    for (const ValueId output : graph.outputs) method.outputs.push_back(detached(method, output));

    // Every next value is settled before any state changes: one may be another's old content.
    Operands next;
    for (const StateUpdate& update : graph.updates) next.push_back(detached(method, update.value));
    for (std::size_t i = 0; i < next.size(); ++i) {
        const auto [state, value] = graph.updates[i];
        method.instructions.push_back(
            {KernelCall{"aten::clone.out", {next[i], None{}}, value}, {Operand{state}}});
    }
}

/// Named as ExecuTorch's QuantizeInputs and QuantizeOutputs passes name them.
void describeIntegers(Plan& plan, std::string_view side, const ValueIds& slots) {
    const std::string prefix = plan.name == usualMethod ? "" : plan.name + "_";
    for (std::size_t index = 0; index < slots.size(); ++index) {
        const TensorType& type = plan.graph[slots[index]].type;
        if (!type.quantization) continue;
        const auto set = [&](std::string_view key, Metadatum value) {
            plan.constantMethods[fmt::format("{}{}{}_{}", prefix, side, index, key)] =
                std::move(value);
        };
        set("scale", double{type.quantization->scale()});
        set("zp", std::int64_t{type.quantization->zeroPoint});
        set("quant_min", integerRange(type.dtype).lowest);
        set("quant_max", integerRange(type.dtype).highest);
        set("dtype", static_cast<std::int64_t>(type.dtype));
    }
}

Result<void> addConstantMethods(Plan& plan, const Recipe& recipe) {
    describeIntegers(plan, "input", plan.graph.inputs);
    describeIntegers(plan, "output", plan.graph.outputs);
    for (const auto& [name, value] : recipe.metadata) {
        if (name.empty() || name == plan.name ||
            !plan.constantMethods.emplace(name, value).second) {
            return fail("'{}' cannot name metadata: the name is empty or the program uses it",
                        name);
        }
    }
    return {};
}

}  // namespace

Result<Plan> assemble(Graph graph, Lowering lowering, std::span<const Partition> runs,
                      const Target& target, const Recipe& recipe, std::string_view name) {
    Plan plan{.graph = std::move(graph),
              .placements = std::move(lowering.placements),
              .target = target.name,
              .options = recipe.options,
              .clockHz = recipe.board ? recipe.board->clockHz : 0,
              .name = std::string(name)};
    for (const TargetOption& option : target.options) {
        const std::string usual = usualValue(option, recipe);
        if (usual != option.fallback) plan.options.emplace(option.name, usual);
    }
    Method& method = plan.method;
    for (ValueId id = 0; id < plan.graph.size(); ++id) method.add(slotFor(plan.graph[id], id));
    plan.isDynamic = !lowering.upperBounds.empty();
    for (std::size_t id = 0; id < lowering.upperBounds.size(); ++id) {
        const std::optional<Shape>& bound = lowering.upperBounds[id];
        method.slots[id].isDynamic = bound.has_value();
        if (bound) method.slots[id].type.shape = *bound;
    }

    for (const Partition& run : runs) {
        const std::size_t first = method.instructions.size();
        run.backend->emit({plan.graph, run, recipe, lowering.lowered}, method);
        if (run.backend->kind() == BackendKind::Kernels) continue;
        const std::size_t index = plan.partitions.size();
        for (const ValueId id : run.nodes) {
            plan.placements[id].partition = index;
            plan.placements[id].inHalf = target.floatIsHalf &&
                                         run.backend == target.accelerator() &&
                                         plan.graph[id].type.dtype == DType::Float32;
        }
        for (Instruction& added : std::span(method.instructions).subspan(first)) {
            if (auto* call = std::get_if<DelegateCall>(&added.call)) call->partition = index;
        }
        plan.partitions.push_back(run);
    }
    finishCall(method, plan.graph);
    fitMemory(plan, target, recipe);
    LD_TRY(addConstantMethods(plan, recipe));
    return plan;
}

}  // namespace lowerdeck
