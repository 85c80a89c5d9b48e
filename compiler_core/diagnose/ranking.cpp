#include "compiler_core/diagnose/ranking.h"

#include <algorithm>
#include <cmath>

#include "compiler_core/diagnose/samples.h"
#include "compiler_core/execute/parallel.h"

namespace lowerdeck {
namespace {

struct Rankable {
    ValueId inFloat = 0;
    RankedLayer ranked;
    double localNoise = 0;  // relative, a short way after it
};

/// For each node, the nearest one that all its paths to the outputs pass; or the graph's size.
ValueIds postDominators(const Graph& graph) {
    constexpr ValueId unread = 0;
    ValueIds next(graph.size(), unread);
    for (const ValueId id : graph.outputs) next[id] = graph.size();
    for (ValueId id = graph.size(); id-- > 0;) {
        if (next[id] == unread) next[id] = graph.size();
        for (const ValueId input : graph[id].inputs) {
            if (graph[input].isSource()) continue;
            ValueId& common = next[input];
            if (common == unread) common = id;
            for (ValueId other = id; other != common;) {
                ValueId& earlier = other < common ? other : common;
                earlier = next[earlier];
            }
        }
    }
    return next;
}

class Ranker {
public:
    Ranker(const Graph& floats, const Plan& plan, const RankingOptions& options,
           const Progress& progress)
        : floats_(floats), planned_(plan), options_(options), progress_(progress) {
        const Graph& graph = plan.graph;
        const auto inFloat = counterparts(graph, floats);
        const auto isConstant = [&](ValueId input) { return graph[input].is<Constant>(); };
        for (const ValueId id : computedValues(graph)) {
            const Node& node = graph[id];
            if (!node.type.quantization || !inFloat[id] || node.is<ExtraResult>() ||
                node.has(OpTrait::Source | OpTrait::Conversion | OpTrait::View) ||
                floats[*inFloat[id]].inputs.size() != node.inputs.size())
                continue;
            if (options.rounded != Rounded::Weights || std::ranges::any_of(node.inputs, isConstant))
                layers_.push_back({*inFloat[id], {layerAt(plan, id)}});
        }
        std::ranges::stable_sort(layers_, {}, &Rankable::inFloat);
    }

    Result<Ranking> run(DataSet& data) && {
        if (layers_.empty()) return wrongCall("no layer is quantized, so there is nothing to rank");
        ranking_ = {.layerCount = layers_.size(), .sampleCount = data.size()};
        // Every layer gets a few samples before any gets more, so a rough ranking is there early.
        constexpr std::size_t samplesInRound = 8;
        LD_TRY(forEachChunk(data, alignUp(samplesInRound, workerThreads()), floats_.graph(),
                            std::bind_front(&Ranker::addRound, this)));
        appendRange(ranking_.warnings, data.warnings());
        updateRanking();
        return std::move(ranking_);
    }

private:
    /// A run for every layer costs the square of their number. Past 128 layers this holds the cost
    /// level, and past 512 it lets the cost grow in proportion.
    [[nodiscard]] std::size_t measuredCount() const {
        return std::min(std::max<std::size_t>(128 * 128 / layers_.size(), 32), layers_.size());
    }

    Result<void> addRound(std::span<const Sample> samples, std::size_t first) {
        samples_ = samples;
        paused_.assign(samples.size(), std::nullopt);
        reference_ = LD_TRY(floats_.outputs(samples, progress_));
        LD_TRY(ranking_.whole.add(LD_TRY(planned_.outputs(samples, progress_)), reference_));
        if (first == 0 && measuredCount() < layers_.size()) LD_TRY(estimate());
        std::size_t done = first * measuredCount();
        for (Rankable& layer : layers_) {
            if (layer.ranked.cost.estimated) continue;
            LD_TRY(
                progress_.report("Ranking layers", done, measuredCount() * ranking_.sampleCount));
            LD_TRY(addCost(layer.ranked.cost, {&layer, 1}));
            done += samples.size();
            if (!options_.observer) continue;
            updateRanking();
            options_.observer(ranking_);
        }
        return {};
    }

    [[nodiscard]] Result<RoundedNode> roundedNode(const Rankable& layer) const {
        return RoundedNode::create(floats_.graph(), layer.inFloat, planned_.graph(),
                                   layer.ranked.layer.node, options_.rounded);
    }

    /// Runs the round's samples with these layers rounded, and all others in float.
    Result<void> addCost(OutputCost& cost, std::span<const Rankable> layers) {
        std::vector<RoundedNode> nodes;
        for (const Rankable& layer : layers) nodes.push_back(LD_TRY(roundedNode(layer)));
        const Interpreter fresh = LD_TRY(floats_.interpreter());
        Outputs outputs(samples_.size());
        const auto runSample = [&](std::size_t index) -> Result<void> {
            if (samples_[index].startsClip()) fresh.reset();
            // With state, what comes before the layer depends on its error in earlier samples.
            std::optional<Interpreter::Call>& paused = paused_[index];
            if (!paused || paused->next() > nodes.front().id || !floats_.graph().updates.empty())
                paused = LD_TRY(fresh.start(samples_[index].inputs));
            LD_TRY(paused->runTo(nodes.front().id));
            Interpreter::Call call = paused->branch();
            for (const RoundedNode& node : nodes) LD_TRY(node.applyTo(call));
            outputs[index] = LD_TRY(call.finish());
            return {};
        };
        LD_TRY(forEachSample(floats_.graph(), samples_.size(), progress_.stop, runSample));
        return cost.add(outputs, reference_);
    }

