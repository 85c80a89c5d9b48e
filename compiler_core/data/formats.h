#pragma once

#include "compiler_core/data/records.h"

namespace lowerdeck {

/// Tells the format from the location, opens it and attaches the labels.
Result<Records> openRecords(const DataRequest& request);

}  // namespace lowerdeck
