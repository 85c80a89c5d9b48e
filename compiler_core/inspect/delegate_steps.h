#pragma once

#include <string>
#include <vector>

#include "compiler_core/program/method.h"

namespace lowerdeck {

/// An operator in a delegate's own terms, as the bytes that it is handed state it.
struct DelegateStep {
    std::string op;                   // "RESCALE"; empty for an input of the delegate
    std::vector<std::size_t> inputs;  // earlier steps; constants are left out
    Shape shape;                      // as it lies in memory
    std::string dtype;
    std::optional<ValueId> node;  // of the plan, that it is a part of
};

/// Reads the vendor's input, or else the payload. Fails for a delegate that is a closed box.
Result<std::vector<DelegateStep>> stepsOf(const DelegateCall& call);

}  // namespace lowerdeck
