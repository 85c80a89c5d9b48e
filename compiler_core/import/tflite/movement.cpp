#include <numeric>

#include "compiler_core/import/exchange/windows.h"
#include "compiler_core/import/tflite/operator.h"

namespace lowerdeck::importing::lite {
namespace {

Imported reshape(Operator& op, GraphBuilder& graph) {
    const bool isInput = op.has(1) && graph.rank(op.asStored(1)) == 1;
    Shape shape = isInput ? op.integers(1)
                          : numbersOf(Operator::optionsOr(op.stored.options_as_Reshape()).shape());
    if (shape == Shape{0}) shape.clear();  // as old converters wrote a scalar
    return reshapedTo(graph, op.input(), shape);
}

Imported squeeze(Operator& op, GraphBuilder& graph) {
    return squeezed(graph, op.input(),
                    numbersOf(Operator::optionsOr(op.stored.options_as_Squeeze()).dims()));
}

Imported expandDims(Operator& op, GraphBuilder& graph) {
    return graph.aten("aten::unsqueeze", {op.input(), op.integers(1).at(0)});
}

/// An ATen operator that takes the second input as a list.
Rule withList(Code code, const std::string& name) {
    return {{code}, Order::File, [name = "aten::" + name](Operator& op, GraphBuilder& graph) {
                return graph.aten(name, {op.input(), op.integers(1)});
            }};
}

Values allInputs(Operator& op) {
    Values parts;
    for (std::size_t i = 0; i < op.inputCount(); ++i) parts.push_back(op.input(i));
    return parts;
}

Imported concatenate(Operator& op, GraphBuilder& graph) {
    const auto& options = Operator::optionsOr(op.stored.options_as_Concatenation());
    const Values parts = allInputs(op);
    return activated(graph, graph.concat(parts, op.axis(options.axis(), parts.at(0))),
                     options.activation());
}

Imported pack(Operator& op, GraphBuilder& graph) {
    return graph.aten(
        "aten::stack",
        {allInputs(op), std::int64_t{Operator::optionsOr(op.stored.options_as_Pack()).axis()}});
}

Imported unpack(Operator& op, GraphBuilder& graph) {
    return graph.apply(
        {"aten::unbind.int",
         {op.input(), std::int64_t{Operator::optionsOr(op.stored.options_as_Unpack()).axis()}},
         {}});
}

Imported split(Operator& op, GraphBuilder& graph) {
    const bool isEven = op.code == Code::SPLIT;
    const Value whole = op.input(isEven ? 1 : 0);
    const std::int64_t dim = op.axis(op.integers(isEven ? 0 : 2).at(0), whole);
    const std::int64_t size = graph.shape(whole).at(dim);
    Shape sizes = isEven ? Shape(op.outputCount(), size / op.outputCount()) : op.integers(1);
    for (std::int64_t& each : sizes) each = std::clamp<std::int64_t>(each, -2, limits::extent);
    std::ranges::replace(sizes, -1, size - 1 - std::reduce(sizes.begin(), sizes.end()));
    return splitInto(graph, whole, dim, sizes);
}

Imported pad(Operator& op, GraphBuilder& graph) {
    const Value input = op.input();
    const Shape amounts = op.integers(1);
    Shape before(graph.rank(input));
    Shape after = before;
    for (std::int64_t dim = 0; dim < std::ssize(before); ++dim) {
        before[op.axis(dim, input)] = amounts.at(2 * dim);
        after[op.axis(dim, input)] = amounts.at(2 * dim + 1);
    }
    if (op.code != Code::MIRROR_PAD)
        return padded(graph, input, before, after,
                      op.has(2) ? constantReals(graph, op.asStored(2)).at(0) : 0);
    return paddedFrom(graph, input, before, after,
                      Operator::optionsOr(op.stored.options_as_MirrorPad()).repeats_edge()
                          ? Edge::Mirror
                          : Edge::Reflect);
}

Imported slice(Operator& op, GraphBuilder& graph) {
    Value value = op.input();
    const Shape begins = op.integers(1);
    const Shape sizes = op.integers(2);
    for (std::int64_t i = 0; i < std::ssize(begins); ++i) {
        const std::int64_t dim = op.axis(i, value);
        const std::int64_t begin = std::clamp<std::int64_t>(begins[i], -1, limits::extent);
        value = graph.slice(value, dim, begin,
                            sizes.at(i) == -1 ? graph.shape(value).at(dim) - begin : sizes[i]);
    }
    return value;
}

Imported stridedSlice(Operator& op, GraphBuilder& graph) {
    const auto& options = Operator::optionsOr(op.stored.options_as_StridedSlice());
    if (options.ellipsis_mask() != 0 || options.new_axis_mask() != 0 || options.end_is_offset())
        throw unsupported("an ellipsis, a new axis or an offset");
    constexpr std::int64_t far = std::numeric_limits<std::int32_t>::max();
    Value value = op.input();
    const Shape begins = op.integers(1);
    const Shape ends = op.integers(2);
    const Shape steps = op.integers(3);
    Shape dropped;
    for (std::int64_t i = 0; i < std::ssize(begins); ++i) {
        const std::int64_t dim = op.axis(i, value);
        const auto isSet = [&](std::uint32_t mask) { return (mask >> i & 1) != 0; };
        const std::int64_t last = steps.at(i) > 0 ? far : -far;
        const std::int64_t begin = isSet(options.begin_mask()) ? -last : begins[i];
        if (isSet(options.shrink_axis_mask())) {
            dropped.push_back(i);
            value = graph.slice(stepped(graph, value, dim, begin, far, 1), dim, 0, 1);
        } else {
            value = stepped(graph, value, dim, begin, isSet(options.end_mask()) ? last : ends.at(i),
                            steps[i]);
        }
    }
    return dropped.empty() ? value : squeezed(graph, op.inFileOrder(value), dropped);
}

Imported gather(Operator& op, GraphBuilder& graph) {
    if (op.code == Code::EMBEDDING_LOOKUP) return gathered(graph, op.input(1), 0, op.input());
    if (op.code == Code::GATHER_ND) return gatheredByTuples(graph, op.input(), op.input(1));
    const auto& options = Operator::optionsOr(op.stored.options_as_Gather());
    if (options.batch_dims() != 0) throw unsupported("batch_dims");
    return gathered(graph, op.input(), op.axis(options.axis(), op.input()), op.input(1));
}

Imported moveBlocks(Operator& op, GraphBuilder& graph) {
    if (op.code == Code::DEPTH_TO_SPACE)
        return depthToSpace(graph, op.input(),
                            Operator::optionsOr(op.stored.options_as_DepthToSpace()).size());
    return spaceToDepth(graph, op.input(),
                        Operator::optionsOr(op.stored.options_as_SpaceToDepth()).size());
}

Imported shapeOf(Operator& op, GraphBuilder& graph) {
    const Shape shape = graph.shape(op.input());
    return op.code == Code::SHAPE ? integerList(graph, shape)
                                  : graph.reshape(integerList(graph, {std::ssize(shape)}), {});
}

Imported fill(Operator& op, GraphBuilder& graph) {
    return graph.expand(op.input(1), op.integers(0));
}

Imported range(Operator& op, GraphBuilder& graph) {
    const auto number = [&](std::size_t index) {
        return constantReals(graph, op.input(index)).at(0);
    };
    return graph.aten("aten::arange.start_step",
                      {number(0), number(1), number(2), op.declaredResult().dtype});
}

}  // namespace

std::vector<Rule> movementRules() {
    using enum Code;
    return {
        withList(TRANSPOSE, "permute"),
        withList(TILE, "repeat"),
        withList(BROADCAST_TO, "expand"),
        withList(REVERSE_V2, "flip"),
        {{RESHAPE}, Order::File, reshape},
        {{SQUEEZE}, Order::File, squeeze},
        {{EXPAND_DIMS}, Order::File, expandDims},
        {{CONCATENATION}, Order::Either, concatenate},
        {{PACK}, Order::File, pack},
        {{UNPACK}, Order::File, unpack},
        {{SPLIT, SPLIT_V}, Order::Either, split},
        {{PAD, PADV2, MIRROR_PAD}, Order::Either, pad},
        {{SLICE}, Order::Either, slice},
        {{STRIDED_SLICE}, Order::Either, stridedSlice},
        {{GATHER, GATHER_ND, EMBEDDING_LOOKUP}, Order::File, gather},
        {{DEPTH_TO_SPACE, SPACE_TO_DEPTH}, Order::Image, moveBlocks},
        {{SHAPE, RANK}, Order::File, shapeOf},
        {{FILL}, Order::File, fill},
        {{RANGE}, Order::File, range},
    };
}

}  // namespace lowerdeck::importing::lite
