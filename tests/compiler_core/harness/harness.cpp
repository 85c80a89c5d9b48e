#include "tests/compiler_core/harness/harness.h"

#include <algorithm>
#include <cmath>
#include <random>

#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/backends/api/vendor_compiler.h"
#include "compiler_core/execute/interpreter.h"
#include "compiler_core/import/import.h"
#include "compiler_core/quantize/calibrate.h"
#include "compiler_core/targets/families.h"
#include "device_connectors/registry/saved_devices.h"
#include "device_connectors/resident/local_device.h"
#include "tests/compiler_core/harness/sample_job.h"
#include "tests/support/parse_graph.h"

namespace lowerdeck::test {
namespace {

Samples readSamples(const Path& file, const Graph& graph, const ValueIds& values) {
    std::vector<TensorSpec> specs;
    for (const ValueId id : values) {
        specs.push_back({fmt::format("x{}", specs.size()), graph[id].type.logicalDType(),
                         graph[id].type.shape});
    }
    const std::unique_ptr<DataSet> data = must(openDataSet({.location = file}, specs));
    Samples samples;
    for (std::size_t i = 0; i < data->size(); ++i) samples.push_back(must(data->read(i)).inputs);
    return samples;
}

Samples run(Job job, const Graph& graph, const Samples& inputs, Device& device) {
    Samples outputs;
    job.threads = 1;
    job.warmUpRuns = job.timedRuns = 0;
    connectSamples(job, graph, inputs, outputs);
    must(device.run(job, {}));
    return outputs;
}

}  // namespace

void connectSamples(Job& job, const Graph& graph, const Samples& inputs, Samples& outputs) {
    outputs.resize(inputs.size());
    job.sampleCount = inputs.size();
    job.inputsOf = [&](std::size_t sample) -> Result<std::vector<Bytes>> {
        std::vector<Bytes> stored;
        for (const ValueId input : graph.inputs)
            stored.push_back(toStorage(inputs[sample][stored.size()], graph[input].type));
        return stored;
    };
    job.takeOutputs = [&](std::size_t sample, const std::vector<Bytes>& stored) -> Result<void> {
        for (std::size_t i = 0; i < stored.size(); ++i) {
            outputs[sample].push_back(
                fromStorage(Bytes::copyOf(stored[i].span()), graph[graph.outputs.at(i)].type));
        }
        return {};
    };
}

Model modelOf(Graph graph) {
    Model model{std::move(graph)};
    for (const Node& node : model.graph.nodes)
        model.origins = merged(std::move(model.origins), node.origins);
    return model;
}

Model modelOf(std::string_view text) {
    return modelOf(must(parseGraph(text)));
}

Tensor randomTensor(const Shape& shape, unsigned seed, float deviation) {
    std::mt19937 random(seed);
    std::normal_distribution<float> normal(0, deviation);
    std::vector<float> values(elementCount(shape));
    for (float& value : values) value = normal(random);
    return Tensor::of(shape, std::move(values));
}

Samples randomSamples(const Graph& graph, std::size_t count, unsigned seed) {
    Samples samples(count);
    for (std::vector<Tensor>& sample : samples) {
        for (const ValueId input : graph.inputs)
            sample.push_back(randomTensor(graph[input].type.shape, ++seed));
    }
    return samples;
}

Statistics statisticsOf(const Model& model, const Recipe& recipe, const Samples& samples) {
    SampleList data(samples);
    return must(calibrate(must(simplify(model, recipe)), data));
}

Result<Plan> planFor(const Model& model, const Recipe& recipe, const Samples& samples) {
    Result<Plan> plan = compile(model, {}, recipe);
    if (plan || plan.error().kind != ErrorKind::MissingStatistics) return plan;
    return compile(model, statisticsOf(model, recipe, samples), recipe);
}

Bytes bytesOf(const Plan& plan) {
    return Bytes::join(must(link(plan)).pieces);
}

ValueId nodeNamed(const Plan& plan, std::string_view name) {
    for (const Node& node : plan.graph.nodes) {
        for (const OriginPtr& origin : node.origins) {
            if (origin->name == name) return outcomes(plan, {origin}).front().nodes.front();
        }
    }
    throw std::runtime_error(fmt::format("no node holds '{}'", name));
}

std::string refusalsIn(const Plan& plan) {
    std::string text;
    for (const Placement& placement : plan.placements) {
        for (const Refusal& refusal : placement.refusals) text += refusal.reason.message() + "\n";
    }
    return text;
}

Samples interpret(const Graph& graph, const Samples& inputs) {
    const SingleThreaded quiet;
    Interpreter interpreter = must(Interpreter::create(graph));
    Samples outputs;
    for (const std::vector<Tensor>& sample : inputs)
        outputs.push_back(must(interpreter.run(sample)));
    return outputs;
}

Device& libTorch() {
    static const std::unique_ptr<Device> device = must(openDevice(libTorchDevice));
    return *device;
}

Device& runtime(std::string_view version) {
    static const auto newest = openLocalDevice(must(findLocalRunner()));
    static const auto oldest =
        openLocalDevice(binaryDir() / "tests/runtime-1.5.1/lowerdeck-runner");
    return version == "1.5.1" ? *oldest : *newest;
}

Samples execute(const Plan& plan, const Samples& inputs, Device& device,
                const std::vector<std::string>& kernelLibraries) {
    Job job{.program = must(link(plan)).pieces, .kernelLibraries = kernelLibraries};
    if (plan.isDynamic)
        job.shapesOf = [&](std::size_t index) {
            return transformed<Shape>(inputs[index], &Tensor::shape);
        };
    return run(std::move(job), plan.graph, inputs, device);
}

const Toolbox& toolbox() {
    static const Toolbox tools = must(findToolbox());
    return tools;
}

Plan finished(const Plan& plan, const Recipe& recipe) {
    static VendorCache cache;
    return must(runVendorCompilers(plan, recipe, toolbox(), cache));
}

Samples execute(const Plan& plan, const Recipe& recipe, const Samples& inputs) {
    // The simulator stays loaded even for a plan without partitions, which saves a restart.
    Job job;
    for (const Family& family : families()) {
        const bool isOwn = isAmong(recipe.target, family.targets, &Target::name);
        for (const Simulator& simulator : family.simulators) {
            if (!isOwn && simulator.id != "cortex_m") continue;
            SimulatorSetup setup = must(simulator.setUp(toolbox(), optionsOf(recipe)));
            appendRange(job.kernelLibraries, setup.libraries);
            job.environment.merge(setup.environment);
        }
    }
    if (plan.isDynamic)
        job.shapesOf = [&](std::size_t index) {
            return transformed<Shape>(inputs[index], &Tensor::shape);
        };
    const Result<Program> direct = linkForSimulation(plan);
    job.program = direct ? direct->pieces : must(link(finished(plan, recipe))).pieces;
    return run(std::move(job), plan.graph, inputs, runtime(recipe.runtime));
}

double worstError(const Samples& actual, const Samples& expected) {
    constexpr double wrong = std::numeric_limits<double>::infinity();
    double worst = 0;
    for (std::size_t output = 0; output < expected.at(0).size(); ++output) {
        double low = 0;
        double high = 0;
        double difference = 0;
        for (std::size_t sample = 0; sample < expected.size(); ++sample) {
            const Tensor& got = actual.at(sample).at(output);
            const Tensor& wanted = expected[sample][output];
            if (got.dtype() != wanted.dtype() || got.shape() != wanted.shape()) return wrong;
            const Tensor left = got.cast(DType::Float64);
            const Tensor right = wanted.cast(DType::Float64);
            const double* next = left.elements<double>().data();
            for (const double value : right.elements<double>()) {
                const double gap = std::abs(*next++ - value);
                if (!std::isfinite(gap)) return wrong;
                difference = std::max(difference, gap);
                low = std::min(low, value);
                high = std::max(high, value);
            }
        }
        worst = std::max(worst, high > low ? difference / (high - low) : difference);
    }
    return worst;
}

Path casesFolder() {
    return binaryDir() / "tests/cases";
}

std::vector<std::string> caseNames() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(casesFolder()))
        names.push_back(entry.path().filename());
    std::ranges::sort(names);
    return names;
}

Case loadCase(const Path& folder) {
    Case loaded{casesFolder() / folder};
    loaded.model = must(importModel(loaded.folder / "model.pt2"));
    const Graph& graph = loaded.model.graph;
    loaded.inputs = readSamples(loaded.folder / "inputs.npz", graph, graph.inputs);
    loaded.expected = readSamples(loaded.folder / "expected.npz", graph, graph.outputs);
    return loaded;
}

}  // namespace lowerdeck::test
