#pragma once

#include "compiler_core/backends/api/family.h"

namespace lowerdeck::neutron {

/// Only for what this back end has written itself.
Result<std::vector<SourceOperator>> readSource(const VendorInput& source);

}  // namespace lowerdeck::neutron