    /// Follows each layer's error to its last post-dominator nearby. So a layer in a residual
    /// branch is judged by what reaches the trunk.
    Result<void> measureLocalNoise(const Sample& sample) {
        constexpr ValueId reach = 64;
        const Graph& graph = floats_.graph();
        const ValueIds next = postDominators(graph);
        Interpreter::Call paused = LD_TRY(LD_TRY(floats_.interpreter()).start(sample.inputs));
        for (Rankable& layer : layers_) {
            LD_TRY(progress_.report("Ranking layers"));
            ValueId last = layer.inFloat;
            for (ValueId id = last; id < std::min(layer.inFloat + reach, graph.size());
                 id = next[id]) {
                if (graph[id].type.dtype == DType::Float32 && graph[id].type.byteSize() > 0)
                    last = id;
            }
            LD_TRY(paused.runTo(layer.inFloat));
            Interpreter::Call rounded = paused.branch();
            LD_TRY(LD_TRY(roundedNode(layer)).applyTo(rounded));
            Difference local;
            LD_TRY(local.add(LD_TRY(rounded.valueAt(last)), LD_TRY(paused.branch().valueAt(last))));
            layer.localNoise = std::min(std::pow(10, -local.snrDb() / 10), 1.0);
        }
        return {};
    }

    /// Rounds consecutive layers together, and shares their cost out by each one's local noise.
    /// Returns that cost.
    Result<double> estimateTogether(std::span<Rankable> group) {
        constexpr double evenPart = 0.01;  // a quiet layer may still feed a sensitive one
        OutputCost cost;
        LD_TRY(addCost(cost, group));
        double total = 0;
        for (const Rankable& layer : group) total += layer.localNoise;
        for (Rankable& layer : group) {
            const double share = evenPart / static_cast<double>(group.size()) +
                                 (total > 0 ? (1 - evenPart) * layer.localNoise / total : 0);
            layer.ranked.cost = {.verdict = cost.verdict,
                                 .samples = cost.samples,
                                 .estimated = true,
                                 .share = share};
        }
        return cost.relativeNoise();
    }

    /// Halves the costliest group of layers again and again, and leaves the costliest layers to be
    /// measured.
    Result<void> estimate() {
        constexpr std::size_t splits = 16;
        LD_TRY(
            forEachWithTorch(1, [&](std::size_t) { return measureLocalNoise(samples_.front()); }));
        std::multimap<double, std::span<Rankable>, std::greater<>> groups{{0, layers_}};
        for (std::size_t split = 0; split < splits; ++split) {
            LD_TRY(progress_.report("Ranking layers"));
            const std::span<Rankable> group = groups.extract(groups.begin()).mapped();
            const std::size_t middle = group.size() / 2;
            for (const std::span<Rankable> half : {group.first(middle), group.subspan(middle)}) {
                const double noise = LD_TRY(estimateTogether(half));
                if (half.size() > 1) groups.emplace(noise, half);
            }
        }
        std::multimap<double, OutputCost*> byScore;
        for (Rankable& layer : layers_)
            byScore.emplace(layer.ranked.cost.scoreDb(), &layer.ranked.cost);
        for (std::size_t rank = 0; rank < measuredCount(); ++rank)
            *byScore.extract(byScore.begin()).mapped() = {};
        ranking_.warnings.push_back(
            note("of {} layers the {} costliest were measured, and the others' costs are estimated",
                 layers_.size(), measuredCount()));
        return {};
    }

    void updateRanking() {
        ranking_.layers.clear();
        ranking_.totalNoise = 0;
        for (const Rankable& layer : layers_) {
            if (layer.ranked.cost.samples > 0) ranking_.layers.push_back(layer.ranked);
            ranking_.totalNoise += layer.ranked.cost.relativeNoise();
        }
        std::ranges::stable_sort(ranking_.layers, {},
                                 [](const RankedLayer& layer) { return layer.cost.scoreDb(); });
    }

    SimulatedExecutor floats_;
    SimulatedExecutor planned_;
    const RankingOptions& options_;
    const Progress& progress_;
    std::vector<Rankable> layers_;  // in the order of the float graph
    Ranking ranking_;
    // Of the current round, by sample. The float calls wait before the latest rounded layer.
    std::span<const Sample> samples_;
    Outputs reference_;
    std::vector<std::optional<Interpreter::Call>> paused_;
};

}  // namespace

Result<Ranking> rankLayers(const Graph& floats, const Plan& plan, DataSet& data,
                           const RankingOptions& options, const Progress& progress) {
    return Ranker(floats, plan, options, progress).run(data);
}

}  // namespace lowerdeck
