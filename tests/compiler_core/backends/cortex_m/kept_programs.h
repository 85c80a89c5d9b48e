#pragma once

#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {

/// If LOWERDECK_KEEP_PROGRAMS names a folder, writes a program for the newest kernels there, with
/// the plug-in's answer to its first sample, for check_references.py.
void keepProgram(std::string_view name, const Plan& plan, const Recipe& recipe,
                 const Samples& inputs);

}  // namespace lowerdeck::test
