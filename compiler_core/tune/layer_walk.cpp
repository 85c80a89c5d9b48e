#include "compiler_core/tune/layer_walk.h"

#include <algorithm>
#include <array>
#include <random>

#include "compiler_core/execute/interpreter.h"
#include "compiler_core/execute/parallel.h"
#include "compiler_core/ir/use_index.h"
#include "compiler_core/tune/layer_rows.h"

namespace lowerdeck {
namespace {

/// Some samples, all run up to the same node of a graph.
class Frontier {
public:
    Frontier(const Graph& graph, std::span<const Tensors> samples)
        : graph_(graph), samples_(samples) {}

    /// Moves on to just before `cut`. Samples that were not held so far start from the beginning.
    Result<void> advance(ValueId cut, std::size_t count, const Progress& progress) {
        const std::size_t held = values_.size();
        const Interpreter rest = LD_TRY(Interpreter::create(between(graph_, cut_, cut)));
        std::optional<Interpreter> whole;
        if (count > held) whole = LD_TRY(Interpreter::create(between(graph_, 0, cut)));
        values_.resize(count);
        cut_ = cut;
        live_ = liveAt(graph_, cut);
        const auto run = [&](std::size_t i) -> Result<void> {
            values_[i] =
                LD_TRY(i < held ? rest.fork().run(values_[i]) : whole->fork().run(samples_[i]));
            return {};
        };
        return forEachWithTorch(count, run, progress);
    }

    /// What the node at the cut reads first.
    [[nodiscard]] const Tensor& input(std::size_t sample) const {
        return values_[sample][std::ranges::find(live_, graph_[cut_].input()) - live_.begin()];
    }

    /// The latest live form of a value of either graph; null if it has none.
    [[nodiscard]] const Tensor* find(const Node& value, std::size_t sample) const {
        for (std::size_t i = live_.size(); i-- > 0;) {
            const Node& live = graph_[live_[i]];
            if (live.key == value.key && live.type.shape == value.type.shape)
                return &values_[sample][i];
        }
        return nullptr;
    }

private:
    const Graph& graph_;
    std::span<const Tensors> samples_;
    ValueId cut_ = 0;
    ValueIds live_;
    std::vector<Tensors> values_;
};

std::size_t bytesLiveAt(const Graph& graph, ValueId cut) {
    std::size_t bytes = 0;
    for (const ValueId id : liveAt(graph, cut)) bytes += graph[id].type.logical().byteSize();
    return bytes;
}

/// For each layer, an even number. It never falls, so no sample is run twice.
std::vector<std::size_t> sampleCounts(const LayerWalk& walk, const Graph& changed) {
    std::vector<std::size_t> counts(walk.layers.size());
    std::size_t available = walk.samples.size();
    for (std::size_t i = counts.size(); i-- > 0;) {
        const std::size_t each = bytesLiveAt(walk.reference, walk.layers[i].reference) +
                                 bytesLiveAt(changed, walk.layers[i].planned);
        available = std::min(available, std::max<std::size_t>(walk.memory / (each + 1), 2));
        counts[i] = available / 2 * 2;
    }
    return counts;
}

/// The clamp that a layer's result goes through, and what is added to it before that.
struct Activation {
    Interval clamp;
    const Node* addend = nullptr;
};

Activation activationAfter(const Graph& graph, const UseIndex& uses, ValueId layer,
                           const Frontier& exact, const Frontier& quantized) {
    const Interval own = boundsOf(graph[layer].op);
    const std::optional<ValueId> user = uses.soleUser(layer);
    if (own.bounded() || !user) return {own};
    const Node& next = graph[*user];
    const auto* sum = next.as<Binary>();
    if (sum == nullptr || sum->kind != Binary::Kind::Add || !sum->clamp.bounded()) return {};
    const Node& addend = graph[next.lhs() == layer ? next.rhs() : next.lhs()];
    const bool known = exact.find(addend, 0) != nullptr && quantized.find(addend, 0) != nullptr;
    if (!known || addend.type.shape != graph[layer].type.shape) return {};
    return {sum->clamp, &addend};
}

/// From positions that are spread evenly over each sample.
Result<LayerInputs> collect(const Graph& graph, const UseIndex& uses, ValueId id,
                            const Frontier& exact, const Frontier& quantized, std::size_t samples,
                            const Progress& progress) {
    const LayerRows layer(graph, id);
    const Activation activation = activationAfter(graph, uses, id, exact, quantized);
    constexpr std::int64_t maxValues = 32 << 20;
    constexpr std::int64_t maxRows = 32 << 10;
    const std::int64_t size = layer.groups() * layer.width();
    const auto count = static_cast<std::int64_t>(samples);
    const std::int64_t each =
        std::clamp<std::int64_t>(std::min(maxRows, maxValues / size) / count, 1, layer.positions());
    LayerInputs inputs{.shape = {count * each, layer.groups(), layer.width()},
                       .clamp = activation.clamp};
    const std::int64_t added = activation.addend != nullptr ? layer.outputs() : 0;
    const std::array sides{std::pair{&exact, &RowsInBothModels::exact},
                           std::pair{&quantized, &RowsInBothModels::quantized}};
    for (const auto& [frontier, side] : sides) {
        (inputs.read.*side).resize(count * each * size);
        (inputs.addends.*side).resize(count * each * added);
    }
    const auto gather = [&](std::size_t sample) -> Result<void> {
        std::mt19937_64 random(sample);
        for (std::int64_t row = 0; row < each; ++row) {
            const std::int64_t first = row * layer.positions() / each;
            const std::uint64_t spread = (row + 1) * layer.positions() / each - first;
            const std::int64_t position = first + static_cast<std::int64_t>(random() % spread);
            const std::size_t at = sample * each + row;
            for (const auto& [frontier, side] : sides) {
                layer.gather(frontier->input(sample), position,
                             std::span(inputs.read.*side).subspan(at * size, size));
                if (added == 0) continue;
                layer.gatherChannels(*frontier->find(*activation.addend, sample), position,
                                     std::span(inputs.addends.*side).subspan(at * added, added));
            }
        }
        return {};
    };
    LD_TRY(forEachWithTorch(samples, gather, progress));
    return inputs;
}

}  // namespace

Result<void> walkLayers(const LayerWalk& walk, Graph changed, const LayerVisitor& visit,
                        const Progress& progress) {
    const SingleThreaded reproducible;
    const Graph& reference = walk.reference;
    const UseIndex uses(reference);
    Frontier exact(reference, walk.samples);
    Frontier quantized(changed, walk.samples);
    const std::vector<std::size_t> counts = sampleCounts(walk, changed);
    for (std::size_t i = 0; i < counts.size(); ++i) {
        LD_TRY(progress.report(walk.step, i, counts.size()));
        const LayerPair pair = walk.layers[i];
        const Node& node = reference[pair.reference];
        if (reference[node.input()].is<Constant>()) continue;
        LD_TRY(exact.advance(pair.reference, counts[i], progress));
        LD_TRY(quantized.advance(pair.planned, counts[i], progress));
        Result<LayerValues> solved =
            visit(pair, LD_TRY(collect(reference, uses, pair.reference, exact, quantized, counts[i],
                                       progress)));
        if (!solved) {
            const std::string name = displayName(reference, node);
            return fail("'{}' cannot be refined", name).at(name).because(solved.error());
        }
        replaceConstant(changed, pair.planned, operands::weights, std::move(solved->weights));
        replaceConstant(changed, pair.planned, operands::bias, std::move(solved->bias));
    }
    return {};
}

}  // namespace lowerdeck
