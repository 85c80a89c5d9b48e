#pragma once

#include <atomic>
#include <map>

#include "app/workbench/deploy/deploy.h"
#include "app/workbench/document/run_history.h"

namespace lowerdeck {

/// Deploys a document. Its devices stay connected from one deployment to the next.
class Deployments : public QObject {
    Q_OBJECT

public:
    using DeviceOpener = std::function<Result<std::unique_ptr<Device>>(std::string_view name)>;

    struct Health {
        enum class State : std::uint8_t { Untested, Busy, Ready, Failed };

        State state = State::Untested;
        std::string detail;  // what the probe told, or the error
    };

    /// One deployment under way: on a device, or split across several.
    struct Status {
        std::string title;
        Step step = Step::Probe;
        LatestJob::Status progress;
    };

    Deployments(Document& document, RunHistory& runs, JobRegistry& jobs, DeviceOpener opener);
    ~Deployments() override;

    /// Any thread may use it; calls wait for each other. It opens with the first one.
    std::shared_ptr<Device> device(const std::string& name);
    /// That of the project which diagnoses and experiments run on.
    std::shared_ptr<Device> firstDevice() { return device(document_.project().device); }
    /// Makes them the project's devices, and probes those that were not before.
    void choose(std::vector<std::string> names, bool splitData = false);
    /// These change the user's saved devices, and disconnect from what was there before.
    Result<void> save(const DeviceSettings& settings, const std::string& replaced);
    Result<void> remove(const std::string& name);
    /// Probes it in the background.
    void test(const std::string& name);
    [[nodiscard]] Health health(const std::string& name) const;

    /// Why the device cannot run the document's build, by its description or its last probe.
    [[nodiscard]] std::optional<Error> objection(const std::string& name);

    [[nodiscard]] bool canDeploy() const;
    /// Runs the current recipe on the devices and adds a run for each. Edits may go on meanwhile.
    void deploy();
    [[nodiscard]] std::vector<Status> statuses() const;
    [[nodiscard]] bool running() const { return !statuses().empty(); }
    /// All deployments, or the one with this title. One that has answered some samples ends with
    /// their scores, unless it is cancelled again.
    void cancel(const std::string& title = {});

Q_SIGNALS:
    void statusChanged();
    void healthChanged();
    void savedChanged();
    void failed(const lowerdeck::Error& error);

private:
    struct Connection;
    struct Worker {
        std::vector<std::string> names;
        std::shared_ptr<std::atomic<Step>> step;
        LatestJob job;
    };

    Connection& connection(const std::string& name);
    void forget(const std::string& name);
    static void windUp(Worker& worker);
    void abandonAll();
    void startWorker(const std::vector<std::string>& names, const BuildSource& source);

    Document& document_;
    RunHistory& runs_;
    JobRegistry& jobs_;
    DeviceOpener opener_;
    // Entries stay once made, since destroying a job would wait for its work.
    std::map<std::string, std::unique_ptr<Connection>> connections_;
    std::map<std::string, Worker> workers_;
};

}  // namespace lowerdeck
