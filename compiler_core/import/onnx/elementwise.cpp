#include <cmath>

#include "compiler_core/base/text.h"
#include "compiler_core/import/exchange/integers.h"
#include "compiler_core/import/onnx/operator.h"

namespace lowerdeck::importing::onnx {
namespace {

using Kind = Binary::Kind;

/// An ATen operator with the same inputs.
Rule plainly(std::string_view type, const std::string& name) {
    return {type, [name = "aten::" + name](Operator& op, GraphBuilder& graph) {
                const Values inputs = op.inputs();
                return graph.aten(name, {inputs.begin(), inputs.end()});
            }};
}

Imported byItsOwnName(Operator& op, GraphBuilder& graph) {
    return graph.aten("aten::" + lowered(op.type), {op.input()});
}

Rule withAlpha(std::string_view type, const std::string& name, double usual) {
    return {type, [name = "aten::" + name, usual](Operator& op, GraphBuilder& graph) {
                return graph.aten(name, {op.input(), op.real("alpha", usual)});
            }};
}

Imported combine(Operator& op, GraphBuilder& graph) {
    static const std::map<std::string, std::string> names{
        {"Max", "maximum"}, {"Min", "minimum"}, {"Sum", "add.Tensor"}, {"Mean", "add.Tensor"}};
    const Values inputs = op.inputs();
    Value result = inputs[0];
    for (const Value other : std::span(inputs).subspan(1))
        result = graph.aten("aten::" + names.at(op.type), {result, other});
    return op.type == "Mean" ? graph.binary(Kind::Div, result, static_cast<double>(inputs.size()))
                             : result;
}

Imported divide(Operator& op, GraphBuilder& graph) {
    if (isFloating(graph.dtype(op.input())))
        return graph.aten("aten::div.Tensor", {op.input(), op.input(1)});
    return graph.aten("aten::div.Tensor_mode", {op.input(), op.input(1), std::string("trunc")});
}

Imported modulo(Operator& op, GraphBuilder& graph) {
    return graph.aten(op.flag("fmod") ? "aten::fmod.Tensor" : "aten::remainder.Tensor",
                      {op.input(), op.input(1)});
}

Imported power(Operator& op, GraphBuilder& graph) {
    const Value base = op.input();
    const Value exponent = op.input(1);
    const bool isNumber = graph.isConstant(exponent) && elementCount(graph.shape(exponent)) == 1 &&
                          graph.rank(exponent) <= graph.rank(base) && graph.isFloat(base);
    if (isNumber)
        return graph.aten("aten::pow.Tensor_Scalar", {base, constantReals(graph, exponent)[0]});
    return graph.cast(graph.aten("aten::pow.Tensor_Tensor", {base, exponent}), graph.dtype(base));
}

Imported clip(Operator& op, GraphBuilder& graph) {
    const auto isKnown = [&](std::size_t index) {
        return !op.has(index) || graph.isConstant(op.input(index));
    };
    Value value = op.input();
    if (graph.isFloat(value) && isKnown(1) && isKnown(2))
        return graph.aten("aten::clamp",
                          {value, op.real("min", 1, -HUGE_VAL), op.real("max", 2, HUGE_VAL)});
    if (op.has(1)) value = graph.aten("aten::maximum", {value, op.input(1)});
    return op.has(2) ? graph.aten("aten::minimum", {value, op.input(2)}) : value;
}

Imported hardSigmoid(Operator& op, GraphBuilder& graph) {
    const double slope = op.real("alpha", 0.2);
    const double offset = op.real("beta", 0.5);
    if (std::abs(6 * slope - 1) < 1e-6 && offset == 0.5)
        return graph.aten("aten::hardsigmoid", {op.input()});
    return graph.aten(
        "aten::clamp",
        {graph.binary(Kind::Add, graph.binary(Kind::Mul, op.input(), slope), offset), 0.0, 1.0});
}

Imported selu(Operator& op, GraphBuilder& graph) {
    return graph.aten("aten::elu",
                      {op.input(), op.real("alpha", 1.6732632), op.real("gamma", 1.0507010)});
}

Imported gelu(Operator& op, GraphBuilder& graph) {
    return graph.aten("aten::gelu", {op.input(), op.text("approximate", "none")});
}

Imported swish(Operator& op, GraphBuilder& graph) {
    const double slope = op.real("alpha", 1);
    if (slope == 1) return graph.aten("aten::silu", {op.input()});
    return graph.binary(
        Kind::Mul, op.input(),
        graph.unary(Unary::Kind::Sigmoid, graph.binary(Kind::Mul, op.input(), slope)));
}

Imported softsign(Operator& op, GraphBuilder& graph) {
    return graph.binary(Kind::Div, op.input(),
                        graph.binary(Kind::Add, graph.unary(Unary::Kind::Abs, op.input()), 1));
}

Imported thresholdedRelu(Operator& op, GraphBuilder& graph) {
    return graph.aten("aten::threshold", {op.input(), op.real("alpha", 1), 0.0});
}

Imported shrink(Operator& op, GraphBuilder& graph) {
    const Value kept = graph.aten("aten::hardshrink", {op.input(), op.real("lambd", 0.5)});
    return graph.binary(
        Kind::Sub, kept,
        graph.binary(Kind::Mul, graph.aten("aten::sign", {kept}), op.real("bias", 0)));
}

Imported prelu(Operator& op, GraphBuilder& graph) {
    return graph.binary(Kind::PRelu, op.input(), op.input(1));
}

Imported isInfinite(Operator& op, GraphBuilder& graph) {
    const bool negative = op.flag("detect_negative", true);
    const bool positive = op.flag("detect_positive", true);
    if (negative && positive) return graph.aten("aten::isinf", {op.input()});
    if (!negative && !positive) return graph.aten("aten::gt.Scalar", {op.input(), HUGE_VAL});
    return graph.aten("aten::eq.Scalar", {op.input(), positive ? HUGE_VAL : -HUGE_VAL});
}

Imported cast(Operator& op, GraphBuilder& graph) {
    op.ignore({"saturate", "round_mode"});  // of 8-bit floats
    return graph.cast(
        op.input(), op.type == "Cast" ? computedType(op.integer("to")) : graph.dtype(op.input(1)));
}

Imported dropout(Operator& op, GraphBuilder& graph) {
    op.ignore({"seed"});
    const double ratio = op.real("ratio", 1, 0.5);
    if (op.real("training_mode", 2, 0) != 0 && ratio != 0) throw trainingMode();
    if (op.outputCount == 1) return op.input();
    return Values{op.input(), graph.aten("aten::ones", {graph.shape(op.input()), DType::Bool})};
}

Imported quantize(Operator& op, GraphBuilder& graph) {
    op.ignore({"saturate", "precision"});
    if (op.integer("block_size") != 0) throw unsupported("block_size");
    const Grid grid{constantReals(graph, op.input(1)), op.integers("zero_point", 2, {0}),
                    op.integer("axis", 1)};
    const std::int64_t asked = op.integer("output_dtype");
    if (op.type == "DequantizeLinear") return fromIntegers(graph, op.input(), grid);
    DType dtype = asked != 0 ? storedType(asked) : DType::UInt8;
    if (op.has(2)) dtype = graph.dtype(op.input(2));
    return toIntegers(graph, op.input(), dtype, grid);
}

/// Where the data decides, both branches are computed.
Imported branch(Operator& op, GraphBuilder& graph) {
    op.ignore({"then_branch", "else_branch"});
    const Value condition = graph.reshape(op.input(), {});
    if (graph.isConstant(condition))
        return op.run(constantIntegers(graph, condition).at(0) != 0 ? "then_branch"
                                                                    : "else_branch");
    Values results = op.run("then_branch");
    const Values others = op.run("else_branch");
    for (std::size_t i = 0; i < results.size(); ++i) {
        if (graph.shape(results[i]) != graph.shape(others.at(i)))
            throw unsupported("a shape that depends on the branch");
        results[i] = graph.aten("aten::where.self", {condition, results[i], others[i]});
    }
    return results;
}

}  // namespace

std::vector<Rule> elementwiseRules() {
    return {
        {"Abs Acos Acosh Asin Asinh Atan Atanh Ceil Cos Cosh Erf Exp Expm1 Floor HardSwish IsNaN "
         "Log Log1p Mish Neg "
         "Reciprocal Relu Round Sigmoid Sign Sin Sinh Softplus Sqrt Tan Tanh",
         byItsOwnName},
        plainly("Add", "add.Tensor"),
        plainly("Sub", "sub.Tensor"),
        plainly("Mul", "mul.Tensor"),
        plainly("And", "logical_and"),
        plainly("Or", "logical_or"),
        plainly("Xor", "logical_xor"),
        plainly("Not", "logical_not"),
        plainly("BitwiseAnd", "bitwise_and.Tensor"),
        plainly("BitwiseOr", "bitwise_or.Tensor"),
        plainly("BitwiseXor", "bitwise_xor.Tensor"),
        plainly("BitwiseNot", "bitwise_not"),
        plainly("Equal", "eq.Tensor"),
        plainly("Less", "lt.Tensor"),
        plainly("LessOrEqual", "le.Tensor"),
        plainly("Greater", "gt.Tensor"),
        plainly("GreaterOrEqual", "ge.Tensor"),
        plainly("Where", "where.self"),
        plainly("Identity", "alias"),
        withAlpha("Elu", "elu", 1),
        withAlpha("Celu", "celu", 1),
        withAlpha("LeakyRelu", "leaky_relu", 0.01),
        {"Max Min Sum Mean", combine},
        {"Div", divide},
        {"Mod", modulo},
        {"Pow", power},
        {"Clip", clip},
        {"HardSigmoid", hardSigmoid},
        {"Selu", selu},
        {"Gelu", gelu},
        {"Swish", swish},
        {"Softsign", softsign},
        {"ThresholdedRelu", thresholdedRelu},
        {"Shrink", shrink},
        {"PRelu", prelu},
        {"IsInf", isInfinite},
        {"Cast CastLike", cast},
        {"Dropout", dropout},
        {"QuantizeLinear DequantizeLinear", quantize},
        {"If", branch},
    };
}

}  // namespace lowerdeck::importing::onnx
