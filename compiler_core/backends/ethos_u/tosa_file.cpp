#include "compiler_core/backends/ethos_u/tosa_file.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "compiler_core/backends/api/common.h"
#include "compiler_core/backends/ethos_u/barriers.h"

namespace lowerdeck::ethos_u {
namespace {

using flatbuffers::Offset;
using tosa::Op;
using Name = Offset<flatbuffers::String>;

class TosaWriter {
public:
    TosaWriter(const Graph& graph, std::size_t sizeHint) : graph_(graph), fb_(sizeHint) {}

    TosaFile write(const Partition& partition, std::span<const Lowered> lowered) && {
        std::vector<Name> inputs;
        for (const ValueId id : partition.inputs) {
            stem_ = "input";
            values_[id] = inputs.emplace_back(declare(graph_[id].type));
            exposed_.insert(values_[id].o);
        }
        for (const ValueId id : partition.nodes) {
            node_ = id;
            stem_ = plainName(graph_, id);
            values_[id] = splice(dynamic_cast<const Fragment&>(*lowered[id]));
        }
        std::vector<Name> outputs;
        outputs.reserve(partition.outputs.size());
        for (const ValueId id : partition.outputs) outputs.push_back(expose(id));

        const Name main = fb_.CreateString("main");
        const std::vector blocks{tosa::CreateTosaBasicBlock(
            fb_, main, fb_.CreateVector(operators_), fb_.CreateVector(tensors_),
            fb_.CreateVector(inputs), fb_.CreateVector(outputs), fb_.CreateVector(shapes_))};
        const std::vector regions{tosa::CreateTosaRegion(fb_, main, fb_.CreateVector(blocks))};
        const auto version = tosa::CreateVersion(fb_, 1, 0, 0, /*_draft=*/false);
        tosa::FinishTosaGraphBuffer(fb_, tosa::CreateTosaGraphDirect(fb_, version, &regions));
        file_.bytes = Bytes::own(fb_.Release());
        return std::move(file_);
    }

private:
    Name splice(const Fragment& fragment) {
        const ValueIds& inputs = graph_[node_].inputs;
        std::vector<Name> names(fragment.tensors.size());
        const auto read = [&](std::size_t index) {
            if (!names[index].IsNull()) return names[index];
            const Fragment::Entry& entry = fragment.tensors[index];
            if (!entry.content) return values_.at(inputs.at(index));
            names[index] = declare(entry);
            append(entry.type == tosa::DType::SHAPE ? Op::CONST_SHAPE : Op::CONST, {},
                   names[index]);
            constants_.insert(names[index].o);
            return names[index];
        };
        for (const Fragment::Operator& each : fragment.operators) {
            std::vector<Name> operands(each.inputs.size());
            std::ranges::transform(each.inputs, operands.begin(), read);
            for (std::size_t i = 0; i < operands.size(); ++i) {
                if (needsBarrier(fragment, each, i, lineages_[operands[i].o]))
                    operands[i] = behindBarrier(operands[i], fragment.tensors[each.inputs[i]]);
            }
            names[each.output] = declare(fragment.tensors[each.output]);
            lineages_[names[each.output].o] =
                lineageAfter(fragment, each, lineages_[operands[0].o]);
            append(each.op, operands, names[each.output], each.attributes);
        }
        return read(fragment.result);
    }

    /// A clamp to the whole range. There is none for int32.
    Name behindBarrier(Name name, const Fragment::Entry& entry) {
        const Name copy = declare({entry.type, entry.shape});
        if (entry.type == tosa::DType::INT32) {
            append(Op::MAXIMUM, {name, name}, copy);
            return copy;
        }
        const DType dtype = entry.type == tosa::DType::INT8 ? DType::Int8 : DType::Int16;
        const auto bound = [&](std::int64_t level) {
            return Tensor::of<std::int64_t>({1}, {level}).cast(dtype).bytes();
        };
        const auto [lowest, highest] = integerRange(dtype);
        append(Op::CLAMP, {name}, copy, {.low = bound(lowest), .high = bound(highest)});
        return copy;
    }

    /// The runtime copies each output from memory of its own, which an operator must have written.
    Name expose(ValueId id) {
        const Name name = values_.at(id);
        if (!constants_.contains(name.o) && exposed_.insert(name.o).second) return name;
        node_ = id;
        stem_ = "output";
        const Name copy = declare(graph_[id].type);
        append(Op::IDENTITY, {name}, copy);
        return copy;
    }

    Name declare(const TensorType& type) {
        return declare({tosaType(type.dtype), tosaShape(type)});
    }

    Name declare(const Fragment::Entry& entry) {
        const Name name =
            fb_.CreateString(fmt::format("{}_{}", stem_, tensors_.size() + shapes_.size()));
        const auto data = entry.content ? bytes(entry.content->bytes()) : 0;
        if (entry.type == tosa::DType::SHAPE) {
            shapes_.push_back(tosa::CreateTosaShape(fb_, name, entry.shape[0], data));
            return name;
        }
        if (!entry.content)
            (entry.type == tosa::DType::FP32 ? file_.hasFloats : file_.hasIntegers) = true;
        tensors_.push_back(
            tosa::CreateTosaTensor(fb_, name, numbers(entry.shape), entry.type, data));
        return name;
    }

