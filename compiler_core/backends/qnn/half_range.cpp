#include "compiler_core/backends/qnn/half_range.h"

#include <algorithm>
#include <cmath>

namespace lowerdeck::qnn {
namespace {

float largestMagnitude(const Tensor& floats, ConstantCache& cache) {
    const Tensor found = cache.derive(hashOf("largest magnitude", floats), [&] {
        float largest = 0;
        for (const float value : floats.elements<float>())
            largest = std::max(largest, std::abs(value));
        return Tensor::of({1}, std::vector{largest});
    });
    return found.elements<float>()[0];
}

/// The largest magnitude that the node itself puts into its result.
double ownMagnitude(const Node& node, ConstantCache& cache) {
    if (const auto* constant = node.as<Constant>()) return largestMagnitude(constant->value, cache);
    if (const auto* pad = node.as<Pad>()) return std::abs(pad->value);
    double largest = 0;
    if (const auto* generic = node.as<Aten>()) {
        for (const Argument& argument : generic->arguments) {
            if (const auto* number = std::get_if<double>(&argument))
                largest = std::max(largest, std::abs(*number));
        }
    }
    return largest;
}

/// Whether a huge element in an input is likely to come out huge.
bool passesOn(const Node& node) {
    if (const auto* clamp = node.as<Clamp>())
        return clamp->clamp.low < -largestHalf || clamp->clamp.high > largestHalf;
    if (const auto* unary = node.as<Unary>())
        return unary->kind == Unary::Kind::Neg || unary->kind == Unary::Kind::Abs;
    return !node.has(OpTrait::Contraction | OpTrait::Normalization);
}

/// What the node adds to its result, or holds it above, if that is too small for fp16.
std::optional<float> lostFloor(const Graph& graph, const Node& node) {
    constexpr float smallestHalf = 0x1p-14F;
    float floor = 0;
    if (const auto* clamp = node.as<Clamp>()) floor = clamp->clamp.low;
    if (const auto* binary = node.as<Binary>()) {
        floor = binary->clamp.low;
        const Tensor* addend = graph.constant(node.rhs());
        if (binary->kind == Binary::Kind::Add && addend != nullptr && addend->size() == 1 &&
            addend->dtype() == DType::Float32)
            floor = std::max(floor, addend->elements<float>()[0]);
    }
    return floor > 0 && floor < smallestHalf ? std::optional(floor) : std::nullopt;
}

bool isLogarithm(const Node& node) {
    if (const auto* unary = node.as<Unary>()) return unary->kind == Unary::Kind::Log;
    const auto* generic = node.as<Aten>();
    return generic != nullptr && (generic->op == "aten::log2" || generic->op == "aten::log10");
}

/// Refuses both a logarithm and the node that keeps its argument from zero.
Result<void> requireFloor(const LoweringContext& context) {
    const Graph& graph = context.graph;
    const ValueId guard = isLogarithm(context.node()) ? context.node().inputs[0] : context.id;
    const std::optional<float> floor = lostFloor(graph, graph[guard]);
    const auto takesLogarithm = [&](const Node& node) {
        return isLogarithm(node) && node.inputs[0] == guard;
    };
    if (!floor || std::ranges::none_of(graph.nodes, takesLogarithm)) return {};
    return fail("a logarithm is guarded by {}, which is too small for the HTP's fp16", *floor);
}

}  // namespace

bool masksSoftmax(const LoweringContext& context) {
    const auto* binary = context.node().as<Binary>();
    return binary != nullptr && binary->kind == Binary::Kind::Add &&
           !isAmong(context.id, context.graph.outputs) &&
           std::ranges::all_of(context.graph.nodes, [&](const Node& node) {
               return node.is<Softmax>() || !isAmong(context.id, node.inputs);
           });
}

Result<void> requireHalfRange(const LoweringContext& context) {
    if (context.result().quantization || context.node().is<Convert, Softmax>()) return {};
    LD_TRY(requireFloor(context));
    // Masks and fills are used near where they are made, and the limit keeps compiling linear.
    constexpr std::size_t furthest = 24;
    ValueIds reached{context.id};
    for (std::size_t i = 0; i < std::min(reached.size(), furthest); ++i) {
        const Node& node = context.graph[reached[i]];
        if (i > 0 && node.type.dtype != DType::Float32) continue;
        if (const double magnitude = ownMagnitude(node, context.constants);
            magnitude > largestHalf) {
            if (masksSoftmax(context)) return {};
            return fail("it meets values of magnitude {}; the HTP's fp16 ends at {}",
                        static_cast<float>(magnitude), largestHalf);
        }
        if (i > 0 && !passesOn(node)) continue;
        for (const ValueId input : node.inputs) {
            if (!isAmong(input, reached)) reached.push_back(input);
        }
    }
    return {};
}

}  // namespace lowerdeck::qnn
