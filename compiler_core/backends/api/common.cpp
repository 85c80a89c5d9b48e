#include "compiler_core/backends/api/common.h"

#include <algorithm>
#include <cctype>
#include <cstring>
#include <numeric>

namespace lowerdeck {

const Node& callOf(const Graph& graph, ValueId id) {
    return graph[graph[id].is<ExtraResult>() ? graph[id].inputs[0] : id];
}

Error noOperator(std::string_view title, const LoweringContext& context) {
    const Node& node = callOf(context.graph, context.id);
    const auto* generic = node.as<Aten>();
    if (generic == nullptr) return fail("{} has no operator for {}", title, nameOf(node.op));
    for (const ValueId input : node.inputs) {
        const DType dtype = context.graph[input].type.dtype;
        if (dtype != DType::Float32)
            return fail("{} has no operator for {} on {}", title, generic->op, dtype);
    }
    return fail("{} has no operator for {} with these arguments", title, generic->op);
}

std::string plainName(const Graph& graph, ValueId id) {
    std::string name = displayName(graph, graph[id]);
    std::ranges::replace_if(
        name, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    return name;
}

Instruction callInstruction(DelegateCall call, const Partition& partition) {
    for (const ValueId input : partition.inputs) call.inputs.push_back({input});
    Instruction instruction{std::move(call), {}};
    for (const ValueId output : partition.outputs) instruction.results.push_back({output});
    return instruction;
}

void appendNpuCall(Instruction instruction, Method& method) {
    std::vector<Instruction> after;
    const auto narrow = [&](Operand& operand, bool isResult) {
        Slot slot{.type = method.slots[operand.index].type,
                  .value = method.slots[operand.index].value};
        if (slot.type.dtype != DType::Int64) return;
        slot.type.dtype = DType::Int32;
        const Operand wide = std::exchange(operand, method.add(slot));
        KernelCall cast{"dim_order_ops::_to_dim_order_copy.out",
                        {isResult ? operand : wide, false, slot.type.dimOrder()},
                        slot.value};
        (isResult ? after : method.instructions)
            .push_back({std::move(cast), {isResult ? wide : operand}});
    };
    for (Operand& input : std::get<DelegateCall>(instruction.call).inputs) narrow(input, false);
    for (Operand& result : instruction.results) narrow(result, true);
    method.instructions.push_back(std::move(instruction));
    appendRange(method.instructions, std::move(after));
}

RangeRule rangeOfPad(const Pad& pad) {
    return pad.value == 0 ? RangeRule::KeepInput : RangeRule::ImposeOnInputs;
}

RangeRule rangeOfBinary(const Binary& binary) {
    const bool selects =
        binary.kind == Binary::Kind::Minimum || binary.kind == Binary::Kind::Maximum;
    return selects ? RangeRule::ImposeOnInputs : RangeRule::Own;
}

RangeRule rangeOfReduce(const Reduce& reduce) {
    const bool selects = reduce.kind == Reduce::Kind::Max || reduce.kind == Reduce::Kind::Min;
    return selects ? RangeRule::KeepInput : RangeRule::Own;
}

Layout layoutOfReshape(const Graph& graph, const Node& reshape) {
    const auto liesAlike = [](const TensorType& type) {
        return type.rank() != 4 || movesNothing(type.shape, {0, 2, 3, 1});
    };
    const bool free = liesAlike(reshape.type) && liesAlike(graph[reshape.inputs[0]].type);
    return free ? Layout::Free : Layout::Contiguous;
}

Layout layoutOfSoftmax(const Softmax& softmax, const Node& node) {
    return softmax.dim == 1 && node.type.rank() == 4 ? Layout::ChannelsLast : Layout::Contiguous;
}

Shape storedPermutation(const LoweringContext& context, const Shape& order) {
    return permute(inversePermutation(context.input(0).dimOrder()), context.inMemoryOrder(order));
}

Permutation simplest(const Shape& shape, const Shape& order) {
    std::vector<std::pair<std::int64_t, std::int64_t>> runs;  // first dimension and extent
    std::int64_t follower = -1;
    for (const std::int64_t dim : order) {
        if (shape[dim] == 1) continue;
        if (dim != follower) runs.emplace_back(dim, 1);
        runs.back().second *= shape[dim];
        for (follower = dim + 1; follower < std::ssize(shape) && shape[follower] == 1;) ++follower;
    }
    auto sorted = runs;
    std::ranges::sort(sorted);
    Permutation simple;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        simple.shape.push_back(sorted[i].second);
        simple.order.push_back(std::ranges::find(sorted, runs[i]) - sorted.begin());
    }
    return simple;
}

Shape around(const Shape& shape, std::int64_t dim) {
    const auto middle = shape.begin() + dim;
    return {elementCount({shape.begin(), middle}), *middle,
            elementCount({middle + 1, shape.end()})};
}

std::int64_t dimArgument(const Aten& op, std::size_t argument, const TensorType& type) {
    const std::int64_t dim = std::get<std::int64_t>(op.arguments.at(argument));
    return dim < 0 ? dim + type.rank() : dim;
}

Shape reducedAxes(const LoweringContext& context, Shape dims) {
    for (std::int64_t& dim : dims) dim = context.physicalDim(dim);
    std::ranges::sort(dims);
    return dims;
}

Shape swapWithLast(std::size_t rank, std::int64_t axis) {
    Shape order(rank);
    std::iota(order.begin(), order.end(), 0);
    std::swap(order[axis], order.back());
    return order;
}

Shape interleaved(const Shape& before, const Shape& after) {
    Shape pairs;
    for (std::size_t dim = 0; dim < before.size(); ++dim)
        pairs.insert(pairs.end(), {before[dim], after[dim]});
    return pairs;
}

Tensor scattered(const Tensor& tensor, const Shape& shape, const Shape& strides) {
    const std::size_t width = sizeOf(tensor.dtype());
    std::vector<std::byte> sparse(elementCount(shape) * width);
    const std::size_t run = strides.back() == 1 ? tensor.shape().back() : 1;
    for (std::size_t from = 0; from < tensor.size(); from += run) {
        std::size_t to = 0;
        for (std::size_t rest = from, dim = strides.size(); dim-- > 0; rest /= tensor.shape()[dim])
            to += rest % tensor.shape()[dim] * strides[dim];
        std::memcpy(&sparse[to * width], tensor.bytes().data() + from * width, run * width);
    }
    return {tensor.dtype(), shape, Bytes::own(std::move(sparse))};
}

Gathering gatherAxes(const Shape& shape, const Shape& axes) {
    const std::int64_t last = std::ranges::max(axes);
    const auto part = [&](std::int64_t dim) {
        if (isAmong(dim, axes)) return 1;
        return dim < last ? 0 : 2;
    };
    Gathering gathering{TensorType{.shape = shape}.dimOrder()};
    std::ranges::stable_sort(gathering.order, {}, part);
    for (const std::int64_t dim : gathering.order) gathering.extents[part(dim)] *= shape[dim];
    return gathering;
}

}  // namespace lowerdeck
