#pragma once

#include <map>
#include <string>

#include "compiler_core/execute/operators.h"
#include "compiler_core/import/builder/refusal.h"
#include "compiler_core/ir/graph.h"

namespace lowerdeck::importing {

/// A value as a rule sees it: an Operand whose index is a ValueId, so that it is an ATen argument.
using Value = Operand;
using Values = Operands;

class Call;
class GraphBuilder;
struct Imported;

/// Turns an ATen call into typed nodes, or into simpler ATen calls.
using ImportRule = Imported (*)(const Call& call, GraphBuilder& graph);
/// Null for an operator that has no rule.
using FindRule = ImportRule (*)(std::string_view baseName);

/// Builds a graph from ATen calls, whatever file they come from, and folds whatever depends on
/// constants alone. All of its functions throw Refused.
class GraphBuilder {
public:
    explicit GraphBuilder(FindRule findRule) : findRule_(findRule) {}

    Graph& graph() { return graph_; }
    /// Starts on an exported node: those added from now on have this origin.
    void setOrigin(OriginPtr origin);

    [[nodiscard]] const Node& node(Value value) const { return graph_.nodes.at(value.index); }
    [[nodiscard]] DType dtype(Value value) const { return node(value).type.logicalDType(); }
    [[nodiscard]] Shape shape(Value value) const { return node(value).type.shape; }
    [[nodiscard]] std::int64_t rank(Value value) const { return node(value).type.rank(); }
    [[nodiscard]] bool isFloat(Value value) const { return dtype(value) == DType::Float32; }
    [[nodiscard]] bool isConstant(Value value) const { return node(value).is<Constant>(); }
    /// A constant's logical values.
    [[nodiscard]] Tensor content(Value value) const { return logicalValues(node(value)); }
    [[nodiscard]] Placeholder placeholder(Value value) const;

    /// A functional ATen operator, with every argument: through its rule, or else folded, kept as
    /// a generic node, or decomposed by LibTorch.
    Values apply(AtenCall call);
    /// The same for one result, where trailing arguments may be left to their defaults.
    Value aten(const std::string& op, std::vector<Argument> arguments);
    /// The call as a generic node, whatever rule it has.
    Values generic(AtenCall call);

    Value add(Op op, const Values& inputs);
    Value constant(Tensor value);
    /// A constant that the file holds, which raises the limit on folded ones.
    Value stored(Tensor value);
    /// Call it before computing a constant, so that a small file cannot take all memory.
    void reserve(DType dtype, const Shape& shape);
    /// A constant that the model stores as integers. It keeps them through reshapes and permutes.
    Value quantizedConstant(Tensor stored, Quantization quantization);
    Value filled(const Shape& shape, float value);

    Value reshape(Value value, const Shape& shape);
    Value permute(Value value, const Shape& order);
    /// Swaps two dimensions, which may count from the end.
    Value transpose(Value value, std::int64_t first, std::int64_t second);
    /// Adds leading dimensions of size 1.
    Value withRank(Value value, std::int64_t rank);
    Value expand(Value value, const Shape& shape);
    Value slice(Value value, std::int64_t dim, std::int64_t begin, std::int64_t size);
    /// Leaves out empty parts.
    Value concat(Values parts, std::int64_t dim);
    Value cast(Value value, DType dtype);
    Value unary(Unary::Kind kind, Value value);
    Value binary(Binary::Kind kind, Value left, Value right);
    Value binary(Binary::Kind kind, Value left, double right);

    /// Remembers that `integers` is the stored form of a FakeQuantize or a DynamicQuantize, for the
    /// dequantize to come; or that a dynamic scale was chosen for that value.
    void noteRounded(Value integers, Value rounded) { rounded_[integers.index] = rounded; }
    [[nodiscard]] std::optional<Value> roundedFrom(Value integers) const {
        const auto found = rounded_.find(integers.index);
        return found == rounded_.end() ? std::nullopt : std::optional(found->second);
    }

    /// The number of nodes must then not follow a size.
    bool sizesVary = false;

private:
    /// Fails if this many more nodes would take the graph past its limit.
    [[nodiscard]] Result<void> requireRoom(std::size_t nodes) const;
    Value append(Op op, ValueIds inputs, TensorType type, Origins origins = {});
    Value rearrangedConstant(const Op& op, Value constant, const Shape& shape);
    /// Computes a call on 16-bit floats in float32; nothing for any other call. Its results are
    /// cast back, but the next such call reads them as they were, and those casts then die.
    Values inFloat32(AtenCall call, const Schema& schema);
    Value widened(Value narrow);
    Values withoutRule(AtenCall call, const Schema& schema);
    void wrapNumbers(AtenCall& call, const Schema& schema);

    FindRule findRule_;
    Graph graph_;
    OriginPtr origin_;
    int depth_ = 0;
    std::size_t maxNodes_ = limits::unrolledNodes;
    std::uint64_t storedBytes_ = 0;
    std::uint64_t foldedBytes_ = 0;
    std::map<std::size_t, Value> rounded_;
    std::map<std::size_t, Value> wide_;  // the float32 values of 16-bit ones
};

/// Checks a dimension and counts it from the front.
std::int64_t normalizedDim(std::int64_t dim, std::int64_t rank);
const Schema& schemaOf(const std::string& op);
/// Renumbers the call's operands from 0, and returns what they were.
Operands localize(AtenCall& call);

}  // namespace lowerdeck::importing
