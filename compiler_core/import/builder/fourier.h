#pragma once

#include <optional>
#include "compiler_core/import/builder/call.h"

namespace lowerdeck::importing {

/// A complex tensor as two real ones of the same shape. A real tensor has no imaginary part.
struct Complex {
    Value real;
    std::optional<Value> imaginary;
};

/// The product under an ATen operator that is linear in both operands.
Complex complexProduct(GraphBuilder& builder, const std::string& op, const Complex& left,
                       const Complex& right);

/// `stft`, as two convolutions.
Complex shortTimeTransform(const Call& call, GraphBuilder& builder);

/// Whether `fourierTransform` takes the operator of this name.
bool isFourierTransform(std::string_view name);
/// One of `torch.fft`'s transforms, as products with constant matrices.
Complex fourierTransform(const Call& call, GraphBuilder& builder, Complex input);

}  // namespace lowerdeck::importing
