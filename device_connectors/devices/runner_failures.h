#pragma once

#include "compiler_core/base/result.h"
#include "runner/protocol_generated.h"

namespace lowerdeck {

/// The sentence for what a runner reported.
Error explain(const protocol::Failure& failure);

}  // namespace lowerdeck
