#pragma once

#include <QObject>
#include <atomic>
#include <map>
#include <memory>

#include "app/workbench/deploy/deploy.h"
#include "views/jobs/latest_job.h"

namespace lowerdeck {

/// The devices in use, which stay connected from one deployment to the next, and the work on them.
class Deployments : public QObject {
    Q_OBJECT

public:
    using DeviceOpener = std::function<Result<std::unique_ptr<Device>>(std::string_view name)>;
    /// `device` is null for the simulation in LibTorch.
    using Work = std::function<Result<RunResult>(Device* device, const DeployOptions& options,
                                                 const Progress& progress)>;
    using Finish = std::function<void(const std::string& title, const Result<RunResult>& result)>;

    struct Health {
        enum class State : std::uint8_t { Untested, Busy, Ready, Failed };

        State state = State::Untested;
        std::string detail;  // what the probe told, or the error
    };

    /// One deployment under way: on a device, or split across several.
    struct Lane {
        std::string title;
        Step step = Step::Probe;
        LatestJob::Status status;
    };

    explicit Deployments(DeviceOpener opener);
    ~Deployments() override;

    /// Any thread may use it; calls wait for each other. It opens with the first one.
    std::shared_ptr<Device> device(const std::string& name);
    /// These change the user's saved devices, and disconnect from what was there before.
    Result<void> save(const DeviceSettings& settings, const std::string& replaced);
    Result<void> remove(const std::string& name);
    /// Probes it in the background.
    void test(const std::string& name);
    [[nodiscard]] Health health(const std::string& name) const;

    /// Starts a lane for each name, or with `split` one for all. `finish` is called for each.
    void start(const std::vector<std::string>& names, bool split, const DeployOptions& options,
               const Work& work, const Finish& finish);
    [[nodiscard]] std::vector<Lane> lanes() const;
    [[nodiscard]] bool running() const { return !lanes().empty(); }
    /// All lanes, or the one with this title.
    void cancel(const std::string& title = {});

Q_SIGNALS:
    void lanesChanged();
    void healthChanged();
    void savedChanged();

private:
    struct Connection;
    struct Worker {
        std::vector<std::string> names;
        std::shared_ptr<std::atomic<Step>> step;
        LatestJob job;
    };

    Connection& connection(const std::string& name);
    void forget(const std::string& name);
    void startLane(const std::vector<std::string>& names, const DeployOptions& options,
                   const Work& work, const Finish& finish);

    DeviceOpener opener_;
    // Entries stay once made, since destroying a job would wait for its thread.
    std::map<std::string, std::unique_ptr<Connection>> connections_;
    std::map<std::string, Worker> workers_;
};

}  // namespace lowerdeck
