#include "compiler_core/backends/ethos_u/tosa_file.h"

#include <algorithm>

#include "compiler_core/backends/ethos_u/barriers.h"

namespace lowerdeck::ethos_u {
namespace {

using flatbuffers::Offset;
using tosa::Op;
using Name = Offset<flatbuffers::String>;

class TosaWriter {
public:
    TosaWriter(const EmitContext& context, const Barriers& barriers, std::size_t sizeHint)
        : context_(context),
          barriers_(barriers),
          subgraph_(joinFragments<Dialect>(context)),
          fb_(sizeHint),
          names_(subgraph_.values.size()),
          lineages_(names_.size()),
          makers_(names_.size(), Op::UNKNOWN),
          exposed_(names_.size()) {}

    TosaFile write() && {
        std::vector<Name> inputs;
        stem_ = "input";
        for (const Operand input : subgraph_.inputs)
            names_[input.index] = inputs.emplace_back(declare(subgraph_.values[input.index]));
        for (const auto& [node, operators, result] : subgraph_.steps) {
            node_ = node;
            stem_ = plainName(context_.graph, node);
            for (const Operator& op : operators) write(op, operators);
            read(result);
        }
        std::vector<Name> outputs(subgraph_.outputs.size());
        for (std::size_t i = 0; i < outputs.size(); ++i)
            outputs[i] = expose(subgraph_.outputs[i], context_.partition.outputs[i]);

        const Name main = fb_.CreateString("main");
        const auto shapeList = fb_.CreateVector(shapes_);
        const auto outputList = fb_.CreateVector(outputs);
        const auto inputList = fb_.CreateVector(inputs);
        const auto tensorList = fb_.CreateVector(tensors_);
        const std::vector blocks{tosa::CreateTosaBasicBlock(
            fb_, main, fb_.CreateVector(operators_), tensorList, inputList, outputList, shapeList)};
        const std::vector regions{tosa::CreateTosaRegion(fb_, main, fb_.CreateVector(blocks))};
        const auto version = tosa::CreateVersion(fb_, 1, 0, 0, /*_draft=*/false);
        tosa::FinishTosaGraphBuffer(fb_, tosa::CreateTosaGraphDirect(fb_, version, &regions));
        file_.bytes = Bytes::own(fb_.Release());
        return std::move(file_);
    }

private:
    /// Declares a constant at its first use.
    Name read(Operand operand) {
        Name& name = names_[operand.index];
        if (!name.IsNull()) return name;
        const Entry& entry = subgraph_.values[operand.index];
        name = declare(entry);
        append(entry.type == tosa::DType::SHAPE ? Op::CONST_SHAPE : Op::CONST, {}, name);
        return name;
    }

    void write(const Operator& op, std::span<const Operator> siblings) {
        const std::vector<Entry>& values = subgraph_.values;
        std::vector<Name> operands(op.inputs.size());
        for (std::size_t i = 0; i < operands.size(); ++i) operands[i] = read(op.inputs[i]);
        Lineage first = lineages_[op.inputs[0].index];
        for (std::size_t i = 0; i < operands.size(); ++i) {
            const bool isAsked = isAskedFor(op, op.inputs[i]);
            if (!isAsked && !(barriers_.atKnownFaults &&
                              needsBarrier(values, siblings, op, i, lineages_[op.inputs[i].index])))
                continue;
            operands[i] = behindBarrier(operands[i], values[op.inputs[i].index]);
            if (i == 0) first = {};
        }
        lineages_[op.output.index] = lineageAfter(values, op, first);
        makers_[op.output.index] = op.code;
        names_[op.output.index] = declare(values[op.output.index]);
        append(op.code, operands, names_[op.output.index], op.options);
    }

    /// Counts the operand among the seams, if it is one. An accumulator belongs to its rescale.
    bool isAskedFor(const Operator& reader, Operand operand) {
        const Op maker = makers_[operand.index];
        if (isAmong(maker, {Op::UNKNOWN, Op::CONV2D, Op::DEPTHWISE_CONV2D, Op::TRANSPOSE_CONV2D,
                            Op::MATMUL, Op::RESIZE}) ||
            !isAmong(subgraph_.values[operand.index].type,
                     {tosa::DType::INT8, tosa::DType::INT16, tosa::DType::INT32}))
            return false;
        file_.seams.push_back({tosa::EnumNameOp(maker), tosa::EnumNameOp(reader.code), node_});
        return std::ranges::binary_search(barriers_.more, file_.seams.size() - 1);
    }

