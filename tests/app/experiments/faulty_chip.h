#pragma once

#include "tests/app/experiments/fixture.h"

namespace lowerdeck::test {

struct Fault {
    ValueId node = 0;
    std::size_t channels = 4;  // of a layer, that come out 20 steps too high
    bool hidesFromTaps = false;
};

/// Runs programs with one operator of `plan` made wrong inside XNNPACK's payload, wherever that
/// operator turns up there. A layer gets another bias, a sum becomes a difference, and anything
/// else gets another zero point.
RiggedDevice faultyChip(const Plan& plan, Fault fault);

}  // namespace lowerdeck::test
