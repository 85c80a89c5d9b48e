#include <algorithm>

#include "compiler_core/backends/neutron/subgraph.h"

namespace lowerdeck::neutron {
namespace {

using flatbuffers::Offset;
using Builder = flatbuffers::FlatBufferBuilder;

constexpr std::size_t constantAlignment = 16;

auto writeInts(Builder& fb, const Shape& numbers) {
    return fb.CreateVectorScalarCast<std::int32_t>(numbers.data(), numbers.size());
}

std::pair<tflite::Options, Offset<void>> writeOptions(Builder& fb, const Operator& op,
                                                      const Shape& result) {
    using Kind = tflite::Options;
    const Options& given = op.options;
    const auto as = [](Kind kind, auto table) { return std::pair(kind, table.Union()); };
    const auto plain = [&](Kind kind) { return as(kind, tflite::CreateDefaultOptions(fb)); };
    const auto fused = [&](Kind kind) {
        return as(kind, tflite::CreateActivationOptions(fb, given.activation));
    };
    const auto [strideH, strideW] = given.stride;
    const auto [dilationH, dilationW] = given.dilation;
    switch (op.code) {
        case Code::CONV_2D:
            return as(Kind::Conv,
                      tflite::CreateConvOptions(fb, given.padding, strideW, strideH,
                                                given.activation, dilationW, dilationH));
        case Code::DEPTHWISE_CONV_2D:
            return as(Kind::Depthwise,
                      tflite::CreateDepthwiseOptions(fb, given.padding, strideW, strideH, 1,
                                                     given.activation, dilationW, dilationH));
        case Code::TRANSPOSE_CONV:
            return as(Kind::TransposeConv,
                      tflite::CreateTransposeConvOptions(fb, given.padding, strideW, strideH));
        case Code::AVERAGE_POOL_2D:
        case Code::MAX_POOL_2D:
            return as(Kind::Pool, tflite::CreatePoolOptions(fb, given.padding, strideW, strideH,
                                                            given.kernel[1], given.kernel[0],
                                                            given.activation));
        case Code::FULLY_CONNECTED: return fused(Kind::FullyConnected);
        case Code::ADD: return fused(Kind::Add);
        case Code::SUB: return fused(Kind::Sub);
        case Code::MUL: return fused(Kind::Mul);
        case Code::SOFTMAX: return as(Kind::Softmax, tflite::CreateSoftmaxOptions(fb, 1));
        case Code::CONCATENATION:
            return as(Kind::Concatenation, tflite::CreateConcatenationOptions(fb, given.axis));
        case Code::RESIZE_BILINEAR:
            return as(Kind::Bilinear,
                      tflite::CreateBilinearOptions(fb, given.alignCorners, !given.alignCorners));
        case Code::RESHAPE:
            return as(Kind::Reshape, tflite::CreateReshapeOptions(fb, writeInts(fb, result)));
        case Code::MEAN:
        case Code::REDUCE_MAX:
        case Code::REDUCE_MIN: return as(Kind::Reduce, tflite::CreateReduceOptions(fb, true));
        case Code::LEAKY_RELU:
            return as(Kind::LeakyRelu, tflite::CreateLeakyReluOptions(fb, given.alpha));
        case Code::ABS: return plain(Kind::Abs);
        case Code::BATCH_MATMUL: return plain(Kind::BatchMatMul);
        case Code::EXP: return plain(Kind::Exp);
        case Code::HARD_SWISH: return plain(Kind::HardSwish);
        case Code::MAXIMUM:
        case Code::MINIMUM: return plain(Kind::MaximumMinimum);
        case Code::MIRROR_PAD: return plain(Kind::MirrorPad);
        case Code::PAD: return plain(Kind::Pad);
        case Code::PADV2: return plain(Kind::PadV2);
        case Code::RESIZE_NEAREST_NEIGHBOR: return plain(Kind::Nearest);
        case Code::SLICE: return plain(Kind::Slice);
        case Code::TRANSPOSE: return plain(Kind::Transpose);
        default: return {Kind::NONE, {}};
    }
}

class Writer {
public:
    Writer(const Graph& graph, const Subgraph<Dialect>& subgraph)
        : graph_(graph), subgraph_(subgraph), indices_(subgraph.values.size()) {}

