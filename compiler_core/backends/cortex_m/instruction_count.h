#pragma once

#include "compiler_core/program/method.h"

namespace lowerdeck::cortex_m {

/// How many instructions a Cortex-M executes for one kernel call, CMSIS-NN's or a portable one.
double instructionsOf(const Method& method, const Instruction& instruction, bool helium);

/// The further instructions with which a kernel of release 1.1 prints its log. Later ones are
/// quiet.
double loggingOf(const Instruction& instruction);

}  // namespace lowerdeck::cortex_m
