#include "compiler_core/quantize/range_source.h"

#include <algorithm>

#include "compiler_core/quantize/eligibility.h"
#include "compiler_core/quantize/ranges.h"

namespace lowerdeck {
namespace {

/// Outputs and the scores in front of a softmax, whose rare extremes are the answer itself.
std::vector<bool> decisiveValues(const Graph& graph) {
    std::vector<bool> decisive(graph.size());
    for (const ValueId output : graph.outputs) decisive[output] = true;
    for (ValueId id = graph.size(); id-- > 0;) {
        const Node& node = graph[id];
        const bool moves = node.is<Reshape, Permute, Slice, Concat, Resize, Clamp>();
        if (!node.is<Softmax>() && !(moves && decisive[id])) continue;
        for (const ValueId input : node.inputs) decisive[input] = true;
    }
    return decisive;
}

}  // namespace

Result<RangeSource> RangeSource::create(const Graph& graph, const Statistics& statistics,
                                        const Recipe& recipe) {
    RangeSource source(graph, statistics, recipe);
    source.clips_ = LD_TRY(clipsOf(graph, recipe));
    source.decisive_ = decisiveValues(graph);
    return source;
}

Result<Interval> RangeSource::rangeOf(ValueId id, IntegerFormat format, Interval useful) const {
    const Node& node = (*graph_)[id];
    const Interval seen = LD_TRY(observedRange(*graph_, id, *statistics_));
    if (!isQuantizable(seen)) {
        return fail("'{}' cannot be stored as {}: its values reach from {} to {}",
                    displayName(*graph_, node), format.dtype, seen.low, seen.high);
    }
    if (!node.is<Constant>() && !decisive_[id])
        return selectRange(*statistics_->find(node.key), *recipe_, format, useful);
    return Interval{std::clamp(seen.low, useful.low, useful.high),
                    std::clamp(seen.high, useful.low, useful.high)};
}

}  // namespace lowerdeck
