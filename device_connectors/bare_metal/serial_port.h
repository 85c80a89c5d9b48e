#pragma once

#include <vector>

#include "device_connectors/bare_metal/stream.h"

namespace lowerdeck::bare_metal {

/// Where a board's console is: a serial port's path, or HOST:PORT for a server that offers one.
struct SerialAddress {
    std::string text;
    std::int64_t baud = 115200;

    /// Touches nothing.
    [[nodiscard]] Result<void> check() const;
    /// As 8N1 with no flow control, locked against other users. What had arrived is discarded.
    [[nodiscard]] Result<Stream> open(const Timeout& timeout) const;
};

struct SerialPort {
    Path path;  // under /dev/serial/by-id, if it is there, since that name outlasts a replug
    std::string product;
};

/// USB serial ports, without opening any.
std::vector<SerialPort> findSerialPorts(const Path& root = "/");

}  // namespace lowerdeck::bare_metal
