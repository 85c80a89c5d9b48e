#include "device_connectors/bare_metal/emulator.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "compiler_core/base/places.h"
#include "compiler_core/base/scratch_folder.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::bare_metal {
namespace {

/// QEMU does not end at the end of its input, so a shell beside it waits for that.
constexpr const char* watched =
    R"(exec 3<&0; (read -r line <&3; kill -KILL 0) >/dev/null 2>&1 & exec "$@" </dev/null 3<&-)";

/// Sockets in a private folder, unlike TCP ports, are closed to other users.
Result<Stream> listenIn(const Path& folder, const std::string& name) {
    // The folder's own path may be too long for a socket's address.
    const Stream opened(::open(folder.c_str(), O_PATH | O_CLOEXEC), folder);
    sockaddr_un address{.sun_family = AF_UNIX};
    fmt::format_to_n(address.sun_path, sizeof address.sun_path - 1, "/proc/self/fd/{}/{}",
                     opened.descriptor(), name);
    Stream listener(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), name);
    if (::bind(listener.descriptor(), reinterpret_cast<sockaddr*>(&address), sizeof address) != 0 ||
        ::listen(listener.descriptor(), 1) != 0) {
        return fail("cannot make a socket for QEMU in '{}': {}", folder, systemReason());
    }
    return listener;
}

Result<Stream> acceptFrom(ChildProcess& qemu, const Stream& listener, const Timeout& timeout) {
    pollfd waiting{.fd = listener.descriptor(), .events = POLLIN};
    for (const auto deadline = Clock::now() + timeout.limit; Clock::now() < deadline;) {
        if (::poll(&waiting, 1, static_cast<int>(waitSlice.count())) > 0) {
            const int descriptor =
                ::accept4(waiting.fd, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
            if (descriptor < 0) return fail("cannot connect to QEMU: {}", systemReason());
            return Stream(descriptor, "QEMU");
        }
        LD_TRY(timeout.unlessCancelled());
        if (!qemu.running()) return fail("QEMU did not start: {}", trimmed(qemu.takeErrors()));
    }
    return fail("QEMU did not start in {}", timeout.text());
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
    const Stream gdbListener = LD_TRY(listenIn(folder.path(), "gdb"));
    const Stream consoleListener = LD_TRY(listenIn(folder.path(), "console"));
    const Command command{
        .program = "/bin/sh",
        .arguments = {"-c", watched, "sh", qemu, "-M", machine, "-nic", "none", "-display", "none",
                      "-monitor", "none", "-serial", "unix:console", "-gdb", "unix:gdb", "-S",
                      "-kernel", std::filesystem::absolute(firmware)},
        .workingFolder = folder.path()};
    ChildProcess process = LD_TRY(ChildProcess::start(command));
    Stream console = LD_TRY(acceptFrom(process, consoleListener, timeout));
    Stream gdb = LD_TRY(acceptFrom(process, gdbListener, timeout));
    return Emulator{std::move(process), std::move(gdb), std::move(console)};
}

}  // namespace lowerdeck::bare_metal
