#pragma once

#include <map>
#include <string>

#include "compiler_core/program/contents.h"

namespace lowerdeck::xnnpack {

/// The operators of a serialized XNNPACK graph. Shapes are as XNNPACK sees them, so mostly NHWC.
Result<DelegateContents> readPayload(const Bytes& payload,
                                     const std::map<std::string, Bytes>& namedData);

}  // namespace lowerdeck::xnnpack
