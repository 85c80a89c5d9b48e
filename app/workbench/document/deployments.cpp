#include "app/workbench/document/deployments.h"

#include <algorithm>
#include <mutex>
#include <thread>
#include "app/workbench/deploy/device_fit.h"

#include "app/workbench/devices/doctor.h"
#include "compiler_core/base/text.h"
#include "compiler_core/tune/overlay/tuning.h"
#include "device_connectors/shared_samples.h"

namespace lowerdeck {
namespace {

using Health = Deployments::Health;

/// Lets one thread at a time use a device, and records how the last call went.
class SharedDevice : public Device {
public:
    SharedDevice(Deployments::DeviceOpener opener, std::string name)
        : opener_(std::move(opener)), name_(std::move(name)) {}

    Result<DeviceInfo> probe(const Progress& progress) override {
        const Lock lock = LD_TRY(acquire(progress));
        Result<DeviceInfo> info = recorded(device_->probe(progress));
        if (info) {
            setHealth({Health::State::Ready, summaryOf(*info)});
            const std::scoped_lock guard(healthMutex_);
            known_ = *info;
        }
        return info;
    }

    Result<JobReport> run(const Job& job, const Progress& progress) override {
        const Lock lock = LD_TRY(acquire(progress));
        return recorded(device_->run(job, progress));
    }

    Result<std::string> clean(const Progress& progress) override {
        const Lock lock = LD_TRY(acquire(progress));
        return recorded(device_->clean(progress));
    }

    Result<void> spread(std::size_t count, const BoardWork& work,
                        const Progress& progress) override {
        const Lock lock = LD_TRY(acquire(progress));
        return recorded(device_->spread(count, work, progress));
    }

    /// What the last probe told, or else the board's description. It never waits for the device.
    [[nodiscard]] DeviceInfo known() {
        const std::scoped_lock lock(healthMutex_);
        if (!known_) {
            const auto unconnected = opener_(name_);
            known_ = unconnected ? (*unconnected)->described() : DeviceInfo();
            known_->name = name_;
        }
        return *known_;
    }

    [[nodiscard]] Health health() const {
        const std::scoped_lock lock(healthMutex_);
        return health_;
    }

private:
    using Lock = std::unique_lock<std::mutex>;

