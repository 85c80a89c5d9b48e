#include "device_connectors/batch/stock_job.h"

#include <algorithm>
#include <cmath>

#include "compiler_core/base/staged_folder.h"
#include "compiler_core/base/text.h"
#include "device_connectors/resident/system_files.h"
#include "device_connectors/transport/watch.h"

namespace lowerdeck::batch {
namespace {

using std::chrono::nanoseconds;
using Clock = std::chrono::steady_clock;

std::optional<Bytes> fileIn(const Files& files, const std::string& name) {
    const auto found = files.find(name);
    return found == files.end() ? std::nullopt : std::optional(found->second);
}

class StockJob {
public:
    StockJob(const StockSetup& setup, const Job& job, const Progress& progress)
        : setup_(setup),
          job_(job),
          progress_(progress),
          scripts_(setup.kit, job, setup.htp, setup.settings.coreNumbers) {}

    Result<JobReport> run() && {
        LD_TRY(sendProgram());
        const SystemFiles before = LD_TRY(readConditionFiles(setup_.transport, progress_.stop));
        // Their names must fit on a command line, and their tensors in the tracer's buffer.
        const std::size_t maxSamples = setup_.htp && setup_.htp->dumpsTensors ? 1 : 2048;
        LD_TRY(
            runInBatches(job_, maxSamples, progress_, std::bind_front(&StockJob::runBatch, this)));
        if (repeats()) LD_TRY(prepareRepeats());
        if (job_.timedRuns > 0) LD_TRY(measure());
        const SystemFiles after = LD_TRY(readConditionFiles(setup_.transport, progress_.stop));
        report_.conditions = conditionsOf(before, after, setup_.settings.cores);
        if (job_.tracedRuns > 0) LD_TRY(trace());
        if (dumps()) LD_TRY(dump());
        if (!fetching_) job_.enter(Step::Fetch);
        LD_TRY(progress_.report("Fetching the results"));
        if (job_.threads > 1 && !setup_.kit.has("cpu_threads")) {
            report_.warnings.push_back(
                warning("{} cannot be told how many threads to use", name()));
        }
        return std::move(report_);
    }

private:
    [[nodiscard]] const std::string& name() const { return setup_.kit.abilities.name; }
    [[nodiscard]] bool dumps() const {
        return !setup_.settings.debugFolder.empty() && setup_.kit.has("dump_intermediate_outputs");
    }
    [[nodiscard]] bool repeats() const {
        return job_.timedRuns > 0 || job_.tracedRuns > 0 || dumps();
    }

    Result<void> sendProgram() {
        LD_TRY(progress_.report("Sending the program"));
        const Files files = scripts_.programFiles();
        const PhoneFolder::Supplied program = LD_TRY(setup_.folder.supply(files));
        if (program.sent) report_.programBytesSent = files.at("model.pte").size();
        Installed installed = setup_.installed;
        installed.program = program.path;
        scripts_.setPlaces(std::move(installed));
        return {};
    }

    Result<PhoneFolder::Supplied> sendSamples(const Samples& samples) {
        PhoneFolder::Supplied bundle = LD_TRY(setup_.folder.supply(scripts_.sampleFiles(samples)));
        for (const Sample& sample : samples)
            report_.dataBytesSent += bundle.sent ? totalBytes(sample) : 0;
        if (firstSamples_.empty()) {
            firstSamples_ = bundle.path;
            job_.enter(Step::Run);
        }
        return bundle;
    }

    /// The runner's log, if it ended well.
    Result<std::string> logOf(Finished finished) {
        if (finished.exitCode == RunnerScripts::cannotWrite)
            return setup_.folder.writeError(finished);
        if (finished.exitCode != 0) {
            return runnerFailure(name(), finished.exitCode, finished.output + finished.errors);
        }
        appendToLog(report_.log, finished.output);
        return std::move(finished.output);
    }

    Result<Files> fetch(bool isLast) {
        if (isLast && !std::exchange(fetching_, true)) job_.enter(Step::Fetch);
        return setup_.folder.fetch();
    }

    Result<Samples> runBatch(std::size_t first, const Samples& inputs) {
        const PhoneFolder::Supplied bundle = LD_TRY(sendSamples(inputs));
        Command command = setup_.folder.inJob(
            scripts_.runSamples(inputs.size(), setup_.settings.debugBytes), {bundle.path});
        command.timeout = std::chrono::hours(24 * 7);
        const auto outputsSoFar = [&](const std::stop_token& stop) -> std::optional<std::size_t> {
            const auto listed =
                setup_.transport.run(setup_.folder.inJob("ls out | grep -c ^output_"), stop);
            const auto count = listed ? leadingNumber(listed->output) : std::nullopt;
            const std::size_t done = count.value_or(0) / job_.facts.outputs.size();
            if (count && !progress_.report(runningSamples, first + done, job_.sampleCount))
                return {};
            return count;
        };
        const Clock::time_point began = Clock::now();
        const Finished finished = LD_TRY(runWatched(
            [&](const std::stop_token& stop) { return setup_.transport.run(command, stop); },
            {name(), job_.timeout, outputsSoFar}, progress_.stop));
        oneRun_ = (Clock::now() - began) / inputs.size();
        LD_TRY(logOf(finished));
        const Files files = LD_TRY(fetch(!repeats() && first + inputs.size() == job_.sampleCount));
        if (bundle.path != firstSamples_) setup_.folder.release(bundle);
        Samples outputs;
        while (outputs.size() < inputs.size()) {
            const auto fileOf = [&](std::size_t index) {
                return fileIn(files, scripts_.outputName(outputs.size(), index));
            };
            outputs.push_back(LD_TRY(checkedOutputs(job_, fileOf)));
        }
        return outputs;
    }

