#include "device_connectors/shared_samples.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>

namespace lowerdeck {
namespace {

using Tensors = std::vector<Bytes>;

/// Carries samples between the caller's thread and the runners'. Inputs are read only on demand,
/// and a runner that gets far ahead waits, so memory does not grow with the data set.
class Exchange {
public:
    explicit Exchange(std::size_t longestLead) : longestLead_(longestLead) {}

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
        if (changed_.wait(lock, stop, [&] { return index < done_ + longestLead_; })) return {};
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

    std::size_t longestLead_;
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
    std::vector<std::jthread> threads;
    threads.reserve(runners.size());
    for (std::size_t i = 0; i < runners.size(); ++i) {
        threads.emplace_back([&, i](const std::stop_token& stop) {
            reports[i] = runners[i](partOf(job, i, runners.size(), exchange, stop), {stop});
            if (!reports[i]) exchange.giveUp(reports[i].error());
        });
    }
    job.enter(Step::Run);
    LD_TRY(exchange.serve(job, progress));
    for (std::jthread& thread : threads) thread.join();

    JobReport whole;
    for (const Result<JobReport>& report : reports) {
        if (!report) return report.error();
        if (whole.log.find(report->log) == std::string::npos) whole.log += report->log;
        whole.warnings.insert(whole.warnings.end(), report->warnings.begin(),
                              report->warnings.end());
        whole.threads += report->threads;
        whole.programBytesSent += report->programBytesSent;
        whole.dataBytesSent += report->dataBytesSent;
    }
    return whole;
}

}  // namespace lowerdeck
