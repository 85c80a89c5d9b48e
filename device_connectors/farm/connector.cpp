// translations: all
#include "device_connectors/farm/connector.h"

#include <algorithm>

#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "compiler_core/boards/board.h"
#include "device_connectors/farm/farm_device.h"
#include "device_connectors/transport/shell.h"

namespace lowerdeck::farm {
namespace {

using Kind = DeviceOption::Kind;

constexpr const char* pythonVariable = "LOWERDECK_LABGRID_PYTHON";

std::vector<DeviceOption> ownOptions() {
    return {
        {"via",
         "Reach by",
         "The places' resource (default: serial for a microcontroller, else ssh)",
         Kind::Choice,
         {"ssh", "serial"}},
        {"boards", "Boards", "The most to take (default: all that are free)", Kind::Number},
        {"wait", "Wait", "Seconds to queue for a board (default 3600)", Kind::Number},
        {"hold", "Hold", "Seconds to keep the boards for the next run (default 30)", Kind::Number},
        {"python", "Python", "The one that has labgrid (default: that of labgrid-client)",
         Kind::File}};
}

bool isWord(std::string_view text, std::string_view punctuation) {
    return !text.empty() && std::ranges::all_of(text, [&](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               punctuation.find(static_cast<char>(letter)) != std::string_view::npos;
    });
}

/// "[HOST[:PORT]]/TAG=VALUE[,TAG=VALUE]"
Result<PlaceQuery> parseQuery(const DeviceSettings& settings) {
    const std::string address = settings.address();
    const std::size_t slash = std::min(address.find('/'), address.size());
    PlaceQuery query{.coordinator = address.substr(0, slash),
                     .python = settings.path("python", pythonVariable)};
    bool good = slash < address.size() && (slash == 0 || isWord(query.coordinator, "._-:[]"));
    const std::string tags = good ? address.substr(slash + 1) : "";
    for (const std::string_view tag : split(tags, ',')) {
        const std::vector<std::string_view> parts = split(trimmed(tag), '=');
        good = good && parts.size() == 2 && isWord(parts[0], "_") && !parts[1].empty();
        query.tags.emplace_back(trimmed(tag));
    }
    if (!good) {
        return wrongCall("'{}' should read labgrid://host:port/tag=value, or labgrid:///tag=value",
                         settings.url);
    }
    if (query.coordinator.empty()) query.coordinator = environmentVariable("LG_COORDINATOR");
    if (!query.coordinator.empty()) return query;
    return wrongCall("'{}' names no coordinator, and LG_COORDINATOR is not set", settings.url);
}

Result<bool> goesBySerial(const DeviceSettings& settings) {
    if (!settings.option("via").empty()) return settings.option("via") == "serial";
    if (!settings.option("firmware").empty()) return true;
    if (settings.option("board").empty()) return false;
    return LD_TRY(loadBoard(settings.option("board"))).kind == BoardKind::Microcontroller;
}

/// The options that are for the boards themselves.
Result<DeviceSettings> boardSettings(const DeviceSettings& farm, const Connector& kind) {
    DeviceSettings board;
    for (const auto& [key, value] : farm.options) {
        if (isAmong(key, ownOptions(), &DeviceOption::name)) continue;
        if (key != "timeout" && !isAmong(key, kind.options, &DeviceOption::name)) {
            return wrongCall("the option '{}' is not for places that are reached by {}; set 'via'",
                             key, kind.scheme);
        }
        board.options[key] = value;
    }
    // Whoever has the board next logs in as we do.
    if (kind.scheme == "ssh") board.options.emplace("store", "memory");
    return board;
}

Result<std::unique_ptr<Device>> openPlace(const Connector& kind, DeviceSettings board,
                                          const std::string& coordinator, const Place& place) {
    board.name = place.name;
    board.url = kind.scheme + "://" + place.address;
    if (place.baud > 0) board.options["baud"] = std::to_string(place.baud);
    if (const std::string flash = board.option("flash"); !flash.empty()) {
        board.options["flash"] =
            fmt::format("export LG_COORDINATOR={} LG_PLACE={}\n{}", shellQuoted(coordinator),
                        shellQuoted(place.name), flash);
    }
    return kind.open(board);
}

Result<std::unique_ptr<Device>> openFarm(const Connector& ssh, const Connector& serial,
                                         const DeviceSettings& settings) {
    FarmSettings farm;
    farm.query = LD_TRY(parseQuery(settings));
    farm.query.serial = LD_TRY(goesBySerial(settings));
    farm.maxBoards = settings.number("boards");
    farm.wait =
        std::chrono::seconds(std::max<std::int64_t>(settings.number("wait", farm.wait.count()), 1));
    farm.hold = std::chrono::seconds(settings.number("hold", farm.hold.count()));
    // One project folder cannot be built twice at once, and a demo takes no samples to share.
    if (!settings.option("flash").empty() || settings.option("firmware") == "demo")
        farm.maxBoards = 1;
    const Connector& kind = farm.query.serial ? serial : ssh;
    farm.open = std::bind_front(openPlace, kind, LD_TRY(boardSettings(settings, kind)),
                                farm.query.coordinator);
    // Opening connects to nothing, so any address shows whether the options are sound.
    farm.described = LD_TRY(farm.open({.address = "place:1"}))->described();
    return openFarmDevice(std::move(farm));
}

std::vector<Finding> checkLabgrid(const Progress& progress) {
    using State = Finding::State;
    const char* remedy = "install labgrid 25 or later, and put labgrid-client on the PATH";
    const Result<Path> python = labgridPython(environmentVariable(pythonVariable));
    if (!python) return {{"labgrid", State::Absent, "only board farms need it", remedy}};
    const char* script = R"(import importlib.metadata as m;print(m.version("labgrid")))";
    const Result<Finished> version = runCommand({*python, {"-c", script}}, progress.stop);
    if (!version) return {{"labgrid", State::Broken, version.error().message(), remedy}};
    if (version->exitCode != 0)
        return {{"labgrid", State::Broken, lastLogLines(version->errors), remedy}};
    constexpr std::size_t firstWithGrpc = 25;
    const bool fine = leadingNumber(version->output) >= firstWithGrpc;
    return {{"labgrid", fine ? State::Fine : State::Broken, lastLogLines(version->output),
             fine ? "" : remedy}};
}

}  // namespace

Connector labgridConnector(const Connector& ssh, const Connector& serial) {
    std::vector<DeviceOption> options = ownOptions();
    for (const Connector* kind : {&ssh, &serial}) {
        for (const DeviceOption& option : kind->options) {
            // The exporter states the rate.
            if (option.name != "baud" && !isAmong(option.name, options, &DeviceOption::name))
                options.push_back(option);
        }
    }
    return {.scheme = "labgrid",
            .title = "Board farm through labgrid",
            .example = "labgrid://coordinator:20408/board=rpi5",
            .options = std::move(options),
            .open = std::bind_front(openFarm, ssh, serial),
            .check = checkLabgrid};
}

}  // namespace lowerdeck::farm
