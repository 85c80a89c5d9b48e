#include "tests/compiler_core/backends/neutron/support.h"

#include <cmath>

#include "compiler_core/base/text.h"

namespace lowerdeck::test {

Recipe rt700(DimOrder order, bool integerIo) {
    return {.target = "imxrt700",
            .precision = schemes::a8w8,
            .dimOrder = order,
            .integerIo = integerIo};
}

Recipe with(Recipe recipe, Rule rule) {
    recipe.rules.push_back(std::move(rule));
    return recipe;
}

Model modelWithWeights(std::string_view text) {
    constexpr std::string_view marker = "weights [";
    std::string expanded;
    unsigned seed = 100;
    for (const std::string_view line : split(text, '\n')) {
        const std::size_t at = line.find(marker);
        expanded += line.substr(0, at);
        if (at != std::string_view::npos) {
            const std::string_view extents = line.substr(at + marker.size());
            Shape shape;
            for (const std::string_view extent : split(extents, ','))
                shape.push_back(std::stol(std::string(extent)));
            const std::int64_t fanIn = elementCount(shape) / shape[0];
            const Tensor values = randomTensor(shape, ++seed, 1 / std::sqrt(fanIn + 1.0F));
            std::vector<std::string> numbers;
            for (const float value : values.elements<float>())
                numbers.push_back(fmt::format("{}", value));
            expanded +=
                fmt::format("constant {{value=[{}]}} : float32[{}", joined(numbers), extents);
        }
        expanded += '\n';
    }
    return modelOf(expanded);
}

std::string refusalsOfOperators(const Plan& plan) {
    std::string text;
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        if (plan.graph[id].is<Convert, Reorder>()) continue;
        for (const Refusal& refusal : plan.placements[id].refusals)
            text += refusal.reason.message() + "\n";
    }
    return text;
}

std::vector<const DelegateCall*> callsOf(const Plan& plan) {
    std::vector<const DelegateCall*> calls;
    for (const Instruction& instruction : plan.method.instructions) {
        if (const auto* call = std::get_if<DelegateCall>(&instruction.call)) calls.push_back(call);
    }
    return calls;
}

neutron::TfliteFile tfliteOf(const DelegateCall& call) {
    return must(neutron::readTflite(Bytes::join(call.source.value().pieces)));
}

std::vector<std::string> operatorsOf(const Plan& plan) {
    std::vector<std::string> codes;
    for (const DelegateCall* call : callsOf(plan)) {
        for (const neutron::FileOperator& op : tfliteOf(*call).operators) codes.push_back(op.code);
    }
    return codes;
}

}  // namespace lowerdeck::test
