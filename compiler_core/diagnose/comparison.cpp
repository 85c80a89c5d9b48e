#include "compiler_core/diagnose/comparison.h"

#include <algorithm>
#include <map>

#include "compiler_core/diagnose/comparators.h"
#include "compiler_core/diagnose/replay.h"
#include "compiler_core/diagnose/samples.h"

namespace lowerdeck {
namespace {

std::vector<Tensor> outputsIn(const Values& values, const Graph& graph) {
    std::vector<Tensor> outputs;
    outputs.reserve(graph.outputs.size());
    for (const ValueId id : graph.outputs) outputs.push_back(values.at(id));
    return outputs;
}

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

/// Both sides' tensors on the way to one output of one sample.
class Trail {
public:
    static Result<Trail> follow(const Sides& sides, DataSet& data, const Check::Place& place,
                                const Progress& progress) {
        const Graph& graph = sides.plan.graph;
        std::vector<Sample> samples;
        for (std::size_t i = graph.updates.empty() ? place.sample : 0; i <= place.sample; ++i)
            samples.push_back(LD_TRY(data.read(i)));
        Trail trail(sides, valuesBefore(graph, graph.outputs[place.output]));
        const auto actual = LD_TRY(sides.subject.run(samples, trail.ids_, progress));
        trail.actual_ = actual.back();
        LD_TRY(trail.findMiscomputed(samples, actual, progress));
        if (trail.miscomputed_) return trail;

        const Graph& other = sides.reference.graph();
        std::vector<std::optional<ValueId>> there = counterparts(graph, other);
        for (const ValueId id : trail.ids_) {
            if (sides.rescaled.contains(graph[id].key)) there[id].reset();
        }
        there[graph.outputs[place.output]] = other.outputs[place.output];
        ValueIds wanted;
        for (const ValueId id : trail.ids_) {
            if (there[id]) wanted.push_back(*there[id]);
        }
        const Values reference = LD_TRY(sides.reference.run(samples, wanted, progress)).back();
        for (const ValueId id : trail.ids_) {
            if (there[id] && reference.contains(*there[id]) && trail.actual_.contains(id))
                trail.reference_[id] = reference.at(*there[id]);
        }
        return trail;
    }

    [[nodiscard]] Result<std::optional<Divergence>> firstToMiss(Check::Kind kind,
                                                                Limits limits) const {
        if (miscomputed_ || reference_.empty()) return miscomputed_;
        if (kind == Check::Kind::ChangedClasses) {
            // Only an output has classes. A layer diverges if it is as noisy as that, or very
            // noisy.
            constexpr double veryNoisyDb = 20;
            const auto& [last, expected] = *reference_.rbegin();
            const double atOutput = LD_TRY(gapAt(last, actual_.at(last), expected)).snrDb();
            limits.minSnrDb = std::max(atOutput + 0.01, veryNoisyDb);
        }
        for (const auto& [id, expected] : reference_) {
            const Tensor got = clampedTo(actual_.at(id), useful_[id]);
            const Tensor wanted = clampedTo(expected, useful_[id]);
            const Gap gap = LD_TRY(gapAt(id, got, wanted));
            if (misses(kind, limits, got, wanted, gap))
                return std::optional(Divergence{layerAt(*plan_, id), false, gap});
        }
        return std::optional<Divergence>();
    }

private:
    Trail(const Sides& sides, ValueIds ids)
        : plan_(&sides.plan),
          floatIsHalf_(sides.floatIsHalf),
          ids_(std::move(ids)),
          useful_(usefulRanges(sides.plan.graph)) {}

    [[nodiscard]] Result<Gap> gapAt(ValueId id, const Tensor& got, const Tensor& wanted) const {
        Gap gap{.step = stepOf(plan_->graph, id)};
        LD_TRY(gap.add(got, wanted));
        return gap;
    }

    /// With state, the fault may lie in an earlier sample.
    Result<void> findMiscomputed(std::span<const Sample> samples, const std::vector<Values>& actual,
                                 const Progress& progress) {
        const std::vector<Values> replayed =
            LD_TRY(SimulatedExecutor(plan_->graph).replay(samples, actual, ids_, progress));
        for (std::size_t sample = 0; sample < samples.size(); ++sample) {
            for (const auto& [id, got] : actual[sample]) {
                const Gap gap = LD_TRY(gapAt(id, got, replayed[sample].at(id)));
                if (!isBeyondRounding(gap, *plan_, id, floatIsHalf_)) continue;
                miscomputed_ = Divergence{layerAt(*plan_, id), true, gap};
                return {};
            }
        }
        return {};
    }

    const Plan* plan_;
    bool floatIsHalf_;
    ValueIds ids_;
    std::vector<Interval> useful_;
    Values actual_;
    Values reference_;  // under the plan's ids
    std::optional<Divergence> miscomputed_;
};

Result<void> nameLayers(Comparison& result, const Sides& sides, DataSet& data, const Limits& limits,
                        const Progress& progress) {
    std::map<std::pair<std::size_t, std::size_t>, std::vector<Check*>> byPlace;
    for (Check& check : result.checks) {
        if (check.place) byPlace[{check.place->sample, check.place->output}].push_back(&check);
    }
    for (const auto& [key, checks] : byPlace) {
        const Check::Place& place = checks.front()->place.value();
        LD_TRY(progress.report("Looking for the first layer that diverges"));
        const Result<Trail> trail = Trail::follow(sides, data, place, progress);
        if (!trail) {
            if (trail.error().kind == ErrorKind::Cancelled) return trail.error();
            result.warnings.push_back(
                warning("the layers cannot be compared on {}", place.sampleName)
                    .because(trail.error()));
            continue;
        }
        for (Check* check : checks) {
            check->divergence = LD_TRY(trail->firstToMiss(check->kind, limits));
            if (check->divergence) continue;
            result.warnings.push_back(
                warning("no layer diverged when {} ran again with taps", place.sampleName));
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
        return fail("the reference takes inputs of other shapes").as(ErrorKind::WrongCall);
    std::vector<std::optional<double>> steps;
    steps.reserve(graph.outputs.size());
    for (const ValueId id : graph.outputs) steps.push_back(stepOf(graph, id));
    Comparators comparators = LD_TRY(Comparators::create(limits, std::move(steps)));

    const auto add = [&](std::span<const Sample> samples, std::size_t first) -> Result<void> {
        LD_TRY(progress.report("Comparing", first, data.size()));
        const auto actual = LD_TRY(sides.subject.run(samples, graph.outputs, progress));
        const auto expected = LD_TRY(sides.reference.run(samples, other.outputs, progress));
        for (std::size_t i = 0; i < samples.size(); ++i) {
            LD_TRY(comparators.add(samples[i].name, outputsIn(actual[i], graph),
                                   outputsIn(expected[i], other)));
        }
        return {};
    };
    constexpr std::size_t maxAtOnce = 256;
    const std::size_t chunk = std::min(samplesThatFit(graph, graph.outputs), maxAtOnce);
    LD_TRY(forEachChunk(data, chunk, graph, add));
    Comparison result{.checks = comparators.checks(),
                      .samples = data.size(),
                      .subject = {sides.subject.title(), sides.subject.provenance()},
                      .reference = {sides.reference.title(), sides.reference.provenance()},
                      .warnings = data.warnings()};
    LD_TRY(nameLayers(result, sides, data, limits, progress));
    for (const Executor* side : {&sides.subject, &sides.reference})
        std::ranges::move(side->warnings(), std::back_inserter(result.warnings));
    return result;
}

}  // namespace lowerdeck
