// translations: all
#include "device_connectors/registry/connectors.h"

#include <algorithm>
#include <limits>

#include "compiler_core/base/text.h"
#include "compiler_core/boards/board.h"
#include "device_connectors/bare_metal/connectors.h"
#include "device_connectors/batch/connectors.h"
#include "device_connectors/farm/connector.h"
#include "device_connectors/registry/saved_devices.h"
#include "device_connectors/resident/local_device.h"
#include "device_connectors/resident/ssh_device.h"
#include "device_connectors/resident/system_files.h"

namespace lowerdeck {
namespace {

/// Makers and kernels write a chip's letters differently: QCS6490 and qcm6490.
bool namesOtherChip(std::string described, std::string found) {
    const auto isLetter = [](char letter) { return letter < '0' || letter > '9'; };
    std::erase_if(described, isLetter);
    std::erase_if(found, isLetter);
    return !described.starts_with(found) && !found.starts_with(described);
}

class ConfiguredDevice : public Device {
public:
    ConfiguredDevice(std::shared_ptr<Device> device, DeviceSettings settings, Board board)
        : device_(std::move(device)), settings_(std::move(settings)), board_(std::move(board)) {}

    [[nodiscard]] DeviceInfo described() const override { return device_->described(); }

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

    Result<std::string> clean(const Progress& progress) override {
        return device_->clean(progress);
    }

    Result<void> spread(std::size_t count, const BoardWork& work,
                        const Progress& progress) override {
        const auto configured = [&](Device& board, std::size_t index) {
            ConfiguredDevice lent({device_, &board}, settings_, board_);
            return work(lent, index);
        };
        return device_->spread(count, configured, progress);
    }

private:
    std::shared_ptr<Device> device_;
    DeviceSettings settings_;
    Board board_;
};

using Kind = DeviceOption::Kind;

constexpr std::uint64_t maxNumber = 1'000'000'000'000;

Result<std::string> checkedValue(const DeviceOption& option, const std::string& given) {
    std::string word = lowered(trimmed(given));
    switch (option.kind) {
        case Kind::Text: break;
        case Kind::Board: return std::string(trimmed(given));
        case Kind::File:
        case Kind::Folder: return std::filesystem::absolute(given).string();
        case Kind::Number:
            if (toNumber<std::uint64_t>(word).value_or(maxNumber + 1) > maxNumber)
                return fail("it needs a whole number, not '{}'", given);
            return word;
        case Kind::Switch:
            if (word == "true" || word == "yes" || word == "on" || word == "1") return "true";
            if (word == "false" || word == "no" || word == "off" || word == "0") return "false";
            return fail("it needs true or false, not '{}'", given);
        case Kind::Choice:
            for (const std::string& choice : option.choices) {
                if (lowered(choice) == word) return choice;
            }
            return fail("it needs one of {}, not '{}'", joined(option.choices), given);
        case Kind::Cores:
            LD_TRY(parseCores(word));
            std::erase(word, ' ');
            return word;
    }
    return given;
}

Error unknownOption(const Connector& connector, const std::string& key) {
    auto names = transformed<std::string>(connector.options, &DeviceOption::name);
    if (const std::optional<std::string> nearest = nearestWord(key, names)) {
        return wrongCall("{} devices have no option '{}'; did you mean '{}'?", connector.scheme,
                         key, *nearest);
    }
    return wrongCall("{} devices have no option '{}'; they have {}", connector.scheme, key,
                     joined(names));
}

std::vector<Connector> allConnectors() {
    std::vector<Connector> all{localConnector(), sshConnector(), batch::adbConnector(),
                               batch::fvpConnector(), batch::nsysConnector()};
    appendRange(all, bareMetalConnectors());
    all.push_back(farm::labgridConnector(sshConnector(),
                                         *std::ranges::find(all, "serial", &Connector::scheme)));
    all.push_back(libTorchConnector());
    for (Connector& connector : all) {
        connector.options.push_back({"timeout", "Time-out",
                                     "Seconds of silence that count as a hang (default 120)",
                                     Kind::Number});
    }
    return all;
}

}  // namespace

std::span<const Connector> connectors() {
    static const std::vector<Connector> all = allConnectors();
    return all;
}

Result<const Connector*> connectorOf(const DeviceSettings& settings) {
    std::vector<std::string> examples;
    for (const Connector& connector : connectors()) {
        if (connector.scheme == settings.scheme()) return &connector;
        examples.push_back(connector.example);
    }
    return wrongCall("'{}' is no device's URL; these are: {}", settings.url, joined(examples));
}

Result<DeviceSettings> checked(DeviceSettings settings) {
    settings.url = trimmed(settings.url);
    const Connector& connector = *LD_TRY(connectorOf(settings));
    std::erase_if(settings.options, [](const auto& entry) { return entry.second.empty(); });
    for (auto& [key, value] : settings.options) {
        const auto option = std::ranges::find(connector.options, key, &DeviceOption::name);
        if (option == connector.options.end()) {
            return unknownOption(connector, key);
        }
        Result<std::string> good = checkedValue(*option, value);
        if (!good) {
            return fail("the option '{}' is wrong", key)
                .because(good.error())
                .as(ErrorKind::WrongCall);
        }
        value = *std::move(good);
    }
    return settings;
}

Result<std::unique_ptr<Device>> openDeviceWith(const DeviceSettings& settings) {
    const DeviceSettings good = LD_TRY(checked(settings));
    const Connector& connector = *LD_TRY(connectorOf(good));
    return configuredDevice(LD_TRY(connector.open(good)), good);
}

Result<std::unique_ptr<Device>> openDevice(std::string_view nameOrUrl) {
    return openDeviceWith(LD_TRY(findDevice(nameOrUrl)));
}

Result<std::unique_ptr<Device>> configuredDevice(std::unique_ptr<Device> device,
                                                 const DeviceSettings& settings) {
    const std::string name = settings.option("board");
    Board board = name.empty() ? Board() : LD_TRY(loadBoard(name));
    return std::make_unique<ConfiguredDevice>(std::move(device), settings, std::move(board));
}

}  // namespace lowerdeck
