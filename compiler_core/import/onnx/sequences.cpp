// Recurrent layers, which are unrolled, and attention.

#include <cmath>

#include "compiler_core/import/exchange/windows.h"
#include "compiler_core/import/onnx/operator.h"

namespace lowerdeck::importing::onnx {
namespace {

/// One direction of an RNN, a GRU or an LSTM.
class Cell {
public:
    Cell(Operator& op, GraphBuilder& graph, std::int64_t direction, std::int64_t batch)
        : op_(op),
          graph_(graph),
          direction_(direction),
          weights_(own(1)),
          recurrence_(own(2)),
          width_(graph.shape(recurrence_).at(1)) {
        const std::int64_t gates = graph.shape(recurrence_)[0];
        const Value biases = op.has(3) ? own(3) : graph.filled({2 * gates}, 0);
        inputBias_ = graph.slice(biases, 0, 0, gates);
        stateBias_ = graph.slice(biases, 0, gates, gates);
        for (std::size_t index = 5; index < (op.type == "LSTM" ? 7 : 6); ++index) {
            state.push_back(op.has(index)
                                ? graph.aten("aten::select.int",
                                             {op.input(index), op.integer("layout"), direction})
                                : graph.filled({batch, width_}, 0));
        }
    }

    /// What the inputs add to the gates, for all steps at once.
    Value project(Value inputs) {
        return graph_.aten("aten::linear", {inputs, weights_, inputBias_});
    }

    Value step(Value given) {
        const Value carried = graph_.aten("aten::linear", {state[0], recurrence_, stateBias_});
        if (op_.type == "RNN") return state[0] = tanh(add(given, carried));
        return state[0] =
                   op_.type == "GRU" ? gatedStep(given, carried) : memoryStep(add(given, carried));
    }

    Values state;

private:
    Value own(std::size_t index) {
        return graph_.aten("aten::select.int", {op_.input(index), 0L, direction_});
    }
    Value gate(Value all, std::int64_t index, std::int64_t dim = 1) {
        return graph_.slice(all, dim, index * width_, width_);
    }
    Value add(Value left, Value right) { return graph_.binary(Binary::Kind::Add, left, right); }
    Value mul(Value left, Value right) { return graph_.binary(Binary::Kind::Mul, left, right); }
    Value sigmoid(Value value) { return graph_.unary(Unary::Kind::Sigmoid, value); }
    Value tanh(Value value) { return graph_.unary(Unary::Kind::Tanh, value); }

    Value gatedStep(Value given, Value carried) {
        const Value keep = sigmoid(add(gate(given, 0), gate(carried, 0)));
        const Value reset = sigmoid(add(gate(given, 1), gate(carried, 1)));
        const Value past =
            op_.flag("linear_before_reset")
                ? mul(reset, gate(carried, 2))
                : graph_.aten("aten::linear", {mul(reset, state[0]), gate(recurrence_, 2, 0),
                                               gate(stateBias_, 2, 0)});
        const Value fresh = tanh(add(gate(given, 2), past));
        return add(fresh, mul(keep, graph_.binary(Binary::Kind::Sub, state[0], fresh)));
    }

    /// The gates are input, output, forget and cell. The first three may have peepholes.
    Value memoryStep(Value gates) {
        const auto opening = [&](std::int64_t index) {
            return sigmoid(op_.has(7)
                               ? add(gate(gates, index), mul(state[1], gate(own(7), index, 0)))
                               : gate(gates, index));
        };
        const Value kept = mul(opening(2), state[1]);
        state[1] = add(kept, mul(opening(0), tanh(gate(gates, 3))));
        return mul(opening(1), tanh(state[1]));
    }

