#include "app/workbench/experiments/python_model.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "compiler_core/base/json_file.h"
#include "compiler_core/base/text.h"
#include "compiler_core/execute/operators.h"

namespace lowerdeck {
namespace {

using Names = std::vector<std::string>;

constexpr std::string_view preamble = R"(from pathlib import Path

import numpy as np
import torch
import torch.ao.quantization.fx._decomposed  # defines PT2E's operators

pt2e = torch.ops.quantized_decomposed


def rounded(x, scale, zero_point):
    qparams = (scale, zero_point, -128, 127, torch.int8)
    return pt2e.dequantize_per_tensor(pt2e.quantize_per_tensor(x, *qparams), *qparams)


class Model(torch.nn.Module):
    def __init__(self):
        super().__init__()
        constants = Path(__file__).with_name("constants.npz")
        for name, rows in np.load(constants).items() if constants.exists() else ():
            self.register_buffer(name, torch.from_numpy(rows)[0])

)";

/// An argument in Python's syntax.
struct Literal {
    const Names& tensors;

    std::string operator()(None /*nothing*/) const { return "None"; }
    std::string operator()(bool flag) const { return flag ? "True" : "False"; }
    std::string operator()(std::int64_t number) const { return std::to_string(number); }
    std::string operator()(double number) const {
        if (std::isfinite(number)) return jsonText(Json(number));
        return fmt::format("float('{}')", number);
    }
    std::string operator()(const std::string& text) const { return jsonText(Json(text)); }
    std::string operator()(DType dtype) const { return fmt::format("torch.{}", toString(dtype)); }
    std::string operator()(Operand operand) const { return tensors.at(operand.index); }
    std::string operator()(const std::optional<Operand>& operand) const {
        return operand ? (*this)(*operand) : "None";
    }
    template <typename Item>
    std::string operator()(const std::vector<Item>& items) const {
        return '[' + joined(transformed<std::string>(items, *this)) + ']';
    }
};

std::string callText(const AtenCall& call, const Names& tensors) {
    const Schema* schema = findSchema(call.op);
    Names arguments;
    for (std::size_t index = 0; index < call.arguments.size(); ++index) {
        const Argument& argument = call.arguments[index];
        const std::string text = std::visit(Literal{tensors}, argument);
        if (index == 0 || schema == nullptr) {
            arguments.push_back(text);
        } else if (const Parameter& parameter = schema->parameters.at(index);
                   !parameter.fallback || !std::holds_alternative<None>(argument)) {
            arguments.push_back(parameter.name + '=' + text);
        }
    }
    std::string op = call.op;
    if (op.find('.') == std::string::npos) op += ".default";
    return fmt::format("torch.ops.{}({})", op.replace(op.find("::"), 2, "."), joined(arguments));
}

class Writer {
public:
    explicit Writer(const Graph& graph) : graph_(graph), results_(graph.size()) {}

    PythonModel run() && {
        Names inputs;
        Names examples;
        for (const ValueId id : graph_.inputs) {
            const TensorType& type = graph_[id].type;
            results_[id] = {inputs.emplace_back(fmt::format("x{}", inputs.size()))};
            examples.push_back(fmt::format("torch.zeros({}, dtype=torch.{})", toString(type.shape),
                                           toString(type.logicalDType())));
        }
        for (ValueId id = 0; id < graph_.size(); ++id) add(id);
        Names outputs;
        for (const ValueId id : graph_.outputs) outputs.push_back(results_[id].front());
        model_.source = fmt::format(
            "{}    def forward(self, {}):\n{}        return {}\n\n\n"
            "ModelUnderTest = Model()\nModelInputs = ({},)\n",
            preamble, joined(inputs), body_, joined(outputs), joined(examples));
        return std::move(model_);
    }

private:
    std::string assign(const std::string& value) {
        std::string name = fmt::format("v{}", ++count_);
        body_ += fmt::format("        {} = {}\n", name, value);
        return name;
    }

    std::string addConstant(Tensor tensor) {
        const std::string name = fmt::format("constant{}", model_.constants.size());
        model_.constants[name] = std::move(tensor);
        return "self." + name;
    }

    std::string constantText(const Tensor& stored, const std::optional<Quantization>& qparams) {
        if (!qparams) return addConstant(stored);
        if (stored.dtype() != DType::Int8 || qparams->groupSize > 0)
            return addConstant(dequantizeValues(stored, *qparams));
        const std::string integers = addConstant(stored);
        if (!qparams->axis) {
            return assign(
                fmt::format("pt2e.dequantize_per_tensor({}, {}, {}, -128, 127, torch.int8)",
                            integers, double{qparams->scale()}, qparams->zeroPoint));
        }
        const std::string scales =
            addConstant(Tensor::of({std::ssize(qparams->scales)}, qparams->scales));
        return assign(
            fmt::format("pt2e.dequantize_per_channel({}, {}, None, {}, -127, 127, torch.int8)",
                        integers, scales, *qparams->axis));
    }

    Names computed(const Node& node) {
        const AtenForm form = toAten(graph_, node);
        Names tensors(form.tensors.size());
        for (std::size_t index = 0; index < node.inputs.size(); ++index)
            tensors[index] = results_[node.inputs[index]].front();
        for (const AtenCall& call : form.calls) {
            const std::string value = assign(callText(call, tensors));
            for (std::size_t index = 0; index < call.results.size(); ++index) {
                tensors[call.results[index].index] =
                    call.results.size() == 1 ? value : fmt::format("{}[{}]", value, index);
            }
        }
        Names results;
        for (const Operand result : form.results) results.push_back(tensors[result.index]);
        return results;
    }

    void add(ValueId id) {
        const Node& node = graph_[id];
        const std::optional<Quantization>& qparams = node.type.quantization;
        Names& results = results_[id];
        if (const Tensor* constant = graph_.constant(id)) {
            results = {constantText(*constant, qparams)};
            return;
        }
        if (const auto* extra = node.as<ExtraResult>()) {
            results = {results_[node.inputs[0]].at(extra->index)};
        } else if (!node.isSource()) {
            results = computed(node);
        }
        if (!qparams || node.type.dtype != DType::Int8) return;
        results.front() = assign(fmt::format("rounded({}, {}, {})", results.front(),
                                             double{qparams->scale()}, qparams->zeroPoint));
    }

    const Graph& graph_;
    std::vector<Names> results_;
    std::string body_;
    std::size_t count_ = 0;
    PythonModel model_;
};

}  // namespace

PythonModel asPython(const Graph& graph) {
    return Writer(graph).run();
}

}  // namespace lowerdeck
