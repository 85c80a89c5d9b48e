#include "device_connectors/transport/adb.h"

#include <algorithm>
#include <array>
#include <csignal>

#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "device_connectors/transport/shell.h"
#include "device_connectors/transport/watch.h"

namespace lowerdeck {
namespace {

using Words = std::vector<std::string>;

/// adb's exit code does not tell its own failures from the command's, so the shell states it.
constexpr std::string_view exitMark = "lowerdeck-exit ";

Result<Command> adbCommand(const AdbServer& server, const Words& words) {
    const Path client = LD_TRY(findAdb());
    Command command{.program = client, .timeout = server.timeout};
    if (!server.host.empty()) command.arguments = {"-H", server.host};
    if (server.port != 0) {
        command.arguments.insert(command.arguments.end(), {"-P", std::to_string(server.port)});
    }
    appendRange(command.arguments, words);
    return command;
}

/// adb's own words. It prints some errors on its standard output.
Error complaintIn(const Finished& finished) {
    const std::string text = withoutControlCodes(finished.output + '\n' + finished.errors);
    for (std::string_view line : split(text, '\n')) {
        for (const std::string_view start : {"adb: error: ", "error: ", "adb: "}) {
            if (!line.starts_with(start)) continue;
            // The paths of a copy are our temporary ones.
            if (const std::size_t cause = line.rfind("': "); cause != std::string_view::npos) {
                return fail("{}", trimmed(line.substr(cause + 3)));
            }
            return fail("{}", trimmed(line.substr(start.size())));
        }
    }
    return fail("the link was lost");
}

bool isNetworkAddress(std::string_view serial) {
    const std::size_t colon = serial.rfind(':');
    return colon != std::string_view::npos && leadingNumber(serial.substr(colon + 1)) &&
           !serial.starts_with("usb:");
}

/// adbd gives each command a session of its own, and hangs up on its shell alone. The script that
/// follows this finds the command's exit code in $code.
std::string supervised(const Command& command) {
    return fmt::format(
        "trap 'kill -s KILL -- -$$' HUP; {{ ({}) <&3 & }} 3<&0; wait $!; code=$?; "
        "trap '' TERM; kill -s TERM -- -$$ 2>/dev/null; ",
        shellLine(command));
}

class AdbTransport : public Transport {
public:
    AdbTransport(AdbServer server, std::string serial)
        : Transport(server.timeout), server_(std::move(server)), serial_(std::move(serial)) {}

    Result<void> push(const Path& from, const DevicePath& to,
                      const std::stop_token& stop) override {
        LD_TRY(requireReadableFile(from));
        const DevicePath part = to + ".part";
        const auto arrived = [&](const std::stop_token& ending) -> std::optional<std::size_t> {
            const Result<Finished> size = run(script(R"(stat -c %s "$1")", {part}), ending);
            return size ? leadingNumber(size->output) : std::nullopt;
        };
        LD_TRY_IN(fail("cannot send to {}", serial_),
                  copy({"push", absolute(from), part}, arrived, stop));
        const Finished moved = LD_TRY(run(script(R"(mv -f "$1" "$2")", {part, to}), stop));
        if (moved.exitCode == 0) return {};
        return fail("cannot write '{}' on {}: {}", to, serial_,
                    trimmed(withoutControlCodes(moved.errors)));
    }

    Result<void> pull(const DevicePath& from, const Path& to,
                      const std::stop_token& stop) override {
        const Path part = absolute(to).native() + ".part";
        std::error_code error;
        const auto arrived = [&](const std::stop_token&) -> std::optional<std::size_t> {
            const std::uintmax_t size = file_size(part, error);
            return error ? 0 : size;
        };
        Result<void> copied = copy({"pull", from, part}, arrived, stop);
        if (copied) rename(part, to, error);
        if (copied && error) copied = fail("cannot write '{}': {}", to, error.message());
        if (copied) return {};
        remove(part, error);
        return fail("cannot fetch from {}", serial_).because(copied.error());
    }

    Result<Finished> run(const Command& command, const std::stop_token& stop) override {
        // A child that misses the TERM would hold the stream open, so the whole group is killed.
        constexpr int killed = 128 + SIGKILL;
        const std::string line =
            fmt::format("{}echo {}$code; kill -s KILL -- -$$", supervised(command), exitMark);
        Command adb = LD_TRY(onPhone({"shell", "-T", line}));
        adb.input = command.input;
        adb.timeout = command.timeout;
        Result<Finished> finished = runCommand(adb, stop);
        if (!finished) {
            if (finished.error().kind == ErrorKind::Cancelled) return finished;
            return fail("{} did not answer", serial_).because(finished.error());
        }
        const std::size_t mark = finished->output.rfind(exitMark);
        const auto code = mark == std::string::npos
                              ? std::nullopt
                              : leadingNumber(finished->output.substr(mark + exitMark.size()));
        const bool ended = finished->exitCode == 0 || finished->exitCode == killed;
        if (!code && ended && !finished->output.empty()) {
            return fail("{} sent garbage in place of an answer", serial_);
        }
        if (!code) return fail("cannot reach {}", serial_).because(complaintIn(*finished));
        finished->output.resize(mark);
        finished->exitCode = static_cast<int>(*code);
        return finished;
    }

    Result<ChildProcess> start(const Command& command) override {
        Command adb = LD_TRY(onPhone({"shell", "-T", supervised(command) + "exit $code"}));
        adb.title = Path(command.program).filename();
        return ChildProcess::start(adb);
    }

