#include "compiler_core/import/builder/suppression.h"

#include <cmath>

#include "compiler_core/import/builder/call.h"

namespace lowerdeck::importing {

Operand Suppression::keep(Operand boxes, Operand scores, double maxIou) {
    GraphBuilder& graph = builder_;
    // In float64, which no back end takes, so that no index depends on rounding of its own.
    const Value corners = graph.cast(variables_.read(boxes), DType::Float64);
    Value live = graph.cast(variables_.read(scores), DType::Float64);
    const Shape shape = graph.shape(live);
    if (shape.size() != 1 || shape[0] == 0 || graph.shape(corners) != Shape{shape[0], 4})
        throw Refused(fail("nms needs boxes of shape [N, 4] and N scores"));
    const auto productOfSides = [&](Value bounds) {
        const Value sides = graph.aten(
            "aten::add.Tensor", {graph.slice(bounds, 0, 0, 2), graph.slice(bounds, 0, 2, 2)});
        const Value kept = graph.aten("aten::clamp", {sides, 0.0});
        return graph.reshape(graph.aten("aten::mul.Tensor",
                                        {graph.slice(kept, 0, 0, 1), graph.slice(kept, 0, 1, 1)}),
                             shape);
    };
    // With left and top negated, the minimum of two boxes is their intersection. An IoU above t is
    // an intersection above t / (1 + t) of the two areas.
    const Value signs = graph.constant(Tensor::of<double>({4, 1}, {-1, -1, 1, 1}));
    const Value bounds = graph.aten("aten::mul.Tensor", {graph.transpose(corners, 0, 1), signs});
    const Value allowed =
        graph.aten("aten::mul.Scalar", {productOfSides(bounds), maxIou / (1 + maxIou)});
    constexpr double gone = -HUGE_VAL;
    Places places;
    while (std::ssize(places) < std::min(shape[0], limits::keptBoxes)) {
        const Values best = graph.apply({"aten::max.dim", {live, 0L, true}, {}});
        places.push_back({best[1], graph.aten("aten::gt.Scalar", {best[0], gone})});
        const Value shared = productOfSides(graph.aten(
            "aten::minimum", {bounds, graph.aten("aten::index_select", {bounds, 1L, best[1]})}));
        const Value limit =
            graph.aten("aten::add.Tensor",
                       {allowed, graph.aten("aten::index_select", {allowed, 0L, best[1]})});
        live = graph.aten("aten::masked_fill.Scalar",
                          {live, graph.aten("aten::gt.Tensor", {shared, limit}), gone});
        live = graph.aten("aten::scatter.value", {live, 0L, best[1], gone});
    }
    return declare(std::move(places));
}

Operand Suppression::declare(Places places) {
    const Operand variable = variables_.declare(indicesOf(places, -1));
    kept_[variable.index] = std::move(places);
    return variable;
}

Value Suppression::indicesOf(const Places& places, std::int64_t filler) {
    const Value filled = builder_.concat(transformed<Value>(places, &Place::isFilled), 0);
    const Value indices = builder_.concat(transformed<Value>(places, &Place::index), 0);
    return builder_.aten(
        "aten::where.self",
        {filled, indices, builder_.constant(Tensor::of<std::int64_t>({}, {filler}))});
}

Value Suppression::rowsAt(Value table, const Places& places) {
    Shape shape = builder_.shape(table);
    const std::int64_t rows = std::exchange(shape.at(0), 1);
    const Value zeros = builder_.constant(Tensor::zeros(builder_.dtype(table), shape));
    return builder_.aten("aten::index_select",
                         {builder_.concat({table, zeros}, 0), 0L, indicesOf(places, rows)});
}

std::optional<Operands> Suppression::run(const AtenCall& call) {
    const Places* places = nullptr;
    forEachOperand(call.arguments, [&](Operand operand) {
        if (const auto found = kept_.find(operand.index); found != kept_.end())
            places = &found->second;
    });
    if (places == nullptr) return {};
    const Call arguments(builder_, schemaOf(call.op), call);
    const std::string_view name = arguments.name();
    const bool isOfIndices = kept_.contains(arguments.self().index);
    const std::int64_t count = std::ssize(*places);
    if (name == "slice" && isOfIndices && arguments.real("start") == 0 &&
        arguments.real("step", 1) == 1) {
        const double end = std::min(arguments.real("end", HUGE_VAL), static_cast<double>(count));
        if (end >= 1)
            return Operands{declare({places->begin(), places->begin() + std::lround(end)})};
    }
    if ((name == "pad" || name == "constant_pad_nd") && isOfIndices) {
        AtenCall padding = call;
        padding.arguments[0] = indicesOf(*places, std::lround(arguments.real("value")));
        return Operands{variables_.declare(builder_.apply(std::move(padding)).at(0))};
    }
    const bool picksRows =
        (name == "index" &&
         std::get<OptionalOperands>(arguments.argument("indices")).size() == 1) ||
        (name == "index_select" && arguments.integer("dim") == 0);
    if (picksRows && !isOfIndices)
        return Operands{variables_.declare(rowsAt(variables_.read(arguments.self()), *places))};
    throw Refused(
        fail("the indices that nms keeps may only be cut short, padded, returned, or used to pick "
             "rows"));
}

}  // namespace lowerdeck::importing
