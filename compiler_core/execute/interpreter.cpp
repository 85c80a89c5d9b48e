#include "compiler_core/execute/interpreter.h"

#include <ATen/Parallel.h>

#include <map>

#include "compiler_core/execute/operators.h"
#include "compiler_core/execute/torch_graph.h"

namespace lowerdeck {
namespace {

std::vector<Tensor> allFromTorch(const TorchTensors& tensors) {
    return transformed<Tensor>(tensors, [](const at::Tensor& tensor) {
        return tensor.defined() ? fromTorch(tensor) : Tensor();
    });
}

at::Tensor fakeQuantizeTo(const at::Tensor& values, const TensorType& type) {
    if (!type.quantization) return values;
    const Quantization& qparams = *type.quantization;
    const IntegerRange range = integerRange(type.dtype);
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

struct Interpreter::States {
    std::map<ValueId, at::Tensor> values;
};

struct Interpreter::Call::Live {
    std::vector<TorchTensors> values;
    std::vector<std::uint32_t> uses;  // by readers that have not run
};

Interpreter::Interpreter(std::shared_ptr<const TorchGraph> prepared)
    : prepared_(std::move(prepared)), states_(std::make_shared<States>()) {}

Interpreter Interpreter::fork() const {
    return Interpreter(prepared_);
}

void Interpreter::reset() const {
    if (!prepared_->graph.updates.empty()) states_->values.clear();
}

Result<Interpreter> Interpreter::create(const Graph& graph, std::vector<bool> inHalf) try {
    const c10::InferenceMode inference;
    auto prepared = std::make_shared<TorchGraph>(graph);
    prepared->computeInHalf(std::move(inHalf));
    for (const Node& node : graph.nodes) {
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
                                             const Observer& observer) const {
    return LD_TRY(start(inputs)).finish(observer);
}

Result<Interpreter::Call> Interpreter::start(std::span<const Tensor> inputs) const {
    const Graph& graph = prepared_->graph;
    if (inputs.size() != graph.inputs.size()) {
        return fail("the model takes {} inputs, not {}", graph.inputs.size(), inputs.size());
    }
    const c10::InferenceMode inference;
    std::vector<TorchTensors> values(graph.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const Node& node = graph[graph.inputs[i]];
        if (const TensorType given{inputs[i].dtype(), inputs[i].shape()};
            given != node.type.logical()) {
            return fail("input '{}' is {}, not {}", displayName(graph, node), node.type.logical(),
                        given);
        }
        values[graph.inputs[i]] = {toTorch(inputs[i])};
    }
    return Call(*this, {std::move(values), graph.useCounts()}, 0);
}

Interpreter::Call::Call(Interpreter owner, Live live, ValueId next)
    : owner_(std::move(owner)), live_(std::make_shared<Live>(std::move(live))), next_(next) {}

Interpreter::Call Interpreter::Call::branch() const {
    return {owner_, *live_, next_};
}

Result<void> Interpreter::Call::runTo(ValueId end, const Observer& observer) try {
    const c10::InferenceMode inference;
    const TorchGraph& prepared = *owner_.prepared_;
    const std::map<ValueId, at::Tensor>& states = owner_.states_->values;
    auto& [values, uses] = *live_;
    for (; next_ < end; ++next_) {
        const Node& node = prepared.graph[next_];
        if (node.is<Constant, State>()) {
            const auto written = states.find(next_);
            values[next_] = {written != states.end() ? written->second : prepared.constants[next_]};
            if (node.is<Constant>()) continue;
        } else if (!node.is<Input>()) {
            values[next_] = prepared.compute(next_, values);
        }
        for (const ValueId input : node.inputs) {
            if (--uses[input] == 0) values[input].clear();
        }
        values[next_][0] = fakeQuantizeTo(values[next_][0], node.type);
        show(observer, next_, values[next_][0]);
    }
    return {};
} catch (const std::exception& exception) {
    const Graph& graph = owner_.prepared_->graph;
    const std::string name = displayName(graph, graph[next_]);
    return fail("LibTorch cannot run '{}'", name).at(name).because(torchError(exception));
}

Result<Tensor> Interpreter::Call::valueAt(ValueId id) {
    LD_TRY(runTo(id + 1));
    const c10::InferenceMode inference;
    return fromTorch(live_->values[id].at(0));
}

void Interpreter::Call::replace(ValueId id, const Tensor& value) {
    const c10::InferenceMode inference;
    live_->values[id].at(0) = fakeQuantizeTo(toTorch(value), owner_.prepared_->graph[id].type);
}

void Interpreter::Call::round(ValueId id, const TensorType& type) {
    const c10::InferenceMode inference;
    at::Tensor& value = live_->values[id].at(0);
    value = fakeQuantizeTo(value, type);
}

Result<std::vector<Tensor>> Interpreter::Call::finish(const Observer& observer) {
    const Graph& graph = owner_.prepared_->graph;
    LD_TRY(runTo(graph.size(), observer));
    for (const auto& [state, value] : graph.updates)
        owner_.states_->values[state] = live_->values[value][0];
    std::vector<Tensor> outputs;
    for (const ValueId output : graph.outputs) outputs.push_back(LD_TRY(valueAt(output)));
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
    std::vector<c10::IValue> stack = toStack(op, call, transformed<at::Tensor>(tensors, toTorch));
    op.callBoxed(stack);
    return allFromTorch(tensorsIn(stack));
} catch (const std::exception& exception) {
    return torchError(exception);
}

Result<std::vector<Tensor>> evaluate(const AtenForm& form, std::span<const Tensor> inputs) try {
    const c10::InferenceMode inference;
    return allFromTorch(Routine(form).run(transformed<at::Tensor>(inputs, toTorch)));
} catch (const std::exception& exception) {
    return torchError(exception);
}

}  // namespace lowerdeck
