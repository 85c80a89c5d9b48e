#include "compiler_core/repair/range_repairs.h"

#include <cmath>
#include <unordered_set>

#include "compiler_core/ir/use_index.h"
#include "compiler_core/quantize/ranges.h"

namespace lowerdeck {

RangeRepairs::RangeRepairs(const Graph& floats, const Graph& unscaled, const Rescalings& rescalings,
                           const Statistics& statistics)
    : floats_(floats), statistics_(statistics), names_(tensorNames(floats)) {
    for (const Graph* graph : {&unscaled, &floats}) {
        const UseIndex uses(*graph);
        for (const Node& node : graph->nodes) {
            if (!node.is<Unary, Clamp>() || !uses.soleUser(node.input())) continue;
            Interval range =
                node.is<Clamp>() ? boundsOf(node.op) : node.as<Unary>()->responsiveRange();
            if (const auto found = rescalings.find(node.key); found != rescalings.end())
                range.low *= std::ranges::max(found->second.output);
            responsive_[(*graph)[node.input()].key] = range;
        }
    }
}

std::optional<Interval> RangeRepairs::rangeOf(ValueId id, const Recipe& recipe) const {
    const Node& node = floats_[id];
    const Histogram* histogram = statistics_.find(node.key);
    // A clip on a node that only moves values would go to its input, which others may read.
    if (histogram == nullptr || node.is<Constant>() || node.has(OpTrait::View | OpTrait::Selection))
        return {};
    const auto found = responsive_.find(node.key);
    const Interval range = selectRange(*histogram, recipe, {},
                                       found != responsive_.end() ? found->second : Interval{});
    return range.low < range.high && std::isfinite(range.high - range.low) ? std::optional(range)
                                                                           : std::nullopt;
}

std::vector<std::string> RangeRepairs::namesOfWideTensors(const Graph& planned) const {
    std::unordered_set<Hash> narrow;
    for (const Node& node : planned.nodes) {
        if (node.type.dtype == DType::Int8) narrow.insert(node.key);
    }
    std::vector<std::string> names;
    for (ValueId id = 0; id < floats_.size(); ++id) {
        if (!narrow.contains(floats_[id].key)) names.push_back(names_[id]);
    }
    return names;
}

std::map<std::string, Interval> RangeRepairs::withoutFlatTails(const Recipe& recipe) const {
    constexpr float maxShare = 0.85F;
    const UseIndex uses(floats_);
    std::map<std::string, Interval> clips;
    for (ValueId id = 0; id < floats_.size(); ++id) {
        const std::optional<ValueId> user = uses.soleUser(id);
        // The quantizer sees to a clamp by itself.
        if (!responsive_.contains(floats_[id].key) || (user && floats_[*user].is<Clamp>()))
            continue;
        const std::optional<Interval> clip = rangeOf(id, recipe);
        if (!clip) continue;
        const Interval usual = selectRange(*statistics_.find(floats_[id].key), recipe, {});
        if (clip->high - clip->low < maxShare * (usual.high - usual.low)) clips[names_[id]] = *clip;
    }
    return clips;
}

}  // namespace lowerdeck
