#include "device_connectors/bare_metal/gdb_device.h"

#include <thread>

#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "device_connectors/bare_metal/emulator.h"
#include "device_connectors/bare_metal/fit.h"

namespace lowerdeck::bare_metal {
namespace {

namespace fs = std::filesystem;

/// Empty for a core that is not in the table.
Result<std::string> coreName(GdbClient& gdb) {
    constexpr std::uint32_t cpuidAddress = 0xE000ED00;
    static const std::map<std::uint32_t, std::string_view> parts{
        {0xC20, "M0"},  {0xC21, "M1"},  {0xC23, "M3"},  {0xC24, "M4"},
        {0xC27, "M7"},  {0xC60, "M0+"}, {0xD20, "M23"}, {0xD21, "M33"},
        {0xD22, "M55"}, {0xD23, "M85"}, {0xD24, "M52"}, {0xD31, "M35P"}};
    const auto found = parts.find(LD_TRY(gdb.readWord(cpuidAddress)) >> 4U & 0xFFFU);
    return found != parts.end() ? fmt::format("Cortex-{}", found->second) : std::string();
}

Result<void> requireRunnable(const Job& job, const DebugLayout& layout) {
    if (job.facts.methodIndex != 0) {
        return fail("this firmware runs only a program's first method, and '{}' is not",
                    job.method);
    }
    if (job.facts.hasState && job.sampleCount > 1) {
        return fail(
            "the program keeps state, which is lost as this firmware restarts for each sample; "
            "use the harness over serial://");
    }
    for (const auto& [what, needed, range] :
         {std::tuple("the program", totalBytes(job.program), layout.program),
          std::tuple("the inputs", totalBytes(job.facts.inputs), layout.inputs),
          std::tuple("the outputs", totalBytes(job.facts.outputs), layout.outputs)}) {
        if (needed <= range.size) continue;
        return fail("the board has {} bytes for {}, and {} are needed", range.size, what, needed);
    }
    return {};
}

/// Stays connected between calls, since several servers exit once their client has left.
class GdbDevice : public Device {
public:
    explicit GdbDevice(GdbSettings settings) : settings_(std::move(settings)) {}
    GdbDevice(const GdbDevice&) = delete;
    GdbDevice& operator=(const GdbDevice&) = delete;
    ~GdbDevice() override { disconnect(); }

    [[nodiscard]] DeviceInfo described() const override { return infoOf(settings_.board); }

    Result<DeviceInfo> probe(const Progress& progress) override {
        LD_TRY(progress.report("Connecting"));
        LD_TRY(readFirmware());
        LD_TRY(orDisconnect(connect({settings_.probeTimeout, progress.stop})));
        if (settings_.console)
            LD_TRY(settings_.console->open({settings_.probeTimeout, progress.stop}));
        DeviceInfo info = infoOf(settings_.board);
        if (!core_.empty()) info.processor = core_;
        if (!kernels_.empty()) info.kernels = kernels_;
        info.simulator =
            gdb_->isQemu() ? "QEMU, with the Ethos-U simulator as its NPU" : settings_.simulator;
        return info;
    }

    Result<JobReport> run(const Job& job, const Progress& progress) override {
        LD_TRY(readFirmware());
        Board board = settings_.board;
        if (!kernels_.empty()) board.kernels = kernels_;
        LD_TRY(requireFit(job.facts, totalBytes(job.program), board));
        LD_TRY(requireRunnable(job, *board.debug));
        LD_TRY(
            orDisconnect(connect({std::min(job.timeout, settings_.probeTimeout), progress.stop})));
        if (!settings_.mayOverwrite && !gdb_->isQemu() && settings_.simulator.empty()) {
            return fail(
                "a run would overwrite the board's firmware; agree to that with `lowerdeck-cli "
                "devices allow NAME` for a saved device, or with the option overwrite=yes");
        }
        return orDisconnect(runConnected(job, progress));
    }

private:
    template <typename T>
    Result<T> orDisconnect(Result<T> result) {
        if (!result) disconnect();
        return result;
    }

