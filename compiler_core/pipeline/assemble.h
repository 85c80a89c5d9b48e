#pragma once

#include <span>

#include "compiler_core/pipeline/lowering.h"

namespace lowerdeck {

/// Turns a complete lowering into a Plan: the instructions of every run, the write-back of state,
/// the memory plan and the constant methods.
Result<Plan> assemble(Graph graph, Lowering lowering, std::span<const Partition> runs,
                      const Target& target, const Recipe& recipe,
                      std::string_view name = usualMethod);

}  // namespace lowerdeck
