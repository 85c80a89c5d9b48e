#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "compiler_core/backends/neutron/tflite_reader.h"

namespace lowerdeck::neutron {

/// A profiled NPU reports an event for each call of a kernel. For each call, this is the operator
/// of `source` that it works for, as far as the converter's console text tells that without doubt.
std::vector<std::optional<std::size_t>> operatorsOfKernelCalls(std::string_view log,
                                                               const TfliteFile& source);

}  // namespace lowerdeck::neutron
