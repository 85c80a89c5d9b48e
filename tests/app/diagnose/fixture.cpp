#include "tests/app/diagnose/fixture.h"

#include "app/workbench/diagnosis/device_executor.h"

namespace lowerdeck::test {

Result<void> plantFault(Job& job, const Plan& plan, ValueId layer) {
    const Node& node = plan.graph[layer];
    const Tensor& bias = *plan.graph.constant(node.inputs[2]);
    const std::vector<float>& scales = plan.graph[node.inputs[2]].type.quantization->scales;
    std::vector wrong(bias.elements<std::int32_t>().begin(), bias.elements<std::int32_t>().end());
    for (std::size_t channel = 0; channel < 4; ++channel) {
        wrong[channel] +=
            static_cast<std::int32_t>(20 * node.type.quantization->scale() / scales[channel]);
    }
    std::string program(Bytes::join(job.program).text());
    const std::size_t place = program.find(bias.bytes().text());
    if (place == std::string::npos) return fail("the program does not hold that bias");
    program.replace(place, bias.bytes().size(), Bytes::own(std::move(wrong)).text());
    job.program = {Bytes::own(std::move(program))};
    return {};
}

std::string messagesOf(const std::vector<Message>& errors) {
    std::string text;
    for (const Error& error : errors) text += error.message() + '\n';
    return text;
}

BuildPtr buildOf(const Model& model, const Recipe& recipe, const Samples& calibration) {
    const Build build{.recipe = recipe,
                      .model = std::make_shared<const Model>(model),
                      .statistics = std::make_shared<const Statistics>(),
                      .resolved = std::make_shared<const ResolvedModel>()};
    return must(withPlan(build, must(planFor(model, recipe, calibration))));
}

}  // namespace lowerdeck::test
