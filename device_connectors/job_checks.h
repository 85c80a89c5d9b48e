#pragma once

#include "device_connectors/device.h"

// What a device checks itself where no runner of ours does.

namespace lowerdeck {

/// Those of the needed kernels or back ends that are not present.
std::vector<std::string> absentNames(std::vector<std::string> needed,
                                     const std::vector<std::string>& present);

/// The job's sample, once it is known to have each of the program's inputs in its size.
Result<std::vector<Bytes>> checkedInputs(const Job& job, std::size_t index);

}  // namespace lowerdeck
