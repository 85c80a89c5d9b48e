#include "compiler_core/import/onnx/operator.h"

namespace lowerdeck::importing::onnx {
namespace {

Value squared(GraphBuilder& graph, Value value) {
    return graph.aten("aten::mul.Tensor", {value, value});
}

Value reducedAs(const std::string& type, GraphBuilder& graph, Value value, const Shape& dims) {
    static const std::map<std::string, std::string> plain{{"ReduceMean", "mean.dim"},
                                                          {"ReduceMax", "amax"},
                                                          {"ReduceMin", "amin"},
                                                          {"ReduceProd", "prod.dim_int"},
                                                          {"ReduceLogSumExp", "logsumexp"}};
    if (plain.contains(type)) return reducedBy(graph, "aten::" + plain.at(type), value, dims);
    if (type == "ReduceL1") value = graph.aten("aten::abs", {value});
    if (type == "ReduceL2" || type == "ReduceSumSquare") value = squared(graph, value);
    const Value sum = reducedBy(graph, "aten::sum.dim_IntList", value, dims);
    if (type == "ReduceL2") return graph.aten("aten::sqrt", {sum});
    return type == "ReduceLogSum" ? graph.aten("aten::log", {sum}) : sum;
}

Imported reduce(Operator& op, GraphBuilder& graph) {
    Shape dims = op.integers("axes", 1);
    if (!op.flag("noop_with_empty_axes") && dims.empty())
        dims = dimsFrom(0, graph.rank(op.input()));
    const Value result = reducedAs(op.type, graph, op.input(), dims);
    return op.flag("keepdims", true) || dims.empty() ? result : squeezed(graph, result, dims);
}

Imported extremePlace(Operator& op, GraphBuilder& graph) {
    const std::int64_t dim = op.axis(0);
    const bool takesLast = op.flag("select_last_index");
    const Value values =
        takesLast ? graph.aten("aten::flip", {op.input(), Shape{dim}}) : op.input();
    const Value place = graph.aten(op.type == "ArgMax" ? "aten::argmax" : "aten::argmin",
                                   {values, dim, op.flag("keepdims", true)});
    return takesLast ? graph.aten("aten::rsub.Scalar", {place, graph.shape(values).at(dim) - 1})
                     : place;
}

Imported topK(Operator& op, GraphBuilder& graph) {
    op.ignore({"sorted"});
    const std::int64_t count =
        op.has(1) ? constantIntegers(graph, op.input(1)).at(0) : op.integer("k");
    return graph.apply(
        {"aten::topk", {op.input(), count, op.axis(-1), op.flag("largest", true), true}, {}});
}

Imported cumulativeSum(Operator& op, GraphBuilder& graph) {
    return runningSum(graph, op.input(), constantIntegers(graph, op.input(1)).at(0),
                      op.flag("exclusive"), op.flag("reverse"));
}

/// Before opset 13, all dimensions from the axis on count as one.
Imported softmax(Operator& op, GraphBuilder& graph) {
    const std::int64_t dim = op.axis(op.opset < 13 ? 1 : -1);
    const Value input =
        op.opset < 13 ? graph.aten("aten::flatten.using_ints", {op.input(), dim}) : op.input();
    return graph.reshape(
        graph.aten(op.type == "Softmax" ? "aten::softmax.int" : "aten::log_softmax.int",
                   {input, dim}),
        graph.shape(op.input()));
}

}  // namespace

std::vector<Rule> reductionRules() {
    return {
        {"ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin ReduceProd "
         "ReduceSum ReduceSumSquare",
         reduce},
        {"ArgMax ArgMin", extremePlace},
        {"TopK", topK},
        {"CumSum", cumulativeSum},
        {"Softmax LogSoftmax", softmax},
    };
}

}  // namespace lowerdeck::importing::onnx
