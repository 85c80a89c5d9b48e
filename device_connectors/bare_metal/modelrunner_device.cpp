#include "device_connectors/bare_metal/modelrunner_device.h"

#include <algorithm>

#include "compiler_core/base/text.h"
#include "device_connectors/bare_metal/console_log.h"
#include "device_connectors/bare_metal/fit.h"
#include "device_connectors/bare_metal/modelrunner_client.h"

namespace lowerdeck::bare_metal {
namespace {

/// The firmware checks none of this, and would crash or answer wrongly.
Result<void> requireModelrunnerForm(const Job& job) {
    const ProgramFacts& facts = job.facts;
    if (facts.methodIndex != 0)
        return fail("executorch_modelrunner runs only a program's first method");
    if (facts.inputs.size() != 1 || !facts.takesOnlyTensors)
        return fail("executorch_modelrunner takes only a program whose one input is a tensor");
    if (!std::ranges::all_of(facts.outputs,
                             [](auto& port) { return port.isTensor && port.planned; }))
        return fail("executorch_modelrunner returns only tensors that have planned memory");
    if (!job.kernelLibraries.empty())
        return fail("executorch_modelrunner cannot load a kernel library");
    return {};
}

class ModelrunnerJob {
public:
    ModelrunnerJob(ModelrunnerClient& client, const Job& job, const Progress& progress)
        : client_(client), job_(job), progress_(progress) {}

    /// The firmware cannot say which program it holds, so each job sends its own.
    Result<JobReport> run(const Bytes& program, bool isTimed) && {
        LD_TRY(client_.synchronize());
        LD_TRY(client_.load(program));
        report_.programBytesSent = program.size();
        job_.enter(Step::Run);
        for (std::size_t index = 0; index < job_.sampleCount; ++index) {
            LD_TRY(progress_.report("Running the samples", index, job_.sampleCount));
            LD_TRY(job_.takeOutputs(index, LD_TRY(infer(index)).outputs));
        }
        if (isTimed && job_.timedRuns > 0) LD_TRY(time());
        if (isTimed && job_.tracedRuns > 0) {
            report_.warnings.push_back(
                warning("there is no profile: executorch_modelrunner times only whole inferences"));
        }
        job_.enter(Step::Fetch);
        LD_TRY(Progress{progress_.stop}.report({}));
        return std::move(report_);
    }

private:
    Result<ModelrunnerClient::Inference> infer(std::size_t index) {
        const Bytes input = index == 0 && first_ ? *first_ : LD_TRY(checkedInputs(job_, index))[0];
        if (index == 0) first_ = input;
        report_.dataBytesSent += input.size();
        return client_.infer(input, job_.facts.hasState, job_.timeout);
    }

    /// Each run costs an upload of the input, so the samples serve as the warm-up.
    Result<void> time() {
        report_.warmUpRuns = static_cast<int>(job_.sampleCount);
        const auto deadline = Clock::now() + job_.timingBudget;
        constexpr int minRuns = 3;
        for (int run = 0; run < job_.timedRuns && (run < minRuns || Clock::now() < deadline);
             ++run) {
            LD_TRY(progress_.report("Timing", run, job_.timedRuns));
            report_.latencies.emplace_back(LD_TRY(infer(0)).time);
        }
        if (std::ranges::max(report_.latencies).count() > 0) return {};
        report_.latencies.clear();
        report_.warnings.push_back(
            warning("there is no latency: the board's counter stands still"));
        return {};
    }

    ModelrunnerClient& client_;
    const Job& job_;
    const Progress& progress_;
    std::optional<Bytes> first_;
    JobReport report_{.threads = 1};
};

/// The port is open only during a call.
class ModelrunnerDevice : public Device {
public:
    explicit ModelrunnerDevice(SerialSettings settings) : settings_(std::move(settings)) {}

    [[nodiscard]] DeviceInfo described() const override { return infoOf(settings_.board); }

    Result<DeviceInfo> probe(const Progress& progress) override {
        ModelrunnerClient client = LD_TRY(connect(settings_.probeTimeout, progress));
        if (const Result<void> there = client.synchronize(); !there)
            return withConsole(there.error(), client.console(), settings_.board.console);
        DeviceInfo info = described();
        info.simulator = settings_.simulator;
        return info;
    }

    Result<JobReport> run(const Job& job, const Progress& progress) override {
        const Bytes program = Bytes::join(job.program);
        LD_TRY(requireModelrunnerForm(job));
        LD_TRY(requireFit(job.facts, program.size(), settings_.board));
        job.enter(Step::Send);
        ModelrunnerClient client =
            LD_TRY(connect(std::min(job.timeout, settings_.probeTimeout), progress));
        Result<JobReport> report =
            ModelrunnerJob(client, job, progress).run(program, settings_.simulator.empty());
        if (!report) return withConsole(report.error(), client.console(), settings_.board.console);
        report->log = withoutControlCodes(client.console());
        return report;
    }

private:
    [[nodiscard]] Result<ModelrunnerClient> connect(Milliseconds timeout,
                                                    const Progress& progress) const {
        return ModelrunnerClient(LD_TRY(settings_.port.open({timeout, progress.stop})),
                                 settings_.port.baud, timeout, progress);
    }

    SerialSettings settings_;
};

}  // namespace

Result<std::unique_ptr<Device>> openModelrunner(SerialSettings settings) {
    if (!settings.flashCommand.empty())
        return wrongCall("executorch_modelrunner needs no flashing; leave out the option 'flash'");
    // A temp pool that is too small corrupts the NPU's outputs in silence, so it is always checked.
    if (settings.board.memory.tempPool == 0)
        settings.board.memory = LD_TRY(loadBoard(modelrunnerBoard)).memory;
    return std::make_unique<ModelrunnerDevice>(std::move(settings));
}

}  // namespace lowerdeck::bare_metal
