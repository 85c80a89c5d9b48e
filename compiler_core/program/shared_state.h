#pragma once

#include "compiler_core/program/plan.h"

namespace lowerdeck {

/// Moves the state of a program's methods to the start of their first arenas, where nothing else
/// lies in any of them. Buffers with one name, type and first value get one place, so methods that
/// are given the same arena see each other's writes. Returns the names of those that several have.
std::vector<std::string> shareState(std::span<Plan* const> methods);

bool hasState(const Plan& plan);

}  // namespace lowerdeck