    /// A clamp to the whole range. There is none for int32.
    Name behindBarrier(Name name, const Entry& entry) {
        const Name copy = declare({entry.type, entry.shape});
        if (entry.type == tosa::DType::INT32) {
            append(Op::MAXIMUM, {name, name}, copy);
            return copy;
        }
        const DType dtype = entry.type == tosa::DType::INT8 ? DType::Int8 : DType::Int16;
        const auto bound = [&](std::int64_t value) {
            return Tensor::of<std::int64_t>({1}, {value}).cast(dtype).bytes();
        };
        const auto [lowest, highest] = integerRange(dtype);
        append(Op::CLAMP, {name}, copy, {.low = bound(lowest), .high = bound(highest)});
        return copy;
    }

    /// The runtime copies each output from memory of its own, which an operator must have written.
    Name expose(Operand operand, ValueId id) {
        const Entry& entry = subgraph_.values[operand.index];
        const bool isOwn = !entry.constant && !entry.input && !exposed_[operand.index];
        exposed_[operand.index] = true;
        if (isOwn) return names_[operand.index];
        node_ = id;
        stem_ = "output";
        const Name copy = declare({entry.type, entry.shape});
        append(Op::IDENTITY, {names_[operand.index]}, copy);
        return copy;
    }

    Name declare(const Entry& entry) {
        const Name name =
            fb_.CreateString(fmt::format("{}_{}", stem_, tensors_.size() + shapes_.size()));
        const auto data = entry.constant ? bytes(entry.constant->bytes()) : 0;
        if (entry.type == tosa::DType::SHAPE) {
            shapes_.push_back(tosa::CreateTosaShape(fb_, name, entry.shape[0], data));
            return name;
        }
        if (!entry.constant)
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
            case Op::REDUCE_ANY: return tosa::CreateReduceAnyAttribute(fb_, axis).Union();
            case Op::ARGMAX: return tosa::CreateArgMaxAttribute(fb_, axis, nan).Union();
            case Op::REVERSE: return tosa::CreateReverseAttribute(fb_, axis).Union();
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

    const EmitContext& context_;
    const Barriers& barriers_;
    Subgraph<Dialect> subgraph_;
    flatbuffers::FlatBufferBuilder fb_;
    TosaFile file_;
    ValueId node_ = 0;         // being written
    std::string stem_;         // of its tensors' names
    std::vector<Name> names_;  // by value, as are the next three
    std::vector<Lineage> lineages_;
    std::vector<Op> makers_;
    std::vector<bool> exposed_;
    std::vector<Offset<tosa::TosaOperator>> operators_;
    std::vector<Offset<tosa::TosaTensor>> tensors_;
    std::vector<Offset<tosa::TosaShape>> shapes_;
};

}  // namespace

TosaFile writeTosa(const EmitContext& context, const Barriers& barriers) {
    const Graph& graph = context.graph;
    // Growing the buffer would copy the weights several times.
    constexpr std::size_t bytesPerNode = 4096;
    std::size_t size = 0;
    for (const ValueId id : context.partition.nodes) {
        size += bytesPerNode;
        for (const ValueId input : graph[id].inputs)
            size += graph[input].is<Constant>() ? graph[input].type.byteSize() * 9 / 8 : 0;
    }
    return TosaWriter(context, barriers, size).write();
}

Result<TosaFile> lowerToTosa(const Backend& backend, const Graph& graph, const Partition& partition,
                             const Recipe& recipe, const Barriers& barriers) {
    ConstantCache constants;
    std::vector<Lowered> lowered(graph.size());
    for (const ValueId id : partition.nodes)
        lowered[id] = LD_TRY(backend.lower({graph, id, constants, recipe}));
    return writeTosa({graph, partition, recipe, lowered}, barriers);
}

}  // namespace lowerdeck::ethos_u
