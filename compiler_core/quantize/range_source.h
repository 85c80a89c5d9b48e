#pragma once

#include <optional>
#include <vector>

#include "compiler_core/quantize/parameters.h"
#include "compiler_core/quantize/statistics.h"
#include "compiler_core/recipe/recipe.h"

namespace lowerdeck {

/// Where the quantizer gets each value's range. It refers to all that it is made from.
class RangeSource {
public:
    static Result<RangeSource> create(const Graph& graph, const Statistics& statistics,
                                      const Recipe& recipe);

    /// By the recipe's method, and within `clampRange`. It ignores clips.
    [[nodiscard]] Result<Interval> rangeOf(ValueId id, IntegerFormat format,
                                           Interval clampRange) const;
    /// The user's own ranges, by value.
    [[nodiscard]] const std::vector<std::optional<Interval>>& clips() const { return clips_; }

private:
    RangeSource(const Graph& graph, const Statistics& statistics, const Recipe& recipe)
        : graph_(&graph), statistics_(&statistics), recipe_(&recipe) {}

    const Graph* graph_;
    const Statistics* statistics_;
    const Recipe* recipe_;
    std::vector<std::optional<Interval>> clips_;
    std::vector<bool> keepsFullRange_;
};

}  // namespace lowerdeck
