#pragma once

#include "device_connectors/connector.h"

namespace lowerdeck {

/// The switch of a device whose runs replace the board's firmware. It runs nothing until that is
/// on.
inline constexpr const char* overwriteOption = "overwrite";

std::vector<Connector> bareMetalConnectors();

}  // namespace lowerdeck
