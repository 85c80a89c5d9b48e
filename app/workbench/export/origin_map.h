#pragma once

#include "compiler_core/program/plan.h"

namespace lowerdeck {

/// A JSON file that names, for each instruction of the program, the exported nodes that it runs.
/// A trace's events carry instruction numbers, so this ties them to the model's source.
std::string originMapJson(const Plan& plan);

}  // namespace lowerdeck
