#include "compiler_core/import/builder/control_flow.h"

#include <algorithm>
#include "compiler_core/base/ranges.h"

namespace lowerdeck::importing {

namespace {

bool isTrue(const GraphBuilder& builder, Value constant) {
    return builder.content(constant).cast(DType::Float64).elements<double>()[0] != 0;
}

/// The constant terms of a conjunction, which may be all of it.
Values knownTerms(const GraphBuilder& builder, Value truth) {
    Values known;
    Values waiting{truth};
    constexpr int maxTerms = 64;
    for (int i = 0; i < maxTerms && !waiting.empty(); ++i) {
        const Value term = waiting.back();
        waiting.pop_back();
        const Node& node = builder.node(term);
        const auto* call = node.as<Aten>();
        if (node.is<Constant>()) {
            known.push_back(term);
        } else if (node.is<Reshape>() ||
                   (call != nullptr &&
                    isAmong(call->op, {"aten::logical_and", "aten::bitwise_and.Tensor"}))) {
            for (const ValueId input : node.inputs) waiting.push_back({input});
        }
    }
    return known;
}

}  // namespace

Value ControlFlow::truthOf(const Argument& condition) {
    if (const auto* variable = std::get_if<Operand>(&condition))
        return builder_.reshape(builder_.cast(variables_.read(*variable), DType::Bool), {});
    return builder_.cast(builder_.filled({}, std::get<bool>(condition) ? 1 : 0), DType::Bool);
}

Arguments ControlFlow::select(Value truth, const Arguments& ifTrue, const Arguments& ifFalse) {
    dependsOnData_ = true;
    Arguments results;
    for (std::size_t i = 0; i < ifTrue.size(); ++i) {
        if (ifTrue[i] == ifFalse.at(i)) {
            results.push_back(ifTrue[i]);
            continue;
        }
        if (!std::holds_alternative<Operand>(ifTrue[i]) ||
            !std::holds_alternative<Operand>(ifFalse[i]))
            throw Refused(fail("a Python number depends on the data; make it a tensor"));
        const Value first = variables_.read(std::get<Operand>(ifTrue[i]));
        const Value second = variables_.read(std::get<Operand>(ifFalse[i]));
        if (builder_.shape(first) != builder_.shape(second))
            throw Refused(fail("a shape depends on the data, and shapes must be static"));
        results.emplace_back(
            variables_.declare(builder_.aten("aten::where.self", {truth, first, second})));
    }
    return results;
}

Arguments ControlFlow::branch(const Argument& condition, const Body& ifTrue, const Body& ifFalse) {
    const Value truth = truthOf(condition);
    if (builder_.isConstant(truth)) return isTrue(builder_, truth) ? ifTrue({}) : ifFalse({});
    const Arguments first = ifTrue({});
    return select(truth, first, ifFalse({}));
}

Arguments ControlFlow::loop(const Body& condition, const Body& body, Arguments carried) {
    // `carried` goes on as if the data never ended the loop, so that a counter stays constant.
    Arguments results = carried;
    std::optional<Value> running;
    while (true) {
        const Value truth = truthOf(condition(carried).at(0));
        const Values known = knownTerms(builder_, truth);
        if (known.empty())
            throw Refused(fail(
                "the loop has no bound; add a counter to its condition, as in (i < 10) & more"));
        if (!std::ranges::all_of(known, [&](Value term) { return isTrue(builder_, term); }))
            return results;
        if (!builder_.isConstant(truth))
            running = running ? builder_.aten("aten::logical_and", {*running, truth}) : truth;
        carried = body(carried);
        results = running ? select(*running, carried, results) : carried;
    }
}

Arguments ControlFlow::scan(const Body& body, Arguments carried, const Arguments& sequences) {
    const Values wholes = transformed<Value>(
        sequences, [&](const Argument& each) { return variables_.read(std::get<Operand>(each)); });
    const std::int64_t length = builder_.shape(wholes.at(0)).at(0);
    if (length == 0) throw Refused(fail("it has an empty tensor"));
    std::vector<Values> entries;
    for (std::int64_t step = 0; step < length; ++step) {
        Arguments arguments = carried;
        for (const Value whole : wholes)
            arguments.emplace_back(
                variables_.declare(builder_.aten("aten::select.int", {whole, 0L, step})));
        const Arguments results = body(std::move(arguments));
        for (std::size_t i = 0; i < carried.size(); ++i) carried[i] = results.at(i);
        entries.resize(results.size() - carried.size());
        for (std::size_t i = 0; i < entries.size(); ++i)
            entries[i].push_back(variables_.read(std::get<Operand>(results[carried.size() + i])));
    }
    for (const Values& parts : entries)
        carried.emplace_back(variables_.declare(builder_.aten("aten::stack", {parts})));
    return carried;
}

}  // namespace lowerdeck::importing
