#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "compiler_core/ir/constant_cache.h"
#include "compiler_core/program/plan.h"
#include "compiler_core/quantize/traits.h"

namespace lowerdeck {

class VendorCompiler;

/// A node with final types, and what a back end may consult to lower it.
struct LoweringContext {
    const Graph& graph;
    ValueId id;
    ConstantCache& constants;
    const Recipe& recipe;
    QuantScheme precision = schemes::fp32;  // that was chosen; the types say what is stored
    bool isDynamic = false;                 // the shapes that it reads or writes vary

    [[nodiscard]] const Node& node() const { return graph[id]; }
    [[nodiscard]] const TensorType& result() const { return graph[id].type; }
    [[nodiscard]] const TensorType& input(std::size_t index) const {
        return graph[node().inputs[index]].type;
    }
    /// Null unless that input is a constant.
    [[nodiscard]] const Tensor* constant(std::size_t index) const {
        return graph.constant(node().inputs[index]);
    }
    /// Where a logical dimension of the result lies in memory. A scalar counts as a vector.
    [[nodiscard]] std::int64_t physicalDim(std::int64_t dim) const {
        return result().shape.empty() ? 0 : inversePermutation(result().dimOrder())[dim];
    }
    /// A list with an item for each logical dimension, in the result's dim order.
    [[nodiscard]] Shape inMemoryOrder(const Shape& items) const {
        return permute(items, result().dimOrder());
    }
    /// A constant input's elements, with its dimensions in the given order.
    [[nodiscard]] Tensor constantInput(std::size_t index, const Shape& order) const {
        const Tensor& value = *constant(index);
        return movesNothing(value.shape(), order) ? value.reshaped(permute(value.shape(), order))
                                                  : constants.permuted(value, order);
    }
};

/// A node in one back end's own operators: a Fragment or a KernelSequence.
struct LoweredNode {
    virtual ~LoweredNode() = default;
};

using Lowered = std::unique_ptr<LoweredNode>;

/// A partition whose nodes are all lowered.
struct EmitContext {
    const Graph& graph;
    const Partition& partition;
    const Recipe& recipe;
    std::span<Lowered> lowered;  // by ValueId; emitting consumes those of the partition
};

/// How a kernel call reads its input, for sharing memory and for running it in stripes.
struct KernelAccess {
    /// Each element follows from the operands' at its place, so the result may overwrite one.
    bool elementwise = false;
    // Otherwise, row y of its image follows from `extent` rows of its first operand's, from
    // y * stride - top on.
    std::int64_t extent = 1;
    std::int64_t stride = 1;
    std::int64_t top = 0;
    /// Sets the rows of padding above and below.
    void (*pad)(KernelCall& call, std::int64_t top, std::int64_t bottom) = nullptr;
};

enum class BackendKind : std::uint8_t {
    Delegate,  // a partition becomes one delegate call
    Kernels,   // each node becomes kernel calls, and the plan lists no partition
};

/// The partitioner and the quantizer know back ends through this alone. Back ends hold no state.
class Backend {
public:
    virtual ~Backend() = default;

    [[nodiscard]] virtual BackendKind kind() const = 0;
    /// For recipes and JSON: "xnnpack".
    [[nodiscard]] virtual std::string_view name() const = 0;
    /// For people: "XNNPACK".
    [[nodiscard]] virtual std::string_view title() const = 0;

    /// False where the recipe says that the device lacks it.
    [[nodiscard]] virtual bool isAvailable(const Recipe& /*recipe*/) const { return true; }

    [[nodiscard]] virtual Traits traits(const Graph& graph, const Node& node,
                                        const Recipe& recipe) const = 0;
    /// Decides and lowers in one step: the operators, or the reason why the node is refused.
    [[nodiscard]] virtual Result<Lowered> lower(const LoweringContext& context) const = 0;
    /// Makes the first of a node's lowerings, of which each probe has one, serve every size.
    [[nodiscard]] virtual Result<void> generalize(std::span<const Lowered> /*probes*/,
                                                  const DynamicShapes& /*shapes*/) const {
        return fail("{} needs static shapes", title());
    }
    /// Appends the instructions that run a partition.
    virtual void emit(const EmitContext& context, Method& method) const = 0;
    /// What it asks of the memory plan. The plan meets the rules of all the target's back ends.
    [[nodiscard]] virtual MemoryRules memoryRules(const Recipe& /*recipe*/) const { return {}; }
    /// None for a call that needs its tensors whole and apart.
    [[nodiscard]] virtual std::optional<KernelAccess> accessOf(const Method& /*method*/,
                                                               const KernelCall& /*call*/) const {
        return {};
    }

    /// What makes payloads from the `source` that `emit` left, unless `emit` writes them itself.
    [[nodiscard]] virtual const VendorCompiler* vendorCompiler() const { return nullptr; }
};

}  // namespace lowerdeck
