#include "device_connectors/devices/resident.h"

#include <algorithm>

#include "device_connectors/devices/runner_session.h"
#include "device_connectors/shared_samples.h"

namespace lowerdeck {
namespace {

Result<void> checkCounts(const Job& job) {
    constexpr int mostThreads = 1024;
    constexpr int mostRuns = 1'000'000;
    if (job.threads < 0 || job.threads > mostThreads) {
        return fail("cannot run on {} threads; the range is 1 to {}", job.threads, mostThreads)
            .as(ErrorKind::WrongCall);
    }
    for (const int runs : {job.warmUpRuns, job.timedRuns, job.tracedRuns}) {
        if (runs < 0 || runs > mostRuns) {
            return fail("cannot make {} runs; the range is 0 to {}", runs, mostRuns)
                .as(ErrorKind::WrongCall);
        }
    }
    return {};
}

/// Changes when a library is rebuilt.
Result<Hash> hashOfLibraries(const std::vector<std::string>& paths) {
    Hash hash = 0;
    for (const std::string& path : paths) {
        const Bytes content = LD_TRY(readFile(path));
        hash = hashOf(hash, path, content);
    }
    return hash;
}

class ResidentDevice : public Device {
public:
    ResidentDevice(std::string name, std::unique_ptr<Transport> transport, DevicePath runner)
        : name_(std::move(name)), transport_(std::move(transport)), runner_(std::move(runner)) {}

    Result<DeviceInfo> probe(const Progress& progress) override {
        session_ = LD_TRY(takeSession(startTimeout, progress));
        return info_;
    }

    Result<JobReport> run(const Job& request, const Progress& progress) override {
        LD_TRY(checkCounts(request));
        Job job = request;
        const Hash libraries = LD_TRY(hashOfLibraries(job.kernelLibraries));
        for (std::string& path : job.kernelLibraries) path = std::filesystem::absolute(path);
        // Kernels cannot be unregistered, so other libraries need another process.
        if (std::exchange(libraries_, libraries) != libraries) session_.reset();
        if (std::exchange(environment_, job.environment) != job.environment) session_.reset();

        // Only a job that ends well hands the session back: after any other, replies may be
        // pending.
        std::unique_ptr<RunnerSession> session =
            LD_TRY(takeSession(std::min(job.timeout, startTimeout), progress));
        const bool shared = std::min(job.runners, job.sampleCount) > 1;
        JobReport report =
            LD_TRY(shared ? runShared(*session, job, progress) : session->run(job, progress));
        session_ = std::move(session);
        return report;
    }

private:
    static constexpr std::chrono::milliseconds startTimeout{30'000};

    Result<std::unique_ptr<RunnerSession>> startSession(std::chrono::milliseconds timeout,
                                                        const Progress& progress) {
        LD_TRY(progress.report("Starting the runner"));
        ChildProcess process =
            LD_TRY(transport_->start({.program = runner_, .environment = environment_}));
        auto session = std::make_unique<RunnerSession>(std::move(process));
        info_ = LD_TRY(session->handshake(timeout, progress));
        info_.name = name_;
        info_.local = transport_->isLocal();
        return session;
    }

    Result<std::unique_ptr<RunnerSession>> takeSession(std::chrono::milliseconds timeout,
                                                       const Progress& progress) {
        if (session_ && session_->alive()) return std::move(session_);
        session_.reset();
        return startSession(timeout, progress);
    }

    /// The other runners last as long as the job.
    Result<JobReport> runShared(RunnerSession& first, const Job& job, const Progress& progress) {
        std::vector<std::unique_ptr<RunnerSession>> others;
        std::vector<JobRunner> runners{std::bind_front(&RunnerSession::run, &first)};
        while (runners.size() < std::min(job.runners, job.sampleCount)) {
            others.push_back(LD_TRY(startSession(startTimeout, progress)));
            runners.emplace_back(std::bind_front(&RunnerSession::run, others.back().get()));
        }
        return shareSamples(job, runners, progress);
    }

    std::string name_;
    std::unique_ptr<Transport> transport_;
    DevicePath runner_;
    std::unique_ptr<RunnerSession> session_;
    DeviceInfo info_;
    Hash libraries_ = 0;
    std::map<std::string, std::string> environment_;
};

}  // namespace

std::unique_ptr<Device> openResidentDevice(std::string name, std::unique_ptr<Transport> transport,
                                           DevicePath runner) {
    return std::make_unique<ResidentDevice>(std::move(name), std::move(transport),
                                            std::move(runner));
}

}  // namespace lowerdeck
