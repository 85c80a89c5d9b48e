#pragma once

#include "compiler_core/backends/ethos_u/vela_process.h"

namespace lowerdeck::ethos_u {

/// Why Vela refused a partition, with the node at fault. Vela's messages name no operator that can
/// be traced back, so this gives it ever smaller parts of the partition.
Error blame(const VendorJob& job, const VelaProcess& vela, std::string refusal,
            const Progress& progress);

}  // namespace lowerdeck::ethos_u
