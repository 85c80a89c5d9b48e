#include "compiler_core/diagnose/comparison.h"

#include <algorithm>
#include <map>

#include "compiler_core/diagnose/comparators.h"
#include "compiler_core/diagnose/layer_errors.h"
#include "compiler_core/diagnose/samples.h"

namespace lowerdeck {
namespace {

/// The computed values that an output depends on, in order. Through state, that is all of them.
ValueIds valuesBefore(const Graph& graph, ValueId output) {
    std::vector<bool> reached(graph.size(), !graph.updates.empty());
    reached[output] = true;
    for (ValueId id = output + 1; id-- > 0;) {
        if (!reached[id]) continue;
        for (const ValueId input : graph[id].inputs) reached[input] = true;
    }
    ValueIds values = computedValues(graph);
    std::erase_if(values, [&](ValueId id) { return !reached[id]; });
    return values;
}

/// One value on both sides.
struct ValuePair {
    ValueId id = 0;
    Tensor actual;
    Tensor reference;
    Gap gap;
};

std::optional<Divergence> firstToMiss(Check::Kind kind, Limits limits, const Plan& plan,
                                      std::span<const ValuePair> pairs) {
    if (kind == Check::Kind::ChangedClasses && !pairs.empty()) {
        // Only an output has classes. A layer diverges if it is as noisy as that, or very noisy.
        constexpr double veryNoisyDb = 20;
        limits.minSnrDb = std::max(pairs.back().gap.snrDb() + 0.01, veryNoisyDb);
    }
    for (const auto& [id, actual, reference, gap] : pairs) {
        if (misses(kind, limits, actual, reference, gap))
            return Divergence{layerAt(plan, id), false, gap};
    }
    return {};
}

/// Taps both sides on the way to the place that these checks share, and gives each its divergence.
Result<void> findDivergence(std::span<Check* const> checks, const Sides& sides, DataSet& data,
                            const Limits& limits, const Progress& progress) {
    const Graph& graph = sides.plan.graph;
    const Check::Place& place = checks.front()->place.value();
    std::vector<Sample> samples;  // with state, the fault may lie in an earlier one
    for (std::size_t i = graph.updates.empty() ? place.sample : 0; i <= place.sample; ++i)
        samples.push_back(LD_TRY(data.read(i)));
    const ValueIds ids = valuesBefore(graph, graph.outputs[place.output]);
    const auto actual = LD_TRY(sides.tested.run(samples, ids, progress));
    for (const LayerError& row :
         LD_TRY(ownErrors(sides.plan, sides.floatIsHalf, samples, actual, progress))) {
        if (!row.miscomputed || !std::ranges::binary_search(ids, row.layer.node)) continue;
        for (Check* check : checks)
            check->divergence = Divergence{row.layer, true, row.own.value()};
        return {};
    }

    const Graph& other = sides.reference.graph();
    std::vector<std::optional<ValueId>> there = counterparts(graph, other);
    for (const ValueId id : ids) {
        if (sides.rescaled.contains(graph[id].key)) there[id].reset();
    }
    there[graph.outputs[place.output]] = other.outputs[place.output];
    ValueIds wanted;
    for (const ValueId id : ids) {
        if (there[id]) wanted.push_back(*there[id]);
    }
    const Values reference = LD_TRY(sides.reference.run(samples, wanted, progress)).back();
    const std::vector<Interval> useful = usefulRanges(graph);
    std::vector<ValuePair> pairs;
    for (const ValueId id : ids) {
        if (!there[id] || !reference.contains(*there[id]) || !actual.back().contains(id)) continue;
        pairs.push_back({id,
                         clampedTo(actual.back().at(id), useful[id]),
                         clampedTo(reference.at(*there[id]), useful[id]),
                         {.step = stepOf(graph, id)}});
        LD_TRY(pairs.back().gap.add(pairs.back().actual, pairs.back().reference));
    }
    for (Check* check : checks)
        check->divergence = firstToMiss(check->kind, limits, sides.plan, pairs);
    return {};
}

Result<void> nameLayers(Comparison& result, const Sides& sides, DataSet& data, const Limits& limits,
                        const Progress& progress) {
    std::map<std::pair<std::size_t, std::size_t>, std::vector<Check*>> byPlace;
    for (Check& check : result.checks) {
        if (check.place) byPlace[{check.place->sample, check.place->output}].push_back(&check);
    }
    for (const auto& [key, checks] : byPlace) {
        const std::string& sample = checks.front()->place.value().sampleName;
        LD_TRY(progress.report("Looking for the first layer that diverges"));
        if (const Result<void> found = findDivergence(checks, sides, data, limits, progress);
            !found) {
            if (found.error().kind == ErrorKind::Cancelled) return found;
            result.warnings.push_back(
                warning("the layers cannot be compared on {}", sample).because(found.error()));
        } else if (std::ranges::any_of(checks,
                                       [](const Check* each) { return !each->divergence; })) {
            result.warnings.push_back(
                warning("no layer diverged when {} ran again with taps", sample));
        }
    }
    return {};
}

}  // namespace

Result<std::set<Hash>> keysThatDiffer(const Graph& first, const Graph& second, const Sample& sample,
                                      const Progress& progress) {
    constexpr double floatRoundingDb = 60;
    const auto valuesOf = [&](const Graph& graph) {
        return SimulatedExecutor(graph).run({&sample, 1}, computedValues(graph), progress);
    };
    const Values ours = LD_TRY(valuesOf(first)).front();
    const Values theirs = LD_TRY(valuesOf(second)).front();
    const auto there = counterparts(first, second);
    std::set<Hash> keys;
    for (const auto& [id, value] : ours) {
        if (!there[id]) continue;
        Difference difference;
        LD_TRY(difference.add(value, theirs.at(*there[id])));
        if (difference.snrDb() < floatRoundingDb) keys.insert(first[id].key);
    }
    return keys;
}

Result<Comparison> compareOutputs(const Sides& sides, DataSet& data, const Limits& limits,
                                  const Progress& progress) {
    const Graph& graph = sides.plan.graph;
    const Graph& other = sides.reference.graph();
    if (graph.logicalTypes(graph.inputs) != other.logicalTypes(other.inputs))
        return wrongCall("the reference takes inputs of other shapes");
    auto steps = transformed<std::optional<double>>(graph.outputs,
                                                    [&](ValueId id) { return stepOf(graph, id); });
    Comparators comparators =
        LD_TRY(Comparators::create(limits, std::move(steps), likelyDetector(graph)));

    const auto add = [&](std::span<const Sample> samples, std::size_t first) -> Result<void> {
        LD_TRY(progress.report("Comparing", first, data.size()));
        const Outputs actual = LD_TRY(sides.tested.outputs(samples, progress));
        const Outputs expected = LD_TRY(sides.reference.outputs(samples, progress));
        for (std::size_t i = 0; i < samples.size(); ++i)
            LD_TRY(comparators.add(samples[i].name, actual[i], expected[i]));
        return {};
    };
    LD_TRY(forEachChunk(data, samplesThatFit(graph, graph.outputs), graph, add));
    Comparison result{.checks = comparators.checks(),
                      .samples = data.size(),
                      .tested = {sides.tested.title(), sides.tested.provenance()},
                      .reference = {sides.reference.title(), sides.reference.provenance()},
                      .warnings = data.warnings()};
    LD_TRY(nameLayers(result, sides, data, limits, progress));
    for (const Executor* side : {&sides.tested, &sides.reference})
        appendRange(result.warnings, side->warnings());
    return result;
}

}  // namespace lowerdeck
