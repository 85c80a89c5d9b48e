#include <algorithm>
#include <future>
#include <thread>

#include "compiler_core/base/text.h"
#include "device_connectors/bare_metal/console_log.h"
#include "device_connectors/bare_metal/serial_device.h"

namespace lowerdeck::bare_metal {
namespace {

/// Listens to a port that may vanish and come back as its board restarts.
class Listener {
public:
    Listener(const SerialAddress& port, Timeout timeout)
        : port_(port), timeout_(std::move(timeout)) {}

    Result<void> open() {
        stream_.emplace(LD_TRY(port_.open(timeout_)));
        return {};
    }

    /// Takes one slice of time at most.
    Result<void> listen() {
        if (!stream_) {
            std::this_thread::sleep_for(waitSlice);
            return open();
        }
        const Result<std::string> arrived = stream_->read(waitSlice);
        if (!arrived) {
            stream_.reset();
            return arrived.error();
        }
        appendConsole(text, *arrived);
        if (!arrived->empty()) lastHeard = Clock::now();
        return {};
    }

    std::string text;
    Clock::time_point lastHeard = Clock::now();

private:
    const SerialAddress& port_;
    Timeout timeout_;
    std::optional<Stream> stream_;
};

/// A demo prints once, as soon as it is flashed, which may be before the command has ended.
Result<std::string> flashWhileListening(Listener& listener, const SerialSettings& settings,
                                        const Bytes& program, const Job& job,
                                        const Progress& progress) {
    LD_TRY(progress.report("Building and flashing"));
    std::future<Result<std::string>> flashing = std::async(std::launch::async, [&] {
        return buildAndFlash(settings, program, job.facts, progress.stop);
    });
    while (flashing.wait_for(Milliseconds(0)) != std::future_status::ready) {
        static_cast<void>(listener.listen());
    }
    // A run that was over well before the command is of the firmware that it has replaced.
    constexpr Milliseconds staleAfter{3000};
    const ConsoleReport earlier = parseConsole(listener.text, settings.board.console);
    const bool over = earlier.finished || !earlier.failures.empty();
    if (over && Clock::now() - listener.lastHeard > staleAfter) listener.text.clear();
    listener.lastHeard = Clock::now();
    return flashing.get();
}

/// The last run that began while we listened, once the console has settled.
Result<ConsoleReport> awaitRun(Listener& listener, const ConsolePatterns& patterns,
                               const Timeout& timeout) {
    constexpr Milliseconds settling{500};
    Result<void> heard;
    ConsoleReport console;
    auto parseAt = Clock::now();
    auto lastBusy = Clock::now();
    for (const auto deadline = Clock::now() + timeout.limit; Clock::now() < deadline;) {
        LD_TRY(timeout.unlessCancelled());
        heard = listener.listen();
        if (Clock::now() < parseAt) continue;
        console = parseConsole(listener.text, patterns);
        parseAt = Clock::now() + 5 * waitSlice;
        const bool begun = console.started || patterns.started.empty();
        if (!begun || (!console.finished && console.failures.empty())) {
            lastBusy = Clock::now();
            continue;
        }
        // Another start may follow, as when a flashing tool resets the board twice.
        if (Clock::now() - lastBusy > settling) return console;
    }
    LD_TRY(heard);
    if (console.started) return fail("the demo did not finish in {}", timeout.text());
    return fail("the demo did not start in {}; check the baud rate and the board's patterns",
                timeout.text());
}

Result<void> requireOurProgram(const ConsoleReport& console, const Bytes& program, bool flashed,
                               JobReport& report) {
    if (console.programBytes && *console.programBytes != program.size()) {
        return fail("the board holds another program, of {} bytes instead of {}",
                    *console.programBytes, program.size());
    }
    if (flashed) return {};
    if (!console.programBytes) {
        return fail("the console does not show which program ran; set the option 'flash'");
    }
    report.warnings.push_back(warning("only its size shows that the board holds this program"));
    return {};
}

Message notScored(const ConsoleReport& console) {
    if (console.outputs.empty()) {
        return warning(
            "nothing is scored, since a demo has its input compiled in; the harness takes samples");
    }
    const auto& first = console.outputs.begin()->second;
    const auto top =
        std::ranges::max_element(first, {}, [](const auto& each) { return each.second; });
    return warning(
        "nothing is scored, since a demo has its input compiled in (its highest output is number "
        "{} of {}); the harness takes samples",
        top->first, first.size());
}

}  // namespace

Result<JobReport> runDemo(const SerialSettings& settings, const Bytes& program, const Job& job,
                          const Progress& progress) {
    const Timeout timeout{job.timeout, progress.stop};
    const ConsolePatterns& patterns = settings.board.console;
    const bool flashes = !settings.flashCommand.empty();
    Listener listener(settings.port, timeout);
    LD_TRY(listener.open());
    JobReport report{.threads = 1, .gaveOutputs = false};
    if (flashes) {
        report.log = LD_TRY(flashWhileListening(listener, settings, program, job, progress));
        report.programBytesSent = program.size();
    }

    job.enter(Step::Run);
    LD_TRY(progress.report(flashes ? "Waiting for the demo" : "Press the board's reset button"));
    const Result<ConsoleReport> console = awaitRun(listener, patterns, timeout);
    if (!console) return withConsole(console.error(), listener.text, patterns);
    if (!console->failures.empty())
        return withConsole(fail("the demo failed"), listener.text, patterns);

    job.enter(Step::Fetch);
    LD_TRY(requireOurProgram(*console, program, flashes, report));
    if (settings.simulator.empty()) {
        addConsoleFigures(report, *console, settings.board);
        if (report.latencies.empty() && report.counters.empty()) {
            report.warnings.push_back(warning(
                "there is no latency: the demo printed no time that the board's patterns match"));
        }
    }
    report.warnings.push_back(notScored(*console));
    report.log += withoutControlCodes(listener.text);
    return report;
}

}  // namespace lowerdeck::bare_metal