    Result<Lock> acquire(const Progress& progress) {
        Lock lock(mutex_, std::defer_lock);
        while (!lock.try_lock()) {
            LD_TRY(progress.report("Waiting for the device"));
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        if (!device_) device_ = LD_TRY(recorded(opener_(name_)));
        return lock;
    }

    template <typename Value>
    Result<Value> recorded(Result<Value> result) {
        if (!result && result.error().kind != ErrorKind::Cancelled) {
            setHealth({Health::State::Failed, result.error().message()});
        }
        return result;
    }

    void setHealth(Health health) {
        const std::scoped_lock lock(healthMutex_);
        health_ = std::move(health);
    }

    Deployments::DeviceOpener opener_;
    std::string name_;
    std::mutex mutex_;
    std::unique_ptr<Device> device_;
    mutable std::mutex healthMutex_;
    Health health_;
    std::optional<DeviceInfo> known_;
};

std::string_view activityOf(Step step) {
    return std::array{
        "Probing", "Building", "Sending", "Running", "Fetching", "Scoring"}[static_cast<int>(step)];
}

/// Devices that deploy side by side take turns, so that a vendor's compiler runs once.
BuildSource sharedSource(const BackgroundBuild& stages) {
    using Vendor = BackgroundBuild::Vendor;
    return
        [finished = stages.source(Vendor::Needed), placed = stages.source(Vendor::Optional),
         mutex = std::make_shared<std::mutex>()](const DeviceInfo& info, const Progress& progress) {
            const std::scoped_lock lock(*mutex);
            return info.interpretsGraph ? placed(progress) : finished(progress);
        };
}

}  // namespace

struct Deployments::Connection {
    std::shared_ptr<SharedDevice> device;
    LatestJob testing;
};

Deployments::Deployments(Document& document, RunHistory& runs, JobRegistry& jobs,
                         DeviceOpener opener)
    : document_(document), runs_(runs), jobs_(jobs), opener_(std::move(opener)) {
    connect(&document, &Document::replaced, this, &Deployments::abandonAll);
    connect(this, &Deployments::statusChanged, this, &Deployments::healthChanged);
    connect(this, &Deployments::savedChanged, this, &Deployments::healthChanged);
}

Deployments::~Deployments() {
    // All are told to stop before any is waited for.
    blockSignals(true);
    for (auto& [title, worker] : workers_) worker.job.disconnect();
    abandonAll();
    for (const auto& [name, cached] : connections_) cached->testing.cancel();
}

Deployments::Connection& Deployments::connection(const std::string& name) {
    std::unique_ptr<Connection>& cached = connections_[name];
    if (!cached) {
        cached = std::make_unique<Connection>();
        connect(&cached->testing, &LatestJob::statusChanged, this, &Deployments::healthChanged);
    }
    if (!cached->device) cached->device = std::make_shared<SharedDevice>(opener_, name);
    return *cached;
}

std::shared_ptr<Device> Deployments::device(const std::string& name) {
    return connection(name).device;
}

void Deployments::choose(std::vector<std::string> names, bool splitData) {
    const std::vector<std::string> before = document_.project().devices();
    for (const std::string& name : names) {
        if (name != localDeviceName && !isAmong(name, before)) test(name);
    }
    document_.setDevices(std::move(names), splitData);
}

Result<void> Deployments::save(const DeviceSettings& settings, const std::string& replaced) {
    LD_TRY(saveDevice(settings, replaced));
    if (!replaced.empty()) forget(replaced);
    forget(settings.name);
    return {};
}

Result<void> Deployments::remove(const std::string& name) {
    LD_TRY(removeDevice(name));
    forget(name);
    return {};
}

void Deployments::forget(const std::string& name) {
    Connection& cached = connection(name);
    cached.testing.cancel();
    cached.device.reset();
    Q_EMIT savedChanged();
}

void Deployments::test(const std::string& name) {
    const auto work = [probed = device(name)](const Progress& progress) {
        return probed->probe(progress);
    };
    connection(name).testing.start(tr("Connecting"), work, [](const Result<DeviceInfo>&) {});
}

Health Deployments::health(const std::string& name) const {
    for (const auto& [title, worker] : workers_) {
        if (worker.job.running() && isAmong(name, worker.names))
            return {Health::State::Busy, worker.job.status()->step.toStdString()};
    }
    const auto found = connections_.find(name);
    if (found == connections_.end() || !found->second->device) {
        return {name == libTorchDevice || name == localDeviceName ? Health::State::Ready
                                                                  : Health::State::Untested};
    }
    if (const auto& status = found->second->testing.status()) {
        return {Health::State::Busy, status->step.toStdString()};
    }
    return found->second->device->health();
}

std::optional<Error> Deployments::objection(const std::string& name) {
    if (!document_.build() || name == localDeviceName || name == libTorchDevice)
        return std::nullopt;
    const Result<void> suits = requireChip(*document_.build(), connection(name).device->known());
    return suits ? std::nullopt : std::optional(suits.error());
}

bool Deployments::canDeploy() const {
    return document_.model() && !running() && !document_.opening() &&
           (!document_.buildError() || document_.stages().placing());
}

void Deployments::deploy() {
    if (!canDeploy()) return;
    runs_.floatJob().cancel();  // it would spoil the times that are measured on this computer
    const std::vector<std::string> names = document_.project().devices();
    if (document_.isModel() && optionsOf(document_.recipe()).contains("cortex_m_kernels")) {
        const Recipe suited =
            suitedTo(document_.recipe(), connection(names.front()).device->known());
        if (suited != document_.recipe())
            document_.setRecipe(suited, tr("Use the Board's Kernels"));
    }
    const BuildSource source = sharedSource(document_.stages());
    if (document_.project().splitData) {
        startWorker(names, source);
    } else {
        for (const std::string& name : names) startWorker({name}, source);
    }
}

void Deployments::startWorker(const std::vector<std::string>& names, const BuildSource& source) {
    const Project& project = document_.project();
    const std::string title = joined(names, " + ");
    const Error context = names == project.devices() ? fail("the deployment failed")
                                                     : fail("the deployment on {} failed", title);
    const auto finish = [this, context](const Result<RunRecord>& run) {
        if (run) {
            runs_.add(*run);
        } else if (run.error().kind != ErrorKind::Cancelled) {
            Q_EMIT failed(Error(context).because(run.error()));
        }
    };
    auto all = transformed<std::shared_ptr<Device>>(
        names, [&](const std::string& name) { return device(name); });
    const std::shared_ptr<Device> target = all.size() == 1 ? all.front() : splitAcross(all);
    const auto [entry, isNew] = workers_.try_emplace(title);
    Worker& worker = entry->second;
    if (isNew) {
        jobs_.add(worker.job, JobKind::Deploy, [&worker] { windUp(worker); });
        connect(&worker.job, &LatestJob::statusChanged, this, &Deployments::statusChanged);
    }
    worker.names = names;
    worker.step = std::make_shared<std::atomic<Step>>(Step::Probe);
    DeployOptions options{.data = project.data,
                          .method = project.method,
                          .scoring = project.scoring,
                          .keepsPartialScores = true};
    if (!document_.isModel()) options.kernelLibraries = project.model.kernelLibraries;
    const auto work = [target, options, source, content = document_.content(),
                       recipe = project.recipe,
                       step = worker.step](const Progress& progress) -> Result<RunRecord> {
        DeployOptions watched = options;
        watched.onStep = [&](Step entered) {
            *step = entered;
            if (progress.listener) progress.listener(activityOf(entered), 0, 0);
        };
        RunRecord run{.method = options.method, .data = options.data};
        if (const auto* opened = std::get_if<OpenedModel>(&content)) {
            run.recipe = recipe;
            run.model = fingerprint(*LD_TRY(opened->builder->model(recipe, progress)));
            run.result = LD_TRY(lowerdeck::deploy(source, *target, watched, progress));
        } else {
            const Program& program = std::get<OpenedProgram>(content).program;
            run.result = LD_TRY(lowerdeck::deploy(program, *target, watched, progress));
        }
        run.cancelled = progress.stop.stop_requested();
        return run;
    };
    worker.job.start(tr("deploying"), work, finish);
}

std::vector<Deployments::Status> Deployments::statuses() const {
    std::vector<Status> running;
    for (const auto& [title, worker] : workers_) {
        if (worker.job.running()) running.push_back({title, *worker.step, *worker.job.status()});
    }
    return running;
}

void Deployments::cancel(const std::string& title) {
    for (auto& [its, worker] : workers_) {
        if (title.empty() || its == title) windUp(worker);
    }
}

void Deployments::windUp(Worker& worker) {
    const bool hasAnswers =
        worker.job.running() && *worker.step == Step::Run && worker.job.status()->done > 0;
    if (!hasAnswers || !worker.job.interrupt()) worker.job.cancel();
}

void Deployments::abandonAll() {
    for (auto& [title, worker] : workers_) worker.job.cancel();
}

}  // namespace lowerdeck
