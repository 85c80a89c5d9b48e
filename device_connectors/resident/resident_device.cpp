#include "device_connectors/resident/resident_device.h"

#include <fmt/format.h>

#include <algorithm>

#include "device_connectors/resident/runner_session.h"
#include "device_connectors/shared_samples.h"

namespace lowerdeck {
namespace {

Result<void> checkCounts(const Job& job) {
    constexpr int maxThreads = 1024;
    constexpr int maxRuns = 1'000'000;
    if (job.threads < 0 || job.threads > maxThreads)
        return wrongCall("cannot run on {} threads; the range is 1 to {}", job.threads, maxThreads);
    for (const int runs : {job.warmUpRuns, job.timedRuns, job.tracedRuns}) {
        if (runs < 0 || runs > maxRuns)
            return wrongCall("cannot make {} runs; the range is 0 to {}", runs, maxRuns);
    }
    return {};
}

class ResidentDevice : public Device {
public:
    ResidentDevice(std::shared_ptr<Transport> transport, RunnerSetup setup)
        : transport_(std::move(transport)), setup_(std::move(setup)) {}

    /// A link that died while it was idle shows only when it is used, so then we start again.
    Result<DeviceInfo> probe(const Progress& progress) override {
        constexpr std::chrono::milliseconds pingTimeout{5000};
        if (session_ && session_->alive()) {
            Result<DeviceInfo> info = describe(std::min(pingTimeout, setup_.timeout), progress);
            if (info || info.error().kind == ErrorKind::Cancelled) return info;
        }
        session_.reset();
        session_ = LD_TRY(startSession(setup_.timeout, progress));
        return describe(setup_.timeout, progress);
    }

    Result<JobReport> run(const Job& request, const Progress& progress) override {
        LD_TRY(checkCounts(request));
        Job job = request;
        Hash libraries = 0;  // changes when one is rebuilt
        for (const std::string& path : job.kernelLibraries)
            libraries = hashOf(libraries, path, LD_TRY(readFile(path)));
        // Kernels cannot be unregistered, so other libraries need another process.
        if (std::exchange(libraries_, libraries) != libraries) session_.reset();
        if (std::exchange(environment_, job.environment) != job.environment) session_.reset();
        if (session_ && !session_->alive()) session_.reset();

        // Only a job that ends well hands the session back: after any other, replies may be
        // pending.
        std::unique_ptr<RunnerSession> session = std::move(session_);
        if (!session) {
            session = LD_TRY(startSession(std::min(job.timeout, setup_.timeout), progress));
        }
        job.enter(Step::Send);
        for (std::string& path : job.kernelLibraries) {
            path = setup_.sendLibrary ? LD_TRY(setup_.sendLibrary(path, progress))
                                      : absolute(Path(path)).native();
        }
        const auto readConditions = [&] {
            return session->read(setup_.systemRoot, conditionPatterns(), job.timeout,
                                 progress.stop);
        };
        const SystemFiles before = LD_TRY(readConditions());
        const bool shared = std::min(job.runners, job.sampleCount) > 1;
        JobReport report =
            LD_TRY(shared ? runShared(*session, job, progress) : session->run(job, progress));
        job.enter(Step::Fetch);
        report.conditions = conditionsOf(before, LD_TRY(readConditions()), setup_.cores);
        if (!setup_.emulator.empty()) report.latencies.clear();
        session_ = std::move(session);
        return report;
    }

    Result<std::string> clean(const Progress& progress) override {
        session_.reset();
        return setup_.clean ? setup_.clean(progress) : std::string();
    }

private:
    Result<DeviceInfo> describe(std::chrono::milliseconds timeout, const Progress& progress) {
        std::unique_ptr<RunnerSession> session = std::move(session_);
        const SystemFiles files =
            LD_TRY(session->read(setup_.systemRoot, descriptionPatterns(), timeout, progress.stop));
        describeSystem(files, info_);
        session_ = std::move(session);
        return info_;
    }

    Result<std::unique_ptr<RunnerSession>> startSession(std::chrono::milliseconds timeout,
                                                        const Progress& progress) {
        Command command = LD_TRY(setup_.runner(progress));
        LD_TRY(progress.report("Starting the runner"));
        command.environment.insert(environment_.begin(), environment_.end());
        if (!setup_.cores.empty()) {
            const std::vector<int> cores = LD_TRY(parseCores(setup_.cores));
            command.arguments.insert(command.arguments.end(),
                                     {"--cores", fmt::format("{}", fmt::join(cores, ","))});
        }
        auto session =
            std::make_unique<RunnerSession>(LD_TRY(transport_->start(command)), *transport_);
        info_ = LD_TRY(session->handshake(setup_.marker, timeout, progress));
        info_.name = setup_.name;
        info_.local = transport_->isLocal();
        info_.simulator = setup_.emulator;
        info_.resizesInputs = info_.takesWeightsFile = true;
        return session;
    }

    /// The other runners last as long as the job.
    Result<JobReport> runShared(RunnerSession& first, const Job& job, const Progress& progress) {
        std::vector<std::unique_ptr<RunnerSession>> others;
        std::vector<JobRunner> runners{std::bind_front(&RunnerSession::run, &first)};
        while (runners.size() < std::min(job.runners, job.sampleCount)) {
            others.push_back(LD_TRY(startSession(setup_.timeout, progress)));
            runners.emplace_back(std::bind_front(&RunnerSession::run, others.back().get()));
        }
        return shareSamples(job, runners, progress);
    }

    std::shared_ptr<Transport> transport_;
    RunnerSetup setup_;
    std::unique_ptr<RunnerSession> session_;
    DeviceInfo info_;
    Hash libraries_ = 0;
    std::map<std::string, std::string> environment_;
};

}  // namespace

RunnerSetup runnerSetupFor(const DeviceSettings& settings) {
    RunnerSetup setup{.name = settings.title(), .cores = settings.option("cores")};
    setup.timeout = settings.timeoutOr(setup.timeout);
    return setup;
}

std::unique_ptr<Device> openResidentDevice(std::shared_ptr<Transport> transport,
                                           RunnerSetup setup) {
    return std::make_unique<ResidentDevice>(std::move(transport), std::move(setup));
}

}  // namespace lowerdeck
