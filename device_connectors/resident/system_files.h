#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "device_connectors/device.h"
#include "device_connectors/transport/transport.h"

// What Linux and Android tell of their clocks, heat and memory, in /sys and /proc.

namespace lowerdeck {

/// The contents of small files, by path, without the white space around them.
using SystemFiles = std::map<std::string, std::string>;

/// "4-7" or "0,2,4-5", as sorted numbers.
Result<std::vector<int>> parseCores(std::string_view text);

/// Shell patterns for the files that `describeSystem` reads.
const std::vector<std::string>& descriptionPatterns();
/// Fills in the chip and the free memory.
void describeSystem(const SystemFiles& files, DeviceInfo& info);

/// Shell patterns for the files that `conditionsOf` reads.
const std::vector<std::string>& conditionPatterns();
/// Reads those in one call, below `root`, which the paths then leave out.
Result<SystemFiles> readConditionFiles(Transport& transport, const std::stop_token& stop,
                                       const std::string& root = {});
/// The values in lines of the form NAME=VALUE.
SystemFiles parseAssignments(std::string_view text);

/// From the files before and after a run that was pinned to `cores`, if those are not empty. None
/// if there is nothing to tell.
std::optional<Conditions> conditionsOf(const SystemFiles& before, const SystemFiles& after,
                                       const std::string& cores);

}  // namespace lowerdeck
