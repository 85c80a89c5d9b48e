#include "device_connectors/devices/configured_device.h"

#include <algorithm>
#include <limits>

namespace lowerdeck {
namespace {

class ConfiguredDevice : public Device {
public:
    ConfiguredDevice(std::unique_ptr<Device> device, DeviceSettings settings)
        : device_(std::move(device)), settings_(std::move(settings)) {}

    Result<DeviceInfo> probe(const Progress& progress) override {
        DeviceInfo info = LD_TRY(device_->probe(progress));
        info.name = settings_.title();
        return info;
    }

    Result<JobReport> run(const Job& request, const Progress& progress) override {
        Job job = request;
        if (job.threads == 0) {
            job.threads = static_cast<int>(std::min<std::int64_t>(settings_.number("threads"),
                                                                  std::numeric_limits<int>::max()));
        }
        if (const std::int64_t seconds = settings_.number("timeout"); seconds > 0) {
            job.timeout = std::chrono::seconds(seconds);
        }
        return device_->run(job, progress);
    }

private:
    std::unique_ptr<Device> device_;
    DeviceSettings settings_;
};

}  // namespace

Result<std::unique_ptr<Device>> configuredDevice(std::unique_ptr<Device> device,
                                                 const DeviceSettings& settings) {
    return std::make_unique<ConfiguredDevice>(std::move(device), settings);
}

}  // namespace lowerdeck
