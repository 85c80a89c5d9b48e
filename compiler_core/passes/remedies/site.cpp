#include "compiler_core/passes/remedies/site.h"

namespace lowerdeck::remedy {

ValueId Site::emit(Op op, ValueIds inputs) {
    const ValueId standIn = inputs.front();
    const Result<ValueId> added = graph_.infer(std::move(op), std::move(inputs), node.origins);
    if (!added && !error_) error_ = added.error();
    return added ? *added : standIn;
}

ValueId Site::reshape(ValueId id, const Shape& shape) {
    if (shapeOf(id) == shape) return id;
    return isConstant(id) ? emit(graph_.constant(id)->reshaped(shape)) : emit(Reshape{shape}, {id});
}

ValueId Site::slice(ValueId id, std::size_t dim, std::int64_t begin, std::int64_t size) {
    const Shape whole = shapeOf(id);
    if (size == whole[dim]) return id;
    Slice box{Shape(whole.size()), whole};
    box.begin[dim] = begin;
    box.size[dim] = size;
    if (!isConstant(id)) return emit(box, {id});
    const Tensor tensor = *graph_.constant(id);
    return emit(constants_.derive(hashOf("sliced", tensor, box.begin, box.size), [&] {
        const Shape strides = contiguousStrides(whole);
        return tensor.gathered(box.size, strides, begin * strides[dim]);
    }));
}

}  // namespace lowerdeck::remedy
