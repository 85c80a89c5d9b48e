#pragma once

#include "app/workbench/experiments/remedies.h"

// What may be worth compiling. These remedies have no figures yet.

namespace lowerdeck {

/// For each reason that the first back end gave, each rewrite that suits nodes refused for it.
/// With `among`, only for those exported nodes.
Result<std::vector<Remedy>> rewritesFor(const Build& build,
                                        const std::vector<std::string>& among = {});

/// Other inputs and outputs, and tiny partitions back on the CPU.
std::vector<Remedy> settingsToTry(const Build& build);

}  // namespace lowerdeck
