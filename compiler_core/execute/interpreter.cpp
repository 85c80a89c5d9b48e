#include "compiler_core/execute/interpreter.h"

#include <ATen/Parallel.h>
#include <ATen/core/Tensor.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <c10/core/InferenceMode.h>

#include <map>

#include "compiler_core/execute/operators.h"
#include "compiler_core/execute/torch_values.h"

namespace lowerdeck {
namespace {

/// An operator's ATen form with its operators looked up.
struct Routine {
    AtenForm form;
    std::vector<c10::OperatorHandle> operators;

    explicit Routine(AtenForm from) : form(std::move(from)) {
        for (AtenCall& call : form.calls) {
            // A fused clamp reads a fresh result that nothing else does, so it needs no copy.
            const bool fused = call.op == "aten::clamp" && &call != form.calls.data() &&
                               &call == &form.calls.back();
            operators.push_back(findOperator(fused ? "aten::clamp_" : call.op));
        }
    }

    [[nodiscard]] std::vector<at::Tensor> run(std::vector<at::Tensor> tensors) const {
        tensors.resize(form.tensors.size());
        for (std::size_t i = 0; i < operators.size(); ++i)
            perform(operators[i], form.calls[i], tensors);
        std::vector<at::Tensor> results;
        for (const Operand result : form.results) results.push_back(tensors[result.index]);
        return results;
    }
};

std::vector<at::Tensor> allToTorch(std::span<const Tensor> tensors) {
    std::vector<at::Tensor> converted;
    for (const Tensor& tensor : tensors) converted.push_back(toTorch(tensor));
    return converted;
}

std::vector<Tensor> allFromTorch(const std::vector<at::Tensor>& tensors) {
    std::vector<Tensor> converted;
    converted.reserve(tensors.size());
    for (const at::Tensor& tensor : tensors)
        converted.push_back(tensor.defined() ? fromTorch(tensor) : Tensor());
    return converted;
}

at::Tensor fakeQuantizeTo(const at::Tensor& values, DType dtype, const Quantization& qparams) {
    const IntegerRange range = integerRange(dtype);
    return values.mul(1 / qparams.scale())
        .round_()
        .clamp_(range.lowest - qparams.zeroPoint, range.highest - qparams.zeroPoint)
        .mul_(qparams.scale());
}

void show(const Interpreter::Observer& observer, ValueId id, const at::Tensor& value) {
    if (!observer || value.scalar_type() != c10::kFloat) return;
    const at::Tensor dense = value.is_non_overlapping_and_dense() ? value : value.contiguous();
    observer(id, {dense.const_data_ptr<float>(), static_cast<std::size_t>(dense.numel())});
}

}  // namespace

struct Interpreter::Prepared {
    Graph graph;
    std::vector<std::uint32_t> uses;
    std::vector<at::Tensor> constants;
    std::vector<Routine> routines;

    [[nodiscard]] std::vector<at::Tensor> compute(
        ValueId id, std::span<const std::vector<at::Tensor>> values) const {
        const Node& node = graph[id];
        if (const auto* extra = node.as<ExtraResult>())
            return {values[node.input()].at(extra->index)};
        std::vector<at::Tensor> inputs;
        for (const ValueId input : node.inputs) inputs.push_back(values[input].front());
        // Generic operators may depend on strides, which the IR takes to be contiguous.
        if (node.is<Aten>()) {
            for (at::Tensor& input : inputs) input = input.contiguous();
        }
        return routines[id].run(std::move(inputs));
    }
};

struct Interpreter::States {
    std::map<ValueId, at::Tensor> values;
};

Interpreter::Interpreter(std::shared_ptr<const Prepared> prepared)
    : prepared_(std::move(prepared)), states_(std::make_shared<States>()) {}

Interpreter Interpreter::fork() const {
    return Interpreter(prepared_);
}

Result<Interpreter> Interpreter::create(const Graph& graph) try {
    const c10::InferenceMode inference;
    auto prepared = std::make_shared<Prepared>();
    prepared->graph = graph;
    prepared->uses = graph.useCounts();
    prepared->constants.resize(graph.size());
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        prepared->routines.emplace_back(toAten(graph, node));
        if (const auto* state = node.as<State>()) prepared->constants[id] = toTorch(state->value);
        if (const Tensor* stored = graph.constant(id)) {
            const auto& qparams = node.type.quantization;
            prepared->constants[id] =
                toTorch(qparams ? dequantizeValues(*stored, *qparams) : *stored);
        }
        // LibTorch's convolutions are fastest in channels-last, and follow their weights there.
        if (node.is<Conv2d>() && graph[node.weights()].is<Constant>()) {
            at::Tensor& weights = prepared->constants[node.weights()];
            weights = weights.contiguous(c10::MemoryFormat::ChannelsLast);
        }
    }
    return Interpreter(std::move(prepared));
} catch (const std::exception& exception) {
    return torchError(exception);
}

