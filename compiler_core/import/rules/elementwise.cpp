#include <algorithm>
#include <cmath>

#include "compiler_core/import/rules/rules.h"

namespace lowerdeck::importing {
namespace {

using enum Binary::Kind;
using Function = Unary::Kind;

Value clamped(GraphBuilder& graph, Value value, double low, double high) {
    const auto top = static_cast<float>(high);
    return graph.add(Clamp{{std::min(static_cast<float>(low), top), top}}, {value});
}

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Both operands in float32, if that is the type in which PyTorch would compute.
std::optional<Values> floatOperands(const Call& call, GraphBuilder& graph, std::string_view other) {
    Values operands{call.self()};
    if (call.holds<Value>(other)) operands.push_back(call.tensor(other));
    const bool plain =
        std::ranges::all_of(operands, [&](Value each) { return graph.isFloat(each); });
    if (!plain && call.expected().at(0).dtype != DType::Float32) return {};
    for (Value& operand : operands) operand = graph.cast(operand, DType::Float32);
    if (operands.size() == 1)
        operands.push_back(graph.filled({}, static_cast<float>(call.real(other))));
    return operands;
}

Imported arithmetic(const Call& call, GraphBuilder& graph) {
    if (call.has("rounding_mode")) return {};
    std::optional<Values> operands = floatOperands(call, graph, "other");
    if (!operands) {
        const bool reversed = call.name() == "rsub" && call.holds<Value>("other");  // has no kernel
        if (!reversed) return {};
        return graph.aten("aten::sub.Tensor",
                          {call.tensor("other"), call.self(), call.argument("alpha")});
    }
    const bool reversed = call.name() == "rsub";
    const Value left = (*operands)[reversed ? 1 : 0];
    Value right = (*operands)[reversed ? 0 : 1];
    if (const double alpha = call.real("alpha", 1); alpha != 1)
        right = graph.binary(Mul, right, alpha);
    return graph.binary(reversed ? Sub : kindNamed<Binary>(call.name()).value(), left, right);
}

/// On integers, ExecuTorch's kernel gives the dividend's sign, and PyTorch the divisor's.
Imported remainder(const Call& call, GraphBuilder& graph) {
    const DType dtype = call.expected().at(0).dtype;
    if (isFloating(dtype) && call.holds<Value>("self")) return {};
    const Value dividend = call.tensorAs("self", dtype);
    const Value divisor = call.tensorAs("other", dtype);
    if (isFloating(dtype)) return graph.aten("aten::remainder.Tensor", {dividend, divisor});
    const Value rounded = graph.aten("aten::floor_divide", {dividend, divisor});
    return graph.aten("aten::sub.Tensor",
                      {dividend, graph.aten("aten::mul.Tensor", {rounded, divisor})});
}

Imported shift(const Call& call, GraphBuilder& graph) {
    const std::string name =
        call.name() == "__lshift__" ? "aten::bitwise_left_shift" : "aten::bitwise_right_shift";
    return graph.aten(name + ".Tensor", {call.self(), call.argument("other")});
}

Imported function(const Call& call, GraphBuilder& graph) {
    Unary op{kindNamed<Unary>(call.name()).value(), call.real("negative_slope")};
    if (call.has("approximate") && call.argument("approximate") == Argument{std::string("tanh")}) {
        op.kind = Function::GeluTanh;
    }
    return graph.add(op, {call.self()});
}

Imported elu(const Call& call, GraphBuilder& graph) {
    const double alpha = call.real("alpha");
    const double inner = call.name() == "celu" ? 1 / alpha : call.real("input_scale");
    if (!call.onFloats() || inner <= 0) return {};
    const Value curve =
        graph.add(Unary{Function::Elu, alpha * inner}, {graph.binary(Mul, call.self(), inner)});
    return graph.binary(Mul, curve, call.real("scale", 1) / inner);
}

Imported clamp(const Call& call, GraphBuilder& graph) {
    if (!call.onFloats()) {
        if (!call.name().starts_with("clamp_")) return {};
        const auto bound = [&](std::string_view name) {
            return call.has(name) ? call.argument(name) : Argument{};
        };
        const bool tensors = call.holds<Value>("min") || call.holds<Value>("max");
        return graph.aten(tensors ? "aten::clamp.Tensor" : "aten::clamp",
                          {call.self(), bound("min"), bound("max")});
    }
    Value value = call.self();
    if (call.name().starts_with("relu"))
        return clamped(graph, value, 0, call.name() == "relu6" ? 6 : infinity);
    if (call.name() == "hardtanh")
        return clamped(graph, value, call.real("min_val"), call.real("max_val"));
    if (!call.holds<Value>("min") && !call.holds<Value>("max")) {
        return clamped(graph, value, call.real("min", -infinity), call.real("max", infinity));
    }
    if (call.has("min")) value = graph.binary(Maximum, value, call.tensor("min"));
    return call.has("max") ? graph.binary(Minimum, value, call.tensor("max")) : value;
}

Imported prelu(const Call& call, GraphBuilder& graph) {
    return graph.binary(PRelu, call.self(), call.tensor("weight"));
}

Imported reciprocal(const Call& call, GraphBuilder& graph) {
    return graph.binary(Div, graph.filled({}, 1), call.self());
}

Imported power(const Call& call, GraphBuilder& graph) {
    if (!call.onFloats() || !call.holds<Value>("self") || call.holds<Value>("exponent")) return {};
    const double exponent = call.real("exponent");
    const Value base = call.self();
    if (exponent == 1) return base;
    if (exponent == 2) return graph.binary(Mul, base, base);
    if (exponent == 3) return graph.binary(Mul, graph.binary(Mul, base, base), base);
    if (exponent == -1) return graph.aten("aten::reciprocal", {base});
    if (std::abs(exponent) != 0.5) return {};
    return graph.unary(exponent > 0 ? Function::Sqrt : Function::Rsqrt, base);
}

/// log(1 + e^x), as max(x, 0) + log(1 + e^-|x|), which cannot overflow.
Value softplusOf(GraphBuilder& graph, Value value) {
    const Value small =
        graph.unary(Function::Exp, graph.unary(Function::Neg, graph.unary(Function::Abs, value)));
    const Value rest = graph.aten("aten::log1p", {small});
    return graph.binary(Add, clamped(graph, value, 0, infinity), rest);
}

Imported softplus(const Call& call, GraphBuilder& graph) {
    const Value scaled = graph.binary(Mul, call.self(), call.real("beta"));
    const Value curve = graph.binary(Div, softplusOf(graph, scaled), call.real("beta"));
    // From here on the curve is the straight line, to float32's precision.
    constexpr double straight = 17;
    if (call.real("threshold") >= straight) return curve;
    const Value beyond = graph.aten("aten::gt.Scalar", {scaled, call.argument("threshold")});
    return graph.aten("aten::where.self", {beyond, call.self(), curve});
}

/// x * tanh(softplus(x)) is x * n / (2 - n) with n = p * (2 - p) and p = sigmoid(x), which needs no
/// logarithm and stays within fp16.
Imported mish(const Call& call, GraphBuilder& graph) {
    const Value two = graph.filled({}, 2);
    const Value p = graph.unary(Function::Sigmoid, call.self());
    const Value n = graph.binary(Mul, p, graph.binary(Sub, two, p));
    return graph.binary(Mul, call.self(), graph.binary(Div, n, graph.binary(Sub, two, n)));
}

Imported logSigmoid(const Call& call, GraphBuilder& graph) {
    return graph.unary(Function::Neg, softplusOf(graph, graph.unary(Function::Neg, call.self())));
}

Imported glu(const Call& call, GraphBuilder& graph) {
    const std::int64_t dim = call.dim("dim");
    const std::int64_t half = graph.shape(call.self()).at(dim) / 2;
    const Value gate = graph.unary(Function::Sigmoid, graph.slice(call.self(), dim, half, half));
    return graph.binary(Mul, graph.slice(call.self(), dim, 0, half), gate);
}

Imported threshold(const Call& call, GraphBuilder& graph) {
    const Value below = graph.aten("aten::le.Scalar", {call.self(), call.argument("threshold")});
    return graph.aten("aten::masked_fill.Scalar", {call.self(), below, call.argument("value")});
}

Imported shrink(const Call& call, GraphBuilder& graph) {
    const double width = call.real("lambd");
    if (call.name() == "softshrink")
        return graph.binary(Sub, call.self(), clamped(graph, call.self(), -width, width));
    const Value inside =
        graph.aten("aten::le.Scalar", {graph.unary(Function::Abs, call.self()), width});
    return graph.aten("aten::masked_fill.Scalar", {call.self(), inside, 0.0});
}

Imported maskedFill(const Call& call, GraphBuilder& graph) {
    const Value self = call.self();
    const Value value = call.tensorAs("value", graph.dtype(self));
    return graph.aten("aten::where.self", {call.tensor("mask"), value, self});
}

Imported addProduct(const Call& call, GraphBuilder& graph) {
    const Value product =
        graph.aten(call.name() == "addcmul" ? "aten::mul.Tensor" : "aten::div.Tensor",
                   {call.tensor("tensor1"), call.tensor("tensor2")});
    return graph.aten("aten::add.Tensor", {call.self(), product, call.argument("value")});
}

Imported lerp(const Call& call, GraphBuilder& graph) {
    const Value way = graph.aten("aten::sub.Tensor", {call.tensor("end"), call.self()});
    return graph.aten(
        "aten::add.Tensor",
        {call.self(), graph.aten("aten::mul.Tensor", {way, call.argument("weight")})});
}

Imported nanToNumber(const Call& call, GraphBuilder& graph) {
    constexpr double largest = std::numeric_limits<float>::max();
    const auto replaced = [&](Value value, Value where, double by) {
        return graph.aten("aten::masked_fill.Scalar", {value, where, by});
    };
    const Value self = call.self();
    Value value = replaced(self, graph.aten("aten::isnan", {self}), call.real("nan"));
    value = replaced(value, graph.aten("aten::gt.Scalar", {self, largest}),
                     call.real("posinf", largest));
    return replaced(value, graph.aten("aten::lt.Scalar", {self, -largest}),
                    call.real("neginf", -largest));
}

}  // namespace

std::vector<RuleEntry> elementwiseRules() {
    return {
        {"add sub rsub mul div minimum maximum", arithmetic},
        {"abs ceil cos exp floor gelu hardsigmoid hardswish leaky_relu log neg rsqrt sigmoid silu "
         "sin sqrt tanh",
         onFloats<function>},
        {"remainder", remainder},
        {"__lshift__ __rshift__", shift},
        {"elu celu", elu},
        {"clamp clamp_min clamp_max hardtanh relu relu6", clamp},
        {"_prelu_kernel", onFloats<prelu>},
        {"reciprocal", onFloats<reciprocal>},
        {"pow", power},
        {"softplus", onFloats<softplus>},
        {"mish", onFloats<mish>},
        {"log_sigmoid", onFloats<logSigmoid>},
        {"glu", onFloats<glu>},
        {"threshold", threshold},
        {"softshrink hardshrink", onFloats<shrink>},
        {"masked_fill", maskedFill},
        {"addcmul addcdiv", addProduct},
        {"lerp", lerp},
        {"nan_to_num", onFloats<nanToNumber>},
    };
}

}  // namespace lowerdeck::importing
