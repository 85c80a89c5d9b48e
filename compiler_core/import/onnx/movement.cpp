#include "compiler_core/import/exchange/windows.h"
#include "compiler_core/import/onnx/operator.h"

namespace lowerdeck::importing::onnx {
namespace {

Imported constant(Operator& op, GraphBuilder& graph) {
    if (op.has("value_int"))
        return graph.stored(Tensor::of<std::int64_t>({}, {op.integer("value_int")}));
    if (op.has("value_ints")) return integerList(graph, op.integers("value_ints"));
    if (op.has("value_float"))
        return graph.filled({}, static_cast<float>(op.real("value_float", 0)));
    if (!op.has("value_floats")) return graph.stored(op.tensor("value"));
    const std::vector<double> values = op.reals("value_floats");
    return graph.stored(Tensor::of({std::ssize(values)}, values).cast(DType::Float32));
}

Imported constantOfShape(Operator& op, GraphBuilder& graph) {
    const Value value =
        op.has("value") ? graph.reshape(graph.stored(op.tensor("value")), {}) : graph.filled({}, 0);
    return graph.aten("aten::expand", {value, constantIntegers(graph, op.input())});
}

Imported range(Operator& op, GraphBuilder& graph) {
    op.ignore({"stash_type"});
    const auto number = [&](std::size_t index) {
        const Value value = op.input(index);
        return isFloating(graph.dtype(value)) ? Argument{constantReals(graph, value).at(0)}
                                              : Argument{constantIntegers(graph, value).at(0)};
    };
    const auto real = [&](std::size_t index) {
        return constantReals(graph, op.input(index)).at(0);
    };
    const bool isEmpty = (real(1) - real(0)) * real(2) < 0;
    return graph.aten("aten::arange.start_step",
                      {number(0), number(isEmpty ? 0 : 1), number(2), graph.dtype(op.input())});
}

Imported shapeOf(Operator& op, GraphBuilder& graph) {
    const Shape shape = graph.shape(op.input());
    if (op.type == "Size")
        return graph.constant(Tensor::of<std::int64_t>({}, {elementCount(shape)}));
    return stepped(graph, integerList(graph, shape), 0, op.integer("start"),
                   op.integer("end", std::ssize(shape)), 1);
}

Imported reshape(Operator& op, GraphBuilder& graph) {
    Shape shape = op.integers("shape", 1);
    const bool copiesZeros = !op.flag("allowzero");
    for (std::size_t dim = 0; copiesZeros && dim < shape.size(); ++dim) {
        if (shape[dim] == 0) shape[dim] = graph.shape(op.input()).at(dim);
    }
    return reshapedTo(graph, op.input(), shape);
}

Imported flatten(Operator& op, GraphBuilder& graph) {
    const Shape shape = graph.shape(op.input());
    const auto middle =
        op.integer("axis", 1) == std::ssize(shape) ? shape.end() : shape.begin() + op.axis(1);
    return graph.reshape(
        op.input(), {elementCount({shape.begin(), middle}), elementCount({middle, shape.end()})});
}

Imported squeeze(Operator& op, GraphBuilder& graph) {
    return squeezed(graph, op.input(), op.integers("axes", 1));
}

Imported unsqueeze(Operator& op, GraphBuilder& graph) {
    Shape shape = graph.shape(op.input());
    Shape dims = op.integers("axes", 1);
    for (std::int64_t& dim : dims) dim = normalizedDim(dim, std::ssize(shape) + std::ssize(dims));
    sortUnique(dims);
    for (const std::int64_t dim : dims)
        shape.insert(shape.begin() + std::min<std::int64_t>(dim, std::ssize(shape)), 1);
    return graph.reshape(op.input(), shape);
}

Imported transpose(Operator& op, GraphBuilder& graph) {
    const Shape dims = dimsFrom(0, graph.rank(op.input()));
    return graph.aten("aten::permute",
                      {op.input(), op.integers("perm", Shape(dims.rbegin(), dims.rend()))});
}

Imported expand(Operator& op, GraphBuilder& graph) {
    Shape shape = constantIntegers(graph, op.input(1));
    const Value value = graph.withRank(op.input(), std::ssize(shape));
    shape.insert(shape.begin(), graph.rank(value) - std::ssize(shape), 1);
    return graph.aten("aten::expand", {value, orRefuse(broadcast(graph.shape(value), shape))});
}

Imported tile(Operator& op, GraphBuilder& graph) {
    return graph.aten("aten::repeat", {op.input(), constantIntegers(graph, op.input(1))});
}

Imported concatenate(Operator& op, GraphBuilder& graph) {
    return graph.concat(op.inputs(), op.axis(0));
}

Imported split(Operator& op, GraphBuilder& graph) {
    op.ignore({"num_outputs"});
    const std::int64_t dim = op.axis(0);
    const std::int64_t size = graph.shape(op.input()).at(dim);
    const auto count = static_cast<std::int64_t>(op.outputCount);
    Shape even(count, (size + count - 1) / count);
    even.back() = size - (count - 1) * even.front();
    return splitInto(graph, op.input(), dim, op.integers("split", 1, even));
}

Imported slice(Operator& op, GraphBuilder& graph) {
    const Shape begins = op.integers("starts", 1);
    const Shape ends = op.integers("ends", 2);
    const Shape dims = op.integers("axes", 3, dimsFrom(0, std::ssize(begins)));
    const Shape steps = op.integers("steps", 4, Shape(begins.size(), 1));
    Value value = op.input();
    for (std::size_t i = 0; i < begins.size(); ++i) {
        const std::int64_t dim = normalizedDim(dims.at(i), graph.rank(value));
        // Unlike Python, ONNX starts at the first entry if a backward slice begins before it.
        value = stepped(graph, value, dim, std::max(begins[i], -graph.shape(value).at(dim)),
                        ends.at(i), steps.at(i));
    }
    return value;
}

Imported pad(Operator& op, GraphBuilder& graph) {
    const Value input = op.input();
    const Shape amounts = op.integers("pads", 1);
    const Shape dims = op.integers("axes", 3, dimsFrom(0, graph.rank(input)));
    Shape before(graph.rank(input));
    Shape after = before;
    for (std::size_t i = 0; i < dims.size(); ++i) {
        const std::int64_t dim = normalizedDim(dims[i], graph.rank(input));
        before.at(dim) = amounts.at(i);
        after.at(dim) = amounts.at(dims.size() + i);
    }
    const bool hasFill = !op.has(2) || elementCount(graph.shape(op.input(2))) > 0;
    const double fill = hasFill ? op.real("value", 2, 0) : 0;
    const std::size_t mode = op.choice("mode", {"constant", "reflect", "edge", "wrap"});
    if (mode == 0) return padded(graph, input, before, after, fill);
    return paddedFrom(graph, input, before, after,
                      std::array{Edge::Reflect, Edge::Repeat, Edge::Wrap}.at(mode - 1));
}

Imported centreCropPad(Operator& op, GraphBuilder& graph) {
    const Shape shape = graph.shape(op.input());
    const Shape sizes = constantIntegers(graph, op.input(1));
    const Shape dims = op.integers("axes", dimsFrom(0, std::ssize(shape)));
    Shape before(shape.size());
    Shape after = before;
    for (std::size_t i = 0; i < dims.size(); ++i) {
        const std::int64_t dim = normalizedDim(dims[i], std::ssize(shape));
        const std::int64_t more =
            std::clamp<std::int64_t>(sizes.at(i), 0, limits::extent) - shape.at(dim);
        before[dim] = more / 2;
        after[dim] = more - more / 2;
    }
    return padded(graph, op.input(), before, after);
}

Imported moveBlocks(Operator& op, GraphBuilder& graph) {
    const std::int64_t block = op.integer("blocksize");
    const bool spreads = op.type == "DepthToSpace";
    if (op.choice("mode", {"DCR", "CRD"}) == 1)
        return graph.aten(spreads ? "aten::pixel_shuffle" : "aten::pixel_unshuffle",
                          {op.input(), block});
    return (spreads ? depthToSpace : spaceToDepth)(graph, op.input(), block);
}

Imported triangle(Operator& op, GraphBuilder& graph) {
    return graph.aten(op.flag("upper", true) ? "aten::triu" : "aten::tril",
                      {op.input(), op.integers("k", 1, {0}).at(0)});
}

}  // namespace

std::vector<Rule> movementRules() {
    return {
        {"Constant", constant},
        {"ConstantOfShape", constantOfShape},
        {"Range", range},
        {"Shape Size", shapeOf},
        {"Reshape", reshape},
        {"Flatten", flatten},
        {"Squeeze", squeeze},
        {"Unsqueeze", unsqueeze},
        {"Transpose", transpose},
        {"Expand", expand},
        {"Tile", tile},
        {"Concat", concatenate},
        {"Split", split},
        {"Slice", slice},
        {"Pad", pad},
        {"CenterCropPad", centreCropPad},
        {"DepthToSpace SpaceToDepth", moveBlocks},
        {"Trilu", triangle},
    };
}

}  // namespace lowerdeck::importing::onnx
