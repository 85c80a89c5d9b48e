#include "compiler_core/backends/qnn/request.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "compiler_core/backends/qnn/fragment.h"
#include "compiler_core/backends/qnn/options.h"
#include "compiler_core/backends/qnn/payload.h"

namespace lowerdeck::qnn {
namespace {

std::string_view typeName(const Value& value) {
    if (!value.quantization && value.type == DType::UInt8) return "UINT_8";
    if (!value.quantization && value.type == DType::Int32) return "INT_32";
    switch (value.type) {
        case DType::Bool: return "BOOL_8";
        case DType::UInt8: return "UFIXED_POINT_8";
        case DType::UInt16: return "UFIXED_POINT_16";
        case DType::Int8: return "SFIXED_POINT_8";
        case DType::Int16: return "SFIXED_POINT_16";
        case DType::Int32: return "SFIXED_POINT_32";
        default: return "FLOAT_32";
    }
}

/// For profiles and dumps. The runtime takes any tensor with "mutbuf_" in its name for state.
std::string labelOf(const Graph& graph, ValueId id) {
    std::string label = plainName(graph, id);
    for (std::size_t at = 0; (at = label.find("mutbuf", at)) != std::string::npos;) label[at] = 'M';
    return label;
}

/// As the program holds it between instructions.
Value outside(const TensorType& type) {
    return {onNpu(type.dtype), Dialect::legalShape(type.physicalShape()), type.quantization};
}

class RequestWriter {
public:
    explicit RequestWriter(const EmitContext& context)
        : graph_(context.graph),
          partition_(context.partition),
          subgraph_(joinFragments<Dialect>(context)),
          dumped_(isOn(context.recipe, "dump_intermediate_outputs")),
          indices_(subgraph_.values.size()) {}

    Instruction write() && {
        for (const ValueId input : partition_.inputs) call_.inputs.push_back({input});
        for (const Step& step : subgraph_.steps) append(step);
        std::string text = fmt::format("{{\"tensors\": [\n{}\n], \"operators\": [\n{}\n]}}\n",
                                       fmt::join(tensors_, ",\n"), fmt::join(operators_, ",\n"));
        text.resize(alignUp(text.size(), alignment), ' ');
        const std::uint64_t length = text.size();
        constants_.insert(constants_.begin(), {Bytes::copyOf(std::as_bytes(std::span(&length, 1))),
                                               Bytes::own(std::move(text))});
        call_.source = {"qnn", std::move(constants_)};
        return {std::move(call_), std::move(results_)};
    }

private:
    using Step = Subgraph<Dialect>::Step;

    static constexpr std::size_t alignment = 8;

    /// "[offset, size]"
    std::string store(const Bytes& bytes) {
        const std::size_t offset = constantBytes_;
        constants_.push_back(bytes);
        constantBytes_ = alignUp(offset + bytes.size(), alignment);
        if (const std::size_t gap = constantBytes_ - offset - bytes.size(); gap > 0)
            constants_.push_back(Bytes::zeros(gap));
        return fmt::format("[{}, {}]", offset, bytes.size());
    }

    std::size_t declare(const Value& value, std::string_view kind, std::string_view name) {
        std::string text =
            fmt::format(R"({{"name": "{}", "kind": "{}", "type": "{}", "dims": {})", name, kind,
                        typeName(value), lowerdeck::toString(value.shape));
        if (const auto& qparams = value.quantization; qparams && qparams->axis) {
            text += fmt::format(R"(, "axis": {}, "scales": {})", *qparams->axis,
                                store(Bytes::own(qparams->scales)));
        } else if (qparams) {
            text += fmt::format(R"(, "scale": {}, "offset": {})", double{qparams->scale()},
                                -qparams->zeroPoint);
        }
        if (value.fourBits) text += R"(, "bitwidth": 4)";
        if (!value.blockMultiples.empty())
            text += R"(, "blocks": )" + store(Bytes::own(value.blockMultiples));
        if (value.constant) text += R"(, "data": )" + store(value.constant->bytes());
        tensors_.push_back(text + "}");
        return tensors_.size() - 1;
    }

    std::size_t declareInner(const Value& value) {
        std::string_view kind = dumped_ ? "APP_READ" : "NATIVE";
        if (value.constant) kind = "STATIC";
        return declare(value, kind, fmt::format("t{}_{}", tensors_.size(), labelOf(graph_, node_)));
    }

    /// The runtime binds outputs in the order of their operators, whatever their names say.
    std::size_t declareOutput(const Value& value) {
        results_.push_back({node_});
        return declare(value, "APP_READ", fmt::format("output_{}", results_.size() - 1));
    }

