#include "compiler_core/diagnose/ranking.h"

#include <algorithm>
#include <cmath>

#include "compiler_core/diagnose/replay.h"
#include "compiler_core/diagnose/samples.h"
#include "compiler_core/execute/parallel.h"

namespace lowerdeck {
namespace {

struct Candidate {
    ValueId inFloat = 0;
    RankedLayer ranked;
};

/// In the order of the float graph.
std::vector<Candidate> candidatesOf(const Graph& floats, const Plan& plan, Rounded rounded) {
    const Graph& graph = plan.graph;
    const auto inFloat = counterparts(graph, floats);
    std::vector<Candidate> candidates;
    for (const ValueId id : computedValues(graph)) {
        const Node& node = graph[id];
        if (!node.type.quantization || !inFloat[id] || node.is<ExtraResult>() ||
            node.has(OpTrait::Source | OpTrait::Conversion | OpTrait::View) ||
            floats[*inFloat[id]].inputs.size() != node.inputs.size()) {
            continue;
        }
        const auto isConstant = [&](ValueId input) { return graph[input].is<Constant>(); };
        if (rounded == Rounded::Weights && std::ranges::none_of(node.inputs, isConstant)) continue;
        candidates.push_back({*inFloat[id], {layerAt(plan, id)}});
    }
    std::ranges::stable_sort(candidates, {}, &Candidate::inFloat);
    return candidates;
}

/// Gives a copy of a float node the types and constants that it has in the plan.
void quantizeAs(const Graph& planned, ValueId id, Rounded rounded, Graph& excerpt, Node& copy) {
    for (std::size_t i = 0; i < copy.inputs.size(); ++i) {
        const Node& operand = planned[planned[id].inputs[i]];
        if (operand.is<Constant>()) {
            if (rounded != Rounded::Activations) copy.inputs[i] = excerpt.append(operand);
        } else if (rounded != Rounded::Weights) {
            copy.inputs[i] = excerpt.append({Convert{}, {copy.inputs[i]}, operand.type});
        }
    }
    if (rounded != Rounded::Weights) copy.type = planned[id].type;
}

Result<void> addCost(OutputCost& cost, const std::vector<Values>& actual, const ValueIds& actualIds,
                     const std::vector<Values>& reference, const ValueIds& referenceIds) {
    cost.outputs.resize(actualIds.size());
    for (std::size_t sample = 0; sample < actual.size(); ++sample) {
        for (std::size_t i = 0; i < actualIds.size(); ++i) {
            const Tensor& got = actual[sample].at(actualIds[i]);
            const Tensor& wanted = reference[sample].at(referenceIds[i]);
            LD_TRY(cost.outputs[i].add(got, wanted));
            if (i == 0) cost.classes.add(got, wanted);
        }
    }
    cost.samples += actual.size();
    return {};
}

/// The float values that nodes from some place on still read, so that no run starts from the top.
class Frontier {
public:
    Frontier(const Graph& graph, std::span<const Sample> samples)
        : graph_(graph), samples_(samples), lastRead_(graph.size()), values_(samples.size()) {
        for (ValueId id = 0; id < graph.size(); ++id) {
            for (const ValueId input : graph[id].inputs) lastRead_[input] = id;
        }
    }

    Result<void> advanceTo(ValueId place, const std::stop_token& stop) {
        if (!graph_.updates.empty()) return {};  // the next sample depends on the layer's error
        ValueIds live;
        ValueIds fresh;
        for (ValueId id = 0; id < place; ++id) {
            if (graph_[id].isSource() || lastRead_[id] < place) continue;
            live.push_back(id);
            if (!values_.front().contains(id)) fresh.push_back(id);
        }
        const Replay replay = LD_TRY(Replay::create(graph_, ids_, fresh));
        std::vector<Values> next = LD_TRY(replay.run(samples_, values_, stop));
        for (std::size_t sample = 0; sample < next.size(); ++sample) {
            next[sample].merge(values_[sample]);
            std::erase_if(next[sample],
                          [&](const auto& entry) { return lastRead_[entry.first] < place; });
        }
        ids_ = std::move(live);
        values_ = std::move(next);
        return {};
    }

