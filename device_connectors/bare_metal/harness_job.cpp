#include <algorithm>
#include <cmath>

#include "compiler_core/base/text.h"
#include "device_connectors/bare_metal/console_log.h"
#include "device_connectors/bare_metal/fit.h"
#include "device_connectors/bare_metal/serial_device.h"

namespace lowerdeck::bare_metal {
namespace {

template <typename Number>
Number median(std::vector<Number> numbers) {
    std::ranges::sort(numbers);
    return numbers[numbers.size() / 2];
}

class HarnessJob {
public:
    HarnessJob(HarnessClient& harness, const SerialSettings& settings, const Job& job,
               const Progress& progress)
        : harness_(harness),
          greeting_(harness.greeting()),
          settings_(settings),
          job_(job),
          progress_(progress),
          clockHz_(greeting_.clockHz > 0 ? greeting_.clockHz : settings.board.clockHz) {}

    Result<JobReport> run() {
        Board firmware{.title = "the board's firmware"};
        if (!greeting_.target.empty()) firmware.targets = {greeting_.target};
        LD_TRY(requireFit(job_.facts, 0, firmware));
        LD_TRY(load(/*traced=*/false));

        job_.enter(Step::Run);
        LD_TRY(runSamples());
        const bool real = settings_.simulator.empty();
        if (real && job_.timedRuns > 0) LD_TRY(runForTime());
        if (real && job_.tracedRuns > 0) LD_TRY(runForTrace());
        if (!report_.counters.contains(tempPoolUsed)) {  // nothing has run yet
            LD_TRY(send(0));
            LD_TRY(execute());
        }

        job_.enter(Step::Fetch);
        LD_TRY(progress_.report("Fetching the trace"));
        if (report_.tracedRuns > 0) report_.etdump = LD_TRY(harness_.read(wire::Source::Trace));
        if (harness_.repeats() > manyRepeats) {
            report_.warnings.push_back(
                warning("{} frames had to be sent again; the results are not affected",
                        harness_.repeats()));
        }
        report_.threads = 1;
        return std::move(report_);
    }

private:
    static constexpr std::size_t manyRepeats = 20;
    static constexpr const char* tempPoolUsed = "Temp pool bytes used";

    /// The runtime gives only a code, and a firmware may have its log switched off.
    Result<void> explainLoadFailure() {
        harness_.setTimeout({std::min(job_.timeout, Milliseconds(1000)), progress_.stop});
        for (const auto& [source, needed, kind] :
             {std::tuple(wire::Source::Backends, &job_.facts.backends, "delegate"),
              std::tuple(wire::Source::Kernels, &job_.facts.kernels, "kernel for")}) {
            const Result<std::vector<std::string>> present = harness_.names(source);
            if (!present) break;
            const std::vector<std::string> absent = absentNames(*needed, *present);
            if (!absent.empty())
                return fail("the board's firmware has no {} {}", kind, joined(absent));
        }
        return {};
    }

    Result<void> load(bool traced) {
        LD_TRY(progress_.report("Loading the program"));
        const Result<LoadedSizes> loaded = harness_.load(job_.facts.methodIndex, traced);
        if (!loaded) {
            LD_TRY(explainLoadFailure());
            return loaded.error();
        }
        outputCount_ = loaded->outputs;
        if (!traced) report_.counters["Method pool bytes used"] = loaded->methodPoolUsed;
        return {};
    }

    Result<void> send(std::size_t sample) {
        const std::vector<Bytes> inputs = LD_TRY(checkedInputs(job_, sample));
        for (std::size_t index = 0; index < inputs.size(); ++index) {
            LD_TRY(harness_.write(index, inputs[index]));
            report_.dataBytesSent += inputs[index].size();
        }
        return {};
    }

    Result<RunFigures> execute() {
        const RunFigures figures = LD_TRY(harness_.run());
        report_.counters[tempPoolUsed] = figures.tempPoolUsed;
        return figures;
    }

    Result<void> runSamples() {
        for (std::size_t index = 0; index < job_.sampleCount; ++index) {
            LD_TRY(progress_.report("Running samples", index, job_.sampleCount));
            LD_TRY(send(index));
            LD_TRY(execute());
            std::vector<Bytes> outputs;
            while (outputs.size() < outputCount_) {
                outputs.push_back(LD_TRY(harness_.read(wire::Source::Output, outputs.size())));
            }
            LD_TRY(job_.takeOutputs(index, std::move(outputs)));
        }
        return {};
    }

