#include <algorithm>
#include <cmath>

#include "compiler_core/import/rules/rules.h"

namespace lowerdeck::importing {
namespace {

using enum Binary::Kind;
using Function = Unary::Kind;

/// The dimensions that a call reduces; all of them if it names none.
class Reduction {
public:
    Reduction(const Call& call, GraphBuilder& graph)
        : graph_(graph),
          shape_(graph.shape(call.self())),
          dims_(call.integers("dim")),
          keep_(call.flag("keepdim")) {
        for (std::int64_t& dim : dims_) dim = normalizedDim(dim, std::ssize(shape_));
        if (dims_.empty() || shape_.empty()) dims_ = TensorType{.shape = shape_}.dimOrder();
        std::ranges::sort(dims_);
    }

    [[nodiscard]] double count() const {
        return static_cast<double>(elementCount(permute(shape_, dims_)));
    }

    [[nodiscard]] Value operator()(Reduce::Kind kind, Value value) const {
        return dims_.empty() ? value : graph_.add(Reduce{kind, dims_}, {value});
    }

    /// Drops the reduced dimensions, unless the call keeps them.
    [[nodiscard]] Value finish(Value reduced) const {
        if (keep_) return reduced;
        Shape kept = TensorType{.shape = shape_}.dimOrder();
        std::erase_if(kept, [&](std::int64_t dim) { return isAmong(dim, dims_); });
        return graph_.reshape(reduced, permute(shape_, kept));
    }

private:
    GraphBuilder& graph_;
    Shape shape_;
    Shape dims_;
    bool keep_;
};

Imported reduce(const Call& call, GraphBuilder& graph) {
    if (!call.onFloats()) {
        if (call.name() != "sum" || call.has("keepdim")) return {};
        return graph.aten("aten::sum.dim_IntList",
                          {call.self(), Shape{}, false, call.argument("dtype")});
    }
    const Reduction over(call, graph);

    return over.finish(over(kindNamed<Reduce>(call.name()).value(), call.self()));
}

Imported extreme(const Call& call, GraphBuilder& graph) {
    if (!call.onFloats() || call.has("other")) return {};
    const Reduction over(call, graph);
    const Value values = over.finish(
        over(call.name() == "max" ? Reduce::Kind::Max : Reduce::Kind::Min, call.self()));
    if (!call.has("dim")) return values;
    const std::string which = call.name() == "max" ? "aten::argmax" : "aten::argmin";
    return Values{values,
                  graph.aten(which, {call.self(), call.argument("dim"), call.flag("keepdim")})};
}

Imported variance(const Call& call, GraphBuilder& graph) {
    const Reduction over(call, graph);
    const Value mean = over(Reduce::Kind::Mean, call.self());
    const Value centred = graph.binary(Sub, call.self(), mean);
    const double freedom =
        std::max(over.count() - call.real("correction", call.real("unbiased", 1)), 0.0);
    Value spread = over(Reduce::Kind::Mean, graph.binary(Mul, centred, centred));
    spread = graph.binary(Mul, spread, over.count() / freedom);
    if (call.name().starts_with("std")) spread = graph.unary(Function::Sqrt, spread);
    if (!call.name().ends_with("_mean")) return over.finish(spread);
    return Values{over.finish(spread), over.finish(mean)};
}

Imported norm(const Call& call, GraphBuilder& graph) {
    const double order = call.real("ord", call.real("p", 2));
    if (!call.onFloats() || order == 0) return {};
    const Reduction over(call, graph);
    const Value size = order == 2 ? call.self() : graph.unary(Function::Abs, call.self());
    if (std::isinf(order))
        return over.finish(over(order > 0 ? Reduce::Kind::Max : Reduce::Kind::Min, size));
    const Value sum = over(Reduce::Kind::Sum, graph.aten("aten::pow.Tensor_Scalar", {size, order}));
    return over.finish(graph.aten("aten::pow.Tensor_Scalar", {sum, 1 / order}));
}

Imported logSumExp(const Call& call, GraphBuilder& graph) {
    const Reduction over(call, graph);
    constexpr float largest = std::numeric_limits<float>::max();
    const Value top = graph.add(Clamp{{-largest, largest}}, {over(Reduce::Kind::Max, call.self())});
    const Value sum =
        over(Reduce::Kind::Sum, graph.unary(Function::Exp, graph.binary(Sub, call.self(), top)));
    return over.finish(graph.binary(Add, graph.unary(Function::Log, sum), top));
}

Imported all(const Call& call, GraphBuilder& graph) {
    const Value misses = graph.aten("aten::logical_not", {call.self()});
    const Argument dims = call.has("dim") ? Argument{call.integers("dim")} : Argument{};
    const Value none = graph.aten(
        "aten::logical_not", {graph.aten("aten::any.dims", {misses, dims, call.flag("keepdim")})});
    return graph.cast(none, call.expected().at(0).dtype);
}

Imported countNonzero(const Call& call, GraphBuilder& graph) {
    return graph.aten("aten::sum.dim_IntList",
                      {graph.aten("aten::ne.Scalar", {call.self(), 0L}), call.integers("dim")});
}

/// ExecuTorch's kernel finds no dimension in a tensor of rank 0.
Imported cumulativeSum(const Call& call, GraphBuilder& graph) {
    if (graph.rank(call.self()) > 0) return {};
    return graph.cast(call.self(), call.expected().at(0).dtype);
}

Imported softmax(const Call& call, GraphBuilder& graph) {
    if (!call.onFloats() || graph.rank(call.self()) == 0) return {};
    return graph.add(Softmax{call.dim("dim")}, {call.self()});
}

/// ExecuTorch has no kernel for it. Top-k puts equal values in any order, so it is not stable.
Imported sortByTopK(const Call& call, GraphBuilder& graph) {
    if (call.flag("stable") || graph.rank(call.self()) == 0 || graph.isConstant(call.self()))
        return {};
    const std::int64_t dim = call.dim("dim");
    return graph.apply(
        {"aten::topk",
         {call.self(), graph.shape(call.self())[dim], dim, call.flag("descending"), true},
         {}});
}

}  // namespace

std::vector<RuleEntry> reductionRules() {
    return {
        {"mean sum amax amin", reduce},
        {"max min", extreme},
        {"var std var_mean std_mean", onFloats<variance>},
        {"linalg_vector_norm norm", norm},
        {"logsumexp", onFloats<logSumExp>},
        {"all", all},
        {"count_nonzero", countNonzero},
        {"sort", sortByTopK},
        {"cumsum", cumulativeSum},
        {"softmax _softmax", softmax},
    };
}

}  // namespace lowerdeck::importing
