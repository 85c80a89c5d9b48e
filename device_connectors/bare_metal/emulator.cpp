#include "device_connectors/bare_metal/emulator.h"

#include <fcntl.h>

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
    const Command command{
        .program = "/bin/sh",
        .arguments = {"-c", watched, "sh", qemu, "-M", machine, "-nic", "none", "-display", "none",
                      "-monitor", "none", "-serial", "unix:console,server=on", "-gdb",
                      "unix:gdb,server=on", "-S", "-kernel", std::filesystem::absolute(firmware)},
        .workingFolder = folder.path()};
    ChildProcess process = LD_TRY(ChildProcess::start(command));
    Stream console = LD_TRY(connectTo(process, folder.path() / "console", timeout));
    Stream gdb = LD_TRY(connectTo(process, folder.path() / "gdb", timeout));
    return Emulator{std::move(process), std::move(gdb), std::move(console)};
}

}  // namespace lowerdeck::bare_metal
