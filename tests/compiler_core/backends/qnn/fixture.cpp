#include "tests/compiler_core/backends/qnn/fixture.h"

#include <algorithm>
#include <cstdlib>

#include "compiler_core/backends/qnn/backend.h"
#include "compiler_core/backends/qnn/libraries.h"

namespace lowerdeck::test {

void requireSdk() {
    const Result<qnn::Libraries> libraries = qnn::findLibraries(toolbox());
    if (!libraries && std::getenv("CI") == nullptr) GTEST_SKIP() << errorOf(libraries);
    ASSERT_TRUE(libraries) << errorOf(libraries);
}

bool isThorough() {
    return std::getenv("LOWERDECK_THOROUGH") != nullptr;
}

Recipe onHtp(QuantScheme precision, std::map<std::string, std::string> options, std::string chip) {
    return {.target = std::move(chip), .precision = precision, .options = std::move(options)};
}

std::string qnnRefusals(const Plan& plan) {
    std::string text;
    for (const Placement& placement : plan.placements) {
        for (const Refusal& refusal : placement.refusals) {
            if (refusal.backend == &qnn::backend()) text += refusal.reason.message() + "\n";
        }
    }
    return text;
}

std::size_t qnnPartitions(const Plan& plan) {
    return std::ranges::count(plan.partitions, &qnn::backend(), &Partition::backend);
}

Model twoLayers() {
    Graph graph;
    const auto add = [&](Op op, ValueIds inputs, const char* name) {
        const Origin origin{.name = name, .kind = std::string(nameOf(op))};
        return must(graph.infer(std::move(op), std::move(inputs),
                                {std::make_shared<const Origin>(origin)}));
    };
    const auto layer = [&](ValueId input, const Shape& weights, Interval clamp, const char* name) {
        const ValueIds inputs{input, graph.addConstant(randomTensor(weights, graph.size(), 0.2F)),
                              graph.addConstant(randomTensor({weights[0]}, graph.size()))};
        return add(Conv2d{.padding = {1, 1, 1, 1}, .clamp = clamp}, inputs, name);
    };
    graph.inputs = {graph.add(Input{"x"}, {}, {DType::Float32, {1, 3, 6, 5}})};
    const ValueId first = layer(graph.inputs[0], {8, 3, 3, 3}, {.low = 0}, "first");
    const ValueId gate = add(Unary{Unary::Kind::Sigmoid}, {first}, "gate");
    graph.outputs = {layer(gate, {8, 8, 3, 3}, {}, "second"), first};
    return modelOf(std::move(graph));
}

ScopedVariable::ScopedVariable(const char* name, const std::string& value) : name_(name) {
    if (const char* before = std::getenv(name)) before_ = before;
    ::setenv(name, value.c_str(), 1);
}

ScopedVariable::~ScopedVariable() {
    if (before_) {
        ::setenv(name_, before_->c_str(), 1);
    } else {
        ::unsetenv(name_);
    }
}

}  // namespace lowerdeck::test
