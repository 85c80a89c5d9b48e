#pragma once

#include <any>
#include <span>
#include <string_view>
#include <vector>

#include "compiler_core/ir/constant_cache.h"
#include "compiler_core/program/plan.h"

namespace lowerdeck {

class VendorCompiler;

/// The dim order that an operator needs for its 4-D inputs and its result. Constants are exempt:
/// a back end rearranges them as it likes.
enum class Layout : std::uint8_t {
    Contiguous,
    ChannelsLast,
    Uniform,  // either, but the same for all
    Free,     // either, each on its own
};

/// Where the quantization parameters of an integer result come from.
enum class RangeRule : std::uint8_t {
    Own,             // its own statistics
    KeepInput,       // the input's; the node stays float if the input is and the back end allows
    ImposeOnInputs,  // its own statistics, and the inputs must have the same parameters
};

/// What a back end needs to know about a node before types are final.
struct Traits {
    std::vector<QuantScheme> precisions{schemes::fp32};
    Layout layout = Layout::Contiguous;
    RangeRule range = RangeRule::Own;
    /// The result's levels must divide exactly this range, without its upper end: [0, 1) in int8 is
    /// a scale of 1/256 and a zero point of -128.
    std::optional<Interval> fixedRange;
    bool symmetricInputs = false;  // their zero points must be 0
    bool perChannel = true;        // whether weights have a scale for each output channel
};

/// A node with final types, and what a back end may consult to lower it.
struct LoweringContext {
    const Graph& graph;
    ValueId id;
    ConstantCache& constants;
    const Recipe& recipe;
    QuantScheme precision = schemes::fp32;  // that was chosen; the types say what is stored

    [[nodiscard]] const Node& node() const { return graph[id]; }
    [[nodiscard]] const TensorType& result() const { return graph[id].type; }
    [[nodiscard]] const TensorType& input(std::size_t index) const {
        return graph[node().inputs[index]].type;
    }
    /// Where a logical dimension of the result lies in memory.
    [[nodiscard]] std::int64_t physicalDim(std::int64_t dim) const {
        return inversePermutation(result().dimOrder())[dim];
    }
    /// A constant input's elements, with its dimensions in the given order.
    [[nodiscard]] Tensor constantInput(std::size_t index, const Shape& order) const {
        const Tensor& value = *graph.constant(node().inputs[index]);
        return movesNothing(value.shape(), order) ? value.reshaped(permute(value.shape(), order))
                                                  : constants.permuted(value, order);
    }
};

/// A node in one back end's own operators. Only that back end looks inside.
using Lowered = std::any;

/// The partitioner and the quantizer know back ends through this alone. Back ends hold no state.
class Backend {
public:
    virtual ~Backend() = default;

    /// For recipes and JSON: "xnnpack".
    [[nodiscard]] virtual std::string_view name() const = 0;
    /// For people: "XNNPACK".
    [[nodiscard]] virtual std::string_view title() const = 0;

    [[nodiscard]] virtual Traits traits(const Graph& graph, const Node& node,
                                        const Recipe& recipe) const = 0;
    /// Decides and lowers in one step: the operators, or the reason why the node is refused.
    [[nodiscard]] virtual Result<Lowered> lower(const LoweringContext& context) const = 0;
    /// Appends the instructions that run a partition. `lowered` is indexed by ValueId.
    virtual void emit(const Graph& graph, const Partition& partition,
                      std::span<const Lowered> lowered, Method& method) const = 0;
    /// What makes payloads from the `source` that `emit` left, unless `emit` writes them itself.
    [[nodiscard]] virtual const VendorCompiler* vendorCompiler() const { return nullptr; }
};

}  // namespace lowerdeck
