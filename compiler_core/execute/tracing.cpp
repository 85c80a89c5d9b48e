#include <ATen/core/Tensor.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/empty_strided.h>
#include <ATen/ops/full.h>
#include <c10/core/InferenceMode.h>
#include <c10/core/impl/LocalDispatchKeySet.h>

#include <unordered_map>

#include "compiler_core/execute/operators.h"
#include "compiler_core/execute/torch_values.h"

namespace lowerdeck {
namespace {

/// A key that no kernel uses. Its fallback sees every call before anything else does.
constexpr c10::DispatchKey recordingKey = c10::DispatchKey::TESTING_ONLY_GenericMode;

at::Tensor onMeta(at::IntArrayRef shape, at::IntArrayRef strides, c10::ScalarType dtype) {
    return at::empty_strided(shape, strides, at::TensorOptions().dtype(dtype).device(c10::kMeta));
}

std::vector<at::Tensor> onMeta(std::span<const Placeholder> placeholders) {
    return transformed<at::Tensor>(placeholders, [](const Placeholder& each) {
        return onMeta(each.shape, each.strides, static_cast<c10::ScalarType>(each.dtype));
    });
}

Placeholder placeholderOf(const at::Tensor& tensor) {
    if (!tensor.defined()) return {.shape = {0}, .strides = {1}};
    return {dtypeOf(tensor), tensor.sizes().vec(), tensor.strides().vec(), {}};
}

c10::IValue mapTensors(const c10::IValue& value,
                       const std::function<at::Tensor(const at::Tensor&)>& map) {
    if (value.isTensor()) return value.toTensor().defined() ? map(value.toTensor()) : value;
    if (value.isDevice()) return c10::Device(c10::kCPU);
    if (!value.isList()) return value;
    c10::impl::GenericList list = value.toList().copy();
    for (std::size_t i = 0; i < list.size(); ++i) list.set(i, mapTensors(list.get(i), map));
    return list;
}

/// Many operators have their shape functions only in Python. Those really run, on stand-ins.
void callForShapes(const c10::OperatorHandle& op, torch::jit::Stack& stack,
                   const std::function<at::Tensor(const at::Tensor&, int)>& standIn) {
    const torch::jit::Stack arguments = stack;
    try {
        op.callBoxed(stack);
        return;
    } catch (const c10::Error&) {
        if (op.hasTag(at::Tag::data_dependent_output)) throw;
    }
    const std::vector<c10::Argument>& parameters = op.schema().arguments();
    if (op.schema().is_mutable() && op.schema().returns().size() == 1) {
        stack = {parameters.back().is_out() ? arguments.back() : arguments.front()};
        return;
    }
    const auto callWith = [&](int filling) {
        stack.clear();
        for (const c10::IValue& argument : arguments) {
            stack.push_back(mapTensors(
                argument, [&](const at::Tensor& each) { return standIn(each, filling); }));
        }
        op.callBoxed(stack);
    };
    try {
        callWith(0);  // always a valid index
    } catch (const c10::Error&) {
        callWith(1);  // and this a valid divisor
    }
    for (c10::IValue& result : stack) {
        result = mapTensors(result, [](const at::Tensor& real) {
            return onMeta(real.sizes(), real.strides(), real.scalar_type());
        });
    }
}

at::Tensor filledLike(const at::Tensor& tensor, int filling) {
    if (!tensor.is_meta()) return tensor;
    return at::full(tensor.sizes(), filling, at::TensorOptions().dtype(tensor.dtype()));
}

/// Carries a failure out of LibTorch's kernel.
struct NotAdmitted : std::exception {
    explicit NotAdmitted(Error why) : error(std::move(why)) {}

    Error error;
};

class Recorder {
public:
    Recorder(std::span<const Placeholder> passed, Admission admit) : admit_(std::move(admit)) {
        for (const at::Tensor& tensor : onMeta(passed)) adopt(tensor);
    }

    [[nodiscard]] const std::vector<at::Tensor>& tensors() const { return alive_; }

    void record(const c10::OperatorHandle& op, torch::jit::Stack& stack) {
        if (const Result<void> admitted = admit_(alive_.size()); !admitted)
            throw NotAdmitted(admitted.error());
        const std::vector<c10::Argument>& parameters = op.schema().arguments();
        const auto first = stack.end() - std::ssize(parameters);
        torch::jit::Stack own(first, stack.end());
        stack.erase(first, stack.end());

        const torch::jit::Stack arguments = own;
        callForShapes(op, own, filledLike);
        appendRange(stack, own);
        // What stays on the CPU was really computed, and is captured as a constant when it is used.
        const std::vector<at::Tensor> results = tensorsIn(own);
        if (std::ranges::none_of(results, &at::Tensor::is_meta)) return;

        AtenCall call{c10::toString(op.operator_name()), {}, {}};
        for (std::size_t i = 0; i < parameters.size(); ++i) {
            call.arguments.push_back(toArgument(
                arguments[i], parameters[i], [&](const at::Tensor& each) { return name(each); }));
        }
        for (const at::Tensor& result : results) call.results.push_back(adopt(result));
        trace_.calls.push_back(std::move(call));
    }

