#include "compiler_core/execute/gradients.h"

#include <ATen/core/Tensor.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/fake_quantize_per_tensor_affine.h>

#include "compiler_core/execute/torch_values.h"

namespace lowerdeck {
namespace {

/// Sees a value before and after it was rounded.
using Watcher = std::function<void(ValueId, const at::Tensor& exact, const at::Tensor& rounded)>;

at::Tensor fakeQuantize(const at::Tensor& values, const Quantization& qparams, IntegerRange range) {
    return at::fake_quantize_per_tensor_affine(values, qparams.scale(), qparams.zeroPoint,
                                               range.lowest, range.highest);
}

at::Tensor leaf(const Tensor& tensor) {
    return toTorch(tensor).requires_grad_(tensor.dtype() == DType::Float32);
}

}  // namespace

struct Differentiator::Prepared {
    Graph graph;
    std::vector<at::Tensor> constants;
    std::vector<AtenForm> forms;
    std::vector<std::vector<c10::OperatorHandle>> operators;

    [[nodiscard]] std::vector<at::Tensor> compute(
        ValueId id, std::span<const std::vector<at::Tensor>> values) const {
        const Node& node = graph[id];
        const at::Tensor& first = values[node.inputs.empty() ? id : node.input()].front();
        if (const auto* extra = node.as<ExtraResult>())
            return {values[node.input()].at(extra->index)};
        // Its ATen form rounds, which has no gradient.
        if (const auto* own = node.as<FakeQuantize>()) {
            const Quantization qparams{{static_cast<float>(own->scale)}};
            const IntegerRange range{own->lowest - own->zeroPoint, own->highest - own->zeroPoint};
            return {fakeQuantize(first, qparams, range)};
        }
        const AtenForm& form = forms[id];
        std::vector<at::Tensor> tensors(form.tensors.size());
        for (std::size_t i = 0; i < node.inputs.size(); ++i) {
            const at::Tensor& input = values[node.inputs[i]].front();
            tensors[i] = node.is<Aten>() ? input.contiguous() : input;
        }
        for (std::size_t i = 0; i < form.calls.size(); ++i)
            perform(operators[id][i], form.calls[i], tensors);
        std::vector<at::Tensor> results;
        results.reserve(form.results.size());
        for (const Operand result : form.results) results.push_back(tensors[result.index]);
        return results;
    }

    /// Forwards and backwards. `sources` has the inputs and constants in their places.
    void run(const std::vector<at::Tensor>& sources, const Loss& loss, const Watcher& watch) const {
        std::vector<std::vector<at::Tensor>> values;
        values.reserve(sources.size());
        for (const at::Tensor& source : sources) values.push_back({source});
        for (ValueId id = 0; id < graph.size(); ++id) {
            const Node& node = graph[id];
            if (!node.isSource()) values[id] = compute(id, values);
            if (!node.type.quantization || node.is<Constant>()) continue;
            const at::Tensor exact = values[id][0];
            values[id][0] =
                fakeQuantize(exact, *node.type.quantization, integerRange(node.type.dtype));
            if (watch) watch(id, exact, values[id][0]);
        }
        std::vector<Tensor> outputs;
        outputs.reserve(graph.outputs.size());
        for (const ValueId id : graph.outputs) outputs.push_back(fromTorch(values[id][0].detach()));
        const std::vector<Tensor> gradients = loss(outputs);
        at::Tensor total;
        for (std::size_t i = 0; i < gradients.size(); ++i) {
            const at::Tensor& output = values[graph.outputs[i]][0];
            if (gradients[i].size() == 0 || !output.requires_grad()) continue;
            const at::Tensor term = output.mul(toTorch(gradients[i])).sum();
            total = total.defined() ? total.add(term) : term;
        }
        if (total.defined()) total.backward();
    }
};

Result<Differentiator> Differentiator::create(const Graph& graph) try {
    auto prepared = std::make_shared<Prepared>();
    prepared->graph = graph;
    prepared->constants.resize(graph.size());
    prepared->operators.resize(graph.size());
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        for (const AtenCall& call : prepared->forms.emplace_back(toAten(graph, node)).calls)
            prepared->operators[id].push_back(findOperator(call.op));
        if (const auto* state = node.as<State>()) prepared->constants[id] = toTorch(state->value);
        if (const Tensor* stored = graph.constant(id)) {
            const auto& qparams = node.type.quantization;
            prepared->constants[id] =
                toTorch(qparams ? dequantizeValues(*stored, *qparams) : *stored);
        }
    }
    return Differentiator(std::move(prepared));
} catch (const std::exception& exception) {
    return torchError(exception);
}

Result<std::vector<Tensor>> Differentiator::gradients(std::span<const Tensor> inputs,
                                                      const ValueIds& parameters,
                                                      std::span<const Tensor> values,
                                                      const Loss& loss) const try {
    std::vector<at::Tensor> sources = prepared_->constants;
    for (std::size_t i = 0; i < inputs.size(); ++i)
        sources[prepared_->graph.inputs.at(i)] = toTorch(inputs[i]);
    for (std::size_t i = 0; i < parameters.size(); ++i) sources[parameters[i]] = leaf(values[i]);
    prepared_->run(sources, loss, {});
    std::vector<Tensor> found;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const at::Tensor& gradient = sources[parameters[i]].grad();
        found.push_back(gradient.defined() ? fromTorch(gradient)
                                           : Tensor::zeros(DType::Float32, values[i].shape()));
    }
    return found;
} catch (const std::exception& exception) {
    return fail("LibTorch cannot take the model's gradient").because(torchError(exception));
}

Result<std::vector<double>> Differentiator::roundingEffects(std::span<const Tensor> inputs,
                                                            const Loss& loss) const try {
    std::vector<at::Tensor> sources = prepared_->constants;
    for (std::size_t i = 0; i < inputs.size(); ++i)
        sources[prepared_->graph.inputs.at(i)] = leaf(inputs[i]);
    std::vector<double> effects(sources.size());
    const auto watch = [&effects](ValueId id, const at::Tensor& exact, const at::Tensor& rounded) {
        if (!rounded.requires_grad()) return;
        const at::Tensor error = rounded.detach().sub(exact.detach());
        rounded.register_hook([&effects, id, error](const at::Tensor& gradient) {
            if (!gradient.defined()) return;
            // The first is exact but noisy. The second is steady, but blind to errors that agree.
            const at::Tensor terms = gradient.mul(error);
            effects[id] = terms.sum().square().add(terms.square().sum()).item<double>() / 2;
        });
    };
    prepared_->run(sources, loss, watch);
    return effects;
} catch (const std::exception& exception) {
    return fail("LibTorch cannot take the model's gradient").because(torchError(exception));
}

}  // namespace lowerdeck
