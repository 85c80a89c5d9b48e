#pragma once

#include <memory>

#include "device_connectors/transport/transport.h"

namespace lowerdeck {

/// The transport to this computer.
std::unique_ptr<Transport> localTransport();

}  // namespace lowerdeck
