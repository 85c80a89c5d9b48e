#pragma once

#include "app/cli/session/command.h"
#include "app/options/flags.h"
#include "app/workbench/deploy/deploy.h"
#include "app/workbench/devices/device_choice.h"

namespace lowerdeck::cli {

/// --device-option and its shorthands.
void addDeviceSettingOptions(Options& options, DeviceChoice& choice);
void addThreadsOption(Options& options, int& threads);

/// A build, or else a finished program, and the file that reports name for it.
struct Deployable {
    std::string file;
    const Build* build = nullptr;
    const Program* program = nullptr;
};

/// The devices of a call, and what its flags say about running on them.
class Deployment {
public:
    explicit Deployment(Console& console) : console_(console) {}

    /// --device and its settings, for a command that uses one device.
    void addDeviceOptions(Options& options);
    /// The data, device, score and timing options.
    void addRunOptions(Options& options, DataFlags& data);

    /// Fails on a wrong choice of devices. It connects to none.
    Result<void> open();
    /// With the kernels that the first device's board has, unless the recipe names its own.
    [[nodiscard]] Recipe suit(Recipe recipe) const;
    /// Fails if the call names several.
    Result<Device*> device();
    Result<RunResult> deploy(const Deployable& subject, const DeployOptions& options);
    Result<void> show(const Deployable& subject, const RunResult& result,
                      const Result<void>& verdict = {});
    /// On all the devices, side by side. One that fails stops no other.
    Result<void> deployAndShow(const Deployable& subject, const DeployOptions& options);

    DeviceChoice choice;
    DeployOptions request;  // without the data

private:
    void adviseOn(const Deployable& subject, const Result<RunResult>& result);

    Console& console_;
    bool wholeProfile_ = false;
    std::vector<std::shared_ptr<Device>> devices_;
};

}  // namespace lowerdeck::cli
