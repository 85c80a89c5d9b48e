#pragma once

#include <string>
#include <string_view>

#include "compiler_core/program/plan.h"

namespace lowerdeck {

/// The partitioned graph as a JSON file that Google's Model Explorer opens. Each partition is a
/// group, and each node says where it runs and why not elsewhere.
std::string modelExplorerJson(const Plan& plan, std::string_view title);

}  // namespace lowerdeck
