#pragma once

#include "compiler_core/backends/api/family.h"

namespace lowerdeck::qnn {

/// The call whose `source` is the worker's request: the length of a JSON text as 8 bytes, that
/// text, and then the constants. resources/python/qnn_worker.py gives the fields. The call's
/// `operators` are the request's, in order.
Instruction writeRequest(const EmitContext& context);

/// Lists the operators of a request.
Result<std::vector<SourceOperator>> readSource(const VendorInput& source);

}  // namespace lowerdeck::qnn
