#pragma once

#include "device_connectors/connector.h"

namespace lowerdeck {

/// Linux on x86-64 or arm64.
Connector sshConnector();

}  // namespace lowerdeck
