#include "compiler_core/quantize/range_source.h"

#include "compiler_core/ir/masks.h"
#include "compiler_core/quantize/eligibility.h"
#include "compiler_core/quantize/ranges.h"

namespace lowerdeck {
namespace {

/// Outputs and the scores in front of a softmax, whose rare extremes are the answer itself.
std::vector<bool> fullRangeValues(const Graph& graph) {
    std::vector<bool> keepsFullRange(graph.size());
    for (const ValueId output : graph.outputs) keepsFullRange[output] = true;
    for (ValueId id = graph.size(); id-- > 0;) {
        const Node& node = graph[id];
        if (masks::addsMask(node)) keepsFullRange[node.rhs()] = true;
        if (!node.is<Softmax>() && !(keepsFullRange[id] && node.has(OpTrait::PassesExtremes)))
            continue;
        for (const ValueId input : node.inputs) keepsFullRange[input] = true;
    }
    return keepsFullRange;
}

}  // namespace

Result<RangeSource> RangeSource::create(const Graph& graph, const Statistics& statistics,
                                        const Recipe& recipe) {
    RangeSource source(graph, statistics, recipe);
    source.clips_ = LD_TRY(clipsOf(graph, recipe));
    source.keepsFullRange_ = fullRangeValues(graph);
    return source;
}

Result<Interval> RangeSource::rangeOf(ValueId id, IntegerFormat format, Interval clampRange) const {
    const Node& node = (*graph_)[id];
    const Interval seen = LD_TRY(observedRange(*graph_, id, *statistics_));
    if (!isQuantizable(seen)) {
        return fail("'{}' cannot be stored as {}: its values reach from {} to {}",
                    displayName(*graph_, node), format.dtype, seen.low, seen.high);
    }
    if (!node.is<Constant>() && !keepsFullRange_[id])
        return selectRange(*statistics_->find(node.key), *recipe_, format, clampRange);
    return seen.clampedTo(clampRange);
}

}  // namespace lowerdeck
