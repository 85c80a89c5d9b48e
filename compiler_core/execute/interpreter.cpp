#include "compiler_core/execute/interpreter.h"

#include <ATen/Parallel.h>

#include <map>

#include "compiler_core/execute/operators.h"
#include "compiler_core/execute/torch_graph.h"

namespace lowerdeck {
namespace {

TorchTensors allToTorch(std::span<const Tensor> tensors) {
    TorchTensors converted;
    for (const Tensor& tensor : tensors) converted.push_back(toTorch(tensor));
    return converted;
}

std::vector<Tensor> allFromTorch(const TorchTensors& tensors) {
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

struct Interpreter::States {
    std::map<ValueId, at::Tensor> values;
};

Interpreter::Interpreter(std::shared_ptr<const TorchGraph> prepared)
    : prepared_(std::move(prepared)), states_(std::make_shared<States>()) {}

Interpreter Interpreter::fork() const {
    return Interpreter(prepared_);
}

Result<Interpreter> Interpreter::create(const Graph& graph) try {
    const c10::InferenceMode inference;
    auto prepared = std::make_shared<TorchGraph>(graph);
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
                                             const Observer& observer) {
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

    std::vector<std::uint32_t> uses = graph.useCounts();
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
