#include "compiler_core/backends/xnnpack/payload.h"

#include <cstring>

namespace lowerdeck::xnnpack {
namespace {

using flatbuffers::Offset;

constexpr std::uint32_t noId = ~std::uint32_t{0};
constexpr std::uint32_t externalInput = 1;
constexpr std::uint32_t externalOutput = 2;

bool isDynamic(const Value& value) {
    return value.type == DType::Int8 && !value.quantization;
}

fb::XNNDatatype datatypeOf(const Value& value) {
    using enum fb::XNNDatatype;
    if (isDynamic(value)) return xnn_datatype_qdint8;
    if (!value.quantization) return xnn_datatype_fp32;
    if (value.quantization->groupSize > 0) return xnn_datatype_qbint4;
    const bool perChannel = value.quantization->axis.has_value();
    if (value.type == DType::Int32) return perChannel ? xnn_datatype_qcint32 : xnn_datatype_qint32;
    return perChannel ? xnn_datatype_qcint8 : xnn_datatype_qint8;
}

/// The "XH00" header. All constants are named data, so its constant section is empty.
Bytes withHeader(const FlatBufferBuilder& builder) {
    constexpr std::uint16_t length = 30;
    constexpr std::uint32_t graphOffset = alignUp(length, 16);
    const std::uint32_t graphSize = builder.GetSize();
    const auto end = static_cast<std::uint32_t>(alignUp(graphOffset + graphSize, 16));
    std::vector<std::uint8_t> payload(end);
    std::uint8_t* next = payload.data() + sizeof(std::uint32_t);
    const auto put = [&](const auto& field) {
        std::memcpy(next, &field, sizeof field);
        next += sizeof field;
    };
    put(std::array{'X', 'H', '0', '0'});
    put(length);
    put(graphOffset);
    put(graphSize);
    put(end);
    std::memcpy(&payload[graphOffset], builder.GetBufferPointer(), graphSize);
    return Bytes::own(std::move(payload));
}

class PayloadWriter {
public:
    PayloadWriter(const Subgraph<Dialect>& subgraph, bool inHalf)
        : subgraph_(subgraph),
          inHalf_(inHalf),
          positions_(subgraph.values.size(), noId),
          ids_(positions_) {
        std::uint32_t next = 0;
        for (const Operand input : subgraph.inputs) positions_[input.index] = next++;
        for (const Operand output : subgraph.outputs) positions_[output.index] = next++;
        constants_.push_back(fb::CreateConstantDataOffset(builder_));  // index 0 stands for none
    }

    DelegateCall write() && {
        std::vector<std::uint32_t> inputs;
        if (inHalf_) inputs = convertedAtBorder(subgraph_.inputs, subgraph_.steps.front().node);
        for (const auto& step : subgraph_.steps) {
            for (const Operator& op : step.operators) add(step.node, op);
        }
        if (!inHalf_) inputs = idsOf(subgraph_.inputs, 0);
        const std::vector<std::uint32_t> outputs =
            inHalf_ ? convertedAtBorder(subgraph_.outputs, subgraph_.steps.back().node)
                    : idsOf(subgraph_.outputs, 0);
        fb::FinishXNNGraphBuffer(
            builder_, fb::CreateXNNGraphDirect(builder_, "0", &nodes_, &values_,
                                               inputs.size() + outputs.size(), &inputs, &outputs,
                                               &constants_));
        call_.backendId = delegateId;
        call_.payload = withHeader(builder_);
        return std::move(call_);
    }

private:
    /// The program's tensors stay float32. Returns their ids.
    std::vector<std::uint32_t> convertedAtBorder(const Operands& operands, ValueId node) {
        constexpr auto convert = fb::XNodeUnion::XNNConvert;
        return transformed<std::uint32_t>(operands, [&](Operand operand) {
            const std::uint32_t inner = idOf(operand, 0);
            const std::uint32_t outer = define(operand, 0, /*inHalf=*/false);
            const bool enters = subgraph_.values[operand.index].input.has_value();
            const auto fields =
                fb::Create_XNNNode1x1(builder_, enters ? outer : inner, enters ? inner : outer);
            nodes_.push_back(fb::CreateXNode(builder_, convert, fields.Union(), node));
            expectEvents(call_.operators, node, convert, 1, false);
            return outer;
        });
    }

    void add(ValueId node, const Operator& op) {
        // The runtime may cache packed weights by key, and packing bakes in their surroundings.
        Hash use = hashOf(op.code,
                          subgraph_.values[op.output.index].quantization.value_or(Quantization{}));
        for (const Operand input : op.inputs)
            use = hashInto(use, identity(subgraph_.values[input.index]));
        const Interval& clamp = op.options.clamp;
        const std::vector<std::uint32_t> inputs = idsOf(op.inputs, use);
        const Offset<void> fields = op.options.write(builder_, inputs, idOf(op.output, use));
        const auto range =
            clamp.bounded() ? fb::CreateOutputMinMax(builder_, clamp.low, clamp.high) : 0;
        nodes_.push_back(fb::CreateXNode(builder_, op.code, fields, node, range));
        expectEvents(call_.operators, node, op.code, op.inputs.size(), clamp.bounded());
    }

