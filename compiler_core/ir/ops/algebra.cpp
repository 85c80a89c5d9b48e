#include "compiler_core/ir/ops/algebra.h"

#include <algorithm>

namespace lowerdeck {
namespace {

/// The dimensions before the last `kept`, folded into one.
Shape foldLeading(const Shape& shape, std::ptrdiff_t kept) {
    Shape folded{elementCount({shape.begin(), shape.end() - kept})};
    folded.insert(folded.end(), shape.end() - kept, shape.end());
    return folded;
}

}  // namespace

Result<TensorType> Linear::infer(InputTypes inputs) const {
    LD_TRY(requireFloat(inputs));
    LD_TRY(requireOrdered(clamp));
    Shape shape = inputs[0].shape;
    const Shape& weights = inputs[operands::weights].shape;
    if (shape.empty() || weights.size() != 2 || weights[1] != shape.back() ||
        inputs[operands::bias].shape != Shape{weights[0]}) {
        return fail("weights of shape {} and a bias of shape {} do not fit an input of shape {}",
                    weights, inputs[operands::bias].shape, shape);
    }
    shape.back() = weights[0];
    return TensorType{DType::Float32, shape};
}

Operand Linear::toAten(AtenForm& aten) const {
    const Shape swap{1, 0};
    const Operand rows =
        aten.reshape(AtenForm::input(0), foldLeading(aten.shapeOf(AtenForm::input(0)), 1));
    const Operand weights =
        aten.call("aten::permute", {AtenForm::input(operands::weights), swap},
                  permute(aten.shapeOf(AtenForm::input(operands::weights)), swap));
    const Operand product =
        aten.call("aten::addmm", {AtenForm::input(operands::bias), rows, weights, 1L, 1L},
                  foldLeading(aten.resultShape, 1));
    return aten.reshape(aten.clamp(product, clamp), aten.resultShape);
}

std::int64_t Linear::multiplyAccumulates(InputTypes inputs, const Shape& result) {
    return elementCount(result) * inputs[operands::weights].shape[1];
}

Result<TensorType> MatMul::infer(InputTypes inputs) {
    LD_TRY(requireFloat(inputs));
    Shape shape = inputs[operands::lhs].shape;
    const Shape& right = inputs[operands::rhs].shape;
    if (shape.size() < 2 || right.size() != shape.size() || shape.back() != right.end()[-2] ||
        !std::equal(shape.begin(), shape.end() - 2, right.begin())) {
        return fail("shapes {} and {} cannot be multiplied", shape, right);
    }
    shape.back() = right.back();
    return TensorType{DType::Float32, shape};
}

Operand MatMul::toAten(AtenForm& aten) {
    const auto batched = [&](Operand matrix) {
        return aten.reshape(matrix, foldLeading(aten.shapeOf(matrix), 2));
    };
    const Operand product = aten.call(
        "aten::bmm",
        {batched(AtenForm::input(operands::lhs)), batched(AtenForm::input(operands::rhs))},
        foldLeading(aten.resultShape, 2));
    return aten.reshape(product, aten.resultShape);
}

std::int64_t MatMul::multiplyAccumulates(InputTypes inputs, const Shape& result) {
    return elementCount(result) * inputs[operands::lhs].shape.back();
}

OpTrait Reduce::traits() const {
    using enum OpTrait;
    return Reduction | CommutesWithScaling | IdentityIfSameShape |
           traitIf(kind == Kind::Max || kind == Kind::Min, Selection);
}

Result<TensorType> Reduce::infer(InputTypes inputs) const {
    LD_TRY(requireFloat(inputs));
    if (dims.empty() || std::ranges::adjacent_find(dims, std::greater_equal{}) != dims.end()) {
        return fail("dimensions {} are not an ascending list", dims);
    }
    TensorType result = inputs[0];
    for (const std::int64_t dim : dims) {
        LD_TRY(requireDim(dim, result));
        result.shape[dim] = 1;
    }
    return result;
}

Operand Reduce::toAten(AtenForm& aten) const {
    const Operand input = AtenForm::input(0);
    switch (kind) {
        case Kind::Mean: return aten.call("aten::mean.dim", {input, dims, true, None{}});
        case Kind::Sum: return aten.call("aten::sum.dim_IntList", {input, dims, true, None{}});
        case Kind::Max: return aten.call("aten::amax", {input, dims, true});
        case Kind::Min: break;
    }
    return aten.call("aten::amin", {input, dims, true});
}

Result<TensorType> Softmax::infer(InputTypes inputs) const {
    LD_TRY(requireFloat(inputs));
    LD_TRY(requireDim(dim, inputs[0]));
    return inputs[0];
}

Operand Softmax::toAten(AtenForm& aten) const {
    return aten.call("aten::_softmax", {AtenForm::input(0), dim, false});
}

Result<TensorType> LayerNorm::infer(InputTypes inputs) {
    LD_TRY(requireFloat(inputs));
    const Shape& shape = inputs[0].shape;
    const Shape& weights = inputs[operands::weights].shape;
    if (weights.empty() || weights.size() > shape.size() ||
        inputs[operands::bias].shape != weights ||
        !std::equal(weights.rbegin(), weights.rend(), shape.rbegin())) {
        return fail("weights of shape {} and a bias of shape {} do not fit an input of shape {}",
                    weights, inputs[operands::bias].shape, shape);
    }
    return inputs[0];
}

Operand LayerNorm::toAten(AtenForm& aten) const {
    const Shape normalized = aten.shapeOf(AtenForm::input(operands::weights));
    TensorType moments{DType::Float32, aten.resultShape};
    std::fill_n(moments.shape.rbegin(), normalized.size(), 1);
    return aten
        .call("aten::native_layer_norm",
              {AtenForm::input(0), normalized, AtenForm::input(operands::weights),
               AtenForm::input(operands::bias), epsilon},
              {TensorType{DType::Float32, aten.resultShape}, moments, moments})
        .front();
}

Result<TensorType> Normalize::infer(InputTypes inputs) const {
    LD_TRY((Reduce{Reduce::Kind::Mean, dims}.infer(inputs)));
    return inputs[0];
}

Operand Normalize::toAten(AtenForm& aten) const {
    Shape rows = aten.resultShape;
    for (const std::int64_t dim : dims) rows[dim] = 1;
    const auto mean = [&](Operand of) {
        return aten.call("aten::mean.dim", {of, dims, true, None{}}, rows);
    };
    Operand values = AtenForm::input(0);
    if (centred) values = aten.call("aten::sub.Tensor", {values, mean(values), 1L});
    const Operand power = mean(aten.call("aten::mul.Tensor", {values, values}));
    Operand factors =
        aten.call("aten::rsqrt", {aten.call("aten::add.Scalar", {power, epsilon, 1L}, rows)}, rows);
    if (gain != 1) factors = aten.call("aten::mul.Scalar", {factors, gain}, rows);
    return aten.call("aten::mul.Tensor", {values, factors});
}

}  // namespace lowerdeck