    [[nodiscard]] std::optional<Error> linkFailure(int exitCode,
                                                   std::string_view errors) const override {
        // For a stream that just ends, clients give 0 or 255. Our runner gives neither in a job.
        const bool complains =
            contains(errors, "error: ") || lastLogLines(errors).starts_with("adb: ");
        if (exitCode != 0 && exitCode != 255 && (exitCode != 1 || !complains)) return {};
        return fail("cannot reach {}", serial_)
            .because(complaintIn({.errors = std::string(errors)}));
    }

private:
    [[nodiscard]] Result<Command> onPhone(Words words) const {
        words.insert(words.begin(), {"-s", serial_});
        return adbCommand(server_, words);
    }

    Result<void> copy(Words words, const decltype(Watch::measure)& arrived,
                      const std::stop_token& stop) {
        Command adb = LD_TRY(onPhone(std::move(words)));
        adb.timeout = std::chrono::hours(24);
        const Result<Finished> finished =
            runWatched([&](const std::stop_token& ending) { return runCommand(adb, ending); },
                       {"it", server_.timeout, arrived}, stop);
        if (finished && finished->exitCode == 0) return {};
        // When a copy is cut off, some clients fail to read and others abort.
        const Error error = finished ? complaintIn(*finished) : finished.error();
        const std::string text = error.message();
        if (!contains(text, "failed to read") && !contains(text, "crashed")) return error;
        return fail("the link was lost").because(error);
    }

    AdbServer server_;
    std::string serial_;
};

}  // namespace

Result<Path> findAdb() {
    if (const std::string chosen = environmentVariable("LOWERDECK_ADB"); !chosen.empty()) {
        if (const std::optional<Path> found = findProgram(chosen)) return *found;
        return fail("LOWERDECK_ADB names '{}', which is no program", chosen)
            .as(ErrorKind::MissingTool);
    }
    if (const std::optional<Path> found = findProgram("adb")) return *found;
    for (const char* variable : {"ANDROID_HOME", "ANDROID_SDK_ROOT"}) {
        const std::string sdk = environmentVariable(variable);
        if (const auto found = findProgram(sdk + "/platform-tools/adb"); found && !sdk.empty())
            return *found;
    }
    return fail("adb is not installed; install the package adb, or set LOWERDECK_ADB")
        .as(ErrorKind::MissingTool);
}

std::vector<AdbEntry> parseAdbDevices(std::string_view text) {
    constexpr std::array states{"device",   "offline",    "unauthorized", "authorizing", "no",
                                "recovery", "bootloader", "connecting",   "sideload",    "rescue"};
    std::vector<AdbEntry> entries;
    for (const std::string_view untrimmed : split(text, '\n')) {
        // A serial may hold blanks, so it ends where a state begins.
        const std::string_view line = trimmed(untrimmed);
        const std::vector<std::string_view> words = split(line, ' ');
        const auto state =
            std::find_first_of(words.begin() + 1, words.end(), states.begin(), states.end());
        if (state == words.end() || line.starts_with('*')) continue;
        AdbEntry entry{std::string(trimmed(line.substr(0, state->data() - line.data()))),
                       *state == "no" ? "no permissions" : std::string(*state)};
        for (const std::string_view word : words) {
            if (word.starts_with("model:")) entry.model = word.substr(word.find(':') + 1);
        }
        std::ranges::replace(entry.model, '_', ' ');
        entries.push_back(std::move(entry));
    }
    return entries;
}

Result<std::vector<AdbEntry>> listAdbDevices(const AdbServer& server, const std::stop_token& stop) {
    const Finished finished =
        LD_TRY(runCommand(LD_TRY(adbCommand(server, {"devices", "-l"})), stop));
    if (finished.exitCode == 0) return parseAdbDevices(finished.output);
    return fail("cannot reach the adb server").because(complaintIn(finished));
}

Result<void> requireUsable(const AdbEntry& entry) {
    if (entry.state == "device") return {};
    if (entry.state == "unauthorized") {
        return fail("{} has not allowed this computer; unlock it and accept USB debugging",
                    entry.serial);
    }
    if (entry.state == "no permissions") {
        return fail("this user may not open {}; add a udev rule for it and join the group plugdev",
                    entry.serial);
    }
    return fail("adb lists {} as '{}'; let Android start, or plug it in again", entry.serial,
                entry.state);
}

Result<std::string> reachPhone(const AdbServer& server, const std::string& serial,
                               const std::stop_token& stop) {
    std::vector<AdbEntry> entries = LD_TRY(listAdbDevices(server, stop));
    auto named = std::ranges::find(entries, serial, &AdbEntry::serial);
    if (isNetworkAddress(serial) && (named == entries.end() || named->state == "offline")) {
        // The server would try a lost one again by itself, but only after some seconds.
        if (named != entries.end()) {
            LD_TRY(runCommand(LD_TRY(adbCommand(server, {"disconnect", serial})), stop));
        }
        LD_TRY(runCommand(LD_TRY(adbCommand(server, {"connect", serial})), stop));
        entries = LD_TRY(listAdbDevices(server, stop));
        named = std::ranges::find(entries, serial, &AdbEntry::serial);
    }
    if (serial.empty() && entries.size() == 1) named = entries.begin();
    if (named != entries.end()) {
        LD_TRY(requireUsable(*named));
        return named->serial;
    }
    if (entries.empty()) return fail("adb sees no phone; attach one and turn on USB debugging");
    const Words serials = transformed<std::string>(entries, &AdbEntry::serial);
    if (serial.empty()) return fail("adb sees several phones; name one of {}", joined(serials));
    return fail("adb sees no phone '{}', only {}", serial, joined(serials));
}

std::unique_ptr<Transport> adbTransport(AdbServer server, std::string serial) {
    return std::make_unique<AdbTransport>(std::move(server), std::move(serial));
}

}  // namespace lowerdeck