    std::vector<Bytes> write() && {
        constexpr std::uint32_t formatVersion = 3;
        buffers_.push_back(tflite::CreateBuffer(fb_));
        const Shape inputs = tensorsOf(subgraph_.inputs, "input");
        std::vector<Offset<tflite::Operator>> operators;
        for (const auto& step : subgraph_.steps) {
            const std::string name = plainName(graph_, step.node);
            for (const Operator& op : step.operators) operators.push_back(write(op, name));
        }
        const auto inputList = writeInts(fb_, inputs);
        const auto outputList = writeInts(fb_, tensorsOf(subgraph_.outputs, "output"));
        const auto tensorList = fb_.CreateVector(tensors_);
        const auto operatorList = fb_.CreateVector(operators);
        const std::vector subgraphs{tflite::CreateSubgraph(fb_, tensorList, inputList, outputList,
                                                           operatorList, fb_.CreateString("main"))};
        auto codes = transformed<Offset<tflite::OperatorCode>>(codes_, [&](Code code) {
            return tflite::CreateOperatorCode(fb_, static_cast<std::int8_t>(code), 0, 1, code);
        });
        tflite::FinishModelBuffer(
            fb_, tflite::CreateModelDirect(fb_, formatVersion, &codes, &subgraphs, "Lowerdeck",
                                           &buffers_));
        return withLargeConstants();
    }

private:
    Offset<tflite::Operator> write(const Operator& op, const std::string& name) {
        const Shape& result = subgraph_.values[op.output.index].shape;
        Shape inputs = tensorsOf(op.inputs, name + "_constant");
        if (op.code == Code::RESHAPE || op.code == Code::TRANSPOSE) {
            const Shape& numbers = op.code == Code::RESHAPE ? result : op.options.order;
            const Shape shape{std::ssize(numbers)};
            inputs.push_back(
                write({DType::Int32, shape, {}, Tensor::of(shape, numbers).cast(DType::Int32)},
                      name + "_constant"));
        }
        const auto inputList = writeInts(fb_, inputs);
        const auto outputList = writeInts(fb_, tensorsOf({op.output}, name));
        const auto [kind, options] = writeOptions(fb_, op, result);
        const std::size_t code = std::ranges::find(codes_, op.code) - codes_.begin();
        if (code == codes_.size()) codes_.push_back(op.code);
        return tflite::CreateOperator(fb_, code, inputList, outputList, kind, options);
    }

    /// Writes those that are new, under `name`.
    Shape tensorsOf(const Operands& operands, std::string_view name) {
        Shape indices;
        for (const Operand operand : operands) {
            std::optional<std::int64_t>& index = indices_[operand.index];
            if (!index) index = write(subgraph_.values[operand.index], name);
            indices.push_back(*index);
        }
        return indices;
    }

    std::int64_t write(const Value& value, std::string_view name) {
        Offset<tflite::Quantization> qparams;
        if (value.quantization) {
            const std::vector<std::int64_t> zeroPoints(value.quantization->scales.size(),
                                                       value.quantization->zeroPoint);
            qparams = tflite::CreateQuantizationDirect(fb_, &value.quantization->scales,
                                                       &zeroPoints, /*details_kind=*/0,
                                                       value.quantization->axis.value_or(0));
        }
        const bool wide = value.type == DType::Int32;
        const std::uint32_t buffer = value.constant ? write(value.constant->bytes()) : 0;
        const auto label = fb_.CreateString(fmt::format("{}.{}", name, tensors_.size()));
        tensors_.push_back(tflite::CreateTensor(
            fb_, writeInts(fb_, value.shape),
            wide ? tflite::TensorType::INT32 : tflite::TensorType::INT8, buffer, label, qparams));
        return std::ssize(tensors_) - 1;
    }

    std::uint32_t write(const Bytes& bytes) {
        constexpr std::size_t largestCopy = 4096;
        const std::size_t size = bytes.size() > largestCopy ? 0 : bytes.size();
        if (size == 0) large_.emplace_back(buffers_.size(), bytes);
        fb_.ForceVectorAlignment(size, 1, constantAlignment);
        buffers_.push_back(tflite::CreateBuffer(
            fb_, fb_.CreateVector(reinterpret_cast<const std::uint8_t*>(bytes.data()), size)));
        return buffers_.size() - 1;
    }

    /// An offset may point anywhere after itself, so a large constant needs no copy: its empty
    /// vector is exchanged for one that follows the FlatBuffer.
    std::vector<Bytes> withLargeConstants() {
        using flatbuffers::uoffset_t;
        std::vector<Bytes> pieces(1);
        std::uint8_t* start = fb_.GetBufferPointer();
        const auto* buffers = tflite::GetModel(start)->buffers();
        std::size_t end = fb_.GetSize();
        for (const auto& [index, bytes] : large_) {
            const std::size_t first = alignUp(end + sizeof(uoffset_t), constantAlignment);
            const std::size_t vector = first - sizeof(uoffset_t);
            const auto* table = reinterpret_cast<const flatbuffers::Table*>(buffers->Get(index));
            const std::size_t field = table->GetAddressOf(tflite::Buffer::VT_DATA) - start;
            flatbuffers::WriteScalar(start + field, static_cast<uoffset_t>(vector - field));
            std::vector<std::uint8_t> gap(first - end);
            flatbuffers::WriteScalar(&gap[vector - end], static_cast<uoffset_t>(bytes.size()));
            pieces.insert(pieces.end(), {Bytes::own(std::move(gap)), bytes});
            end = first + bytes.size();
        }
        pieces[0] = Bytes::copyOf(std::as_bytes(std::span(start, fb_.GetSize())));
        return pieces;
    }

    const Graph& graph_;
    const Subgraph<Dialect>& subgraph_;
    Builder fb_;
    std::vector<std::optional<std::int64_t>> indices_;  // of each value among the tensors
    std::vector<Offset<tflite::Tensor>> tensors_;
    std::vector<Offset<tflite::Buffer>> buffers_;
    std::vector<std::pair<std::size_t, Bytes>> large_;  // by buffer
    std::vector<Code> codes_;
};

}  // namespace

std::vector<Bytes> writeTflite(const Graph& graph, const Subgraph<Dialect>& subgraph) {
    return Writer(graph, subgraph).write();
}

}  // namespace lowerdeck::neutron
