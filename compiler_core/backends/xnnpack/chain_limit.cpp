#include "compiler_core/backends/xnnpack/chain_limit.h"

#include <algorithm>

namespace lowerdeck::xnnpack {
namespace {

constexpr int longestChain = 8;

/// How many links the operator may add to a chain, or nothing if it ends one.
std::optional<int> linksOf(const Operator& op) {
    using enum Kind;
    for (const Kind kind : {XNNConv2d, XNNDepthwiseConv2d, XNNConvTranspose2d, XNNFullyConnected,
                            XNNBatchMatrixMultiply, XNNMaxPooling2d, XNNAvgPooling2d, XNNSoftmax,
                            XNNStaticConstantPad}) {
        if (op.kind == kind) return {};
    }
    if (op.kind == XNNStaticReshape || op.kind == XNNStaticTranspose)
        return 0;  // may be optimized away
    return op.kind != XNNClamp && op.clamp.bounded() ? 2 : 1;
}

}  // namespace

Fragment ChainLimit::apply(Fragment fragment) {
    std::vector<Value>& values = fragment.values;
    std::vector<int> lengths;
    lengths.reserve(values.size());
    for (const Value& value : values) lengths.push_back(value.id ? lengths_[*value.id] : 0);

    for (Operator& op : std::exchange(fragment.operators, {})) {
        const std::optional<int> links = linksOf(op);
        int length = 0;
        for (Operand& input : op.inputs) {
            if (links && lengths[input.index] + *links > longestChain) {
                const TensorType type = values[input.index].type;
                const Shape none(type.shape.size());
                const Operand cut{values.size()};
                fragment.operators.push_back(
                    {Kind::XNNStaticConstantPad, {input}, cut, {}, padding(none, none, 0)});
                values.push_back({type});
                lengths.push_back(0);
                input = cut;
            }
            const bool inChain = lengths[input.index] > 0 || values[input.index].type.quantization;
            if (links && inChain) length = std::max(length, lengths[input.index] + *links);
        }
        lengths[op.output.index] = length;
        if (const std::optional<ValueId> id = values[op.output.index].id) lengths_[*id] = length;
        fragment.operators.push_back(std::move(op));
    }
    return fragment;
}

}  // namespace lowerdeck::xnnpack
