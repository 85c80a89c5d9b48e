#pragma once

#include "compiler_core/quantize/statistics.h"
#include "compiler_core/recipe/recipe.h"
#include "compiler_core/tune/overlay/tuning.h"

namespace lowerdeck {

/// Other ranges for the tensors of a float graph, as clips. It refers to what it is made from.
class RangeRepairs {
public:
    /// `unscaled` is `floats` before the rescalings.
    RangeRepairs(const Graph& floats, const Graph& unscaled, const Rescalings& rescalings,
                 const Statistics& statistics);

    /// For those that reach far into where their only reader is flat, as hardswish is below -3.
    [[nodiscard]] std::map<std::string, Interval> withoutFlatTails(const Recipe& recipe) const;
    /// The range of one by the recipe's method, without a flat tail; none if it takes no clip.
    [[nodiscard]] std::optional<Interval> rangeOf(ValueId id, const Recipe& recipe) const;
    /// Those that a plan never holds in 8 bits. A clip would only harm them.
    [[nodiscard]] std::vector<std::string> namesOfWideTensors(const Graph& planned) const;
    [[nodiscard]] const std::string& nameOf(ValueId id) const { return names_[id]; }

private:
    const Graph& floats_;
    const Statistics& statistics_;
    std::vector<std::string> names_;
    std::unordered_map<Hash, Interval> responsive_;
};

}  // namespace lowerdeck
