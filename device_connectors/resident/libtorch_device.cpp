#include "device_connectors/resident/local_device.h"

#include <algorithm>
#include <thread>

#include "device_connectors/shared_samples.h"

namespace lowerdeck {
namespace {

class LibTorchDevice : public Device {
public:
    Result<DeviceInfo> probe(const Progress& /*progress*/) override {
        return DeviceInfo{.cores = static_cast<int>(std::thread::hardware_concurrency()),
                          .simulator = "LibTorch",
                          .interpretsGraph = true};
    }

    Result<JobReport> run(const Job& job, const Progress& progress) override {
        constexpr std::size_t maxThreads = 16;  // each holds a whole inference in memory
        const std::size_t wanted =
            job.threads > 0
                ? job.threads
                : std::min<std::size_t>(std::thread::hardware_concurrency(), maxThreads);
        const std::size_t threads = job.facts.hasState ? 1 : std::min(wanted, job.sampleCount);
        return shareSamples(job, std::vector(std::max<std::size_t>(threads, 1), job.interpretGraph),
                            progress);
    }
};

}  // namespace

Connector libTorchConnector() {
    return {.scheme = "libtorch",
            .title = "Simulation in LibTorch",
            .example = "libtorch://",
            .options = {threadsOption()},
            .open = [](const DeviceSettings& settings) -> Result<std::unique_ptr<Device>> {
                if (settings.address().empty()) return std::make_unique<LibTorchDevice>();
                return wrongCall("libtorch:// takes no address");
            }};
}

}  // namespace lowerdeck
