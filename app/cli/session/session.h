#pragma once

#include <memory>
#include <set>
#include <string>

#include "app/cli/session/console.h"
#include "app/cli/session/invocation.h"
#include "compiler_core/builder/builder.h"
#include "compiler_core/report/build_reports.h"

namespace lowerdeck::cli {

/// The steps that commands on a model are made of. Each says what the user should know, once.
class Session {
public:
    Session(const Invocation& call, Console& console);

    [[nodiscard]] const Invocation& call() const { return call_; }
    [[nodiscard]] Console& console() const { return console_; }
    [[nodiscard]] const Progress& progress() const { return progress_; }
    [[nodiscard]] Builder& builder() const { return *builder_; }
    /// For a model that has changed.
    void forgetModel();

    /// Tunes if that was asked for, and compiles with no vendor's tool.
    Result<BuildPtr> build(const Recipe& asked);
    /// Writes the recipe and the exports that were asked for.
    Result<void> keep(const Build& build);
    /// Both of those.
    Result<BuildPtr> place(const Recipe& recipe);
    /// Adds what the vendor's compiler makes, if that is installed, to the build and its exports.
    Result<BuildPtr> finish(const BuildPtr& build) { return finish(build, progress_.stop); }
    Result<BuildPtr> finish(const BuildPtr& build, const std::stop_token& stop);
    /// For Model Explorer, if that was asked for.
    [[nodiscard]] Result<void> exportGraph(const Plan& plan) const;
    /// Fails, saying what to install, for a build that is not finished.
    Result<void> write(const Build& build, const Path& path);

    /// The call's options, with --data preprocessed as the recipe's calibration data is.
    Result<DeployOptions> deployOptions(const Recipe& recipe);
    /// The one that the call names, kept for the session. Null for --device libtorch.
    Result<Device*> device();
    /// On the device that the call names.
    Result<RunResult> deploy(const Build& build, const DeployOptions& options);
    Result<RunResult> deploy(const Program& program, const DeployOptions& options);
    using Deployer = std::function<Result<RunResult>(Device* device, const Progress& progress)>;
    /// On all the devices that the call names, side by side. One that fails stops no other.
    Result<void> deployAndShow(const Deployer& deployer, const Build* build,
                               const std::string& method);

    Result<void> show(const report::Report& report, const std::vector<Message>& messages = {});
    /// `build` is null for a finished program.
    Result<void> showRun(const std::string& file, const Build* build, const std::string& method,
                         const RunResult& result);
    /// Each as a note or as a warning, by its severity.
    void sayOnce(const std::vector<Message>& messages);
    void warnOnce(const std::string& message);

private:
    void noteOnce(const std::string& message);
    void adviseOn(const Result<RunResult>& result);
    Result<void> openDevices();

    const Invocation& call_;
    Console& console_;
    Progress progress_;
    std::unique_ptr<Builder> builder_;
    std::vector<std::shared_ptr<Device>> devices_;
    std::set<std::string> said_;  // a watch does not repeat itself
    std::optional<Recipe> saved_;
};

/// A null device stands for the simulation in LibTorch.
Result<RunResult> deployOn(Device* device, const Build& build, const DeployOptions& options,
                           const Progress& progress);
Result<RunResult> deployOn(Device* device, const Program& program, const DeployOptions& options,
                           const Progress& progress);

/// Fails unless --device names something that a model can run on.
Result<void> requireDevice(const Invocation& call);

}  // namespace lowerdeck::cli
