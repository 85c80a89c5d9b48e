#include "device_connectors/shared_samples.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <optional>

#include "compiler_core/base/parallel.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

/// What must agree, for the answers to be those of one device.
std::vector<std::pair<std::string, std::string>> traitsOf(const DeviceInfo& info) {
    const auto sdks =
        transformed<std::string>(info.sdks, [](auto& sdk) { return sdk.first + ' ' + sdk.second; });
    return {{"chip", info.chip},
            {"processor", info.processor},
            {"targets", joined(info.targets)},
            {"runtime", info.runtime},
            {"back ends", joined(info.backends)},
            {"SDK", joined(sdks)},
            {"simulator", info.simulator}};
}

Result<JobReport> runNaming(Device& device, const std::string& name, const Job& job,
                            const Progress& progress) {
    Result<JobReport> report = device.run(job, progress);
    if (!report && report.error().kind == ErrorKind::Cancelled) return report;
    if (!report) return fail("on {}", name).because(report.error());
    if (!report->gaveOutputs) return fail("{} gives no outputs, so data cannot be split", name);
    return report;
}

class SplitDevice : public Device {
public:
    explicit SplitDevice(std::vector<std::shared_ptr<Device>> devices)
        : devices_(std::move(devices)), names_(devices_.size()) {}

    [[nodiscard]] DeviceInfo described() const override { return devices_.front()->described(); }

    Result<DeviceInfo> probe(const Progress& progress) override {
        DeviceInfo whole = LD_TRY(devices_.front()->probe(progress));
        names_.front() = whole.name;
        for (std::size_t i = 1; i < devices_.size(); ++i) {
            const DeviceInfo other = LD_TRY(devices_[i]->probe(progress));
            LD_TRY(requireAlike(whole, other));
            names_[i] = other.name;
            whole = commonTo(std::move(whole), other);
        }
        whole.name = joined(names_, " + ");
        return whole;
    }

    Result<JobReport> run(const Job& job, const Progress& progress) override {
        if (job.facts.hasState) {
            return fail(
                "a program with state must see its samples in order, so they cannot be split");
        }
        if (job.sampleCount < 2) return devices_.front()->run(job, progress);
        std::vector<JobRunner> runners;
        runners.reserve(devices_.size());
        for (std::size_t i = 0; i < devices_.size(); ++i) {
            runners.emplace_back(std::bind_front(runNaming, std::ref(*devices_[i]), names_[i]));
        }
        return runSplit(job, runners, progress);
    }

private:
    std::vector<std::shared_ptr<Device>> devices_;
    std::vector<std::string> names_;
};

using Tensors = std::vector<Bytes>;

/// Carries samples between the caller's thread and the runners'. Inputs are read only on demand,
/// and a runner that gets far ahead waits, so memory does not grow with the data set.
class Exchange {
public:
    explicit Exchange(std::size_t maxLead) : maxLead_(maxLead) {}

    Result<Tensors> fetch(std::size_t index, const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        wanted_ = std::max(wanted_, index + 1);
        changed_.notify_all();
        if (!changed_.wait(lock, stop, [&] { return inputs_.contains(index); })) return stopped();
        return std::move(inputs_.extract(index).mapped());
    }

    Result<void> deliver(std::size_t index, Tensors outputs, const std::stop_token& stop) {
        std::unique_lock lock(mutex_);
        outputs_[index] = std::move(outputs);
        changed_.notify_all();
        if (changed_.wait(lock, stop, [&] { return index < done_ + maxLead_; })) return {};
        return stopped();
    }

    void giveUp(const Error& error) {
        const std::scoped_lock lock(mutex_);
        if (!failure_) failure_ = error;
        changed_.notify_all();
    }

    /// The caller's side. It returns once every sample is answered.
    Result<void> serve(const Job& job, const Progress& progress) {
        constexpr std::chrono::milliseconds reportInterval{30};
        std::chrono::steady_clock::time_point nextReport;
        while (done_ < job.sampleCount) {
            if (const auto now = std::chrono::steady_clock::now(); now >= nextReport) {
                LD_TRY(progress.report("Running the samples", done_, job.sampleCount));
                nextReport = now + reportInterval;
            }
            LD_TRY(serveOne(job, reportInterval));
        }
        return {};
    }

private:
    static Error stopped() { return fail("cancelled").as(ErrorKind::Cancelled); }

    Result<void> serveOne(const Job& job, std::chrono::milliseconds timeout) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, timeout,
                          [&] { return failure_ || read_ < wanted_ || outputs_.contains(done_); });
        if (failure_) return *failure_;
        if (read_ < wanted_) {
            lock.unlock();
            Tensors inputs = job.inputsOf ? LD_TRY(job.inputsOf(read_)) : Tensors();
            lock.lock();
            inputs_[read_++] = std::move(inputs);
        } else if (auto answer = outputs_.extract(done_)) {
            lock.unlock();
            if (job.takeOutputs) LD_TRY(job.takeOutputs(done_, std::move(answer.mapped())));
            lock.lock();
            ++done_;
        }
        changed_.notify_all();
        return {};
    }

    std::size_t maxLead_;
    std::mutex mutex_;
    std::condition_variable_any changed_;
    std::map<std::size_t, Tensors> inputs_;
    std::map<std::size_t, Tensors> outputs_;
    std::size_t wanted_ = 0;
    std::size_t read_ = 0;  // only the caller's thread changes these two
    std::size_t done_ = 0;
    std::optional<Error> failure_;
};

