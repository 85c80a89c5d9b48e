#pragma once

#include "compiler_core/report/report.h"
#include "device_connectors/connector.h"

// What devices and doctor answer. docs/reference/json.md describes the JSON.

namespace lowerdeck::report {

Report devicesReport(const std::vector<DeviceSettings>& saved,
                     const std::vector<DeviceSettings>& found = {});
/// `folder` is what Device::clean gave.
Report cleanReport(const std::string& device, const std::string& folder);
Report deviceKindsReport();
Report findingsReport(const std::vector<Finding>& findings);

}  // namespace lowerdeck::report
