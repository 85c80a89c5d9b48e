#pragma once

#include <unordered_map>

#include "compiler_core/backends/xnnpack/fragment.h"

namespace lowerdeck::xnnpack {

/// XNNPACK fuses a chain of elementwise operators on int8 into one table, and corrupts its heap
/// when the chain is ten long (seen in ExecuTorch 1.5.1 and 1.6.0). This cuts chains short of that.
class ChainLimit {
public:
    /// The fragment, with a pad by nothing where a chain must end. Pass a partition's in order.
    Fragment apply(Fragment fragment);

private:
    std::unordered_map<ValueId, int> lengths_;
};

}  // namespace lowerdeck::xnnpack
