#include "compiler_core/execute/gradients.h"

#include <ATen/ops/fake_quantize_per_tensor_affine.h>

#include "compiler_core/execute/torch_graph.h"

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

TorchTensors computeWithGradient(const TorchGraph& prepared, ValueId id,
                                 std::span<const TorchTensors> values) {
    const Node& node = prepared.graph[id];
    const auto* own = node.as<FakeQuantize>();
    if (own == nullptr) return prepared.compute(id, values);
    // Its ATen form rounds, which has no gradient.
    const Quantization qparams{{static_cast<float>(own->scale)}};
    const IntegerRange range{own->lowest - own->zeroPoint, own->highest - own->zeroPoint};
    return {fakeQuantize(values[node.input()].front(), qparams, range)};
}

/// Forwards and backwards. `sources` has the inputs and constants in their places.
void differentiate(const TorchGraph& prepared, const TorchTensors& sources,
                   const Differentiator::Loss& loss, const Watcher& watch) {
    const Graph& graph = prepared.graph;
    auto values = transformed<TorchTensors>(sources, [](auto& one) { return TorchTensors{one}; });
    for (ValueId id = 0; id < graph.size(); ++id) {
        const Node& node = graph[id];
        if (!node.isSource()) values[id] = computeWithGradient(prepared, id, values);
        if (!node.type.quantization || node.is<Constant>()) continue;
        const at::Tensor exact = values[id][0];
        values[id][0] = fakeQuantize(exact, *node.type.quantization, integerRange(node.type.dtype));
        if (watch) watch(id, exact, values[id][0]);
    }
    auto outputs = transformed<Tensor>(
        graph.outputs, [&](ValueId id) { return fromTorch(values[id][0].detach()); });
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

}  // namespace

Result<Differentiator> Differentiator::create(const Graph& graph) try {
    return Differentiator(std::make_shared<const TorchGraph>(graph));
} catch (const std::exception& exception) {
    return torchError(exception);
}

Result<std::vector<Tensor>> Differentiator::gradients(std::span<const Tensor> inputs,
                                                      const ValueIds& parameters,
                                                      std::span<const Tensor> values,
                                                      const Loss& loss) const try {
    TorchTensors sources = prepared_->constants;
    for (std::size_t i = 0; i < inputs.size(); ++i)
        sources[prepared_->graph.inputs.at(i)] = toTorch(inputs[i]);
    for (std::size_t i = 0; i < parameters.size(); ++i) sources[parameters[i]] = leaf(values[i]);
    differentiate(*prepared_, sources, loss, {});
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
    TorchTensors sources = prepared_->constants;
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
    differentiate(*prepared_, sources, loss, watch);
    return effects;
} catch (const std::exception& exception) {
    return fail("LibTorch cannot take the model's gradient").because(torchError(exception));
}

}  // namespace lowerdeck
