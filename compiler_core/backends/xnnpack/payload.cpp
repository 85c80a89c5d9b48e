#include "compiler_core/backends/xnnpack/payload.h"

#include <cstring>
#include <unordered_map>

#include "compiler_core/backends/xnnpack/chain_limit.h"
#include "compiler_core/backends/xnnpack/trace_names.h"

namespace lowerdeck::xnnpack {
namespace {

using flatbuffers::Offset;

constexpr std::uint32_t noId = ~std::uint32_t{0};
constexpr std::uint32_t externalInput = 1;
constexpr std::uint32_t externalOutput = 2;

fb::XNNDatatype datatypeOf(const TensorType& type) {
    using enum fb::XNNDatatype;
    if (!type.quantization) return xnn_datatype_fp32;
    const bool perChannel = type.quantization->axis.has_value();
    if (type.dtype == DType::Int32) return perChannel ? xnn_datatype_qcint32 : xnn_datatype_qint32;
    return perChannel ? xnn_datatype_qcint8 : xnn_datatype_qint8;
}

/// The "XH00" header. All constants are named data, so its constant section is empty.
Bytes withHeader(const Builder& builder) {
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
    explicit PayloadWriter(const Partition& partition) : inputCount_(partition.inputs.size()) {
        for (const ValueId input : partition.inputs) {
            externals_.emplace(input, externals_.size());
            call_.inputs.push_back({input});
        }
        for (const ValueId output : partition.outputs)
            externals_.emplace(output, externals_.size());
        externalIds_.resize(externals_.size());
        constants_.push_back(fb::CreateConstantDataOffset(builder_));  // index 0 stands for none
    }

    void add(ValueId node, const Fragment& fragment) {
        std::vector<std::uint32_t> ids(fragment.values.size(), noId);
        for (const Operator& op : fragment.operators) {
            // The runtime may cache packed weights by key, and packing bakes in their surroundings.
            Hash use =
                hashOf(op.kind,
                       fragment.values[op.output.index].type.quantization.value_or(Quantization{}));
            for (const Operand input : op.inputs)
                use = hashInto(use, identity(fragment.values[input.index]));
            const auto idOf = [&](Operand operand) {
                std::uint32_t& id = ids[operand.index];
                if (id == noId) id = define(fragment.values[operand.index], use);
                return id;
            };
            std::vector<std::uint32_t> inputs;
            for (const Operand input : op.inputs) inputs.push_back(idOf(input));
            const Offset<void> table = op.write(builder_, inputs, idOf(op.output));
            const auto range = op.clamp.bounded()
                                   ? fb::CreateOutputMinMax(builder_, op.clamp.low, op.clamp.high)
                                   : 0;
            nodes_.push_back(fb::CreateXNode(builder_, op.kind, table, node, range));
            expectEvents(call_.operators, node, op.kind, op.inputs.size(), op.clamp.bounded());
        }
    }

    DelegateCall finish() && {
        const auto firstOutput = externalIds_.begin() + static_cast<std::ptrdiff_t>(inputCount_);
        const std::vector<std::uint32_t> inputs(externalIds_.begin(), firstOutput);
        const std::vector<std::uint32_t> outputs(firstOutput, externalIds_.end());
        fb::FinishXNNGraphBuffer(
            builder_, fb::CreateXNNGraphDirect(builder_, "0", &nodes_, &values_, externals_.size(),
                                               &inputs, &outputs, &constants_));
        call_.backendId = delegateId;
        call_.payload = withHeader(builder_);
        return std::move(call_);
    }

private:
    static Hash identity(const Value& value) {
        return hashOf(value.constant ? value.constant->hash() : 0, value.type.shape,
                      value.type.quantization ? value.type.quantization->hash() : 0);
    }

    std::uint32_t addConstant(const Bytes& bytes, Hash use) {
        const std::string key = fmt::format("{:016x}", hashOf(bytes, use));
        constants_.push_back(fb::CreateConstantDataOffsetDirect(builder_, ~std::uint64_t{0},
                                                                bytes.size(), key.c_str()));
        call_.data.push_back({key, bytes});
        return constants_.size() - 1;
    }

    std::uint32_t define(const Value& value, Hash use) {
        const auto id = static_cast<std::uint32_t>(values_.size());
        std::uint32_t external = noId;
        std::uint32_t flags = 0;
        if (value.id) {
            const auto [known, added] = defined_.try_emplace(*value.id, id);
            if (!added) return known->second;
            if (const auto found = externals_.find(*value.id); found != externals_.end()) {
                external = found->second;
                flags = external < inputCount_ ? externalInput : externalOutput;
                externalIds_[external] = id;
            }
        }
        const TensorType& type = value.type;
        const std::uint32_t data = value.constant ? addConstant(value.constant->bytes(), use) : 0;
        const auto tensor =
            fb::CreateXNNTensorValue(builder_, datatypeOf(type), type.shape.size(),
                                     writeDims(builder_, type.shape), data, external, flags, id);
        values_.push_back(
            type.quantization
                ? quantized(tensor, *type.quantization)
                : fb::CreateXValue(builder_, fb::XValueUnion::XNNTensorValue, tensor.Union()));
        return id;
    }

    Offset<fb::XValue> quantized(Offset<fb::XNNTensorValue> tensor, const Quantization& grid) {
        Offset<fb::XNNQuantizedTensorValue> value;
        if (grid.axis) {
            const std::vector<float> elsewhere;
            const std::uint32_t scales = addConstant(Bytes::own(grid.scales), 0);
            const auto channels = fb::CreatePerChannelQuantDirect(
                builder_, &elsewhere, static_cast<std::int32_t>(*grid.axis), scales,
                grid.scales.size());
            value = fb::CreateXNNQuantizedTensorValue(
                builder_, tensor, fb::XNNQuantParams::PerChannelQuant, channels.Union());
        } else {
            const auto whole = fb::CreatePerTensorQuant(builder_, grid.scale(), grid.zeroPoint);
            value = fb::CreateXNNQuantizedTensorValue(
                builder_, tensor, fb::XNNQuantParams::PerTensorQuant, whole.Union());
        }
        return fb::CreateXValue(builder_, fb::XValueUnion::XNNQuantizedTensorValue, value.Union());
    }

    Builder builder_;
    DelegateCall call_;
    std::size_t inputCount_;
    std::unordered_map<ValueId, std::uint32_t> externals_;  // positions among the call's arguments
    std::vector<std::uint32_t> externalIds_;
    std::unordered_map<ValueId, std::uint32_t> defined_;
    std::vector<Offset<fb::XValue>> values_;
    std::vector<Offset<fb::XNode>> nodes_;
    std::vector<Offset<fb::ConstantDataOffset>> constants_;
};

}  // namespace

DelegateCall writePayload(const Partition& partition, std::span<const Lowered> lowered) {
    PayloadWriter writer(partition);
    ChainLimit limit;
    for (const ValueId id : partition.nodes) {
        writer.add(id, limit.apply(dynamic_cast<const Fragment&>(*lowered[id])));
    }
    return std::move(writer).finish();
}

}  // namespace lowerdeck::xnnpack
