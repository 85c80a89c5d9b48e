#pragma once

#include <gmock/gmock.h>

#include <functional>
#include <memory>
#include <vector>

#include "compiler_core/base/files.h"
#include "device_connectors/connector.h"

// The one suite that every transport passes. Instantiate it with:
//   INSTANTIATE_TEST_SUITE_P(Ssh, DeviceSuite, testing::Values(rigOf<SshRig>()));

namespace lowerdeck::test {

/// A rig uses this in each name that a user can choose: folders, files, ports.
inline const std::string awkwardName = "it's a \"b\" $HOME `id` \\ größe 模型";

enum class Fault : std::uint8_t { DroppedLink, KilledRunner, Hang, FullDisk, Garbage };

/// A program with samples, and what it must answer. Each seed gives other samples and answers.
struct Workload {
    Job job;  // all but `takeOutputs`
    std::function<std::vector<Bytes>(std::size_t index)> expected;
};

/// A device and whatever stands behind it, started by the constructor.
class Rig {
public:
    virtual ~Rig() = default;

    /// The suite adds the device's name and its "timeout".
    virtual DeviceSettings settings() = 0;
    /// By default, sums of two float tensors by aten::add.out.
    virtual Workload workload(int seed);

    /// What the message must match (a regular expression), or empty where the fault cannot happen.
    virtual std::string symptom(Fault fault, Step step) = 0;
    /// Called on the deploying thread as `step` begins, which is Probe, Send, Run or Fetch. For
    /// Probe the device is new.
    virtual void inject(Fault fault, Step step) = 0;
    /// Takes the fault away.
    virtual void mend() = 0;

    /// The processes that the device caused, here or over there, and that still run.
    virtual std::vector<int> processes() = 0;
    /// A folder on the device that holds ours; empty if it has no files.
    virtual Path neighbourhood() { return {}; }
    [[nodiscard]] virtual bool givesTimes() const { return true; }
};

using MakeRig = std::function<std::unique_ptr<Rig>()>;

template <typename Kind, typename... Arguments>
MakeRig rigOf(Arguments... arguments) {
    return [=] { return std::make_unique<Kind>(arguments...); };
}

class DeviceSuite : public testing::TestWithParam<MakeRig> {
protected:
    void open(int timeoutSeconds = 60);
    /// Probes and runs, as Deploy does. Any output that arrives must be the right one.
    Result<JobReport> deploy(const std::function<void(Step)>& onStep = {},
                             const std::stop_token& stop = {});
    void expectNoProcess();
    void expectRecoveryFrom(Fault fault);

    std::unique_ptr<Rig> rig = GetParam()();
    std::unique_ptr<Device> device;
    std::chrono::seconds jobTimeout{120};  // counts if the device was opened with a timeout of 0
    int seed = 0;
};

/// The live processes whose command line or working folder holds this text.
std::vector<int> processesMentioning(const std::string& text);

}  // namespace lowerdeck::test
