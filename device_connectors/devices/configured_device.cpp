#include "device_connectors/devices/configured_device.h"

#include <algorithm>
#include <limits>

#include "device_connectors/boards/board.h"

namespace lowerdeck {
namespace {

/// Makers and kernels spell a chip's letters differently: QCS6490 and qcm6490.
bool namesOtherChip(std::string described, std::string found) {
    const auto isLetter = [](char letter) { return letter < '0' || letter > '9'; };
    std::erase_if(described, isLetter);
    std::erase_if(found, isLetter);
    return !described.starts_with(found) && !found.starts_with(described);
}

class ConfiguredDevice : public Device {
public:
    ConfiguredDevice(std::unique_ptr<Device> device, DeviceSettings settings, Board board)
        : device_(std::move(device)), settings_(std::move(settings)), board_(std::move(board)) {}

    Result<DeviceInfo> probe(const Progress& progress) override {
        DeviceInfo info = LD_TRY(device_->probe(progress));
        info.name = settings_.title();
        if (board_.kind != BoardKind::Microcontroller && namesOtherChip(board_.chip, info.chip)) {
            return fail("{} is set up as {}, with {}, but its chip is {}; choose another board",
                        info.name, board_.title, board_.chip, info.chip);
        }
        if (info.chip.empty()) info.chip = board_.chip;
        if (info.targets.empty()) info.targets = board_.targets;
        return info;
    }

    Result<JobReport> run(const Job& request, const Progress& progress) override {
        Job job = request;
        if (job.threads == 0) {
            job.threads = static_cast<int>(std::min<std::int64_t>(settings_.number("threads"),
                                                                  std::numeric_limits<int>::max()));
        }
        job.timeout = settings_.timeoutOr(job.timeout);
        return device_->run(job, progress);
    }

private:
    std::unique_ptr<Device> device_;
    DeviceSettings settings_;
    Board board_;
};

}  // namespace

Result<std::unique_ptr<Device>> configuredDevice(std::unique_ptr<Device> device,
                                                 const DeviceSettings& settings) {
    const std::string name = settings.option("board");
    Board board = name.empty() ? Board() : LD_TRY(loadBoard(name));
    return std::make_unique<ConfiguredDevice>(std::move(device), settings, std::move(board));
}

}  // namespace lowerdeck
