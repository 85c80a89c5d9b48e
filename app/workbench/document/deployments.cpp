#include "app/workbench/document/deployments.h"

#include <algorithm>
#include <mutex>
#include <thread>

#include "app/workbench/devices/doctor.h"
#include "compiler_core/base/text.h"
#include "device_connectors/devices/split_device.h"

namespace lowerdeck {
namespace {

using Health = Deployments::Health;

/// Lets several threads take turns on a device, and remembers how the last call went.
class CachedDevice : public Device {
public:
    CachedDevice(Deployments::DeviceOpener opener, std::string name)
        : opener_(std::move(opener)), name_(std::move(name)) {}

    Result<DeviceInfo> probe(const Progress& progress) override {
        const Turn turn = LD_TRY(takeTurn(progress));
        Result<DeviceInfo> info = noted(device_->probe(progress));
        if (info) note({Health::State::Ready, summaryOf(*info)});
        return info;
    }

    Result<JobReport> run(const Job& job, const Progress& progress) override {
        const Turn turn = LD_TRY(takeTurn(progress));
        return noted(device_->run(job, progress));
    }

    [[nodiscard]] Health health() const {
        const std::scoped_lock lock(healthMutex_);
        return health_;
    }

private:
    using Turn = std::unique_lock<std::mutex>;

    Result<Turn> takeTurn(const Progress& progress) {
        Turn turn(turns_, std::defer_lock);
        while (!turn.try_lock()) {
            LD_TRY(progress.report("Waiting for the device"));
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        if (!device_) device_ = LD_TRY(noted(opener_(name_)));
        return turn;
    }

    template <typename Value>
    Result<Value> noted(Result<Value> result) {
        if (!result && result.error().kind != ErrorKind::Cancelled) {
            note({Health::State::Failed, result.error().message()});
        }
        return result;
    }

    void note(Health health) {
        const std::scoped_lock lock(healthMutex_);
        health_ = std::move(health);
    }

    Deployments::DeviceOpener opener_;
    std::string name_;
    std::mutex turns_;
    std::unique_ptr<Device> device_;
    mutable std::mutex healthMutex_;
    Health health_;
};

std::string_view activityOf(Step step) {
    return std::array{
        "Probing", "Building", "Sending", "Running", "Fetching", "Scoring"}[static_cast<int>(step)];
}

}  // namespace

struct Deployments::Connection {
    std::shared_ptr<CachedDevice> device;
    LatestJob testing;
};

Deployments::Deployments(DeviceOpener opener) : opener_(std::move(opener)) {
    connect(this, &Deployments::lanesChanged, this, &Deployments::healthChanged);
    connect(this, &Deployments::savedChanged, this, &Deployments::healthChanged);
}

Deployments::~Deployments() {
    // All are told before any is waited for.
    blockSignals(true);
    cancel();
    for (const auto& [name, kept] : connections_) kept->testing.cancel();
}

Deployments::Connection& Deployments::connection(const std::string& name) {
    std::unique_ptr<Connection>& kept = connections_[name];
    if (!kept) {
        kept = std::make_unique<Connection>();
        connect(&kept->testing, &LatestJob::statusChanged, this, &Deployments::healthChanged);
    }
    if (!kept->device) kept->device = std::make_shared<CachedDevice>(opener_, name);
    return *kept;
}

std::shared_ptr<Device> Deployments::device(const std::string& name) {
    return connection(name).device;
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
    Connection& kept = connection(name);
    kept.testing.cancel();
    kept.device.reset();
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
        if (worker.job.running() && std::ranges::count(worker.names, name) > 0) {
            return {Health::State::Busy, worker.job.status()->step.toStdString()};
        }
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

void Deployments::start(const std::vector<std::string>& names, bool split,
                        const DeployOptions& options, const Work& work, const Finish& finish) {
    if (split && names.size() > 1) {
        startLane(names, options, work, finish);
        return;
    }
    for (const std::string& name : names) startLane({name}, options, work, finish);
}

void Deployments::startLane(const std::vector<std::string>& names, const DeployOptions& options,
                            const Work& work, const Finish& finish) {
    const std::string title = joined(names, " + ");
    std::vector<std::shared_ptr<Device>> all;
    all.reserve(names.size());
    for (const std::string& name : names) all.push_back(device(name));
    const std::shared_ptr<Device> target = all.size() == 1 ? all.front() : splitAcross(all);
    const auto [entry, isNew] = workers_.try_emplace(title);
    Worker& worker = entry->second;
    if (isNew) connect(&worker.job, &LatestJob::statusChanged, this, &Deployments::lanesChanged);
    worker.names = names;
    worker.step = std::make_shared<std::atomic<Step>>(Step::Probe);
    const auto deployThere = [target, options, work, step = worker.step](const Progress& progress) {
        DeployOptions watched = options;
        watched.onStep = [&](Step entered) {
            *step = entered;
            if (progress.listener) progress.listener(activityOf(entered), 0, 0);
        };
        return work(target.get(), watched, progress);
    };
    worker.job.start(tr("deploying"), deployThere, std::bind_front(finish, title));
}

std::vector<Deployments::Lane> Deployments::lanes() const {
    std::vector<Lane> running;
    for (const auto& [title, worker] : workers_) {
        if (worker.job.running()) running.push_back({title, *worker.step, *worker.job.status()});
    }
    return running;
}

void Deployments::cancel(const std::string& title) {
    for (auto& [its, worker] : workers_) {
        if (title.empty() || its == title) worker.job.cancel();
    }
}

}  // namespace lowerdeck
