#include "compiler_core/tune/round_weights.h"

#include <algorithm>
#include <random>

#include "compiler_core/execute/interpreter.h"
#include "compiler_core/tune/layer_rows.h"
#include "compiler_core/tune/layer_solver.h"
#include "compiler_core/tune/parallel.h"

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
        return forEachIndex(count, run, progress);
    }

    /// What the node at the cut reads first.
    [[nodiscard]] const Tensor& input(std::size_t sample) const {
        return values_[sample][std::ranges::find(live_, graph_[cut_].inputs[0]) - live_.begin()];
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
std::vector<std::size_t> sampleCounts(const TuningSubject& subject, std::size_t available,
                                      std::size_t memory) {
    std::vector<std::size_t> counts(subject.layers.size());
    for (std::size_t i = counts.size(); i-- > 0;) {
        const std::size_t each = bytesLiveAt(subject.reference, subject.layers[i].reference) +
                                 bytesLiveAt(subject.plan.graph, subject.layers[i].planned);
        available = std::min(available, std::max<std::size_t>(memory / (each + 1), 2));
        counts[i] = available / 2 * 2;
    }
    return counts;
}

/// From positions that are spread evenly over each sample.
Result<LayerInputs> collect(const LayerRows& layer, const Frontier& exact,
                            const Frontier& quantized, std::size_t samples,
                            const Progress& progress) {
    constexpr std::int64_t mostValues = 32 << 20;
    constexpr std::int64_t mostRows = 32 << 10;
    const std::int64_t size = layer.groups() * layer.width();
    const auto count = static_cast<std::int64_t>(samples);
    const std::int64_t each = std::clamp<std::int64_t>(
        std::min(mostRows, mostValues / size) / count, 1, layer.positions());
    LayerInputs inputs{{count * each, layer.groups(), layer.width()}};
    inputs.exact.resize(count * each * size);
    inputs.quantized.resize(inputs.exact.size());
    const auto gather = [&](std::size_t sample) -> Result<void> {
        std::mt19937_64 random(sample);
        for (std::int64_t row = 0; row < each; ++row) {
            const std::int64_t first = row * layer.positions() / each;
            const std::uint64_t spread = (row + 1) * layer.positions() / each - first;
            const std::int64_t position = first + static_cast<std::int64_t>(random() % spread);
            const std::size_t at = (sample * each + row) * size;
            layer.gather(exact.input(sample), position, std::span(inputs.exact).subspan(at, size));
            layer.gather(quantized.input(sample), position,
                         std::span(inputs.quantized).subspan(at, size));
        }
        return {};
    };
    LD_TRY(forEachIndex(samples, gather, progress));
    return inputs;
}

}  // namespace

Result<std::map<Hash, TunedLayer>> roundWeights(const TuningSubject& subject,
                                                std::span<const Tensors> samples,
                                                const Progress& progress, std::size_t memory) {
    const SingleThreaded reproducible;
    const Graph& reference = subject.reference;
    Graph planned = subject.plan.graph;
    Frontier exact(reference, samples);
    Frontier quantized(planned, samples);
    const std::vector<std::size_t> counts = sampleCounts(subject, samples.size(), memory);
    std::map<Hash, TunedLayer> layers;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        LD_TRY(progress.report("Rounding weights", i, counts.size()));
        const LayerPair pair = subject.layers[i];
        const Node& node = reference[pair.reference];
        if (reference[node.inputs[0]].is<Constant>()) continue;
        LD_TRY(exact.advance(pair.reference, counts[i], progress));
        LD_TRY(quantized.advance(pair.planned, counts[i], progress));
        LayerInputs inputs =
            LD_TRY(collect({reference, pair.reference}, exact, quantized, counts[i], progress));
        Result<TunedLayer> solved =
            solveLayer(*reference.constant(node.inputs[1]), *reference.constant(node.inputs[2]),
                       subject.formats.at(pair.reference), std::move(inputs), progress);
        if (!solved) {
            const std::string name = displayName(reference, node);
            return fail("'{}' cannot be refined", name).at(name).because(solved.error());
        }
        replaceConstant(planned, pair.planned, 1, weightsOf(*solved));
        replaceConstant(planned, pair.planned, 2, solved->bias);
        layers[node.key] = *std::move(solved);
    }
    return layers;
}

}  // namespace lowerdeck
