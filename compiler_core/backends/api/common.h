#pragma once

#include <array>
#include <string>

#include "compiler_core/backends/api/backend.h"

// What several back ends work out alike.

namespace lowerdeck {

/// The node itself, or for an extra result the call that yields it.
const Node& callOf(const Graph& graph, ValueId id);
/// The refusal of a node that has no row in the table of the back end with this title.
Error noOperator(std::string_view title, const LoweringContext& context);

/// Applies `require` to the types of the node's result and inputs, and refuses an empty tensor.
template <typename Require>
Result<void> requireTensors(const LoweringContext& context, const Require& require) {
    for (std::size_t i = 0; i <= context.node().inputs.size(); ++i) {
        const TensorType& type = i == 0 ? context.result() : context.input(i - 1);
        LD_TRY(require(type));
        if (type.byteSize() == 0) return fail("it has an empty tensor, of shape {}", type.shape);
    }
    return {};
}

/// The node's name in letters, digits and underscores. Vendors' reports do not quote names, and
/// their tools derive others by appending punctuation.
std::string plainName(const Graph& graph, ValueId id);

/// The call with the partition's inputs and outputs, in their order.
Instruction callInstruction(DelegateCall call, const Partition& partition);

/// An NPU has no int64, and takes int32 for indices.
inline DType onNpu(DType dtype) {
    return dtype == DType::Int64 ? DType::Int32 : dtype;
}
/// Appends a delegate's call, with kernels around it that convert its int64 tensors.
void appendNpuCall(Instruction instruction, Method& method);

/// Zero is always representable. Another value needs the padded tensor's range on both sides.
RangeRule rangeOfPad(const Pad& pad);
/// An input that is cut to the result's range gives the same minimum or maximum.
RangeRule rangeOfBinary(const Binary& binary);
RangeRule rangeOfReduce(const Reduce& reduce);
/// Contiguous, unless both sides lie alike in either order.
Layout layoutOfReshape(const Graph& graph, const Node& reshape);
/// Channels-last where that makes the normalized dimension the innermost.
Layout layoutOfSoftmax(const Softmax& softmax, const Node& node);

/// The transpose that does a logical permutation of the node's input, between whatever orders the
/// input and the result have in memory.
Shape storedPermutation(const LoweringContext& context, const Shape& order);
struct Permutation {
    Shape shape;
    Shape order;
};
/// The same movement, without dimensions of size 1 and with those that stay together merged.
Permutation simplest(const Shape& shape, const Shape& order);
/// The extents before, of and after one dimension.
Shape around(const Shape& shape, std::int64_t dim);
/// A generic operator's argument that names a dimension of `type`, counted from the front.
std::int64_t dimArgument(const Aten& op, std::size_t argument, const TensorType& type);

/// Where the reduced dimensions lie in memory, in ascending order.
Shape reducedAxes(const LoweringContext& context, Shape dims);
/// The order that exchanges an axis with the innermost.
Shape swapWithLast(std::size_t rank, std::int64_t axis);
/// What goes before and after each dimension, in turn.
Shape interleaved(const Shape& before, const Shape& after);
/// `op(left[i], right[i])` for each dimension.
template <typename Operation>
Shape zipped(Shape left, const Shape& right, Operation op) {
    for (std::size_t i = 0; i < right.size(); ++i) left[i] = op(left[i], right[i]);
    return left;
}

/// Zeros of this shape, with the tensor's elements at `strides`: the inverse of Tensor::gathered.
Tensor scattered(const Tensor& tensor, const Shape& shape, const Shape& strides);

/// Of a convolution or a pool.
struct Window {
    Pair kernel;
    Pair stride;
    Padding padding;
    Pair dilation{1, 1};

    [[nodiscard]] std::int64_t extent(std::size_t side) const {
        return (kernel[side] - 1) * dilation[side] + 1;
    }
};

/// The order that brings `axes` together, and the extents before, of and after them.
struct Gathering {
    Shape order;
    std::array<std::int64_t, 3> extents{1, 1, 1};
};

Gathering gatherAxes(const Shape& shape, const Shape& axes);

}  // namespace lowerdeck
