#include "device_connectors/bare_metal/emulator.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <nlohmann/json.hpp>
#include <thread>

#include "compiler_core/base/places.h"
#include "compiler_core/base/scratch_folder.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::bare_metal {
namespace {

/// QEMU does not end at the end of its input, so a shell beside it waits for that.
constexpr const char* watched =
    R"(exec 3<&0; (read -r line <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-)";

/// Sockets in a private folder, unlike TCP ports, are closed to other users.
Result<Stream> connectTo(ChildProcess& qemu, const Path& socket, const Timeout& timeout) {
    // The folder's own path may be too long for a socket's address.
    const Descriptor folder(::open(socket.parent_path().c_str(), O_PATH | O_CLOEXEC));
    const Path address = fmt::format("/proc/self/fd/{}", folder.number()) / socket.filename();
    for (const auto deadline = Clock::now() + timeout.limit; Clock::now() < deadline;) {
        if (Result<Stream> stream = Stream::connect(address, "QEMU", timeout)) return stream;
        LD_TRY(timeout.unlessCancelled());
        if (!qemu.running()) return fail("QEMU did not start: {}", trimmed(qemu.takeErrors()));
        std::this_thread::sleep_for(Milliseconds(2));
    }
    return fail("QEMU did not start in {}", timeout.text());
}

/// A socket is full after a few hundred single bytes. The firmware would then wait for its UART,
/// in instructions that are counted.
Result<Stream> openPipe(const Path& path) {
    if (::mkfifo(path.c_str(), S_IRUSR | S_IWUSR) != 0)
        return fail("QEMU did not start: {}", systemReason());
    Descriptor pipe(::open(path.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC));
    if (pipe.number() < 0) return fail("QEMU did not start: {}", systemReason());
    return Stream::open(std::move(pipe), "QEMU");
}

/// What a QMP command returns. The greeting and events are skipped.
Result<nlohmann::json> ask(Stream& control, std::string_view command, const Timeout& timeout) {
    LD_TRY(control.write(nlohmann::json{{"execute", command}}.dump(), timeout));
    std::string received;
    for (const auto deadline = Clock::now() + timeout.limit; Clock::now() < deadline;) {
        received += LD_TRY(control.read(waitSlice));
        for (const std::string_view line : split(received, '\n')) {
            const auto reply = nlohmann::json::parse(line, nullptr, /*allow_exceptions=*/false);
            if (reply.contains("return")) return reply.at("return");
            if (reply.contains("error")) return fail("QEMU refused the command {}", command);
        }
        LD_TRY(timeout.unlessCancelled());
    }
    return fail("{} did not answer for {}", control.name(), timeout.text());
}

}  // namespace

Result<Path> findQemu() {
    if (std::optional<Path> found = findProgram(qemuProgram)) return *found;
    return fail("QEMU is not installed; install your system's package {}", qemuProgram)
        .as(ErrorKind::MissingTool);
}

Result<Emulator> Emulator::start(const std::string& machine, const Path& firmware,
                                 const Timeout& timeout) {
    const Path qemu = std::filesystem::absolute(LD_TRY(findQemu()));
    const ScratchFolder folder = LD_TRY(ScratchFolder::create());
    const Command command{.program = "/bin/sh",
                          .arguments = {"-c",
                                        watched,
                                        "sh",
                                        qemu,
                                        "-M",
                                        machine,
                                        "-nic",
                                        "none",
                                        "-display",
                                        "none",
                                        "-monitor",
                                        "none",
                                        "-serial",
                                        "file:console",
                                        "-gdb",
                                        "unix:gdb,server=on",
                                        "-qmp",
                                        "unix:control,server=on,wait=off",
                                        "-icount",
                                        "shift=0",
                                        "-S",
                                        "-kernel",
                                        std::filesystem::absolute(firmware)},
                          .workingFolder = folder.path()};
    Stream console = LD_TRY(openPipe(folder.path() / "console"));
    ChildProcess process = LD_TRY(ChildProcess::start(command));
    Stream gdb = LD_TRY(connectTo(process, folder.path() / "gdb", timeout));
    Stream control = LD_TRY(connectTo(process, folder.path() / "control", timeout));
    LD_TRY(ask(control, "qmp_capabilities", timeout));
    return Emulator{std::move(process), std::move(gdb), std::move(console), std::move(control)};
}

Result<std::uint64_t> Emulator::instructions(const Timeout& timeout) {
    constexpr std::string_view command = "query-replay";
    nlohmann::json state = LD_TRY(ask(control, command, timeout));
    if (!state.contains("icount") || !state["icount"].is_number_unsigned())
        return fail("QEMU refused the command {}", command);
    return state["icount"].get<std::uint64_t>();
}

}  // namespace lowerdeck::bare_metal
