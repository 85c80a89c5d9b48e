#pragma once

#include "device_connectors/connector.h"

namespace lowerdeck {

/// Computes each node of a build's graph in float, and rounds it as the plan says. It is fast and
/// needs no vendor's tool, but is not exact to the bit and gives no times.
Connector libTorchConnector();

}  // namespace lowerdeck
