#include "compiler_core/execute/torch_values.h"

#include <ATen/core/Tensor.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/from_blob.h>

namespace lowerdeck {
namespace {

c10::TypePtr withoutOptional(const c10::TypePtr& type) {
    const auto optional = type->cast<c10::OptionalType>();
    return optional ? optional->getElementType() : type;
}

struct ToTorch {
    c10::TypePtr type;
    std::span<const at::Tensor> tensors;

    template <typename Plain>
    c10::IValue operator()(const Plain& value) const {
        return value;
    }
    c10::IValue operator()(None /*none*/) const {
        if (type->kind() != c10::TypeKind::DeviceObjType) return {};
        return !tensors.empty() && tensors[0].defined() ? tensors[0].device()
                                                        : c10::Device(c10::kCPU);
    }
    c10::IValue operator()(DType dtype) const { return static_cast<c10::ScalarType>(dtype); }
    c10::IValue operator()(Operand operand) const { return tensors[operand.index]; }
    c10::IValue operator()(const Operands& operands) const {
        c10::List<at::Tensor> list;
        for (const Operand operand : operands) list.push_back(tensors[operand.index]);
        return list;
    }
    c10::IValue operator()(const OptionalOperands& operands) const {
        c10::List<std::optional<at::Tensor>> list;
        for (const std::optional<Operand>& operand : operands) {
            list.push_back(operand ? std::optional(tensors[operand->index]) : std::nullopt);
        }
        return list;
    }
    c10::IValue operator()(const std::vector<bool>& flags) const {
        c10::List<bool> list;
        for (const bool flag : flags) list.push_back(flag);
        return list;
    }
};

DType knownDType(c10::ScalarType type) {
    const std::optional<DType> dtype = dtypeNumbered(static_cast<int>(type));
    if (!dtype)
        throw std::runtime_error(fmt::format("{} tensors are not supported", c10::toString(type)));
    return *dtype;
}

}  // namespace

at::Tensor toTorch(const Tensor& tensor) {
    const Bytes& bytes = tensor.bytes();
    return at::from_blob(
        const_cast<std::byte*>(bytes.data()), tensor.shape(), [bytes](void*) {},
        at::TensorOptions().dtype(static_cast<c10::ScalarType>(tensor.dtype())));
}

DType dtypeOf(const at::Tensor& tensor) {
    return knownDType(tensor.scalar_type());
}

Tensor fromTorch(const at::Tensor& tensor) {
    const DType dtype = dtypeOf(tensor);
    const auto owner = std::make_shared<const at::Tensor>(tensor.contiguous());
    const std::span bytes(static_cast<const std::byte*>(owner->const_data_ptr()), owner->nbytes());
    return {dtype, owner->sizes().vec(), Bytes(owner, bytes)};
}

c10::OperatorHandle findOperator(const std::string& op) {
    const std::size_t dot = op.find('.');
    const std::string overload = dot == std::string::npos ? "" : op.substr(dot + 1);
    const auto found = c10::Dispatcher::singleton().findSchema({op.substr(0, dot), overload});
    if (!found) throw std::runtime_error(fmt::format("the operator {} is unknown", op));
    return *found;
}

std::vector<c10::IValue> toStack(const c10::OperatorHandle& op, const AtenCall& call,
                                 std::span<const at::Tensor> tensors) {
    const std::vector<c10::Argument>& parameters = op.schema().arguments();
    if (parameters.size() != call.arguments.size()) {
        throw std::runtime_error(fmt::format("{} takes {} arguments, not {}", call.op,
                                             parameters.size(), call.arguments.size()));
    }
    std::vector<c10::IValue> stack;
    stack.reserve(parameters.size());
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        stack.push_back(std::visit(ToTorch{parameters[i].type(), tensors}, call.arguments[i]));
    }
    return stack;
}

Argument toArgument(const c10::IValue& value, const c10::Argument& parameter,
                    const std::function<Argument(const at::Tensor&)>& name) {
    const c10::TypePtr type = withoutOptional(parameter.real_type());
    if (value.isNone() || value.isDevice()) return None{};
    if (value.isTensor()) return value.toTensor().defined() ? name(value.toTensor()) : None{};
    if (type->kind() == c10::TypeKind::ScalarTypeType) return knownDType(value.toScalarType());
    if (value.isBool()) return value.toBool();
    if (value.isInt()) return value.toInt();
    if (value.isDouble()) return value.toDouble();
    if (value.isString()) return value.toStringRef();
    if (value.isTensorList()) {
        return transformed<Operand>(value.toTensorVector(), [&](const at::Tensor& tensor) {
            return std::get<Operand>(name(tensor));
        });
    }
    if (value.isOptionalTensorList()) {
        OptionalOperands operands;
        for (const std::optional<at::Tensor>& tensor : value.toOptionalTensorVector()) {
            operands.emplace_back();
            if (tensor && tensor->defined()) operands.back() = std::get<Operand>(name(*tensor));
        }
        return operands;
    }
    if (value.isDoubleList()) return value.toDoubleVector();
    if (value.isBoolList()) return value.toBoolList().vec();
    if (value.isIntList() || value.isSymIntList()) return value.toIntVector();
    throw std::runtime_error(fmt::format("the argument '{}' is of type {}, which is not supported",
                                         parameter.name(), type->str()));
}

std::vector<at::Tensor> tensorsIn(std::span<const c10::IValue> values) {
    std::vector<at::Tensor> tensors;
    for (const c10::IValue& value : values) {
        if (value.isTensor()) {
            tensors.push_back(value.toTensor());
        } else if (value.isList()) {
            appendRange(tensors, tensorsIn(value.toListRef()));
        }
    }
    return tensors;
}

void perform(const c10::OperatorHandle& op, const AtenCall& call, std::span<at::Tensor> tensors) {
    std::vector<c10::IValue> stack = toStack(op, call, tensors);
    op.callBoxed(stack);
    std::vector<at::Tensor> results = tensorsIn(stack);
    for (std::size_t i = 0; i < call.results.size(); ++i) {
        tensors[call.results[i].index] = std::move(results.at(i));
    }
}

Error torchError(const std::exception& exception) {
    const auto* own = dynamic_cast<const c10::Error*>(&exception);
    const std::string_view text = own != nullptr ? own->what_without_backtrace() : exception.what();
    return fail("{}", text.substr(0, text.find('\n')));
}

}  // namespace lowerdeck
