#pragma once

#include <any>
#include <span>
#include <string_view>
#include <vector>

#include "compiler_core/ir/constant_cache.h"
#include "compiler_core/plan.h"

namespace lowerdeck {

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
    std::vector<Precision> precisions{Precision::Float};
    Layout layout = Layout::Contiguous;
    RangeRule range = RangeRule::Own;
};

/// A node with final types, and what a back end may consult to lower it.
struct LoweringContext {
    const Graph& graph;
    ValueId id;
    ConstantCache& constants;
    const Recipe& recipe;

    [[nodiscard]] const Node& node() const { return graph[id]; }
    [[nodiscard]] const TensorType& result() const { return graph[id].type; }
    [[nodiscard]] const TensorType& input(std::size_t index) const {
        return graph[node().inputs[index]].type;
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

    [[nodiscard]] virtual Traits traits(const Graph& graph, const Node& node) const = 0;
    /// Decides and lowers in one step: the operators, or the reason why the node is refused.
    [[nodiscard]] virtual Result<Lowered> lower(const LoweringContext& context) const = 0;
    /// Appends the instructions that run a partition. `lowered` is indexed by ValueId.
    virtual void emit(const Graph& graph, const Partition& partition,
                      std::span<const Lowered> lowered, Method& method) const = 0;
};

/// Back ends in order of preference. The last is always the CPU kernels.
struct Target {
    std::string_view name;   // "xnnpack"
    std::string_view title;  // "XNNPACK"
    std::vector<const Backend*> backends;
};

std::span<const Target> targets();
Result<const Target*> findTarget(std::string_view name);

/// The values that Recipe::runtime may take, oldest first.
std::span<const std::string> runtimeVersions();
Result<void> checkRuntimeVersion(std::string_view version);
/// Whether the recipe's oldest runtime is older than `version`, which is one of those above.
bool mustRunBefore(const Recipe& recipe, std::string_view version);

}  // namespace lowerdeck
