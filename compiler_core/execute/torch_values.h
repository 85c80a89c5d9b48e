#pragma once

#include <exception>
#include <functional>
#include <span>
#include <vector>

#include "compiler_core/base/result.h"
#include "compiler_core/ir/types/aten.h"

// Between our values and LibTorch's. Only declarations, so that this header stays light.

namespace at {
class Tensor;
}
namespace c10 {
struct Argument;
struct IValue;
class OperatorHandle;
}  // namespace c10

namespace lowerdeck {

/// Shares the memory, and keeps it alive.
at::Tensor toTorch(const Tensor& tensor);
/// Throws for an element type that has no DType.
DType dtypeOf(const at::Tensor& tensor);
Tensor fromTorch(const at::Tensor& tensor);

/// Throws if LibTorch does not know the operator.
c10::OperatorHandle findOperator(const std::string& op);

/// The dispatcher's stack for a call. A device argument is that of the first tensor.
std::vector<c10::IValue> toStack(const c10::OperatorHandle& op, const AtenCall& call,
                                 std::span<const at::Tensor> tensors);
/// `name` says which operand or number a tensor is.
Argument toArgument(const c10::IValue& value, const c10::Argument& parameter,
                    const std::function<Argument(const at::Tensor&)>& name);
/// The tensors among the values, with lists flattened.
std::vector<at::Tensor> tensorsIn(std::span<const c10::IValue> values);

/// Makes the call, and puts its results into their places among `tensors`.
void perform(const c10::OperatorHandle& op, const AtenCall& call, std::span<at::Tensor> tensors);

/// The first line of what LibTorch threw.
Error torchError(const std::exception& exception);

}  // namespace lowerdeck
