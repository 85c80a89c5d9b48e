#pragma once

#include "device_connectors/connector.h"

namespace lowerdeck::batch {

Connector adbConnector();
/// Arm's Corstone FVPs, with a semihosting build of arm_executor_runner.
Connector fvpConnector();
/// NXP's NSYS, behind nxp_executor_runner.
Connector nsysConnector();

}  // namespace lowerdeck::batch
