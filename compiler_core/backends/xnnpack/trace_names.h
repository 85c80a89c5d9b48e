#pragma once

#include <xnnpack/schema_generated.h>

#include <string_view>
#include <vector>

namespace lowerdeck::xnnpack {

/// How XNNPACK's profiler may name what an operator becomes. It reports a 1x1 convolution as fully
/// connected, and most elementwise operators by their family.
std::vector<std::string_view> traceNames(fb_xnnpack::XNodeUnion kind);

}  // namespace lowerdeck::xnnpack
