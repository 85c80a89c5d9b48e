#include "device_connectors/bare_metal/serial_device.h"

#include <thread>

#include "compiler_core/base/child_process.h"
#include "compiler_core/base/text.h"
#include "device_connectors/bare_metal/console_log.h"
#include "device_connectors/bare_metal/firmware_files.h"
#include "device_connectors/bare_metal/fit.h"

namespace lowerdeck::bare_metal {
namespace {

/// How long we ask a board that need not answer, since it is about to be flashed.
constexpr Milliseconds quickProbeTimeout{400};

/// The port is open only during a call, so that a terminal or a flashing tool can have it between.
class SerialDevice : public Device {
public:
    explicit SerialDevice(SerialSettings settings) : settings_(std::move(settings)) {}

    [[nodiscard]] DeviceInfo described() const override { return infoOf(settings_.board); }

    Result<DeviceInfo> probe(const Progress& progress) override {
        LD_TRY(progress.report("Connecting"));
        DeviceInfo info = infoOf(settings_.board);
        info.simulator = settings_.simulator;
        const Timeout timeout{settings_.probeTimeout, progress.stop};
        // What a board holds now says nothing of the firmware that it is about to get.
        if (!settings_.flashCommand.empty() || settings_.demo) {
            LD_TRY(settings_.port.open(timeout));
            return info;
        }
        HarnessClient harness = LD_TRY(connect(timeout));
        const Greeting& greeting = harness.greeting();
        if (!greeting.target.empty()) info.targets = {greeting.target};
        if (!greeting.runtime.empty()) info.runtime = greeting.runtime;
        info.memoryBytes = greeting.methodPool;
        info.kernels = LD_TRY(harness.names(wire::Source::Kernels));
        info.backends = LD_TRY(harness.names(wire::Source::Backends));
        return info;
    }

    Result<JobReport> run(const Job& job, const Progress& progress) override {
        const Bytes program = Bytes::join(job.program);
        LD_TRY(requireFit(job.facts, program.size(), settings_.board));
        job.enter(Step::Send);
        if (settings_.demo) return runDemo(settings_, program, job, progress);

        const bool flashes =
            !settings_.flashCommand.empty() && !(settings_.reuse && holds(program, progress));
        std::string log;
        if (flashes) {
            LD_TRY(progress.report("Building and flashing"));
            log = LD_TRY(buildAndFlash(settings_, program, job.facts, progress.stop));
        }
        const Timeout connectTimeout{std::min(job.timeout, settings_.probeTimeout), progress.stop};
        HarnessClient harness =
            LD_TRY(flashes ? connectOnceBack(connectTimeout) : connect(connectTimeout));
        if (!harness.greeting().holds(program)) {
            const char* remedy = flashes
                                     ? "the flash command must compile in $LOWERDECK_EXPORT"
                                     : "flash it with this one's export, or set the option 'flash'";
            return fail("the board holds another program; {}", remedy);
        }
        harness.setTimeout({job.timeout, progress.stop});
        Result<JobReport> report = runThroughHarness(harness, settings_, job, progress);
        if (!report) return withConsole(report.error(), harness.console(), settings_.board.console);
        report->log = log + withoutControlCodes(harness.console());
        report->programBytesSent = flashes ? program.size() : 0;
        return report;
    }

private:
    [[nodiscard]] Result<HarnessClient> connect(const Timeout& timeout) const {
        HarnessClient harness(LD_TRY(settings_.port.open(timeout)), settings_.port.baud, timeout);
        const Result<Greeting> greeting = harness.greet();
        if (!greeting) {
            return withConsole(fail("no harness answers (for a vendor's demo, set firmware=demo)")
                                   .because(greeting.error()),
                               harness.console(), settings_.board.console);
        }
        if (greeting->version == wire::version) return harness;
        return fail("the board's harness has version {}, and Lowerdeck's has {}; export it again",
                    greeting->version, wire::version);
    }

    /// A USB port vanishes for a moment as its board restarts.
    [[nodiscard]] Result<HarnessClient> connectOnceBack(const Timeout& timeout) const {
        const auto deadline = Clock::now() + timeout.limit;
        for (;;) {
            Result<HarnessClient> connection = connect(timeout);
            if (connection || Clock::now() > deadline) return connection;
            LD_TRY(timeout.unlessCancelled());
            std::this_thread::sleep_for(waitSlice);
        }
    }

    [[nodiscard]] bool holds(const Bytes& program, const Progress& progress) const {
        const Result<HarnessClient> connection = connect({quickProbeTimeout, progress.stop});
        return connection && connection->greeting().holds(program);
    }

    SerialSettings settings_;
};

}  // namespace

Result<std::string> buildAndFlash(const SerialSettings& settings, const Bytes& program,
                                  const ProgramFacts& facts, const std::stop_token& stop) {
    if (!isDirectory(settings.project))
        return fail("the firmware's project folder '{}' does not exist", settings.project);
    const Path folder = settings.project / "lowerdeck";
    LD_TRY(writeFirmwareFiles(folder, program, facts, settings.board));
    // Paths reach the command as variables, so that no name is ever read as shell syntax.
    const Command command{.program = "/bin/sh",
                          .arguments = {"-c", settings.flashCommand},
                          .workingFolder = settings.project,
                          .environment = {{"LOWERDECK_EXPORT", folder},
                                          {"LOWERDECK_PTE", folder / "model.pte"},
                                          {"LOWERDECK_PORT", settings.port.text}},
                          .timeout = settings.flashTimeout};
    const Finished finished =
        LD_TRY_IN(fail("the flash command did not finish"), runCommand(command, stop));
    std::string log = withoutControlCodes(finished.output + finished.errors);
    if (finished.exitCode == 0) return log;
    // Build tools put a compiler's complaints on either stream.
    const Path logFile = folder / "flash.log";
    const bool logged = static_cast<bool>(writeFileAtomically(logFile, log));
    return fail("the flash command ended with code {}: {}{}", finished.exitCode,
                lastLogLines(log, 5),
                logged ? fmt::format(" (all of its output is in '{}')", logFile.native()) : "");
}

std::unique_ptr<Device> openSerialDevice(SerialSettings settings) {
    return std::make_unique<SerialDevice>(std::move(settings));
}

}  // namespace lowerdeck::bare_metal
