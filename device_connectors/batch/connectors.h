#pragma once

#include "device_connectors/connector.h"

namespace lowerdeck {

std::vector<Connector> batchConnectors();

}  // namespace lowerdeck
