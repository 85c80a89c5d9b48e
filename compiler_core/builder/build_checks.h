#pragma once

#include "compiler_core/builder/build.h"

namespace lowerdeck {

/// The warnings and notes that a build's plan, recipe and tuned weights call for.
std::vector<Message> checkBuild(const Build& build);

/// A warning if the build's weights were fitted to the data that is to score it.
std::optional<Message> checkTestData(const Build& build, const DataSource& data);

}  // namespace lowerdeck