    std::size_t addOperator(std::string_view type, const std::vector<std::size_t>& inputs,
                            std::size_t output, const Parameters& parameters = {}) {
        auto settings = transformed<std::string>(parameters, [&](const Parameter& each) {
            return fmt::format(R"({{"name": "{}", "type": "{}", "dims": {}, "values": [{}]}})",
                               each.name, each.type, lowerdeck::toString(each.dims),
                               fmt::join(each.values, ", "));
        });
        operators_.push_back(fmt::format(
            R"({{"name": "{}.{}", "type": "{}", "inputs": [{}], "output": {}, "parameters": [{}]}})",
            labelOf(graph_, node_), operators_.size(), type, fmt::join(inputs, ", "), output,
            fmt::join(settings, ", ")));
        call_.operators.push_back({node_});
        return output;
    }

    /// The runtime overwrites an input's dimensions with its logical ones, even if it lies
    /// channels-last. So that is the shape it arrives in.
    [[nodiscard]] Shape arrivalShape(ValueId id) const {
        return Dialect::legalShape(graph_[id].type.shape);
    }

    std::size_t arrival(ValueId id) {
        const auto [entry, isNew] = arrivals_.try_emplace(id);
        if (!isNew) return entry->second;
        Value value = outside(graph_[id].type);
        value.shape = arrivalShape(id);
        const auto position = std::ranges::find(partition_.inputs, id) - partition_.inputs.begin();
        return entry->second = declare(value, "APP_WRITE", fmt::format("input_{}_x", position));
    }

    /// An input, converted and reshaped to what the operators expect.
    std::size_t admit(ValueId id, const Value& wanted) {
        const Value arrived = wanted.withShape(arrivalShape(id));
        std::size_t tensor = arrival(id);
        if (wanted.quantization) tensor = addOperator("Convert", {tensor}, declareInner(arrived));
        if (arrived.shape == wanted.shape) return tensor;
        return addOperator("Reshape", {tensor}, declareInner(wanted));
    }

    /// Declares an input or a constant at its first use.
    std::size_t tensorOf(Operand operand) {
        const Value& value = subgraph_.values[operand.index];
        std::optional<std::size_t>& index = indices_[operand.index];
        if (!index) index = value.input ? admit(*value.input, value) : declareInner(value);
        return *index;
    }

    /// A float input is quantized before it is reshaped: not every HTP can reshape floats.
    bool quantizeOnArrival(const Step& step) {
        if (step.operators.size() != 1 || step.operators[0].code != "Quantize") return false;
        const std::optional<ValueId> source =
            subgraph_.values[step.operators[0].inputs[0].index].input;
        const Value& result = subgraph_.values[step.result.index];
        if (!source || arrivalShape(*source) == result.shape) return false;
        const std::size_t floats = arrival(*source);
        const std::size_t integers = addOperator(
            "Quantize", {floats}, declareInner(result.withShape(arrivalShape(*source))));
        indices_[step.result.index] = addOperator("Reshape", {integers}, declareInner(result));
        return true;
    }

    void appendOperators(const Step& step, bool resultLeaves) {
        for (const auto& op : step.operators) {
            auto inputs =
                transformed<std::size_t>(op.inputs, [&](Operand input) { return tensorOf(input); });
            const Value& value = subgraph_.values[op.output.index];
            const std::size_t output = op.output == step.result && resultLeaves
                                           ? declareOutput(value)
                                           : declareInner(value);
            indices_[op.output.index] = addOperator(op.code, inputs, output, op.options);
        }
    }

    void append(const Step& step) {
        node_ = step.node;
        const TensorType& type = graph_[node_].type;
        const bool leaves = isAmong(node_, partition_.outputs);
        if (!quantizeOnArrival(step)) appendOperators(step, leaves && !type.quantization);
        if (leaves && type.quantization)
            addOperator("Convert", {tensorOf(step.result)}, declareOutput(outside(type)));
    }

    const Graph& graph_;
    const Partition& partition_;
    Subgraph<Dialect> subgraph_;
    bool dumped_;  // temporaries are to be visible to the runtime's tracer
    std::vector<std::optional<std::size_t>> indices_;  // of each value among the tensors
    ValueId node_ = 0;                                 // the one being written
    DelegateCall call_{.backendId = std::string(delegateId), .alignment = payloadAlignment};
    Operands results_;
    std::vector<std::string> tensors_;
    std::vector<std::string> operators_;
    std::vector<Bytes> constants_;
    std::size_t constantBytes_ = 0;
    std::map<ValueId, std::size_t> arrivals_;
};

}  // namespace

Instruction writeRequest(const EmitContext& context) {
    return RequestWriter(context).write();
}

}  // namespace lowerdeck::qnn
