#include <fmt/format.h>

#include <array>
#include <limits>

#include "compiler_core/backends/xnnpack/payload.h"
#include "compiler_core/program/flatbuffer_reading.h"

namespace lowerdeck::xnnpack {
namespace {

constexpr std::size_t magicAt = 4;
constexpr std::size_t graphOffsetAt = 10;
constexpr std::size_t graphSizeAt = 14;
constexpr std::size_t weightsOffsetAt = 18;
constexpr std::size_t weightsSizeAt = 22;
constexpr std::uint32_t noValue = std::numeric_limits<std::uint32_t>::max();

/// Narrower and wider types appear as the nearest one that we have.
DType dtypeOf(fb::XNNDatatype type) {
    using enum fb::XNNDatatype;
    switch (type) {
        case xnn_datatype_fp32:
        case xnn_datatype_pfp32: return DType::Float32;
        case xnn_datatype_fp16: return DType::Float16;
        case xnn_datatype_bf16: return DType::BFloat16;
        case xnn_datatype_quint8: return DType::UInt8;
        case xnn_datatype_qint32:
        case xnn_datatype_qcint32:
        case xnn_datatype_int32: return DType::Int32;
        default: return DType::Int8;
    }
}

/// The fields of one operator's table, sorted by what they are.
struct Fields {
    std::vector<std::uint32_t> inputs;
    std::vector<std::uint32_t> outputs;
    std::vector<std::string> settings;  // "groups=2"
};

/// The schema's own field names say what each operator reads and writes, so none is listed here.
Fields fieldsOf(const fb::XNode& node) {
    const flatbuffers::TypeTable& kinds = *fb::XNodeUnionTypeTable();
    const auto kind = static_cast<std::size_t>(node.xnode_union_type());
    const flatbuffers::TypeTable& layout = *kinds.type_refs[kinds.type_codes[kind].sequence_ref]();
    const auto& table = *static_cast<const flatbuffers::Table*>(node.xnode_union());

    Fields fields;
    for (std::size_t i = 0; i < layout.num_elems; ++i) {
        const std::string_view name = layout.names[i];
        const auto field = flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(i));
        if (name.ends_with("_id")) {
            const auto id = table.GetField<std::uint32_t>(field, 0);
            (name.starts_with("output") ? fields.outputs : fields.inputs).push_back(id);
        } else if (layout.type_codes[i].is_repeating != 0) {
            using Numbers = flatbuffers::Vector<std::uint32_t>;
            const Shape numbers = numbersOf<std::int64_t>(table.GetPointer<const Numbers*>(field));
            fields.settings.push_back(fmt::format("{}={}", name, toString(numbers)));
        } else if (layout.type_codes[i].base_type == flatbuffers::ET_FLOAT) {
            fields.settings.push_back(fmt::format("{}={}", name, table.GetField<float>(field, 0)));
        } else if (const auto number = table.GetField<std::uint32_t>(field, 0); number != 0) {
            fields.settings.push_back(fmt::format("{}={}", name, number));
        }
    }
    // All concatenations share one table, and leave its spare inputs at any value.
    constexpr std::array concatenations{Kind::XNNConcatenate2, Kind::XNNConcatenate3,
                                        Kind::XNNConcatenate4, Kind::XNNConcatenate5};
    const auto* concatenation = std::ranges::find(concatenations, node.xnode_union_type());
    if (concatenation != concatenations.end()) {
        fields.inputs.resize(2 + (concatenation - concatenations.begin()));
    }
    std::erase(fields.inputs, noValue);
    if (const fb::OutputMinMax* clamp = node.output_min_max()) {
        fields.settings.push_back(
            fmt::format("clamp=[{}, {}]", clamp->output_min(), clamp->output_max()));
    }
    return fields;
}

class GraphReader {
public:
    GraphReader(const fb::XNNGraph& graph, Bytes weights,
                const std::map<std::string, Bytes>& namedData)
        : graph_(graph), weights_(std::move(weights)), namedData_(namedData) {}