    Operator& op_;
    GraphBuilder& graph_;
    std::int64_t direction_;
    Value weights_;
    Value recurrence_;
    std::int64_t width_;
    Value inputBias_;
    Value stateBias_;
};

void requireUsualCell(Operator& op, GraphBuilder& graph, std::int64_t steps) {
    op.ignore({"hidden_size"});
    const std::vector<std::string> activations = op.texts("activations");
    for (std::size_t i = 0; i < activations.size(); ++i) {
        const bool isGate = op.type != "RNN" && i % (op.type == "GRU" ? 2 : 3) == 0;
        if (activations[i] != (isGate ? "Sigmoid" : "Tanh"))
            throw unsupported("the activation " + activations[i]);
    }
    if (op.flag("input_forget")) throw unsupported("input_forget");
    for (const std::int64_t length : op.has(4) ? constantIntegers(graph, op.input(4)) : Shape()) {
        if (length != steps) throw unsupported("sequence_lens");
    }
}

Imported recurrent(Operator& op, GraphBuilder& graph) {
    const bool batchFirst = op.flag("layout");
    const Value inputs = batchFirst ? graph.transpose(op.input(), 0, 1) : op.input();
    const std::int64_t steps = graph.shape(inputs).at(0);
    requireUsualCell(op, graph, steps);
    const std::size_t way = op.choice("direction", {"forward", "reverse", "bidirectional"});
    std::vector<Values> parts(op.type == "LSTM" ? 3 : 2);
    for (std::int64_t direction = 0; direction < (way == 2 ? 2 : 1); ++direction) {
        const bool backward = way == 1 || direction == 1;
        Cell cell(op, graph, direction, graph.shape(inputs).at(1));
        const Value given = cell.project(inputs);
        Values results;
        for (std::int64_t step = 0; step < steps; ++step)
            results.push_back(cell.step(
                graph.aten("aten::select.int", {given, 0L, backward ? steps - 1 - step : step})));
        if (backward) std::ranges::reverse(results);
        parts[0].push_back(graph.aten("aten::stack", {results}));
        for (std::size_t i = 0; i < cell.state.size(); ++i) parts[i + 1].push_back(cell.state[i]);
    }
    Values results{graph.aten("aten::stack", {parts[0], 1L})};
    if (batchFirst) results[0] = graph.permute(results[0], {2, 0, 1, 3});
    for (const Values& states : std::span(parts).subspan(1))
        results.push_back(graph.aten("aten::stack", {states, batchFirst ? 1L : 0L}));
    return results;
}

/// [batch, heads, length, width], from that or from [batch, length, heads * width].
Value byHead(Operator& op, GraphBuilder& graph, std::size_t index, const std::string& heads) {
    const std::int64_t count = op.integer(heads);
    const Shape shape = graph.shape(op.input(index));
    if (shape.size() != 3) return op.input(index);
    return graph.transpose(reshapedTo(graph, op.input(index), {shape[0], shape[1], count, -1}), 1,
                           2);
}

Value likeInput(Operator& op, GraphBuilder& graph, Value byHeads) {
    return graph.rank(op.input()) == 3
               ? graph.aten("aten::flatten.using_ints", {graph.transpose(byHeads, 1, 2), 2L})
               : byHeads;
}

/// Adds what the mask and causality say to the scores.
Value masked(Operator& op, GraphBuilder& graph, Value scores, std::int64_t past) {
    const Shape shape = graph.shape(scores);
    if (op.has(3)) {
        Value mask = op.input(3);
        if (graph.dtype(mask) == DType::Bool)
            mask = graph.aten("aten::where.self",
                              {mask, graph.filled({}, 0), graph.filled({}, -INFINITY)});
        scores = graph.binary(
            Binary::Kind::Add, scores,
            padded(graph, mask, {0}, {shape.at(3) - graph.shape(mask).at(graph.rank(mask) - 1)},
                   -HUGE_VAL));
    }
    if (!op.flag("is_causal")) return scores;
    return graph.binary(
        Binary::Kind::Add, scores,
        graph.aten("aten::triu", {graph.filled({shape.at(2), shape.at(3)}, -INFINITY), past + 1}));
}

Imported attention(Operator& op, GraphBuilder& graph) {
    using enum Binary::Kind;
    op.ignore({"softmax_precision"});
    const Value queries = byHead(op, graph, 0, "q_num_heads");
    const Shape shape = graph.shape(queries);
    const auto withPast = [&](std::size_t index) {
        const Value own = byHead(op, graph, index, "kv_num_heads");
        return op.has(index + 3) ? graph.concat({op.input(index + 3), own}, 2) : own;
    };
    const auto forEachHead = [&](Value shared) {
        const Shape own = graph.shape(shared);
        const Value copies =
            graph.expand(graph.aten("aten::unsqueeze", {shared, 2L}),
                         {own.at(0), own.at(1), shape.at(1) / std::max<std::int64_t>(own[1], 1),
                          own.at(2), own.at(3)});
        return graph.reshape(copies, {own[0], shape[1], own[2], own[3]});
    };
    const Value keys = withPast(1);
    const Value values = withPast(2);
    const Value scaled = graph.binary(Mul, queries, op.real("scale", 1 / std::sqrt(shape.at(3))));
    Values stages{graph.aten("aten::matmul", {scaled, graph.transpose(forEachHead(keys), 2, 3)})};
    const double cap = op.real("softcap", 0);
    stages.push_back(
        cap > 0 ? graph.binary(
                      Mul, graph.unary(Unary::Kind::Tanh, graph.binary(Div, stages[0], cap)), cap)
                : stages[0]);
    stages.push_back(masked(op, graph, stages[1], op.has(4) ? graph.shape(op.input(4)).at(2) : 0));
    stages.push_back(
        graph.aten(op.has(3) ? "aten::_safe_softmax" : "aten::softmax.int", {stages[2], -1L}));
    const Value result = graph.aten("aten::matmul", {stages[3], forEachHead(values)});
    return Values{likeInput(op, graph, result), keys, values,
                  stages.at(op.integer("qk_matmul_output_mode"))};
}

Imported rotaryEmbedding(Operator& op, GraphBuilder& graph) {
    using enum Binary::Kind;
    const Value input = byHead(op, graph, 0, "num_heads");
    const std::int64_t width = graph.shape(input).at(3);
    const std::int64_t turned =
        op.integer("rotary_embedding_dim") > 0 ? op.integer("rotary_embedding_dim") : width;
    const auto angles = [&](std::size_t index) {
        const Value rows =
            op.has(3) ? gathered(graph, op.input(index), 0, op.input(3)) : op.input(index);
        return graph.aten("aten::unsqueeze", {rows, 1L});
    };
    const Value cos = angles(1);
    const Value sin = angles(2);
    const bool interleaved = op.flag("interleaved");
    const Value first =
        stepped(graph, input, 3, 0, interleaved ? turned : turned / 2, interleaved ? 2 : 1);
    const Value second =
        stepped(graph, input, 3, interleaved ? 1 : turned / 2, turned, interleaved ? 2 : 1);
    const Values halves{
        graph.binary(Sub, graph.binary(Mul, first, cos), graph.binary(Mul, second, sin)),
        graph.binary(Add, graph.binary(Mul, first, sin), graph.binary(Mul, second, cos))};
    const Value both = interleaved ? graph.aten("aten::flatten.using_ints",
                                                {graph.aten("aten::stack", {halves, -1L}), 3L})
                                   : graph.concat(halves, 3);
    return likeInput(op, graph,
                     graph.concat({both, stepped(graph, input, 3, turned, width, 1)}, 3));
}

}  // namespace

std::vector<Rule> sequenceRules() {
    return {{"RNN GRU LSTM", recurrent},
            {"Attention", attention},
            {"RotaryEmbedding", rotaryEmbedding}};
}

}  // namespace lowerdeck::importing::onnx
