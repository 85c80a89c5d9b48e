#pragma once

#include "device_connectors/connector.h"

namespace lowerdeck::farm {

/// Boards that labgrid lends, which are then devices of one of these two kinds.
Connector labgridConnector(const Connector& ssh, const Connector& serial);

}  // namespace lowerdeck::farm