    Result<DelegateContents> read() && {
        for (const fb::XValue* value : itemsOf(graph_.xvalues())) LD_TRY(declare(*value));
        for (const std::uint32_t id : LD_TRY(inCallOrder(graph_.input_ids()))) {
            nodes_[id] = contents_.graph.append({.op = Input{}, .type = values_.at(id).type});
            contents_.graph.inputs.push_back(nodes_[id]);
        }
        for (const fb::XNode* node : itemsOf(graph_.xnodes())) LD_TRY(addOperator(*node));
        for (const std::uint32_t id : LD_TRY(inCallOrder(graph_.output_ids()))) {
            contents_.graph.outputs.push_back(LD_TRY(nodeOf(id)));
        }
        return std::move(contents_);
    }

private:
    struct Declaration {
        TensorType type;
        std::uint32_t constant = 0;
        std::uint32_t position = 0;  // among the call's arguments
    };

    /// Empty if the data lies in another file.
    [[nodiscard]] Bytes data(std::uint32_t index) const {
        if (graph_.constant_data() == nullptr || index >= graph_.constant_data()->size()) return {};
        const fb::ConstantDataOffset& entry = *graph_.constant_data()->Get(index);
        const auto named = namedData_.find(textOf(entry.named_key()));
        const Bytes found =
            named != namedData_.end()
                ? named->second
                : checkedSlice(weights_, entry.offset(), entry.size()).value_or(Bytes());
        return aligned(found, sizeof(float));
    }

    [[nodiscard]] std::optional<Quantization> quantizationOf(
        const fb::XNNQuantizedTensorValue& value, const Shape& shape) const {
        if (const auto* whole = value.quant_params_as_PerTensorQuant()) {
            return Quantization{{whole->scale()}, whole->zero_point()};
        }
        const auto* channels = value.quant_params_as_PerChannelQuant();
        if (channels == nullptr) return std::nullopt;
        std::vector<float> scales = itemsOf(channels->scale());
        if (channels->scale_buffer_idx() != 0) {
            const Bytes stored = data(channels->scale_buffer_idx());
            const auto* first = reinterpret_cast<const float*>(stored.data());
            scales.assign(first, first + std::min<std::size_t>(channels->num_scales(),
                                                               stored.size() / sizeof(float)));
        }
        const std::int64_t axis = channels->channel_dim();
        const bool fits = !scales.empty() && axis >= 0 && axis < std::ssize(shape) &&
                          shape[axis] == std::ssize(scales);
        return fits ? std::optional(Quantization{std::move(scales), 0, axis}) : std::nullopt;
    }

    Result<void> declare(const fb::XValue& value) {
        const auto* quantized = value.xvalue_union_as_XNNQuantizedTensorValue();
        const fb::XNNTensorValue* tensor = quantized != nullptr
                                               ? quantized->tensor_value()
                                               : value.xvalue_union_as_XNNTensorValue();
        if (tensor == nullptr) return fail("a value is not a tensor");
        TensorType type{dtypeOf(tensor->datatype()), numbersOf<std::int64_t>(tensor->dims())};
        if (!checkedByteSize(type.dtype, type.shape)) return fail("a tensor is too large");
        if (quantized != nullptr) type.quantization = quantizationOf(*quantized, type.shape);
        values_[tensor->id_out()] = {type, tensor->constant_buffer_idx(), tensor->external_id()};
        return {};
    }

    [[nodiscard]] Result<std::vector<std::uint32_t>> inCallOrder(
        const flatbuffers::Vector<std::uint32_t>* listed) const {
        std::vector<std::uint32_t> ids = itemsOf(listed);
        for (const std::uint32_t id : ids) {
            if (!values_.contains(id)) return fail("value {} is not declared", id);
        }
        std::ranges::sort(ids, {}, [&](std::uint32_t id) { return values_.at(id).position; });
        return ids;
    }

