#include <algorithm>
#include <cmath>
#include <map>

#include "compiler_core/execute/function_values.h"
#include "compiler_core/execute/operators.h"
#include "compiler_core/passes/fusion/fusion.h"

namespace lowerdeck::fusion {
namespace {

/// A larger factor, as a mask has, would blow up the rounding of the function's input.
constexpr double maxNumber = 1e4;

bool isModest(double number) {
    return std::abs(number) < maxNumber;
}

bool isPointwise(const Aten& call) {
    const Schema* schema = findSchema(call.op);
    const DType dtype = call.results[0].dtype;
    const auto isModestArgument = [](const Argument& argument) {
        const auto* number = std::get_if<double>(&argument);
        return number == nullptr || isModest(*number);
    };
    return schema != nullptr && call.results.size() == 1 &&
           (dtype == DType::Float32 || dtype == DType::Bool) &&
           (schema->pointwise || call.op == "aten::_to_copy") && !schema->random &&
           std::ranges::all_of(call.arguments, isModestArgument);
}

/// Whether it computes each element from those at the same index, and from single numbers.
bool isStep(const Graph& graph, const Node& node) {
    const auto* call = node.as<Aten>();
    if (!node.has(OpTrait::Elementwise) && (call == nullptr || !isPointwise(*call))) return false;
    return std::ranges::all_of(node.inputs, [&](ValueId input) {
        const Tensor* number = graph.constant(input);
        if (number == nullptr) return graph[input].type.shape == node.type.shape;
        return number->size() == 1 && number->dtype() == DType::Float32 &&
               isModest(number->elements<float>()[0]);
    });
}

struct Region {
    ValueIds nodes;  // the last one first
    ValueId input = 0;
};

/// Takes in the latest of what the region reads, for as long as nothing else reads that too.
Region regionEndingAt(const Graph& graph, ValueId last, std::span<const std::uint32_t> uses) {
    constexpr std::size_t maxNodes = 64;
    Region best;
    ValueIds nodes;
    std::map<ValueId, std::uint32_t> read{{last, uses[last]}};
    while (!read.empty() && nodes.size() < maxNodes) {
        const auto [id, count] = *read.rbegin();
        if (count != uses[id] || !isStep(graph, graph[id])) break;
        read.erase(id);
        nodes.push_back(id);
        for (const ValueId input : graph[id].inputs) {
            if (!graph[input].is<Constant>()) ++read[input];
        }
        if (read.size() == 1 && graph[read.begin()->first].type.dtype == DType::Float32)
            best = {nodes, read.begin()->first};
    }
    return best;
}

Function functionOf(const Graph& graph, const Region& region) {
    Function function;
    const auto append = [&](std::string op, std::vector<Argument> arguments, DType dtype,
                            Shape shape) {
        function.steps.push_back(
            {std::move(op), std::move(arguments), {{dtype, std::move(shape)}}});
        return Operand{function.steps.size()};
    };
    std::map<ValueId, Operand> values{{region.input, {0}}};
    for (const ValueId id : ValueIds(region.nodes.rbegin(), region.nodes.rend())) {
        AtenForm form = toAten(graph, graph[id]);
        Operands placed;
        for (const ValueId input : graph[id].inputs) {
            if (const Tensor* number = graph.constant(input)) {
                const double value = number->elements<float>()[0];
                values[input] = append("aten::scalar_tensor", {value, DType::Float32, {}, {}, {}},
                                       DType::Float32, {});
            }
            placed.push_back(values.at(input));
        }
        for (AtenCall& call : form.calls) {
            bool isScalar = true;
            forEachOperand(call.arguments, [&](Operand& operand) {
                operand = placed[operand.index];
                isScalar &=
                    operand.index > 0 && function.steps[operand.index - 1].results[0].rank() == 0;
            });
            placed.push_back(append(call.op, call.arguments,
                                    form.tensors[call.results[0].index].dtype,
                                    isScalar ? Shape{} : Shape{1}));
        }
        values[id] = placed[form.results[0].index];
    }
    return function;
}

/// Whether one of its operators has a pole that the others do not keep it from.
bool isSingular(const Function& function, ConstantCache& constants) {
    const auto hasPole = [](const Aten& step) {
        return isAmong<std::string_view>(
            std::string_view(step.op).substr(0, step.op.find('.')),
            {"aten::div", "aten::log", "aten::log2", "aten::log10", "aten::log1p", "aten::logit",
             "aten::pow", "aten::rsqrt", "aten::sqrt", "aten::tan", "aten::atanh"});
    };
    if (std::ranges::none_of(function.steps, hasPole)) return false;
    const Tensor found = constants.derive(hashOf("singular", hashOfOp(function)), [&] {
        constexpr int reach = 1024;
        constexpr float step = 1.0F / 64;
        std::vector<float> points;
        for (int i = -reach; i <= reach; ++i) points.push_back(static_cast<float>(i) * step);
        Graph alone;
        const Node node{function, {alone.append({Input{}})}};
        const Result<std::vector<float>> values = valuesAt(alone, node, std::move(points));
        // At a pole the slope changes by more than itself from one point to the next.
        bool smooth = static_cast<bool>(values);
        for (std::size_t i = 2; smooth && i < values->size(); ++i) {
            const float bend = (*values)[i] - 2 * (*values)[i - 1] + (*values)[i - 2];
            smooth = std::abs(bend) <= 4 * step * std::max(1.0F, std::abs((*values)[i]));
        }
        return Tensor::of<std::uint8_t>({1}, {static_cast<std::uint8_t>(!smooth)});
    });
    return found.elements<std::uint8_t>()[0] != 0;
}

}  // namespace

bool runsInIntegers(const Recipe& recipe, const Origins& origins) {
    const NodeSettings settings = settingsFor(recipe, origins);
    return settings.delegate && settings.precision.isStatic();
}

bool clipsWithin(const Recipe& recipe, const Origins& origins) {
    return std::ranges::any_of(origins, [&](const OriginPtr& origin) {
        const std::string part = origin->name + ':';
        const auto next = recipe.clips.lower_bound(part);
        return (origin != origins.front() && recipe.clips.contains(origin->name)) ||
               (next != recipe.clips.end() && next->first.starts_with(part));
    });
}

Graph fuseFunctions(Graph graph, const Recipe& recipe, ConstantCache& constants,
                    const WantsFunction& wants) {
    const std::vector<std::uint32_t> uses = graph.useCounts();
    std::vector<bool> taken(graph.size());
    bool changed = false;
    for (ValueId id = graph.size(); id-- > 0;) {
        if (taken[id] || graph[id].type.dtype != DType::Float32 ||
            !graph[id].has(OpTrait::Elementwise | OpTrait::Generic))
            continue;
        const Region region = regionEndingAt(graph, id, uses);
        if (region.nodes.empty() || (region.nodes.size() == 1 && !graph[id].is<Aten>())) continue;
        Origins origins;
        for (const ValueId part : region.nodes)
            origins = merged(std::move(origins), graph[part].origins);
        if (!runsInIntegers(recipe, origins) || clipsWithin(recipe, origins)) continue;
        Function function = functionOf(graph, region);
        function.singular = isSingular(function, constants);
        if (!wants(function, graph, region.nodes)) continue;

        for (const ValueId part : region.nodes) taken[part] = true;
        Node& node = graph.nodes[id];
        node = {std::move(function), {region.input}, node.type, std::move(origins), node.key};
        changed = true;
    }
    return changed ? withoutDeadNodes(std::move(graph)) : std::move(graph);
}

}  // namespace lowerdeck::fusion
