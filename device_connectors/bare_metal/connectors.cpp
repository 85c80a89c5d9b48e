// translations: all
#include "device_connectors/bare_metal/connectors.h"

#include <unistd.h>

#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "device_connectors/bare_metal/emulator.h"
#include "device_connectors/bare_metal/gdb_device.h"
#include "device_connectors/bare_metal/modelrunner_device.h"
#include "device_connectors/bare_metal/serial_device.h"

namespace lowerdeck {
namespace {

using namespace bare_metal;
using Kind = DeviceOption::Kind;
using State = Finding::State;
using Opened = Result<std::unique_ptr<Device>>;

constexpr std::string_view emulatedPrefix = "emulated-";
constexpr std::string_view usualEmulatedBoard = "emulated-corstone-300";

Result<Board> microcontroller(std::string_view name) {
    Board board = LD_TRY(loadBoard(name));
    if (board.kind == BoardKind::Microcontroller) return board;
    return wrongCall("{} is not a microcontroller's board", board.title);
}

Result<Board> debuggable(std::string_view name) {
    Board board = LD_TRY(microcontroller(name));
    if (board.debug) return board;
    return wrongCall(
        R"(the description of {} has no "debug" addresses; add them, or use serial://)",
        board.title);
}

Milliseconds probeTimeout(const DeviceSettings& settings) {
    return settings.timeoutOr(std::chrono::seconds(10));
}

Result<SerialAddress> portAt(std::string text, const DeviceSettings& settings, const Board& board) {
    SerialAddress port{std::move(text), settings.number("baud", board.baud)};
    LD_TRY(port.check());
    return port;
}

Opened openGdb(const DeviceSettings& settings) {
    if (settings.option("board").empty())
        return wrongCall("a gdb device needs the option 'board', which gives its addresses");
    GdbSettings gdb{.firmware = settings.option("firmware"),
                    .resetCommand = settings.option("reset"),
                    .simulator = settings.option("simulator"),
                    .mayOverwrite = settings.isOn(overwriteOption),
                    .probeTimeout = probeTimeout(settings)};
    gdb.board = LD_TRY(debuggable(settings.option("board")));
    gdb.server = LD_TRY(HostAndPort::parse(settings.address()));
    if (!settings.option("console").empty()) {
        gdb.console = LD_TRY(portAt(settings.option("console"), settings, gdb.board));
    }
    return openGdbDevice(std::move(gdb));
}

Opened openQemu(const DeviceSettings& settings) {
    std::string name = settings.address();
    if (name.empty()) name = usualEmulatedBoard;
    if (const std::string emulated = std::string(emulatedPrefix) + name; loadBoard(emulated)) {
        name = emulated;
    }
    GdbSettings gdb{.firmware = settings.option("firmware"),
                    .probeTimeout = probeTimeout(settings)};
    gdb.board = LD_TRY(debuggable(name));
    if (gdb.board.qemuMachine.empty())
        return wrongCall(R"(the description of {} has no "qemu_machine")", gdb.board.title);
    return openGdbDevice(std::move(gdb));
}

Opened openSerial(const DeviceSettings& settings) {
    SerialSettings serial{.demo = settings.option("firmware") == "demo",
                          .flashCommand = settings.option("flash"),
                          .project = settings.option("project"),
                          .reuse = settings.isOn("reuse"),
                          .simulator = settings.option("simulator"),
                          .probeTimeout = probeTimeout(settings)};
    if (const std::chrono::seconds limit(settings.number("flash-timeout")); limit.count() > 0)
        serial.flashTimeout = limit;
    const bool isModelrunner = settings.option("firmware") == "modelrunner";
    serial.board = LD_TRY(
        microcontroller(settings.option("board", isModelrunner ? modelrunnerBoard : "cortex-m")));
    serial.port = LD_TRY(portAt(settings.address(), settings, serial.board));
    if (serial.simulator.empty() && !serial.board.qemuMachine.empty()) serial.simulator = "QEMU";
    if (isModelrunner) return openModelrunner(std::move(serial));
    if (!serial.flashCommand.empty() && serial.project.empty())
        return wrongCall("the option 'flash' needs 'project', the folder that it runs in");
    return openSerialDevice(std::move(serial));
}

Result<std::vector<DeviceSettings>> emulatedBoards(const DeviceSettings& /*like*/,
                                                   const Progress& /*progress*/) {
    std::vector<DeviceSettings> devices;
    for (const Board& board : listBoards().boards) {
        if (board.qemuMachine.empty() || !board.debug) continue;
        const std::size_t skipped =
            board.name.starts_with(emulatedPrefix) ? emulatedPrefix.size() : 0;
        devices.push_back({board.title, "qemu://" + board.name.substr(skipped)});
    }
    return devices;
}

Result<std::vector<DeviceSettings>> serialPorts(const DeviceSettings& /*like*/,
                                                const Progress& /*progress*/) {
    std::vector<DeviceSettings> devices;
    for (const SerialPort& port : findSerialPorts()) {
        devices.push_back({port.product, "serial://" + port.path.native()});
    }
    return devices;
}

std::vector<Finding> checkGdb(const Progress& /*progress*/) {
    std::vector<std::string> servers;
    for (const char* name : {"pyocd", "openocd", "JLinkGDBServerCLExe", "LinkServer"}) {
        if (findProgram(name)) servers.emplace_back(name);
    }
    std::vector<Finding> findings{{"GDB server", State::Fine, joined(servers)}};
    if (servers.empty()) {
        findings[0] = {"GDB server", State::Absent, "none is on the PATH",
                       "for a debug probe, install pyOCD, OpenOCD, J-Link's tools or LinkServer"};
    }
    const BoardList list = listBoards();
    findings.push_back(
        {"Board descriptions", State::Fine, fmt::format("{} read", list.boards.size())});
    for (const Error& problem : list.problems) {
        findings.push_back(
            {"Board descriptions", State::Broken, problem.message(), "mend or remove the file"});
    }
    return findings;
}

Finding checkQemuItself(const Board& board, const Progress& progress) {
    const std::string subject = "QEMU for Cortex-M";
    const std::string remedy = fmt::format("install {}, version 6.0 or later", qemuProgram);
    const Result<Path> qemu = findQemu();
    if (!qemu) return {subject, State::Absent, "not installed", remedy};
    const Result<Finished> machines = runCommand(
        {.program = *qemu, .arguments = {"-M", "help"}, .timeout = std::chrono::seconds(10)},
        progress.stop);
    if (!machines) return {subject, State::Broken, machines.error().message(), remedy};
    if (machines->output.find(board.qemuMachine) == std::string::npos) {
        return {subject, State::Broken, "it lacks the machine " + board.qemuMachine, remedy};
    }
    return {subject, State::Fine, *qemu};
}

std::vector<Finding> checkQemu(const Progress& progress) {
    const Result<Board> board = debuggable(usualEmulatedBoard);
    if (!board)
        return {{"Emulated board", State::Broken, board.error().message(), "mend its file"}};
    Finding firmware{"Emulated board's firmware", State::Fine, "installed"};
    const std::string install = "run `lowerdeck-cli install " + board->debug->tool + '`';
    if (const Result<Path> file = firmwareOf(*board); !file) {
        firmware = {firmware.subject, State::Absent, "not installed", install};
    } else if (const Result<ElfFile> elf = ElfFile::readFirmware(*file); !elf) {
        firmware = {firmware.subject, State::Broken, elf.error().message(),
                    "delete its tool's folder, and " + install};
    }
    return {checkQemuItself(*board, progress), firmware};
}

std::vector<Finding> checkSerial(const Progress& /*progress*/) {
    std::vector<Finding> findings;
    for (const SerialPort& port : findSerialPorts()) {
        const std::string subject = "Serial port " + port.path.native();
        if (::access(port.path.c_str(), R_OK | W_OK) == 0) {
            findings.push_back({subject, State::Fine, port.product});
        } else {
            findings.push_back({subject, State::Broken, systemReason(),
                                "join the port's group, usually dialout, and log in again"});
        }
    }
    if (!findings.empty()) return findings;
    return {
        {"Serial ports", State::Absent, "no USB serial port", "plug in the board's debug port"}};
}

}  // namespace

std::vector<Connector> bareMetalConnectors() {
    const DeviceOption baud{"baud", "Baud rate", "Of the serial port (default: the board's)",
                            Kind::Number};
    const DeviceOption elf{"firmware", "Firmware", "The runner's ELF file (default: the board's)",
                           Kind::File};
    const DeviceOption simulator{"simulator", "Simulator",
                                 "Its name, if this is no hardware; then no times are taken"};
    return {
        {.scheme = "gdb",
         .title = "Cortex-M through a GDB server",
         .example = "gdb://localhost:3333",
         .options = {boardOption(),
                     elf,
                     {"console", "Console", "The board's serial port, or HOST:PORT, for its times"},
                     baud,
                     {"reset", "Reset command",
                      "The monitor command that resets and halts (default: reset halt)"},
                     {overwriteOption, "Overwrite firmware",
                      "Agree that runs replace the firmware on this board", Kind::Switch},
                     simulator},
         .open = openGdb,
         .check = checkGdb},
        {.scheme = "serial",
         .title = "Firmware with the model compiled in",
         .example = "serial:///dev/ttyACM0",
         .options = {boardOption(),
                     {"firmware",
                      "Firmware",
                      "Our harness (default), a vendor's demo, or NXP's executorch_modelrunner",
                      Kind::Choice,
                      {"harness", "demo", "modelrunner"}},
                     {"project", "Project folder",
                      "The firmware's; the program is exported into its folder 'lowerdeck'",
                      Kind::Folder},
                     {"flash", "Build and flash", "A shell command, run in the project folder"},
                     {"reuse", "Reuse", "Skip that command if the harness holds the program",
                      Kind::Switch},
                     {"flash-timeout", "Flash time-out",
                      "Seconds that the command may take (default 1800)", Kind::Number},
                     baud,
                     simulator},
         .open = openSerial,
         .discover = serialPorts,
         .check = checkSerial},
        {.scheme = "qemu",
         .title = "Emulated Cortex-M, with a simulated NPU",
         .example = "qemu://corstone-300",
         .options = {elf},
         .open = openQemu,
         .discover = emulatedBoards,
         .check = checkQemu}};
}

}  // namespace lowerdeck