    Result<ValueId> nodeOf(std::uint32_t id) {
        if (const auto known = nodes_.find(id); known != nodes_.end()) return known->second;
        const auto value = values_.find(id);
        if (value == values_.end() || value->second.constant == 0) {
            return fail("value {} is read before it is written", id);
        }
        const TensorType& type = value->second.type;
        // Weights of four bits are shorter than their type says, and are left out.
        const auto bytes = checkedSlice(data(value->second.constant), 0, type.byteSize());
        const Constant constant{bytes ? Tensor(type.dtype, type.shape, *bytes) : Tensor()};
        return nodes_[id] = contents_.graph.append({.op = constant, .type = type});
    }

    Result<void> addOperator(const fb::XNode& node) {
        const Kind kind = node.xnode_union_type();
        if (kind == Kind::NONE || kind > Kind::MAX || node.xnode_union() == nullptr) {
            return fail("operator number {} is unknown", static_cast<int>(kind));
        }
        const Fields fields = fieldsOf(node);
        constexpr std::string_view prefix = "XNN";
        Aten op{.op = fmt::format("xnnpack::{}", fb::EnumNameXNodeUnion(kind) + prefix.size())};
        ValueIds inputs;
        for (const std::uint32_t id : fields.inputs) {
            op.arguments.emplace_back(Operand{inputs.size()});
            inputs.push_back(LD_TRY(nodeOf(id)));
        }
        appendRange(op.arguments, fields.settings);
        for (const std::uint32_t id : fields.outputs) {
            if (!values_.contains(id)) return fail("value {} is not declared", id);
            op.results.push_back(values_.at(id).type);
        }
        Graph& graph = contents_.graph;
        const ValueId added = graph.append({.op = op, .inputs = inputs, .type = op.results.at(0)});
        nodes_[fields.outputs[0]] = added;
        for (std::int64_t i = 1; i < std::ssize(fields.outputs); ++i) {
            nodes_[fields.outputs[i]] =
                graph.append({.op = ExtraResult{i}, .inputs = {added}, .type = op.results[i]});
        }
        expectEvents(contents_.operators, added, kind, inputs.size(),
                     node.output_min_max() != nullptr);
        return {};
    }

    const fb::XNNGraph& graph_;
    Bytes weights_;
    const std::map<std::string, Bytes>& namedData_;
    std::map<std::uint32_t, Declaration> values_;
    std::map<std::uint32_t, ValueId> nodes_;
    DelegateContents contents_;
};

}  // namespace

Result<DelegateContents> readPayload(const Bytes& payload,
                                     const std::map<std::string, Bytes>& namedData) {
    std::optional<Bytes> tables = payload;
    std::optional<Bytes> weights = Bytes();
    std::size_t weightsOffset = 0;
    if (hasMagic(payload, magicAt, "XH00")) {
        tables = checkedSlice(payload, numberAt<std::uint32_t>(payload, graphOffsetAt),
                              numberAt<std::uint32_t>(payload, graphSizeAt));
        weightsOffset = numberAt<std::uint32_t>(payload, weightsOffsetAt);
        weights =
            checkedSlice(payload, weightsOffset, numberAt<std::uint64_t>(payload, weightsSizeAt));
    }
    if (!tables || !weights) return fail("its header points outside it");
    if (!hasMagic(*tables, magicAt, fb::XNNGraphIdentifier())) {
        return fail("its format is not {}", fb::XNNGraphIdentifier());
    }
    const Bytes readable = aligned(*tables, alignof(std::uint64_t));
    const auto* graph = verifiedRoot<fb::XNNGraph>(readable);
    if (graph == nullptr) return fail("it is damaged");
    DelegateContents contents = LD_TRY(GraphReader(*graph, *weights, namedData).read());
    contents.weights = {weightsOffset, weights->size()};
    if (graph->constant_data() == nullptr) return contents;
    for (const fb::ConstantDataOffset* entry : *graph->constant_data()) {
        const std::string key = textOf(entry->named_key());
        contents.needsWeightsFile |= !key.empty() && !namedData.contains(key);
    }
    return contents;
}

}  // namespace lowerdeck::xnnpack