    [[nodiscard]] Result<std::vector<Values>> outputsWith(const NodeEdit& edit,
                                                          const std::stop_token& stop) const {
        const Replay replay = LD_TRY(Replay::create(graph_, ids_, graph_.outputs, edit));
        return replay.run(samples_, values_, stop);
    }

private:
    const Graph& graph_;
    std::span<const Sample> samples_;
    ValueIds lastRead_;
    ValueIds ids_;
    std::vector<Values> values_;
};

void sortInto(Ranking& ranking, const std::vector<Candidate>& candidates) {
    ranking.layers.clear();
    for (const Candidate& candidate : candidates) {
        if (candidate.ranked.cost.samples > 0) ranking.layers.push_back(candidate.ranked);
    }
    std::ranges::stable_sort(ranking.layers, {},
                             [](const RankedLayer& layer) { return layer.cost.snrDb(); });
}

}  // namespace

double OutputCost::snrDb() const {
    double worst = highestSnrDb;
    for (const Difference& output : outputs) worst = std::min(worst, output.snrDb());
    return worst;
}

double OutputCost::relativeNoise() const {
    return snrDb() >= highestSnrDb ? 0 : std::pow(10, -snrDb() / 10);
}

double Ranking::percentOfNoise(const RankedLayer& layer) const {
    double total = 0;
    for (const RankedLayer& each : layers) total += each.cost.relativeNoise();
    return total > 0 ? 100 * layer.cost.relativeNoise() / total : 0;
}

Result<Ranking> rankLayers(const Graph& floats, const Plan& plan, DataSet& data,
                           const RankingOptions& options, const Progress& progress) {
    std::vector<Candidate> candidates = candidatesOf(floats, plan, options.rounded);
    if (candidates.empty())
        return fail("no layer is quantized, so there is nothing to rank").as(ErrorKind::WrongCall);
    Ranking ranking{.layerCount = candidates.size(), .sampleCount = data.size()};
    SimulatedExecutor inFloat(floats);
    SimulatedExecutor asPlanned(plan.graph);
    std::size_t done = 0;

    const auto round = [&](std::span<const Sample> samples, std::size_t) -> Result<void> {
        const auto reference = LD_TRY(inFloat.run(samples, floats.outputs, progress));
        const auto whole = LD_TRY(asPlanned.run(samples, plan.graph.outputs, progress));
        LD_TRY(addCost(ranking.whole, whole, plan.graph.outputs, reference, floats.outputs));
        Frontier frontier(floats, samples);
        for (Candidate& candidate : candidates) {
            LD_TRY(progress.report("Ranking layers", done, candidates.size() * data.size()));
            LD_TRY(frontier.advanceTo(candidate.inFloat, progress.stop));
            const auto edit = [&](Graph& excerpt, ValueId id, Node& copy) {
                if (id != candidate.inFloat) return;
                quantizeAs(plan.graph, candidate.ranked.layer.node, options.rounded, excerpt, copy);
            };
            const auto outputs = LD_TRY(frontier.outputsWith(edit, progress.stop));
            LD_TRY(
                addCost(candidate.ranked.cost, outputs, floats.outputs, reference, floats.outputs));
            done += samples.size();
            if (!options.observer) continue;
            sortInto(ranking, candidates);
            options.observer(ranking);
        }
        return {};
    };
    // Every layer gets a few samples before any gets more, so a rough ranking is there early.
    constexpr std::size_t samplesInRound = 8;
    LD_TRY(forEachChunk(data, alignUp(samplesInRound, workerThreads()), floats, round));
    sortInto(ranking, candidates);
    ranking.warnings = data.warnings();
    return ranking;
}

}  // namespace lowerdeck