    Result<JobReport> runConnected(const Job& job, const Progress& progress) {
        const Timeout timeout{job.timeout, progress.stop};
        gdb_->setTimeout(timeout);
        std::optional<Stream> port;
        if (settings_.console) port.emplace(LD_TRY(settings_.console->open(timeout)));
        GdbTarget target{.settings = settings_, .gdb = *gdb_, .firmwareLoaded = firmwareLoaded_};
        if (firmware_) target.firmware = &*firmware_;
        if (port) target.console = &*port;
        if (emulator_) {
            target.emulator = &*emulator_;
            target.console = &emulator_->console;
        }
        JobReport report = LD_TRY(runThroughGdb(target, job, progress));
        firmwareLoaded_ = true;
        return report;
    }

    /// Again whenever the user has rebuilt it.
    Result<void> readFirmware() {
        Path path = settings_.firmware;
        if (path.empty()) path = LD_TRY(firmwareOf(settings_.board));
        if (path.empty()) return {};
        std::error_code absent;
        const fs::file_time_type changed = fs::last_write_time(path, absent);
        if (firmware_ && changed == firmwareChanged_) return {};
        firmware_ = LD_TRY(ElfFile::readFirmware(path));
        firmwarePath_ = path;
        firmwareChanged_ = changed;
        kernels_ = firmware_->kernelNames();
        firmwareLoaded_ = false;
        if (emulator_) disconnect();
        return {};
    }

    Result<void> connect(const Timeout& timeout) {
        if (gdb_) {
            gdb_->setTimeout(timeout);
            if (coreName(*gdb_)) return {};
            LD_TRY(timeout.unlessCancelled());
            disconnect();
        }
        gdb_.emplace(LD_TRY(attach(timeout)));
        core_ = LD_TRY(coreName(*gdb_));
        const std::string& wanted = settings_.board.cpu;
        if (core_.empty() || wanted.empty() || lowered(core_) == lowered(wanted)) return {};
        return fail("{} is attached to a {}, and {} has a {}; name the right board", gdb_->name(),
                    core_, settings_.board.title, wanted);
    }

    /// OpenOCD hangs up on a client until it has noticed that the last one left.
    Result<GdbClient> attach(const Timeout& timeout) {
        const auto patience = Clock::now() + std::chrono::seconds(settings_.server ? 2 : 0);
        for (;; std::this_thread::sleep_for(waitSlice)) {
            Result<GdbClient> client = GdbClient::attach(LD_TRY(openServer(timeout)), timeout);
            if (client || Clock::now() >= patience) return client;
            LD_TRY(timeout.unlessCancelled());
        }
    }

    Result<Stream> openServer(const Timeout& timeout) {
        if (const std::optional<HostAndPort>& server = settings_.server) {
            return Stream::connect(
                *server, fmt::format("the GDB server at {}:{}", server->host, server->port),
                timeout);
        }
        if (!firmware_) return fail("{} names no firmware to emulate", settings_.board.title);
        emulator_.emplace(
            LD_TRY(Emulator::start(settings_.board.qemuMachine, firmwarePath_, timeout)));
        firmwareLoaded_ = true;
        return std::move(emulator_->gdb);
    }

    void disconnect() {
        if (gdb_ && !emulator_) gdb_->leave();
        gdb_.reset();
        emulator_.reset();
        firmwareLoaded_ = false;
    }

    GdbSettings settings_;
    std::optional<ElfFile> firmware_;
    Path firmwarePath_;
    fs::file_time_type firmwareChanged_;
    std::vector<std::string> kernels_;

    std::optional<Emulator> emulator_;
    std::optional<GdbClient> gdb_;
    std::string core_;
    bool firmwareLoaded_ = false;
};

}  // namespace

Result<Path> firmwareOf(const Board& board) {
    const DebugLayout& debug = *board.debug;
    if (debug.tool.empty()) return debug.firmware;
    Path file = LD_TRY(dataFolder()) / "tools" / debug.tool / debug.firmware;
    if (pathExists(file)) return file;
    return fail("the firmware of {} is not installed; `lowerdeck-cli install {}` installs it",
                board.title, debug.tool)
        .as(ErrorKind::MissingTool);
}

std::unique_ptr<Device> openGdbDevice(GdbSettings settings) {
    return std::make_unique<GdbDevice>(std::move(settings));
}

}  // namespace lowerdeck::bare_metal