    /// Nothing watches these runs, since that would disturb them.
    Result<std::string> repeat(const std::string& script, int runs) {
        Command command = setup_.folder.inJob(script, {firstSamples_});
        command.timeout += std::chrono::ceil<std::chrono::milliseconds>(2 * runs * oneRun_);
        Finished finished = LD_TRY(setup_.transport.run(command, progress_.stop));
        return logOf(std::move(finished));
    }

    /// A runner cannot be stopped at the budget, so the runs are counted out beforehand.
    Result<void> prepareRepeats() {
        if (firstSamples_.empty()) {
            const Sample first = LD_TRY(checkedInputs(job_, 0));
            LD_TRY(sendSamples({first}));
        }
        if (job_.timedRuns == 0 && job_.tracedRuns == 0) return {};
        const int maxRuns = std::max({job_.warmUpRuns, job_.timedRuns, job_.tracedRuns});
        if (oneRun_ > nanoseconds(0) && maxRuns * oneRun_ <= job_.timingBudget) return {};
        LD_TRY(progress_.report("Warming up"));
        const Clock::time_point began = Clock::now();
        const LoggedTimes times = timesIn(LD_TRY(repeat(scripts_.timeEach(2), 2)));
        oneRun_ = times.each.empty() ? times.mean.value_or((Clock::now() - began) / 2)
                                     : times.each.back();
        return {};
    }

    [[nodiscard]] int withinBudget(int wanted, int minRuns) const {
        const std::int64_t fitting = job_.timingBudget / std::max(oneRun_, nanoseconds(1));
        return static_cast<int>(
            std::min<std::int64_t>(wanted, std::max<std::int64_t>(fitting, minRuns)));
    }

    Result<void> measure() {
        LD_TRY(progress_.report("Timing"));
        const int warmUps = withinBudget(job_.warmUpRuns, 1);
        const int runs = withinBudget(job_.timedRuns, 3);
        const LoggedTimes times =
            timesIn(LD_TRY(repeat(scripts_.timeEach(warmUps + runs), warmUps + runs)));
        report_.threads = setup_.kit.has("cpu_threads") ? times.threads : 1;
        // logcat may have lost the first lines of a long run, but never the last.
        const auto logged = std::min<std::ptrdiff_t>(runs, std::ssize(times.each));
        if (logged == 0) return measureTogether(warmUps, runs);
        report_.warmUpRuns = warmUps;
        report_.latencies.assign(times.each.end() - logged, times.each.end());
        return {};
    }

    Result<void> measureTogether(int warmUps, int runs) {
        std::optional<nanoseconds> mean =
            timesIn(LD_TRY(repeat(scripts_.timeTogether(warmUps, runs), warmUps + runs))).mean;
        const Files files = LD_TRY(fetch(/*isLast=*/false));
        if (const std::optional<Bytes> total = fileIn(files, RunnerScripts::meanFile)) {
            const double milliseconds =
                leadingNumber<double>(total->text()).value_or(0);  // of all runs
            if (milliseconds > 0) mean = nanoseconds(std::llround(milliseconds * 1e6 / runs));
            report_.warmUpRuns = warmUps;
        }
        if (!mean) {
            report_.warnings.push_back(
                warning("{} logs no times; build it with -DEXECUTORCH_ENABLE_LOGGING=ON", name()));
            return {};
        }
        report_.latencies = {*mean};
        report_.warnings.push_back(
            warning("{} does not log each run, so the latency is the mean of {}", name(), runs));
        return {};
    }

    Result<void> trace() {
        if (setup_.kit.has("etdump_path")) {
            LD_TRY(progress_.report("Profiling"));
            const int runs = withinBudget(job_.tracedRuns, 1);
            LD_TRY(repeat(scripts_.trace(runs), runs));
            const Files files = LD_TRY(fetch(!dumps()));
            report_.etdump = fileIn(files, RunnerScripts::traceFile).value_or(Bytes());
            if (!report_.etdump.empty()) report_.tracedRuns = runs;
        }
        if (report_.etdump.empty()) {
            report_.warnings.push_back(
                warning("{} writes no ETDump; build it with "
                        "-DEXECUTORCH_BUILD_DEVTOOLS=ON "
                        "-DEXECUTORCH_ENABLE_EVENT_TRACER=ON",
                        name()));
        }
        return {};
    }

    Result<void> dump() {
        LD_TRY(progress_.report("Fetching the intermediate tensors"));
        LD_TRY(repeat(scripts_.dumpTensors(setup_.settings.debugBytes), 1));
        const Files files = LD_TRY(fetch(/*isLast=*/true));
        StagedFolder folder = LD_TRY(StagedFolder::create(setup_.settings.debugFolder));
        for (const char* file : {RunnerScripts::tensorsFile, RunnerScripts::traceFile}) {
            const std::optional<Bytes> content = fileIn(files, file);
            if (!content) return fail("{} wrote no {}; it needs the event tracer", name(), file);
            LD_TRY(folder.write(file, std::span(&*content, 1)));
        }
        return folder.commit();
    }

    const StockSetup& setup_;
    const Job& job_;
    const Progress& progress_;
    RunnerScripts scripts_;
    JobReport report_;
    bool fetching_ = false;
    std::string firstSamples_;  // the bundle that the repeated sample is in
    nanoseconds oneRun_{0};     // about the most that an inference takes
};

}  // namespace

Result<JobReport> runOnStockRunner(const StockSetup& setup, const Job& job,
                                   const Progress& progress) {
    return StockJob(setup, job, progress).run();
}

}  // namespace lowerdeck::batch
