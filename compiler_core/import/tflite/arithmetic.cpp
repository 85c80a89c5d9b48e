#include "compiler_core/import/tflite/operator.h"

namespace lowerdeck::importing::lite {
namespace {

/// An ATen operator with the same inputs, and then these arguments.
Rule plainly(Code code, const std::string& name, const std::vector<Argument>& rest = {}) {
    return {
        {code}, Order::Either, [name = "aten::" + name, rest](Operator& op, GraphBuilder& graph) {
            std::vector<Argument> arguments(op.inputCount());
            for (std::size_t i = 0; i < op.inputCount(); ++i) arguments[i] = op.input(i);
            appendRange(arguments, rest);
            return graph.aten(name, arguments);
        }};
}

using OptionsOf = const tflite::ActivationOptions* (tflite::Operator::*)() const;

Rule withActivation(Code code, const std::string& name, OptionsOf options) {
    return {{code},
            Order::Either,
            [name = "aten::" + name, options](Operator& op, GraphBuilder& graph) {
                const Value left = op.input();
                return activated(graph, graph.aten(name, {left, op.input(1)}),
                                 Operator::optionsOr((op.stored.*options)()).activation());
            }};
}

Rule reduction(Code code, const std::string& name) {
    return {{code}, Order::Either, [name = "aten::" + name](Operator& op, GraphBuilder& graph) {
                const Value input = op.input();
                const Shape given = op.integers(1);
                Shape dims = transformed<std::int64_t>(
                    given, [&](std::int64_t dim) { return op.axis(dim, input); });
                sortUnique(dims);
                const Value result = reducedBy(graph, name, input, dims);
                if (dims.empty() || Operator::optionsOr(op.stored.options_as_Reduce()).keep_dims())
                    return result;
                return squeezed(graph, op.inFileOrder(result), given);
            }};
}

Imported passOn(Operator& op, GraphBuilder& /*graph*/) {
    return op.input();
}

Imported cast(Operator& op, GraphBuilder& graph) {
    return graph.cast(op.input(), op.declaredResult().dtype);
}

Imported prelu(Operator& op, GraphBuilder& graph) {
    const Value input = op.input();
    return graph.binary(Binary::Kind::PRelu, input, op.input(1));
}

Imported leakyRelu(Operator& op, GraphBuilder& graph) {
    return graph.aten(
        "aten::leaky_relu",
        {op.input(), double{Operator::optionsOr(op.stored.options_as_LeakyRelu()).alpha()}});
}

Imported gelu(Operator& op, GraphBuilder& graph) {
    const bool approximate = Operator::optionsOr(op.stored.options_as_Gelu()).approximate();
    return graph.unary(approximate ? Unary::Kind::GeluTanh : Unary::Kind::Gelu, op.input());
}

Imported squaredDifference(Operator& op, GraphBuilder& graph) {
    const Value left = op.input();
    const Value difference = graph.aten("aten::sub.Tensor", {left, op.input(1)});
    return graph.aten("aten::mul.Tensor", {difference, difference});
}

Imported addAll(Operator& op, GraphBuilder& graph) {
    Value sum = op.input();
    for (std::size_t i = 1; i < op.inputCount(); ++i)
        sum = graph.aten("aten::add.Tensor", {sum, op.input(i)});
    return sum;
}

/// SELECT lines a short condition up with the first dimension.
Imported select(Operator& op, GraphBuilder& graph) {
    const Value chosen = op.input(1);
    Shape shape = graph.shape(op.input());
    shape.resize(std::max<std::int64_t>(graph.rank(chosen), std::ssize(shape)), 1);
    return graph.aten("aten::where.self", {graph.reshape(op.input(), shape), chosen, op.input(2)});
}

Imported softmax(Operator& op, GraphBuilder& graph) {
    if (op.code == Code::LOG_SOFTMAX) return graph.aten("aten::log_softmax.int", {op.input(), -1L});
    const double beta = Operator::optionsOr(op.stored.options_as_Softmax()).beta();
    return graph.aten(
        "aten::softmax.int",
        {beta == 1 ? op.input() : graph.binary(Binary::Kind::Mul, op.input(), beta), -1L});
}

Imported normalize(Operator& op, GraphBuilder& graph) {
    constexpr double least = 1e-6;
    const Value length = graph.aten("aten::linalg_vector_norm", {op.input(), 2.0, Shape{-1}, true});
    return activated(
        graph,
        graph.binary(Binary::Kind::Div, op.input(), graph.aten("aten::clamp_min", {length, least})),
        Operator::optionsOr(op.stored.options_as_L2Norm()).activation());
}

Imported extremePlace(Operator& op, GraphBuilder& graph) {
    return graph.aten(op.code == Code::ARG_MAX ? "aten::argmax" : "aten::argmin",
                      {op.input(), op.integers(1).at(0)});
}

Imported topK(Operator& op, GraphBuilder& graph) {
    return graph.apply({"aten::topk", {op.input(), op.integers(1).at(0), -1L, true, true}, {}});
}

Imported cumulativeSum(Operator& op, GraphBuilder& graph) {
    const auto& options = Operator::optionsOr(op.stored.options_as_Cumsum());
    return runningSum(graph, op.input(), op.integers(1).at(0), options.exclusive(),
                      options.reverse());
}

}  // namespace

Value activated(GraphBuilder& graph, Value value, tflite::Activation activation) {
    switch (activation) {
        case tflite::Activation::NONE: return value;
        case tflite::Activation::RELU: return graph.aten("aten::relu", {value});
        case tflite::Activation::RELU6: return graph.aten("aten::clamp", {value, 0L, 6L});
        case tflite::Activation::RELU_N1_TO_1: return graph.aten("aten::clamp", {value, -1L, 1L});
        default:
            throw unsupported(fmt::format("the fused activation {}", static_cast<int>(activation)));
    }
}

std::vector<Rule> arithmeticRules() {
    using enum Code;
    return {
        withActivation(ADD, "add.Tensor", &tflite::Operator::options_as_Add),
        withActivation(SUB, "sub.Tensor", &tflite::Operator::options_as_Sub),
        withActivation(MUL, "mul.Tensor", &tflite::Operator::options_as_Mul),
        withActivation(DIV, "div.Tensor", &tflite::Operator::options_as_Div),
        plainly(ABS, "abs"),
        plainly(CEIL, "ceil"),
        plainly(COS, "cos"),
        plainly(ELU, "elu"),
        plainly(EXP, "exp"),
        plainly(FLOOR, "floor"),
        plainly(HARD_SWISH, "hardswish"),
        plainly(LOG, "log"),
        plainly(LOGISTIC, "sigmoid"),
        plainly(NEG, "neg"),
        plainly(ROUND, "round"),
        plainly(RSQRT, "rsqrt"),
        plainly(SIGN, "sign"),
        plainly(SIN, "sin"),
        plainly(SQRT, "sqrt"),
        plainly(TANH, "tanh"),
        plainly(ZEROS_LIKE, "zeros_like"),
        plainly(RELU, "relu"),
        plainly(RELU6, "clamp", {0L, 6L}),
        plainly(RELU_0_TO_1, "clamp", {0L, 1L}),
        plainly(RELU_N1_TO_1, "clamp", {-1L, 1L}),
        plainly(SQUARE, "pow.Tensor_Scalar", {2L}),
        plainly(POW, "pow.Tensor_Tensor"),
        plainly(ATAN2, "atan2"),
        plainly(MAXIMUM, "maximum"),
        plainly(MINIMUM, "minimum"),
        plainly(FLOOR_DIV, "floor_divide"),
        plainly(FLOOR_MOD, "remainder.Tensor"),
        plainly(EQUAL, "eq.Tensor"),
        plainly(NOT_EQUAL, "ne.Tensor"),
        plainly(LESS, "lt.Tensor"),
        plainly(LESS_EQUAL, "le.Tensor"),
        plainly(GREATER, "gt.Tensor"),
        plainly(GREATER_EQUAL, "ge.Tensor"),
        plainly(LOGICAL_AND, "logical_and"),
        plainly(LOGICAL_OR, "logical_or"),
        plainly(LOGICAL_NOT, "logical_not"),
        plainly(SELECT_V2, "where.self"),
        reduction(MEAN, "mean.dim"),
        reduction(SUM, "sum.dim_IntList"),
        reduction(REDUCE_MAX, "amax"),
        reduction(REDUCE_MIN, "amin"),
        reduction(REDUCE_PROD, "prod.dim_int"),
        reduction(REDUCE_ANY, "any.dims"),
        reduction(REDUCE_ALL, "all.dims"),
        {{QUANTIZE, DEQUANTIZE}, Order::Either, passOn},
        {{CAST}, Order::Either, cast},
        {{PRELU}, Order::Either, prelu},
        {{LEAKY_RELU}, Order::Either, leakyRelu},
        {{GELU}, Order::Either, gelu},
        {{SQUARED_DIFFERENCE}, Order::Either, squaredDifference},
        {{ADD_N}, Order::Either, addAll},
        {{SELECT}, Order::File, select},
        {{SOFTMAX, LOG_SOFTMAX}, Order::File, softmax},
        {{L2_NORMALIZATION}, Order::File, normalize},
        {{ARG_MAX, ARG_MIN}, Order::File, extremePlace},
        {{TOPK_V2}, Order::File, topK},
        {{CUMSUM}, Order::File, cumulativeSum},
    };
}

}  // namespace lowerdeck::importing::lite