    Decomposition finish(const torch::jit::Stack& stack) && {
        for (const at::Tensor& result : tensorsIn(stack))
            trace_.results.push_back(operandFor(result));
        return std::move(trace_);
    }

private:
    Operand adopt(const at::Tensor& tensor) {
        const Operand operand{alive_.size()};
        alive_.push_back(tensor);
        trace_.tensors.push_back(placeholderOf(tensor));
        if (tensor.defined() && tensor.is_meta()) known_[tensor.unsafeGetTensorImpl()] = operand;
        return operand;
    }

    Operand operandFor(const at::Tensor& tensor) {
        const auto found = known_.find(tensor.unsafeGetTensorImpl());
        if (found != known_.end()) return found->second;
        if (tensor.defined() && tensor.is_meta()) {
            throw std::runtime_error("it makes a tensor in a way that cannot be traced");
        }
        const Operand operand = adopt(tensor);
        trace_.tensors.back().constant = tensor.defined() ? fromTorch(tensor.clone()) : Tensor();
        return operand;
    }

    Argument name(const at::Tensor& tensor) {
        if (!tensor.unsafeGetTensorImpl()->is_wrapped_number()) return operandFor(tensor);
        const c10::Scalar number = tensor.item();
        if (number.isBoolean()) return number.toBool();
        return number.isFloatingPoint() ? Argument{number.toDouble()} : Argument{number.toLong()};
    }

    Admission admit_;
    Decomposition trace_;
    std::vector<at::Tensor> alive_;  // so that no address is used twice
    std::unordered_map<const c10::TensorImpl*, Operand> known_;
};

thread_local Recorder* activeRecorder = nullptr;

void recordingFallback(const c10::OperatorHandle& op, torch::jit::Stack* stack) {
    const c10::impl::ExcludeDispatchKeyGuard onlyThisLevel(recordingKey);
    activeRecorder->record(op, *stack);
}

void registerFallbackOnce() {
    static const c10::RegistrationHandleRAII registration =
        c10::Dispatcher::singleton().registerFallback(
            recordingKey, c10::KernelFunction::makeFromBoxedFunction<&recordingFallback>(),
            "Lowerdeck");
}

}  // namespace

Result<Probe> probe(const AtenCall& call, std::span<const Placeholder> tensors) try {
    const c10::InferenceMode inference;
    const c10::OperatorHandle op = findOperator(call.op);
    const std::vector<at::Tensor> operands = onMeta(tensors);
    torch::jit::Stack stack = toStack(op, call, operands);
    const std::vector<at::Tensor> arguments = tensorsIn(stack);
    // A factory would otherwise make the real thing, however large.
    if (const auto device = op.schema().argumentIndexWithName("device");
        device && arguments.empty())
        stack[*device] = c10::Device(c10::kMeta);
    callForShapes(op, stack, [&](const at::Tensor& tensor, int filling) {
        for (std::size_t i = 0; i < operands.size(); ++i) {
            const std::optional<Tensor>& constant = tensors[i].constant;
            if (constant && operands[i].is_same(tensor)) return toTorch(*constant);
        }
        return filledLike(tensor, filling);
    });
    Probe found;
    for (const at::Tensor& result : tensorsIn(stack)) {
        found.results.push_back(placeholderOf(result));
        found.isView = result.defined() && !arguments.empty() && result.is_alias_of(arguments[0]);
    }
    return found;
} catch (const std::exception& exception) {
    return torchError(exception);
}

Result<std::optional<Decomposition>> decompose(const AtenCall& call,
                                               std::span<const Placeholder> tensors,
                                               const Admission& admit) try {
    constexpr c10::DispatchKey composite = c10::DispatchKey::CompositeImplicitAutograd;
    const c10::OperatorHandle op = findOperator(call.op);
    if (!op.hasKernelForDispatchKey(composite)) return std::optional<Decomposition>();

    registerFallbackOnce();
    const c10::InferenceMode inference;
    Recorder recorder(tensors, admit);
    torch::jit::Stack stack = toStack(op, call, recorder.tensors());
    {
        activeRecorder = &recorder;
        const c10::impl::IncludeDispatchKeyGuard recording(recordingKey);
        op.callBoxedForDispatchKey(composite, stack);
    }
    return std::optional(std::move(recorder).finish(stack));
} catch (const NotAdmitted& stopped) {
    return stopped.error;
} catch (const std::exception& exception) {
    return torchError(exception);
}

}  // namespace lowerdeck
