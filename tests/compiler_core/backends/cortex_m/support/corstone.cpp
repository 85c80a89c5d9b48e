#include "tests/compiler_core/backends/cortex_m/support/corstone.h"

#include <cmath>
#include <cstdlib>

#include "app/workbench/deploy/program_facts.h"
#include "compiler_core/targets/families.h"
#include "tests/compiler_core/harness/sample_job.h"
#include "tests/support/parse_graph.h"

namespace lowerdeck::test {
namespace {

Board emulatedCorstone() {
    return must(loadBoard("emulated-corstone-300"));
}

}  // namespace

Recipe firmwareRecipe() {
    return {.target = "cortex-m55",
            .precision = schemes::a8w8,
            .options = {{"cortex_m_kernels", "1.1"}}};
}

Model modelWithRandomWeights(std::string_view text) {
    Graph graph;
    const Graph parsed = must(parseGraph(text));
    for (Node node : parsed.nodes) {
        if (auto* constant = std::get_if<Constant>(&node.op)) {
            const Shape& shape = node.type.shape;
            const auto terms = static_cast<float>(elementCount({shape.begin() + 1, shape.end()}));
            constant->value = randomTensor(shape, graph.size(), 1 / std::sqrt(terms));
        }
        graph.add(node.op, node.inputs, node.type, node.origins);
    }
    graph.inputs = parsed.inputs;
    graph.outputs = parsed.outputs;
    return modelOf(std::move(graph));
}

std::vector<std::string> kernelsOf(const Plan& plan) {
    std::vector<std::string> names;
    for (const Instruction& instruction : plan.method.instructions) {
        if (const auto* kernel = std::get_if<KernelCall>(&instruction.call))
            names.push_back(kernel->op);
    }
    return names;
}

bool Corstone::isExpected() {
    return std::getenv("CI") != nullptr ||
           (bare_metal::findQemu() && bare_metal::firmwareOf(emulatedCorstone()));
}

Corstone::Corstone(bare_metal::InstructionCounter::Sink takeCallCount)
    : device_(bare_metal::openGdbDevice(
          {.board = emulatedCorstone(), .takeCallCount = std::move(takeCallCount)})),
      info_(must(device_->probe({}))) {}

Corstone::Run Corstone::run(const Plan& plan, const Samples& inputs) {
    Run run{};
    Job job{.program = {bytesOf(plan)}};
    job.facts = must(factsOf(must(readProgram(job.program[0])), job.method, nullptr));
    connectSamples(job, plan.graph, inputs, run.outputs);
    const JobReport report = must(device_->run(job, {}));
    run.instructions = report.counters.at(bare_metal::instructionsCounter);
    run.log = report.log;
    return run;
}

}  // namespace lowerdeck::test
