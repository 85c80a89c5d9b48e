#include "compiler_core/backends/xnnpack/fragment.h"

namespace lowerdeck::xnnpack {

flatbuffers::Offset<flatbuffers::Vector<std::uint32_t>> writeDims(Builder& builder,
                                                                  const Shape& dims) {
    return builder.CreateVectorScalarCast<std::uint32_t>(dims.data(), dims.size());
}

Writer padding(const Shape& before, const Shape& after, float value) {
    return [=](Builder& builder, auto in, std::uint32_t out) {
        const auto front = writeDims(builder, before);
        const auto back = writeDims(builder, after);
        return fb::CreateXNNStaticConstantPad(builder, front, back, value, in[0], out).Union();
    };
}

Operand FragmentBuilder::push(Value value) {
    fragment_.values.push_back(std::move(value));
    return {fragment_.values.size() - 1};
}

Operand FragmentBuilder::input(std::size_t index) {
    const ValueId id = context_.node().inputs[index];
    const TensorType& type = context_.input(index);
    if (context_.graph[id].is<Constant>()) {
        return constantInput(
            index, (type.rank() == context_.result().rank() ? context_.result() : type).dimOrder());
    }
    return push(
        {{type.dtype, type.physicalShape(), DimOrder::Contiguous, type.quantization}, {}, id});
}

Operand FragmentBuilder::constantInput(std::size_t index, const Shape& order) {
    std::optional<Quantization> grid = context_.input(index).quantization;
    if (grid && grid->axis) grid->axis = inversePermutation(order)[*grid->axis];
    return constant(context_.constantInput(index, order), std::move(grid));
}

Operand FragmentBuilder::constant(Tensor value, std::optional<Quantization> quantization) {
    TensorType type{value.dtype(), value.shape(), DimOrder::Contiguous, std::move(quantization)};
    return push({std::move(type), std::move(value), {}});
}

Operand FragmentBuilder::filled(const Shape& shape, float value) {
    return constant(Tensor::of(shape, std::vector(elementCount(shape), value)));
}

Operand FragmentBuilder::add(Kind kind, Operands inputs, Shape shape, Writer write, Interval clamp,
                             const std::optional<TensorType>& storage) {
    const TensorType& like = storage ? *storage : context_.result();
    const Operand output =
        push({{like.dtype, std::move(shape), DimOrder::Contiguous, like.quantization}});
    fragment_.operators.push_back({kind, std::move(inputs), output, clamp, std::move(write)});
    return output;
}

Operand FragmentBuilder::unary(Kind kind, Operand operand, Interval clamp,
                               const std::optional<TensorType>& storage) {
    const auto write = [](Builder& builder, auto in, std::uint32_t out) {
        return fb::Create_XNNNode1x1(builder, in[0], out).Union();
    };
    return add(kind, {operand}, typeOf(operand).shape, write, clamp, storage);
}

Operand FragmentBuilder::binary(Kind kind, Operand left, Operand right, Interval clamp) {
    const auto write = [](Builder& builder, auto in, std::uint32_t out) {
        return fb::Create_XNNNode2x1(builder, in[0], in[1], out).Union();
    };
    return add(kind, {left, right}, *broadcast(typeOf(left).shape, typeOf(right).shape), write,
               clamp);
}

Operand FragmentBuilder::forceReshape(Operand operand, const Shape& shape) {
    const auto write = [shape](Builder& builder, auto in, std::uint32_t out) {
        return fb::CreateXNNStaticReshape(builder, shape.size(), writeDims(builder, shape), in[0],
                                          out)
            .Union();
    };
    return add(Kind::XNNStaticReshape, {operand}, shape, write, {}, typeOf(operand));
}

Operand FragmentBuilder::reshape(Operand operand, const Shape& shape) {
    const Value value = fragment_.values[operand.index];
    if (value.type.shape == shape) return operand;
    if (value.constant) return constant(value.constant->reshaped(shape), value.type.quantization);
    return forceReshape(operand, shape);
}

Operand FragmentBuilder::transpose(Operand operand, const Shape& order) {
    const TensorType type = typeOf(operand);
    const Shape shape = permute(type.shape, order);
    if (movesNothing(type.shape, order)) return reshape(operand, shape);
    const auto write = [order](Builder& builder, auto in, std::uint32_t out) {
        return fb::CreateXNNStaticTranspose(builder, order.size(), writeDims(builder, order), in[0],
                                            out)
            .Union();
    };
    return add(Kind::XNNStaticTranspose, {operand}, shape, write, {}, type);
}

Fragment FragmentBuilder::finish(Operand result) && {
    const bool computed =
        !fragment_.operators.empty() && fragment_.operators.back().output == result;
    if (!computed || typeOf(result).shape != resultShape())
        result = forceReshape(result, resultShape());
    fragment_.values[result.index].id = context_.id;
    return std::move(fragment_);
}

}  // namespace lowerdeck::xnnpack