    static Hash identity(const Value& value) {
        return hashOf(value.constant ? value.constant->hash() : 0, value.shape,
                      value.quantization ? value.quantization->hash() : Hash{isDynamic(value)});
    }

    std::uint32_t addConstant(const Bytes& bytes, Hash use) {
        const std::string key = fmt::format("{:016x}", hashOf(bytes, use));
        constants_.push_back(fb::CreateConstantDataOffsetDirect(builder_, ~std::uint64_t{0},
                                                                bytes.size(), key.c_str()));
        call_.data.push_back({key, bytes});
        return constants_.size() - 1;
    }

    std::vector<std::uint32_t> idsOf(const Operands& operands, Hash use) {
        return transformed<std::uint32_t>(operands,
                                          [&](Operand operand) { return idOf(operand, use); });
    }

    /// Defines the value at its first use.
    std::uint32_t idOf(Operand operand, Hash use) {
        std::uint32_t& id = ids_[operand.index];
        if (id == noId) id = define(operand, use, inHalf_);
        return id;
    }

    std::uint32_t define(Operand operand, Hash use, bool inHalf) {
        const std::uint32_t id = values_.size();
        const Value& value = subgraph_.values[operand.index];
        const std::uint32_t position = inHalf ? noId : positions_[operand.index];
        std::uint32_t flags = 0;
        if (position != noId) flags = value.input ? externalInput : externalOutput;
        std::uint32_t data = 0;
        if (value.constant)
            data = addConstant(
                (inHalf ? value.constant->cast(DType::Float16) : *value.constant).bytes(), use);
        const auto tensor = fb::CreateXNNTensorValue(
            builder_, inHalf ? fb::XNNDatatype::xnn_datatype_fp16 : datatypeOf(value),
            value.shape.size(), writeField(builder_, value.shape), data, position, flags, id);
        values_.push_back(
            value.quantization || isDynamic(value)
                ? quantized(tensor, value.quantization)
                : fb::CreateXValue(builder_, fb::XValueUnion::XNNTensorValue, tensor.Union()));
        return id;
    }

    Offset<fb::XValue> quantized(Offset<fb::XNNTensorValue> tensor,
                                 const std::optional<Quantization>& qparams) {
        Offset<fb::XNNQuantizedTensorValue> value;
        if (!qparams) {
            value = fb::CreateXNNQuantizedTensorValue(
                builder_, tensor, fb::XNNQuantParams::PerTokenDynamicQuant,
                fb::CreatePerTokenDynamicQuant(builder_, 1).Union());
        } else if (qparams->groupSize > 0) {
            const std::vector<float> elsewhere;
            const Tensor scales =
                Tensor::of({std::ssize(qparams->scales)}, qparams->scales).cast(DType::BFloat16);
            const std::uint32_t stored = addConstant(scales.bytes(), 0);
            const auto groups = fb::CreatePerChannelGroupQuantDirect(
                builder_, &elsewhere, 0, static_cast<std::int32_t>(qparams->groupSize), stored,
                scales.size());
            value = fb::CreateXNNQuantizedTensorValue(
                builder_, tensor, fb::XNNQuantParams::PerChannelGroupQuant, groups.Union());
        } else if (qparams->axis) {
            const std::vector<float> elsewhere;
            const std::uint32_t scales = addConstant(Bytes::own(qparams->scales), 0);
            const auto channels = fb::CreatePerChannelQuantDirect(
                builder_, &elsewhere, static_cast<std::int32_t>(*qparams->axis), scales,
                qparams->scales.size());
            value = fb::CreateXNNQuantizedTensorValue(
                builder_, tensor, fb::XNNQuantParams::PerChannelQuant, channels.Union());
        } else {
            const auto whole =
                fb::CreatePerTensorQuant(builder_, qparams->scale(), qparams->zeroPoint);
            value = fb::CreateXNNQuantizedTensorValue(
                builder_, tensor, fb::XNNQuantParams::PerTensorQuant, whole.Union());
        }
        return fb::CreateXValue(builder_, fb::XValueUnion::XNNQuantizedTensorValue, value.Union());
    }

    const Subgraph<Dialect>& subgraph_;
    bool inHalf_;
    FlatBufferBuilder builder_;
    DelegateCall call_;
    std::vector<std::uint32_t> positions_;  // of each value among the call's arguments, or noId
    std::vector<std::uint32_t> ids_;
    std::vector<Offset<fb::XValue>> values_;
    std::vector<Offset<fb::XNode>> nodes_;
    std::vector<Offset<fb::ConstantDataOffset>> constants_;
};

}  // namespace

DelegateCall writePayload(const Subgraph<Dialect>& subgraph, bool floatIsHalf) {
    const auto isFloat = [](const Value& value) { return value.type == DType::Float32; };
    return PayloadWriter(subgraph, floatIsHalf && std::ranges::all_of(subgraph.values, isFloat))
        .write();
}

}  // namespace lowerdeck::xnnpack
