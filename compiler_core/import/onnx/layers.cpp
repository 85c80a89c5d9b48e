#include "compiler_core/import/exchange/windows.h"
#include "compiler_core/import/onnx/operator.h"

namespace lowerdeck::importing::onnx {
namespace {

enum AutoPad : std::uint8_t { Explicit, Valid, SameUpper, SameLower };

AutoPad autoPadOf(Operator& op) {
    return static_cast<AutoPad>(
        op.choice("auto_pad", {"NOTSET", "VALID", "SAME_UPPER", "SAME_LOWER"}));
}

Sliding statedWindow(Operator& op, GraphBuilder& graph, const Shape& kernel) {
    const auto axes = std::ssize(kernel);
    Shape pads = op.integers("pads", Shape(2 * axes));
    if (std::ssize(pads) != 2 * axes) throw Refused(fail("an argument is malformed"));
    Sliding window{kernel,
                   op.integers("strides", Shape(axes, 1)),
                   op.integers("dilations", Shape(axes, 1)),
                   {pads.begin(), pads.begin() + axes},
                   {pads.begin() + axes, pads.end()}};
    window.check(graph.rank(op.input()));
    return window;
}

Sliding windowOf(Operator& op, GraphBuilder& graph, const Shape& kernel) {
    Sliding window = statedWindow(op, graph, kernel);
    if (autoPadOf(op) >= SameUpper) window.padToSame(graph.shape(op.input()));
    if (autoPadOf(op) == SameLower) std::swap(window.before, window.after);
    return window;
}

Shape kernelOf(Operator& op, GraphBuilder& graph) {
    op.ignore({"kernel_shape"});
    const Shape shape = graph.shape(op.input(1));
    return {shape.begin() + std::min<std::ptrdiff_t>(std::ssize(shape), 2), shape.end()};
}

Imported convolution(Operator& op, GraphBuilder& graph) {
    return convolved(graph, op.input(), op.input(1), op.optional(2),
                     windowOf(op, graph, kernelOf(op, graph)), op.integer("group", 1));
}

Imported transposedConvolution(Operator& op, GraphBuilder& graph) {
    const Shape shape = graph.shape(op.input());
    Sliding window = statedWindow(op, graph, kernelOf(op, graph));
    const std::size_t axes = window.kernel.size();
    const Shape extra = op.integers("output_padding", Shape(axes));
    Shape sizes = op.integers("output_shape");
    for (std::size_t axis = sizes.size(); axis < axes && autoPadOf(op) >= SameUpper; ++axis)
        sizes.push_back(shape[axis + 2] * window.stride[axis]);
    for (std::size_t axis = 0; axis < axes; ++axis) {
        const std::int64_t more = std::clamp<std::int64_t>(extra.at(axis), 0, limits::extent);
        if (!sizes.empty()) {
            const std::int64_t total = (shape[axis + 2] - 1) * window.stride[axis] +
                                       window.reach(axis) + more -
                                       std::clamp<std::int64_t>(sizes.at(axis), 0, limits::extent);
            window.before[axis] = std::max<std::int64_t>(
                autoPadOf(op) == SameUpper ? total / 2 : total - total / 2, 0);
            window.after[axis] = total - window.before[axis];
        }
        window.after[axis] -= more;
    }
    op.ignore({"auto_pad"});
    return convolvedBack(graph, op.input(), op.input(1), op.optional(2), window,
                         op.integer("group", 1));
}

/// What rounding up adds behind each axis. No window may start there, or in the padding behind.
Shape overhangOf(const Sliding& window, const Shape& input) {
    Shape overhang;
    for (std::size_t axis = 0; axis < window.kernel.size(); ++axis) {
        const std::int64_t stride = window.stride[axis];
        const std::int64_t end = window.before[axis] + input[axis + 2];
        const std::int64_t room = end + window.after[axis] - window.reach(axis);
        const std::int64_t last = (room + stride - 1) / stride * stride;
        overhang.push_back(last < end ? last - room : 0);
    }
    return overhang;
}

Value pooledPowers(GraphBuilder& graph, Value input, double p, std::int64_t terms,
                   const std::function<Value(Value)>& average) {
    const Value mean =
        average(graph.aten("aten::pow.Tensor_Scalar", {graph.aten("aten::abs", {input}), p}));
    return graph.aten("aten::pow.Tensor_Scalar",
                      {graph.binary(Binary::Kind::Mul, mean, static_cast<double>(terms)), 1 / p});
}

Imported pool(Operator& op, GraphBuilder& graph) {
    op.ignore({"storage_order"});  // of the indices, which are refused
    Value input = op.input();
    Sliding window = windowOf(op, graph, op.integers("kernel_shape"));
    const Shape none(window.kernel.size());
    const bool roundsUp = op.flag("ceil_mode") && autoPadOf(op) == Explicit;
    const Shape overhang = roundsUp ? overhangOf(window, graph.shape(input)) : none;
    const auto countPadding = [&] {
        input = padded(graph, input, window.before, window.after);
        window.before = window.after = none;
    };
    if (op.flag("count_include_pad")) countPadding();
    // ONNX's reference and ONNX Runtime disagree on whether the overhang counts there.
    if (op.flag("count_include_pad") && overhang != none && std::ranges::max(window.dilation) > 1)
        throw unsupported("count_include_pad with ceil_mode and dilations");
    std::ranges::transform(window.after, overhang, window.after.begin(), std::plus());
    if (op.type != "LpPool")
        return (op.type == "MaxPool" ? maxPooled : averagePooled)(graph, input, window);
    countPadding();
    requireWithinLimits(DType::Float32, window.kernel);
    return pooledPowers(graph, input, static_cast<double>(op.integer("p", 2)),
                        elementCount(window.kernel),
                        [&](Value powers) { return averagePooled(graph, powers, window); });
}

Imported globalPool(Operator& op, GraphBuilder& graph) {
    const Shape dims = dimsFrom(2, graph.rank(op.input()));
    const auto average = [&](Value values) {
        return reducedBy(graph, "aten::mean.dim", values, dims);
    };
    if (op.type == "GlobalMaxPool") return reducedBy(graph, "aten::amax", op.input(), dims);
    if (op.type == "GlobalAveragePool") return average(op.input());
    return pooledPowers(graph, op.input(), static_cast<double>(op.integer("p", 2)),
                        contiguousStrides(graph.shape(op.input())).at(1), average);
}

Imported matMul(Operator& op, GraphBuilder& graph) {
    return graph.aten("aten::matmul", {op.input(), op.input(1)});
}

Imported gemm(Operator& op, GraphBuilder& graph) {
    const auto scaled = [&](Value value, const char* factor) {
        return op.real(factor, 1) == 1
                   ? value
                   : graph.aten("aten::mul.Tensor", {value, op.real(factor, 1)});
    };
    op.ignore({"beta"});
    if (op.flag("transA") && graph.rank(op.input()) != 2) throw unsupported("transA on a batch");
    const Value rows = op.flag("transA") ? graph.transpose(op.input(), 0, 1) : op.input();
    const Value weights = op.flag("transB") ? op.input(1) : graph.transpose(op.input(1), 0, 1);
    return graph.aten("aten::linear",
                      {rows, scaled(weights, "alpha"),
                       op.has(2) ? Argument{scaled(op.input(2), "beta")} : Argument{}});
}

Imported einsum(Operator& op, GraphBuilder& graph) {
    return graph.aten("aten::einsum", {op.text("equation", ""), op.inputs()});
}

}  // namespace

std::vector<Rule> layerRules() {
    return {
        {"Conv", convolution},
        {"ConvTranspose", transposedConvolution},
        {"MaxPool AveragePool LpPool", pool},
        {"GlobalAveragePool GlobalMaxPool GlobalLpPool", globalPool},
        {"MatMul", matMul},
        {"Gemm", gemm},
        {"Einsum", einsum},
    };
}

}  // namespace lowerdeck::importing::onnx