    void append(Op op, const std::vector<Name>& inputs, Name output, const Attributes& how = {}) {
        const Offset<void> attribute = attributeOf(op, how);
        const auto reads = fb_.CreateVector(inputs);
        // The schema lists attributes in the order of their operators.
        operators_.push_back(tosa::CreateTosaOperator(fb_, op, static_cast<tosa::Attribute>(op),
                                                      attribute, reads,
                                                      fb_.CreateVector(&output, 1)));
        file_.operators.push_back({node_});
    }

    Offset<void> attributeOf(Op op, const Attributes& how) {
        constexpr auto nan = tosa::NanPropagationMode::PROPAGATE;
        const auto axis = static_cast<std::int32_t>(how.axis);
        const auto kernel = numbers(how.kernel);
        const auto stride = numbers(how.stride);
        const auto pad = numbers(how.pad);
        const auto dilation = numbers(how.dilation);
        const tosa::DType sums = how.accumulator;
        switch (op) {
            case Op::CONV2D:
                return tosa::CreateConv2dAttribute(fb_, pad, stride, dilation, false, sums).Union();
            case Op::DEPTHWISE_CONV2D:
                return tosa::CreateDepthwiseConv2dAttribute(fb_, pad, stride, dilation, false, sums)
                    .Union();
            case Op::TRANSPOSE_CONV2D:
                return tosa::CreateTransposeConv2dAttribute(fb_, pad, stride, false, sums).Union();
            case Op::AVG_POOL2D:
                return tosa::CreateAvgPool2dAttribute(fb_, kernel, stride, pad, sums).Union();
            case Op::MAX_POOL2D:
                return tosa::CreateMaxPool2dAttribute(fb_, kernel, stride, pad, nan).Union();
            case Op::CLAMP: {
                const auto low = bytes(how.low);
                return tosa::CreateClampAttribute(fb_, low, bytes(how.high), nan).Union();
            }
            case Op::ARITHMETIC_RIGHT_SHIFT:
                return tosa::CreateArithmeticRightShiftAttribute(fb_, /*round=*/true).Union();
            case Op::MAXIMUM: return tosa::CreateMaximumAttribute(fb_, nan).Union();
            case Op::MINIMUM: return tosa::CreateMinimumAttribute(fb_, nan).Union();
            case Op::REDUCE_MAX: return tosa::CreateReduceMaxAttribute(fb_, axis, nan).Union();
            case Op::REDUCE_MIN: return tosa::CreateReduceMinAttribute(fb_, axis, nan).Union();
            case Op::REDUCE_SUM: return tosa::CreateReduceSumAttribute(fb_, axis).Union();
            case Op::CONCAT: return tosa::CreateConcatAttribute(fb_, axis).Union();
            case Op::TRANSPOSE:
                return tosa::CreateTransposeAttribute(fb_, numbers(how.order)).Union();
            case Op::RESIZE: return tosa::CreateResizeAttribute(fb_, how.mode).Union();
            case Op::RESCALE:
                return tosa::CreateRescaleAttribute(fb_, how.wideMultiplier,
                                                    tosa::RoundingMode::SINGLE_ROUND,
                                                    how.perChannel)
                    .Union();
            default: return {fb_.EndTable(fb_.StartTable())};
        }
    }

    Offset<flatbuffers::Vector<std::int32_t>> numbers(const Shape& list) {
        if (list.empty()) return {};
        return fb_.CreateVector(std::vector<std::int32_t>(list.begin(), list.end()));
    }

    Offset<flatbuffers::Vector<std::uint8_t>> bytes(const Bytes& data) {
        fb_.ForceVectorAlignment(data.size(), 1, sizeof(std::int64_t));
        return fb_.CreateVector(reinterpret_cast<const std::uint8_t*>(data.data()), data.size());
    }

    const Graph& graph_;
    flatbuffers::FlatBufferBuilder fb_;
    TosaFile file_;
    ValueId node_ = 0;  // being written
    std::string stem_;  // of its tensors' names
    std::unordered_map<ValueId, Name> values_;
    std::unordered_map<flatbuffers::uoffset_t, Lineage> lineages_;
    std::set<flatbuffers::uoffset_t> constants_;
    std::set<flatbuffers::uoffset_t> exposed_;
    std::vector<Offset<tosa::TosaOperator>> operators_;
    std::vector<Offset<tosa::TosaTensor>> tensors_;
    std::vector<Offset<tosa::TosaShape>> shapes_;
};

}  // namespace

TosaFile writeTosa(const Graph& graph, const Partition& partition,
                   std::span<const Lowered> lowered) {
    // Growing the buffer would copy the weights several times.
    constexpr std::size_t bytesPerNode = 4096;
    std::size_t size = 0;
    for (const ValueId id : partition.nodes) {
        size += bytesPerNode;
        for (const ValueId input : graph[id].inputs)
            size += graph[input].is<Constant>() ? graph[input].type.byteSize() * 9 / 8 : 0;
    }
    return TosaWriter(graph, size).write(partition, lowered);
}

}  // namespace lowerdeck::ethos_u
