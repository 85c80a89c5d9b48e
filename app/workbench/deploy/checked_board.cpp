#include "app/workbench/deploy/checked_board.h"

#include <algorithm>

#include "compiler_core/diagnose/layers.h"
#include "compiler_core/diagnose/samples.h"
#include "compiler_core/execute/interpreter.h"
#include "device_connectors/registry/connectors.h"

namespace lowerdeck {
namespace {

Result<SampleTensors> interpret(const Graph& graph, std::vector<bool> inHalf,
                                const SampleTensors& inputs, const Progress& progress) {
    const SingleThreaded reproducible;
    const Interpreter interpreter = LD_TRY(Interpreter::create(graph, std::move(inHalf)));
    SampleTensors outputs;
    for (const std::vector<Tensor>& sample : inputs) {
        LD_TRY(progress.report({}));
        outputs.push_back(LD_TRY(interpreter.run(sample)));
    }
    return outputs;
}

Result<Expectation> expectationOf(const Build& build, const SampleTensors& inputs,
                                  const Progress& progress) {
    const Graph& graph = build.plan.graph;
    Expectation expected;
    expected.simulated = LD_TRY(interpret(graph, nodesInHalf(build.plan), inputs, progress));
    expected.inFloat = [&build, &inputs, progress] {
        return interpret(build.model->graph, {}, inputs, progress);
    };
    expected.isQuantized =
        quantizesAnything(build.recipe) || std::ranges::any_of(graph.nodes, [](const Node& node) {
            return node.type.quantization.has_value();
        });
    for (const ValueId output : graph.outputs)
        expected.steps.push_back(stepOf(graph, output).value_or(0));
    return expected;
}

Result<Expectation> expectationOf(const Program& program, const Signature& signature,
                                  const DeployOptions& options, const SampleTensors& inputs,
                                  const Progress& progress) {
    Expectation expected;
    DeployOptions here{.method = options.method,
                       .threads = 1,
                       .warmUpRuns = 0,
                       .timedRuns = 0,
                       .profile = false,
                       .kernelLibraries = options.kernelLibraries};
    here.samples = heldSamples(
        transformed<Sample>(inputs, [](const std::vector<Tensor>& each) { return Sample{each}; }));
    here.observer = [&](std::span<const Tensor> /*inputs*/, std::span<const Tensor> outputs) {
        expected.simulated.emplace_back(outputs.begin(), outputs.end());
        return Result<void>();
    };
    LD_TRY(deploy(program, *LD_TRY(openDevice(localDeviceName)), here, progress));
    for (const TensorType& type : signature.outputs)
        expected.steps.push_back(type.quantization ? type.quantization->scale() : 0);
    return expected;
}

}  // namespace

CheckedBoard::CheckedBoard(Device& board, std::string name, Signature signature, const Build* build,
                           const Program& program, const DeployOptions& options)
    : board_(board),
      name_(std::move(name)),
      signature_(std::move(signature)),
      build_(build),
      program_(program),
      options_(options) {}

Result<Expectation> CheckedBoard::simulate(const Progress& progress) const {
    if (build_ != nullptr) return expectationOf(*build_, inputs_, progress);
    return expectationOf(program_, signature_, options_, inputs_, progress);
}

/// Fails if this computer cannot simulate the program.
Result<void> CheckedBoard::judge(const Progress& progress) {
    const std::optional<Message> fault = LD_TRY(findFault(answers_, LD_TRY(simulate(progress))));
    if (!fault) return {};
    fault_ = fail(
        "{} is faulty, so nothing is scored: {}; check that its firmware suits the program, and "
        "that an NPU reaches the program and the pools with no stale cache between",
        name_, fault->message());
    return {};
}

Result<JobReport> CheckedBoard::run(const Job& job, const Progress& progress) {
    if (std::exchange(hasRun_, true)) return board_.run(job, progress);  // a later clip
    const std::size_t checked = std::min(job.sampleCount, checkedSamples);
    inputs_.resize(checked);
    bool simulated = false;
    bool allEqual = true;
    Job watched = job;
    watched.inputsOf = [&](std::size_t index) -> Result<std::vector<Bytes>> {
        std::vector<Bytes> inputs = LD_TRY(job.inputsOf(index));
        if (index < checked) inputs_[index] = fromStorage(inputs, signature_.inputs);
        return inputs;
    };
    watched.takeOutputs = [&](std::size_t index,
                              const std::vector<Bytes>& outputs) -> Result<void> {
        LD_TRY(job.takeOutputs(index, outputs));
        if (index >= checked && (simulated || !allEqual)) return {};
        const std::vector<Tensor> answer = fromStorage(outputs, signature_.outputs);
        if (index < checked) answers_.push_back(answer);
        allEqual = allEqual && answer == answers_.front();
        if (index + 1 != checked) return {};
        Result<void> judged = judge({progress.stop});
        if (!judged && judged.error().kind == ErrorKind::Cancelled) return judged;
        simulated = static_cast<bool>(judged);
        return fault_ && !options_.saveOutputs ? *fault_ : Result<void>();
    };
    Result<JobReport> report = board_.run(watched, progress);
    if (!report && fault_) return *fault_;  // without what the device adds to a failure
    if (answers_.size() == checkedSamples && !simulated && allEqual &&
        std::ranges::count(inputs_, inputs_.front()) < std::ssize(inputs_))
        equalAnswers_ = job.sampleCount;
    return report;
}

Result<void> CheckedBoard::vouchFor(RunResult& result) const {
    if (fault_) return *fault_;
    if (equalAnswers_ == 0) return {};
    result.accuracy.reset();
    result.warnings.push_back(
        warning("nothing is scored, since {} gave the same outputs for all {} samples: it is "
                "faulty, unless "
                "the program ignores its input, which this computer cannot try",
                name_, equalAnswers_));
    return {};
}

}  // namespace lowerdeck
