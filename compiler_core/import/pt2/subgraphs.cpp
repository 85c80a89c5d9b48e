// The exported nodes that hold graphs of their own.

#include "compiler_core/base/ranges.h"
#include "compiler_core/import/builder/control_flow.h"
#include "compiler_core/import/pt2/graph_reader.h"

namespace lowerdeck::importing {

std::vector<Argument> GraphReader::runGraph(const Json& graph,
                                            const std::vector<Argument>& arguments,
                                            const Json* caller, std::string_view part) {
    constexpr int maxDepth = 32;
    if (depth_ == maxDepth) throw Refused(fail("it is nested more than {} levels deep", maxDepth));
    const Json& body = graph.at("arg").at("as_graph").at("graph");
    GraphReader inner(body, builder_, variables_, origins_, checkShapes_);
    inner.depth_ = depth_ + 1;
    inner.shared_ = shared_;
    inner.prefix_ = prefix_;
    inner.group_ = group_;
    inner.caller_ = caller_;
    if (caller != nullptr) {
        const Origin exported = originOf(*caller);
        const std::string& module = originFor(*caller)->module;
        inner.prefix_ += fmt::format("{}/{}/", exported.name, part);
        inner.group_ =
            fmt::format("{}{}{}.{}", module, module.empty() ? "" : ".", exported.name, part);
        inner.caller_ = exported.module;
    }
    for (std::size_t i = 0; i < arguments.size(); ++i)
        inner.bind(body.at("inputs").at(i), arguments[i]);
    return inner.run();
}

std::vector<Argument> GraphReader::runWrapped(const Json& node, const Origin& origin) {
    const Json& inputs = node.at("inputs");
    // Autocast is given a device, a type, whether it is on, and whether it caches.
    const bool harmless =
        origin.kind == "wrap_with_set_grad_enabled" ||
        (origin.kind == "wrap_with_autocast" && decode(inputs.at(2).at("arg")) == Argument{false});
    const auto body = std::ranges::find_if(
        inputs, [](const Json& input) { return input.at("arg").contains("as_graph"); });
    if (!harmless || body == inputs.end())
        throw Refused(fail("the operator {} is not supported", origin.target));
    std::vector<Argument> arguments;
    for (auto input = body + 1; input != inputs.end(); ++input)
        arguments.push_back(decode(input->at("arg")));
    return runGraph(*body, arguments);
}

std::vector<Argument> GraphReader::runControlFlow(const Json& node, const OriginPtr& origin) {
    if (!isAmong(origin->kind, {"cond", "while_loop", "scan", "map_impl"}))
        return runWrapped(node, *origin);
    const Json& inputs = node.at("inputs");
    const auto requireReal = [&](const Argument& each) {
        if (const auto* tensor = std::get_if<Operand>(&each);
            tensor != nullptr && shared_->complex.isComplex(*tensor))
            throw Refused(
                fail("{} of complex numbers is not supported; take abs, real or imag first",
                     origin->kind));
    };
    const auto list = [&](std::size_t index) {
        const Argument given = decode(inputs.at(index).at("arg"));
        const auto* tensors = std::get_if<Operands>(&given);
        const auto* numbers = std::get_if<Shape>(&given);
        if (tensors == nullptr && numbers == nullptr) return Arguments{given};
        Arguments items = tensors != nullptr ? Arguments(tensors->begin(), tensors->end())
                                             : Arguments(numbers->begin(), numbers->end());
        std::ranges::for_each(items, requireReal);
        return items;
    };
    // Each body also reads the node's last list, which is what it captured.
    const auto body = [&](std::size_t index, std::string_view part) -> Body {
        return [&, index, part](Arguments arguments) {
            const Json& graph = inputs.at(index);
            shared_->unrolled += 1 + graph.at("arg").at("as_graph").at("graph").at("nodes").size();
            if (shared_->unrolled > limits::unrolledNodes)
                throw Refused(
                    fail("it unrolls the model to more than {} nodes; use a shorter sequence or "
                         "fewer parts",
                         limits::unrolledNodes));
            appendRange(arguments, list(inputs.size() - 1));
            Arguments results = runGraph(graph, arguments, &node, part);
            std::ranges::for_each(results, requireReal);
            enter(origin);
            return results;
        };
    };
    enter(origin);
    ControlFlow flow(builder_, variables_);
    Arguments results;
    if (origin->kind == "cond") {
        results = flow.branch(decode(inputs.at(0).at("arg")), body(1, "true"), body(2, "false"));
    } else if (origin->kind == "while_loop") {
        results = flow.loop(body(0, "condition"), body(1, "body"), list(2));
    } else if (origin->kind == "scan") {
        results = flow.scan(body(0, "body"), list(1), list(2));
    } else {
        results = flow.scan(body(0, "body"), {}, list(1));
    }
    const Message everything =
        note("'{}' depends on the data, so every call computes all that it might need",
             origin->name)
            .at(origin->name);
    if (flow.dependsOnData() && !isAmong(everything, shared_->notes))
        shared_->notes.push_back(everything);
    return results;
}

}  // namespace lowerdeck::importing