/// The samples `first`, `first + step` and so on.
Job partOf(Job job, std::size_t first, std::size_t step, Exchange& exchange,
           const std::stop_token& stop) {
    job.sampleCount = (job.sampleCount + step - 1 - first) / step;
    job.runners = 1;
    job.onStep = nullptr;
    job.timedRuns = job.tracedRuns = 0;
    job.inputsOf = [=, &exchange](std::size_t index) {
        return exchange.fetch(first + index * step, stop);
    };
    job.takeOutputs = [=, &exchange](std::size_t index, Tensors outputs) {
        return exchange.deliver(first + index * step, std::move(outputs), stop);
    };
    return job;
}

}  // namespace

Result<JobReport> shareSamples(const Job& job, std::span<const JobRunner> runners,
                               const Progress& progress) {
    constexpr std::size_t leadPerRunner = 8;
    Exchange exchange(leadPerRunner * runners.size());
    std::vector<Result<JobReport>> reports(runners.size(), JobReport());
    Result<void> served;
    std::stop_source ending;
    job.enter(Step::Run);
    runWorkers(1 + runners.size(), [&](std::size_t worker) {
        if (worker == 0) {
            try {
                served = exchange.serve(job, progress);
            } catch (...) {
                ending.request_stop();
                throw;
            }
            if (!served) ending.request_stop();
            return;
        }
        const std::size_t i = worker - 1;
        const std::stop_token stop = ending.get_token();
        reports[i] = runners[i](partOf(job, i, runners.size(), exchange, stop), {stop});
        if (!reports[i]) exchange.giveUp(reports[i].error());
    });
    LD_TRY(served);

    JobReport whole;
    for (const Result<JobReport>& report : reports) {
        if (!report) return report.error();
        if (whole.log.find(report->log) == std::string::npos) whole.log += report->log;
        appendRange(whole.warnings, report->warnings);
        whole.threads += report->threads;
        whole.programBytesSent += report->programBytesSent;
        whole.dataBytesSent += report->dataBytesSent;
    }
    return whole;
}

Result<void> requireAlike(const DeviceInfo& first, const DeviceInfo& other) {
    const auto ours = traitsOf(first);
    const auto theirs = traitsOf(other);
    const auto [one, another] = std::ranges::mismatch(ours, theirs);
    if (one == ours.end()) return {};
    return fail(
        "data can be split only across identical devices, but {} and {} differ in {}: "
        "'{}' and '{}'",
        first.name, other.name, one->first, one->second, another->second);
}

DeviceInfo commonTo(DeviceInfo first, const DeviceInfo& other) {
    first.memoryBytes = std::min(first.memoryBytes, other.memoryBytes);
    first.storageBytes = std::min(first.storageBytes, other.storageBytes);
    first.local = first.local && other.local;
    first.takesWeightsFile = first.takesWeightsFile && other.takesWeightsFile;
    first.resizesInputs = false;
    return first;
}

Result<JobReport> runSplit(const Job& job, std::span<const JobRunner> runners,
                           const Progress& progress) {
    if (std::min(runners.size(), job.sampleCount) < 2) return runners.front()(job, progress);
    runners = runners.first(std::min(runners.size(), job.sampleCount));
    std::vector<Bytes> firstSample;
    Job samples = job;
    samples.inputsOf = [&](std::size_t index) -> Result<std::vector<Bytes>> {
        std::vector<Bytes> inputs = LD_TRY(job.inputsOf(index));
        if (index == 0) firstSample = inputs;
        return inputs;
    };
    job.enter(Step::Send);
    JobReport shared = LD_TRY(shareSamples(samples, runners, progress));
    if (job.timedRuns == 0 && job.tracedRuns == 0) return shared;

    Job timing = job;
    timing.sampleCount = 1;
    timing.inputsOf = [&](std::size_t) { return firstSample; };
    timing.takeOutputs = [](std::size_t, const std::vector<Bytes>&) { return Result<void>(); };
    timing.onStep = [&](Step step) { job.enter(std::max(step, Step::Run)); };
    JobReport report = LD_TRY(runners.front()(timing, progress));
    report.log.insert(0, shared.log);
    report.programBytesSent += shared.programBytesSent;
    report.dataBytesSent += shared.dataBytesSent;
    return report;
}

std::unique_ptr<Device> splitAcross(std::vector<std::shared_ptr<Device>> devices) {
    return std::make_unique<SplitDevice>(std::move(devices));
}

}  // namespace lowerdeck
