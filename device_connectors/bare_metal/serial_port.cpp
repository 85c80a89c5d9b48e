#include "device_connectors/bare_metal/serial_port.h"

#include <fcntl.h>
#include <sys/file.h>
#include <termios.h>

#include <cerrno>
#include <fstream>
#include <map>

#include <fmt/format.h>
#include "compiler_core/base/file_system.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::bare_metal {
namespace {

namespace fs = std::filesystem;

const std::map<std::int64_t, speed_t> speeds{
    {9600, B9600},       {19200, B19200},     {38400, B38400},     {57600, B57600},
    {115200, B115200},   {230400, B230400},   {460800, B460800},   {500000, B500000},
    {921600, B921600},   {1000000, B1000000}, {1500000, B1500000}, {2000000, B2000000},
    {3000000, B3000000}, {4000000, B4000000}};

/// The USB device lies one or two folders above its interface.
std::string productOf(const Path& terminal) {
    for (const char* place : {"device/../product", "device/../../product"}) {
        std::string product;
        if (std::getline(std::ifstream(terminal / place), product)) return product;
    }
    return {};
}

Error cannotOpen(const std::string& path) {
    if (errno == EACCES) {
        return fail("you may not open the serial port '{}'; join its group, usually dialout", path);
    }
    if (errno != ENOENT) return fail("cannot open the serial port '{}': {}", path, systemReason());
    std::vector<std::string> present;
    for (const SerialPort& port : findSerialPorts()) present.push_back(port.path);
    if (present.empty())
        return fail("there is no serial port '{}'; is the board plugged in?", path);
    return fail("there is no serial port '{}'; these are plugged in: {}", path, joined(present));
}

}  // namespace

Result<void> SerialAddress::check() const {
    if (!text.starts_with('/') && !HostAndPort::parse(text)) {
        return wrongCall("'{}' is neither a port's path, such as /dev/ttyACM0, nor a host and port",
                         text);
    }
    if (speeds.contains(baud)) return {};
    const auto known =
        transformed<std::string>(speeds, [](auto& it) { return fmt::to_string(it.first); });
    return wrongCall("{} baud is not one of {}", baud, joined(known));
}

Result<Stream> SerialAddress::open(const Timeout& timeout) const {
    LD_TRY(check());
    if (!text.starts_with('/')) {
        return Stream::connect(LD_TRY(HostAndPort::parse(text)), "the console at " + text, timeout);
    }
    const int descriptor = ::open(text.c_str(), O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0) return cannotOpen(text);
    Descriptor port(descriptor);
    const std::string name = fmt::format("the serial port '{}'", text);
    termios mode{};
    if (::tcgetattr(descriptor, &mode) != 0) return fail("'{}' is not a serial port", text);
    if (::flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
        return fail("another program is using {}; close its terminal", name);
    }
    ::cfmakeraw(&mode);
    // Without HUPCL, closing the port does not reset a board that has DTR wired to its reset.
    mode.c_cflag = (mode.c_cflag | CLOCAL | CREAD) & ~(CRTSCTS | CSTOPB | HUPCL);
    mode.c_iflag &= ~(IXOFF | IXANY);
    ::cfsetspeed(&mode, speeds.at(baud));
    if (::tcsetattr(descriptor, TCSANOW, &mode) != 0) {
        return fail("cannot set {} to {} baud: {}", name, baud, systemReason());
    }
    ::tcflush(descriptor, TCIFLUSH);
    return Stream::open(std::move(port), name);
}

std::vector<SerialPort> findSerialPorts(const Path& root) {
    std::map<Path, Path> lastingNames;
    for (const Path& link : folderEntries(root / "dev/serial/by-id")) {
        std::error_code ignored;
        lastingNames[fs::read_symlink(link, ignored).filename()] = link;
    }
    std::vector<SerialPort> ports;
    for (const Path& terminal : folderEntries(root / "sys/class/tty")) {
        const std::string name = terminal.filename();
        if (!name.starts_with("ttyACM") && !name.starts_with("ttyUSB")) continue;
        const auto lasting = lastingNames.find(name);
        ports.push_back({lasting != lastingNames.end() ? lasting->second : root / "dev" / name,
                         productOf(terminal)});
    }
    return ports;
}

}  // namespace lowerdeck::bare_metal
