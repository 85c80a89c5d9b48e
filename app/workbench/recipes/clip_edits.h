#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compiler_core/builder/builder.h"

namespace lowerdeck {

/// The entry of Recipe::clips that decides a node's range.
struct ClipTarget {
    std::string name;                  // empty if the node is float, or its range is fixed
    std::vector<std::string> aliases;  // other names for the same tensor

    [[nodiscard]] std::optional<Interval> rangeIn(const Recipe& recipe) const;
};

/// One for each node of the build's plan. A node that must share its range with a neighbour, as
/// max pooling does with its input, has the target of that neighbour.
Result<std::vector<ClipTarget>> clipTargets(const Build& build);

/// With no range, the recipe's method chooses it again.
Recipe withClip(Recipe recipe, const ClipTarget& target, std::optional<Interval> range);

}  // namespace lowerdeck
