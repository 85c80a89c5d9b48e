#pragma once

#include "compiler_core/builder/build.h"

namespace lowerdeck {

/// The warnings and notes that a build's plan, recipe and tuned weights call for.
std::vector<Message> checkBuild(const Build& build);

/// What the repairs did, and any loss that remains.
std::vector<Message> verdictMessages(const Build& build);
/// How a ruined build is wrong, where that arises, and what would help.
Message ruinOf(const Build& build);

/// A warning if the build's weights were fitted to the data that is to score it.
std::optional<Message> checkTestData(const Build& build, const DataSource& data);

}  // namespace lowerdeck
