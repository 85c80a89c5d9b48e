#include "compiler_core/backends/qnn/request.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "compiler_core/backends/api/common.h"
#include "compiler_core/backends/qnn/fragment.h"
#include "compiler_core/backends/qnn/payload.h"

namespace lowerdeck::qnn {
namespace {

std::string_view typeName(DType dtype) {
    switch (dtype) {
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
    return {type.dtype, heldShape(type.physicalShape()), type.quantization};
}

class RequestWriter {
public:
    RequestWriter(const Graph& graph, const Partition& partition)
        : graph_(graph), partition_(partition) {}

    Instruction write(std::span<const Lowered> lowered) && {
        for (const ValueId input : partition_.inputs) call_.inputs.push_back({input});
        for (const ValueId id : partition_.nodes) {
            node_ = id;
            append(dynamic_cast<const Fragment&>(*lowered[id]));
        }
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
                        typeName(value.dtype), lowerdeck::toString(value.shape));
        if (const auto& grid = value.quantization; grid && grid->axis) {
            text += fmt::format(R"(, "axis": {}, "scales": {})", *grid->axis,
                                store(Bytes::own(grid->scales)));
        } else if (grid) {
            text += fmt::format(R"(, "scale": {}, "offset": {})", double{grid->scale()},
                                -grid->zeroPoint);
        }
        if (value.fourBits) text += R"(, "bitwidth": 4)";
        if (value.constant) text += R"(, "data": )" + store(*value.constant);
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
        std::vector<std::string> settings;
        settings.reserve(parameters.size());
        for (const Parameter& each : parameters) {
            settings.push_back(fmt::format(
                R"({{"name": "{}", "type": "{}", "dims": {}, "values": [{}]}})", each.name,
                each.type, lowerdeck::toString(each.dims), fmt::join(each.values, ", ")));
        }
        operators_.push_back(fmt::format(
            R"({{"name": "{}.{}", "type": "{}", "inputs": [{}], "output": {}, "parameters": [{}]}})",
            labelOf(graph_, node_), operators_.size(), type, fmt::join(inputs, ", "), output,
            fmt::join(settings, ", ")));
        call_.operators.push_back({node_});
        return output;
    }

    /// The runtime overwrites an input's dimensions with its logical ones, even if it lies
    /// channels-last. So that is the shape it arrives in.
    [[nodiscard]] Shape arrivalShape(ValueId id) const { return heldShape(graph_[id].type.shape); }

    std::size_t arrival(ValueId id) {
        const auto [entry, isNew] = arrivals_.try_emplace(id);
        if (!isNew) return entry->second;
        Value value = outside(graph_[id].type);
        value.shape = arrivalShape(id);
        const auto position = std::ranges::find(partition_.inputs, id) - partition_.inputs.begin();
        return entry->second = declare(value, "APP_WRITE", fmt::format("input_{}_x", position));
    }

    /// The tensor that holds a value of the graph, as fragments expect it.
    std::size_t tensorOf(ValueId id) {
        if (const auto found = held_.find(id); found != held_.end()) return found->second;
        const Value wanted = heldAs(graph_[id].type);
        const Value arrived{wanted.dtype, arrivalShape(id), wanted.quantization};
        std::size_t tensor = arrival(id);
        if (wanted.quantization) tensor = addOperator("Convert", {tensor}, declareInner(arrived));
        if (arrived.shape != wanted.shape)
            tensor = addOperator("Reshape", {tensor}, declareInner(wanted));
        return held_[id] = tensor;
    }

    /// A float input is quantized before it is reshaped: not every HTP can reshape floats.
    bool quantizeOnArrival(const Fragment& fragment) {
        if (fragment.operators.size() != 1 || fragment.operators[0].type != "Quantize")
            return false;
        const ValueId source = graph_[node_].inputs[0];
        const Value& result = fragment.values.back();
        if (std::ranges::count(partition_.inputs, source) == 0 ||
            arrivalShape(source) == result.shape)
            return false;
        const std::size_t floats = arrival(source);
        const std::size_t integers =
            addOperator("Quantize", {floats},
                        declareInner({result.dtype, arrivalShape(source), result.quantization}));
        held_[node_] = addOperator("Reshape", {integers}, declareInner(result));
        return true;
    }

    void appendOperators(const Fragment& fragment, bool resultLeaves) {
        std::vector<std::optional<std::size_t>> tensors(fragment.values.size());
        for (const Operator& op : fragment.operators) {
            std::vector<std::size_t> inputs;
            for (const Operand input : op.inputs) {
                const Value& value = fragment.values[input.index];
                std::optional<std::size_t>& tensor = tensors[input.index];
                if (!tensor) tensor = value.id ? tensorOf(*value.id) : declareInner(value);
                inputs.push_back(*tensor);
            }
            const Value& value = fragment.values[op.output.index];
            const std::size_t output =
                value.id && resultLeaves ? declareOutput(value) : declareInner(value);
            tensors[op.output.index] = addOperator(op.type, inputs, output, op.parameters);
            if (value.id) held_[node_] = output;
        }
    }

    void append(const Fragment& fragment) {
        dumped_ = fragment.dumped;
        const TensorType& type = graph_[node_].type;
        const bool leaves = std::ranges::count(partition_.outputs, node_) > 0;
        if (!quantizeOnArrival(fragment)) appendOperators(fragment, leaves && !type.quantization);
        if (leaves && type.quantization)
            addOperator("Convert", {held_.at(node_)}, declareOutput(outside(type)));
    }

    const Graph& graph_;
    const Partition& partition_;
    ValueId node_ = 0;  // the one being written
    bool dumped_ = false;
    DelegateCall call_{.backendId = std::string(delegateId), .alignment = payloadAlignment};
    Operands results_;
    std::vector<std::string> tensors_;
    std::vector<std::string> operators_;
    std::vector<Bytes> constants_;
    std::size_t constantBytes_ = 0;
    std::map<ValueId, std::size_t> arrivals_;
    std::map<ValueId, std::size_t> held_;
};

}  // namespace

Instruction writeRequest(const Graph& graph, const Partition& partition,
                         std::span<const Lowered> lowered) {
    return RequestWriter(graph, partition).write(lowered);
}

}  // namespace lowerdeck::qnn