    /// `wanted` runs of the first sample, or as few as `minRuns` once the budget is spent.
    Result<std::vector<RunFigures>> repeat(std::string_view step, std::size_t wanted,
                                           std::size_t minRuns) {
        std::vector<RunFigures> runs;
        const auto deadline = Clock::now() + job_.timingBudget;
        while (runs.size() < wanted && (runs.size() < minRuns || Clock::now() < deadline)) {
            LD_TRY(progress_.report(step, runs.size(), wanted));
            LD_TRY(send(0));  // a run overwrites its inputs
            runs.push_back(LD_TRY(execute()));
        }
        return runs;
    }

    Result<void> runForTime() {
        report_.warmUpRuns =
            static_cast<int>(LD_TRY(repeat("Warming up", std::max(job_.warmUpRuns, 0), 1)).size());
        std::vector<std::uint64_t> cycles;
        std::vector<std::uint64_t> npuCycles;
        for (const RunFigures& figures : LD_TRY(repeat("Timing", job_.timedRuns, 3))) {
            cycles.push_back(figures.cycles);
            npuCycles.push_back(figures.npuCycles);
        }
        if (median(npuCycles) > 0) {
            report_.counters["NPU cycles"] = static_cast<double>(median(npuCycles));
        }
        if (median(cycles) == 0) {
            report_.warnings.push_back(
                warning("there is no latency: the board's counter stands still"));
            return {};
        }
        report_.counters["CPU cycles"] = static_cast<double>(median(cycles));
        if (clockHz_ <= 0) {
            report_.warnings.push_back(
                warning("there is no latency: neither the firmware nor its board gives the clock"));
            return {};
        }
        for (const std::uint64_t count : cycles) {
            report_.latencies.push_back(timeOfCycles(count, clockHz_));
        }
        return {};
    }

    /// An ETDump does not state its clock, and a firmware easily gets that wrong. So the rate that
    /// it claims is checked against its cycle counter. 0 if the rate is not known.
    double traceClockOf(const std::vector<RunFigures>& runs) {
        constexpr std::uint64_t enoughTicks = 200;
        constexpr double tolerance = 1.5;
        const double claimed = greeting_.traceClockHz > 0 ? greeting_.traceClockHz : clockHz_;
        std::vector<double> rates;
        for (const RunFigures& run : runs) {
            const double expected = static_cast<double>(run.cycles) * claimed / clockHz_;
            if (run.cycles < 10 * enoughTicks) continue;
            if (run.traceTicks < enoughTicks && expected < enoughTicks) continue;
            rates.push_back(static_cast<double>(run.traceTicks) * claimed / expected);
        }
        if (clockHz_ <= 0 || rates.empty()) return claimed;
        const double seen = median(rates);
        if (seen < claimed * tolerance && seen > claimed / tolerance) return claimed;
        report_.warnings.push_back(warning(
            "the trace's clock runs at about {} Hz, not the {} Hz that the firmware states; "
            "the first is used",
            std::llround(seen), std::llround(claimed)));
        return seen;
    }

    Result<void> runForTrace() {
        const std::size_t room = traceableRuns(job_.facts, greeting_.traceBuffer);
        if (room == 0) {
            report_.warnings.push_back(warning(
                "there is no profile: the firmware needs ET_EVENT_TRACER_ENABLED, and a trace "
                "buffer of {} bytes",
                traceBufferFor(job_.facts)));
            return {};
        }
        LD_TRY(load(/*traced=*/true));
        const auto runs =
            LD_TRY(repeat("Tracing", std::min<std::size_t>(job_.tracedRuns, room), 1));
        if (isAmong(0U, runs, &RunFigures::traceTicks)) {
            report_.warnings.push_back(
                warning("there is no profile: et_pal_current_ticks stands still"));
            return {};
        }
        report_.traceClockHz = traceClockOf(runs);
        report_.tracedRuns = static_cast<int>(runs.size());
        return {};
    }

    HarnessClient& harness_;
    const Greeting& greeting_;
    const SerialSettings& settings_;
    const Job& job_;
    const Progress& progress_;
    double clockHz_;
    std::size_t outputCount_ = 0;
    JobReport report_;
};

}  // namespace

Result<JobReport> runThroughHarness(HarnessClient& harness, const SerialSettings& settings,
                                    const Job& job, const Progress& progress) {
    return HarnessJob(harness, settings, job, progress).run();
}

}  // namespace lowerdeck::bare_metal