Result<std::vector<Tensor>> Interpreter::run(std::span<const Tensor> inputs,
                                             const Observer& observer) {
    const Graph& graph = prepared_->graph;
    if (inputs.size() != graph.inputs.size()) {
        return fail("the model takes {} inputs, not {}", graph.inputs.size(), inputs.size());
    }
    const c10::InferenceMode inference;
    std::vector<std::vector<at::Tensor>> values(graph.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const Node& node = graph[graph.inputs[i]];
        if (const TensorType given{inputs[i].dtype(), inputs[i].shape()};
            given != node.type.logical()) {
            return fail("input '{}' is {}, not {}", displayName(graph, node), node.type.logical(),
                        given);
        }
        values[graph.inputs[i]] = {toTorch(inputs[i])};
    }

    std::vector<std::uint32_t> uses = prepared_->uses;
    for (ValueId id = 0; id < graph.size(); ++id) try {
            const Node& node = graph[id];
            if (node.is<Constant, State>()) {
                const auto written = states_->values.find(id);
                values[id] = {written != states_->values.end() ? written->second
                                                               : prepared_->constants[id]};
                if (node.is<Constant>()) continue;
            } else if (!node.is<Input>()) {
                values[id] = prepared_->compute(id, values);
            }
            if (const auto& qparams = node.type.quantization)
                values[id][0] = fakeQuantizeTo(values[id][0], node.type.dtype, *qparams);
            show(observer, id, values[id][0]);
            for (const ValueId input : node.inputs) {
                if (--uses[input] == 0) values[input].clear();
            }
        } catch (const std::exception& exception) {
            const std::string name = displayName(graph, graph[id]);
            return fail("LibTorch cannot run '{}'", name).at(name).because(torchError(exception));
        }

    for (const auto& [state, value] : graph.updates) states_->values[state] = values[value][0];
    std::vector<Tensor> outputs;
    for (const ValueId output : graph.outputs) outputs.push_back(fromTorch(values[output][0]));
    return outputs;
}

SingleThreaded::SingleThreaded() : before_(at::get_num_threads()) {
    at::set_num_threads(1);
}

SingleThreaded::~SingleThreaded() {
    at::set_num_threads(before_);
}

Result<std::vector<Tensor>> evaluate(const AtenCall& call, std::span<const Tensor> tensors) try {
    const c10::InferenceMode inference;
    const c10::OperatorHandle op = findOperator(call.op);
    std::vector<c10::IValue> stack = toStack(op, call, allToTorch(tensors));
    op.callBoxed(stack);
    return allFromTorch(tensorsIn(stack));
} catch (const std::exception& exception) {
    return torchError(exception);
}

Result<std::vector<Tensor>> evaluate(const AtenForm& form, std::span<const Tensor> inputs) try {
    const c10::InferenceMode inference;
    return allFromTorch(Routine(form).run(allToTorch(inputs)));
} catch (const std::exception& exception) {
    return torchError(exception);
}

}  // namespace lowerdeck
