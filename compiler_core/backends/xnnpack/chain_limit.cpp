#include "compiler_core/backends/xnnpack/payload.h"

namespace lowerdeck::xnnpack {
namespace {

constexpr int longestChain = 8;

/// How many links the operator may add to a chain, or nothing if it ends one.
std::optional<int> linksOf(const Operator& op) {
    using enum Kind;
    for (const Kind kind : {XNNConv2d, XNNDepthwiseConv2d, XNNConvTranspose2d, XNNFullyConnected,
                            XNNBatchMatrixMultiply, XNNMaxPooling2d, XNNAvgPooling2d, XNNSoftmax,
                            XNNStaticConstantPad}) {
        if (op.code == kind) return {};
    }
    if (op.code == XNNStaticReshape || op.code == XNNStaticTranspose)
        return 0;  // may be optimized away
    return op.code != XNNClamp && op.options.clamp.bounded() ? 2 : 1;
}

}  // namespace

void limitChains(Subgraph<Dialect>& subgraph) {
    const std::vector<Value>& values = subgraph.values;
    std::vector<int> lengths(values.size());
    for (auto& [node, operators, result] : subgraph.steps) {
        for (Operator& op : std::exchange(operators, {})) {
            const std::optional<int> links = linksOf(op);
            int length = 0;
            for (Operand& input : links ? op.inputs : std::span<Operand>()) {
                if (lengths[input.index] + *links > longestChain) {
                    const Value& value = values[input.index];
                    const std::size_t rank = value.shape.size();
                    const Operand cut = subgraph.push(value.withShape(value.shape));
                    operators.push_back({Kind::XNNStaticConstantPad, {input}, cut, emptyPad(rank)});
                    lengths.push_back(0);
                    input = cut;
                }
                if (lengths[input.index] > 0 || values[input.index].quantization)
                    length = std::max(length, lengths[input.index] + *links);
            }
            lengths[op.output.index] = length;
            operators.push_back(std::move(op));
        }
    }
}

}  // namespace lowerdeck::xnnpack
