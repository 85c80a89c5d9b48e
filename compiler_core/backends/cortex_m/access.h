#pragma once

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck::cortex_m {

/// `Backend::accessOf`, for the calls that this back end writes.
std::optional<KernelAccess> accessOf(const Method& method, const KernelCall& call);

}  // namespace lowerdeck::cortex_m
