#pragma once

#include <span>

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck::xnnpack {

inline constexpr std::string_view delegateId = "XnnpackBackend";

/// Joins the fragments of a partition into the call that XnnpackBackend loads.
DelegateCall writePayload(const Partition& partition, std::span<const Lowered> lowered);

}  // namespace lowerdeck::xnnpack
