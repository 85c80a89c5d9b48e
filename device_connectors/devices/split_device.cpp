#include "device_connectors/devices/split_device.h"

#include <algorithm>
#include <mutex>

#include "compiler_core/base/text.h"
#include "device_connectors/shared_samples.h"

namespace lowerdeck {
namespace {

/// What must agree, for the answers to be those of one device.
std::vector<std::pair<std::string, std::string>> traitsOf(const DeviceInfo& info) {
    std::vector<std::string> sdks;
    sdks.reserve(info.sdks.size());
    for (const auto& [name, version] : info.sdks)
        sdks.push_back(fmt::format("{} {}", name, version));
    return {{"chip", info.chip},
            {"processor", info.processor},
            {"targets", joined(info.targets)},
            {"runtime", info.runtime},
            {"back ends", joined(info.backends)},
            {"SDK", joined(sdks)},
            {"simulator", info.simulator}};
}

Result<void> requireAlike(const DeviceInfo& first, const DeviceInfo& other) {
    const auto ours = traitsOf(first);
    const auto theirs = traitsOf(other);
    const auto [one, another] = std::ranges::mismatch(ours, theirs);
    if (one == ours.end()) return {};
    return fail(
        "data can be split only across identical devices, but {} and {} differ in {}: "
        "'{}' and '{}'",
        first.name, other.name, one->first, one->second, another->second);
}

Result<JobReport> runNaming(Device& device, const std::string& name, const Job& job,
                            const Progress& progress) {
    Result<JobReport> report = device.run(job, progress);
    if (!report && report.error().kind == ErrorKind::Cancelled) return report;
    if (!report) return fail("on {}", name).because(report.error());
    if (!report->gaveOutputs) return fail("{} gives no outputs, so data cannot be split", name);
    return report;
}

class SplitDevice : public Device {
public:
    explicit SplitDevice(std::vector<std::shared_ptr<Device>> devices)
        : devices_(std::move(devices)), names_(devices_.size()) {}

    Result<DeviceInfo> probe(const Progress& progress) override {
        DeviceInfo whole = LD_TRY(devices_.front()->probe(progress));
        names_.front() = whole.name;
        for (std::size_t i = 1; i < devices_.size(); ++i) {
            const DeviceInfo other = LD_TRY(devices_[i]->probe(progress));
            LD_TRY(requireAlike(whole, other));
            names_[i] = other.name;
            whole.memoryBytes = std::min(whole.memoryBytes, other.memoryBytes);
            whole.storageBytes = std::min(whole.storageBytes, other.storageBytes);
            whole.local = whole.local && other.local;
        }
        whole.name = joined(names_, " + ");
        return whole;
    }

    Result<JobReport> run(const Job& job, const Progress& progress) override {
        if (job.facts.hasState) {
            return fail(
                "a program with state must see its samples in order, so they cannot be split");
        }
        if (job.sampleCount < 2) return devices_.front()->run(job, progress);
        std::vector<Bytes> firstSample;
        Job samples = job;
        samples.inputsOf = [&](std::size_t index) -> Result<std::vector<Bytes>> {
            std::vector<Bytes> inputs = LD_TRY(job.inputsOf(index));
            if (index == 0) firstSample = inputs;
            return inputs;
        };
        std::mutex oneAtATime;
        if (job.computeNpuCall) {
            samples.computeNpuCall = [&](auto call, auto inputs, const Progress& itsProgress) {
                const std::scoped_lock lock(oneAtATime);
                return job.computeNpuCall(call, std::move(inputs), itsProgress);
            };
        }
        std::vector<JobRunner> runners;
        for (std::size_t i = 0; i < std::min(devices_.size(), job.sampleCount); ++i) {
            runners.emplace_back(std::bind_front(runNaming, std::ref(*devices_[i]), names_[i]));
        }
        job.enter(Step::Send);
        JobReport shared = LD_TRY(shareSamples(samples, runners, progress));
        if (job.timedRuns == 0 && job.tracedRuns == 0) return shared;

        Job timing = job;
        timing.sampleCount = 1;
        timing.inputsOf = [&](std::size_t) { return firstSample; };
        timing.takeOutputs = [](std::size_t, const std::vector<Bytes>&) { return Result<void>(); };
        timing.onStep = [&](Step step) { job.enter(std::max(step, Step::Run)); };
        JobReport report = LD_TRY(runNaming(*devices_.front(), names_.front(), timing, progress));
        report.log.insert(0, shared.log);
        report.programBytesSent += shared.programBytesSent;
        report.dataBytesSent += shared.dataBytesSent;
        return report;
    }

private:
    std::vector<std::shared_ptr<Device>> devices_;
    std::vector<std::string> names_;
};

}  // namespace

std::unique_ptr<Device> splitAcross(std::vector<std::shared_ptr<Device>> devices) {
    return std::make_unique<SplitDevice>(std::move(devices));
}

}  // namespace lowerdeck
