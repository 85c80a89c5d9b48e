#include <algorithm>
#include <cmath>

#include "compiler_core/backends/api/function_table.h"
#include "compiler_core/backends/api/generic_calls.h"
#include "compiler_core/backends/qnn/fragment.h"

#include "compiler_core/base/ranges.h"

namespace lowerdeck::qnn {
namespace {

constexpr Interval unitRange{0, 1};

/// The HTP's PReLU takes its slopes along the innermost dimension only.
Result<Operand> prelu(HtpBuilder& htp) {
    const LoweringContext& context = htp.context;
    const Shape slopes = context.inMemoryOrder(context.input(1).shape);
    const std::int64_t width = elementCount(slopes);
    const auto axis = std::ranges::find(slopes, width) - slopes.begin();
    if (context.constant(operands::rhs) == nullptr ||
        context.input(0).shape != context.result().shape ||
        (width > 1 && axis == std::ssize(slopes))) {
        return fail("the HTP's PReLU needs constant slopes along one dimension of its input");
    }
    const Operand factors = htp.reshape(htp.input(1), {width});
    if (width == 1 || axis + 1 == std::ssize(slopes))
        return htp.apply("Prelu", {htp.input(0), factors});
    const Shape swap{0, 1, 3, 2};
    const Shape image = asOneImage(context.result().physicalShape(), axis);
    const Shape swapped = permute(image, swap);
    const Operand values = htp.transposeAs(htp.input(0), image, swap);
    return htp.transposeAs(htp.add("Prelu", {values, factors}, swapped), swapped, swap);
}

/// An attention mask says "never" with a number that fp16 lacks. Under a softmax a smaller one says
/// the same.
Operand addend(HtpBuilder& htp, std::size_t index) {
    constexpr float never = -largestHalf / 2;
    const LoweringContext& context = htp.context;
    const Tensor* mask = context.constant(index);
    if (mask == nullptr || htp.quantized() ||
        std::ranges::min(mask->elements<float>()) >= -largestHalf || !masksSoftmax(context)) {
        return htp.input(index);
    }
    const Shape order = context.result().dimOrder();
    return htp.constant(context.constants.derive(hashOf("fp16 mask", *mask, order), [&] {
        std::vector<float> values;
        for (const float value : mask->elements<float>()) values.push_back(std::max(value, never));
        return Tensor::of(mask->shape(), std::move(values)).permuted(order);
    }));
}

Operand silu(HtpBuilder& htp, Operand input) {
    Value gate = htp.result;
    if (gate.quantization) gate.quantization = {{htp.is16Bit() ? 0x1p-16F : 0x1p-8F}};
    return htp.apply("ElementWiseMultiply", {input, htp.addAs(gate, "Sigmoid", {input})});
}

Traits binaryTraits(const Binary& op, const Candidate& candidate) {
    // A quotient of two rounded tensors is coarse, so fp16 is better where there is any.
    const Tensor* divisor = candidate.graph.constant(candidate.node.rhs());
    if (op.kind == Binary::Kind::Div && chipOf(candidate.recipe).hasFp16 &&
        (divisor == nullptr || divisor->size() > 1))
        return {.layout = Layout::Uniform};
    const Shape& second = candidate.graph[candidate.node.rhs()].type.shape;
    const bool byChannel = op.kind == Binary::Kind::PRelu && second.size() == 4 && second[1] > 1;
    return anyPrecision(byChannel ? Layout::ChannelsLast : Layout::Uniform);
}

Result<Operand> lowerBinary(const Binary& op, HtpBuilder& htp) {
    static constexpr std::array types{"ElementWiseAdd",      "ElementWiseSubtract",
                                      "ElementWiseMultiply", "ElementWiseDivide",
                                      "ElementWiseMinimum",  "ElementWiseMaximum"};
    if (op.kind == Binary::Kind::PRelu) return htp.clampIfNeeded(LD_TRY(prelu(htp)), op.clamp);
    const bool adds = op.kind == Binary::Kind::Add;
    Operand left = adds ? addend(htp, 0) : htp.input(0);
    Operand right = adds ? addend(htp, 1) : htp.input(1);
    if (const LoweringContext& context = htp.context; context.result().rank() > 4) {
        const auto [first, second] = mergedAlike(context.input(0).shape, context.input(1).shape);
        if (first.size() > 4) {
            return fail("it broadcasts in {} separate dimensions; the HTP allows up to 4",
                        first.size());
        }
        left = htp.reshape(left, first);
        right = htp.reshape(right, second);
    }
    const Shape shape = *broadcast(htp.shapeOf(left), htp.shapeOf(right));
    return htp.clampIfNeeded(
        htp.add(types.at(static_cast<std::size_t>(op.kind)), {left, right}, shape), op.clamp);
}

Traits unaryTraits(const Unary& op, const Candidate& candidate) {
    using enum Unary::Kind;
    // Near a step or a pole, rounding the input changes the answer altogether.
    if (isAmong(op.kind, {Ceil, Floor}) ||
        (candidate.node.has(OpTrait::Singular) && chipOf(candidate.recipe).hasFp16))
        return {.layout = Layout::Uniform};
    Traits traits = anyPrecision(Layout::Uniform);
    // In 16 bits the hard sigmoid, too, ignores its output's scale.
    if (op.kind == Sigmoid || (op.kind == Hardsigmoid && wants16Bit(candidate)))
        traits.fixedRange = unitRange;
    if (op.kind == Tanh && wants16Bit(candidate)) traits.fixedRange = {-1, 1};
    return traits;
}

Result<Operand> lowerUnary(const Unary& op, HtpBuilder& htp) {
    using enum Unary::Kind;
    if (!std::isfinite(op.alpha)) return fail("its alpha is {}; QNN needs a finite one", op.alpha);
    const Operand input = htp.input(0);
    const auto apply = [&](std::string_view type, Parameters parameters = {}) {
        return htp.apply(type, {input}, std::move(parameters));
    };
    switch (op.kind) {
        case Abs: return apply("ElementWiseAbs");
        case Ceil: return apply("ElementWiseCeil");
        case Cos: return apply("ElementWiseCos");
        case Elu: return apply("Elu", {real("alpha", op.alpha)});
        case Exp: return apply("ElementWiseExp");
        case Floor: return apply("ElementWiseFloor");
        case Gelu:
        case GeluTanh: return apply("Gelu");  // they differ by less than 0.0005
        case Hardswish: return apply("HardSwish");
        case Log: return apply("ElementWiseLog");
        case Neg: return apply("ElementWiseNeg");
        case Rsqrt: return apply("ElementWiseRsqrt");
        case Sigmoid: return apply("Sigmoid");
        case Silu: return silu(htp, input);
        case Sin: return apply("ElementWiseSin");
        case Sqrt: return apply("ElementWiseSquareRoot");
        case Tanh: return apply("Tanh");
        case Hardsigmoid: {
            constexpr int hardSigmoid = 2;
            return apply("ElementWiseNeuron", {count("operation", hardSigmoid),
                                               real("alpha", 1.0 / 6), real("beta", 0.5)});
        }
        case LeakyRelu: break;
    }
    return htp.apply("Prelu", {input, htp.scalar(static_cast<float>(op.alpha), {1})});
}

/// One operator if the HTP has one that is as good, and otherwise straight pieces.
Result<Operand> lowerFunction(const Function& /*op*/, HtpBuilder& htp) {
    if (htp.context.result().dtype != DType::Int8)
        return fail("the HTP follows a function only in int8");
    using enum Unary::Kind;
    if (const auto own = unaryLike(htp.context, {Abs, Exp, Gelu, Hardswish, Hardsigmoid, Silu}))
        return lowerUnary(*own, htp);
    const Ramps ramps = LD_TRY(fitRamps(htp.context));
    const auto convolve = [&](Operand image, const Ramps::Layer& layer,
                              const Quantization& qparams) {
        const auto along = [&](std::int64_t axis, float factor) {
            Quantization scaled{layer.scales, 0,
                                layer.scales.size() > 1 ? std::optional(axis) : std::nullopt};
            for (float& scale : scaled.scales) scale *= factor;
            return scaled;
        };
        const Tensor weights = layer.weights.permuted({1, 2, 3, 0});
        const float step = htp[image].quantization.value().scale();
        const Operands inputs{
            image, htp.push({DType::Int8, weights.shape(), along(3, 1), weights}),
            htp.push({DType::Int32, layer.bias.shape(), along(0, step), layer.bias})};
        Shape shape = ramps.image;
        shape.back() = weights.shape().back();
        return htp.addAs(Dialect::valueOf(DType::Int8, shape, qparams), "Conv2d", inputs,
                         {list("stride", {1, 1}), table("pad_amount", Shape(4), 2)});
    };
    const Operand pieces =
        convolve(htp.reshape(htp.input(0), ramps.image), ramps.spread, ramps.between);
    return convolve(pieces, ramps.sum, htp.context.result().quantization.value());
}

/// In fp16. In int8 these become Functions.
Result<Operand> lowerGenericFunction(const Aten& op, HtpBuilder& htp) {
    static const std::map<std::string_view, std::string_view> types{
        {"aten::round", "ElementWiseRound"},
        {"aten::sign", "ElementWiseSign"},
        {"aten::asin", "ElementWiseAsin"},
        {"aten::atan", "ElementWiseAtan"}};
    if (htp.context.input(0).dtype != DType::Float32)
        return fail("the HTP does not run {} on {}", op.op, htp.context.input(0).dtype);
    if (op.op != "aten::pow.Tensor_Scalar") return htp.apply(types.at(op.op), {htp.input(0)});
    // It goes by the logarithm, which a negative base has none of; PyTorch allows that for whole
    // powers.
    const double exponent = numberArgument(op, 1);
    if (exponent == std::floor(exponent)) return fail("the HTP raises only to fractional powers");
    return htp.apply("ElementWisePower",
                     {htp.input(0), htp.scalar(static_cast<float>(exponent), {1})});
}

Result<Operand> lowerClamp(const Clamp& op, HtpBuilder& htp) {
    // The HTP's ReLU is wrong where it also has to requantize.
    Operand values = htp.input(0);
    if (htp.context.input(0).quantization != htp.context.result().quantization ||
        htp.context.input(0).dtype != htp.context.result().dtype)
        values = htp.apply("Convert", {values});
    return htp.clampIfNeeded(values, op.clamp);
}

Result<Operand> lowerConvert(const Convert& /*op*/, HtpBuilder& htp) {
    const LoweringContext& context = htp.context;
    if (context.input(0).quantization)
        return htp.apply(htp.quantized() ? "Convert" : "Dequantize", {htp.input(0)});
    const Node* source = &context.graph[context.node().input()];
    while (source->is<Reshape, Reorder>()) source = &context.graph[source->input()];
    if (!source->is<Slice>() || context.result().dtype != DType::Int8)
        return htp.apply("Quantize", {htp.input(0)});
    // After a slice the HTP rounds a third of a step too low, which a state adds up call by call.
    const Quantization fine{{context.result().quantization.value().scale() / 128}};
    const Value wide = Dialect::valueOf(DType::Int16, htp.result.shape, fine);
    return htp.apply("Convert", {htp.addAs(wide, "Quantize", {htp.input(0)})});
}

}  // namespace

Rows elementwiseRows() {
    return {
        {binaryTraits, lowerBinary},
        {unaryTraits, lowerUnary},
        {anyPrecision(Layout::Uniform), lowerFunction},
        {Traits{}, lowerGenericFunction, "aten::round"},
        {Traits{}, lowerGenericFunction, "aten::sign"},
        {Traits{}, lowerGenericFunction, "aten::asin"},
        {Traits{}, lowerGenericFunction, "aten::atan"},
        {Traits{}, lowerGenericFunction, "aten::pow.Tensor_Scalar"},
        {anyPrecision(Layout::Uniform), lowerClamp},
        {anyPrecision(Layout::Uniform), lowerConvert},
    };
}

}  // namespace lowerdeck::qnn
