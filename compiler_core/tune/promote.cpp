#include "compiler_core/tune/promote.h"

#include <algorithm>
#include <random>
#include <set>
#include <unordered_map>

#include "compiler_core/diagnose/layers.h"
#include "compiler_core/execute/gradients.h"
#include "compiler_core/execute/parallel.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck {
namespace {

/// Random signs: the square of such a sum of the outputs' errors is, on average, their energy.
Differentiator::Loss randomProjection(std::uint64_t seed) {
    return [seed](std::span<const Tensor> outputs) {
        std::mt19937_64 random(seed);
        Tensors gradients;
        for (const Tensor& output : outputs) {
            std::vector<float> signs(output.size());
            for (float& sign : signs) sign = random() % 2 == 0 ? 1 : -1;
            const bool real = output.dtype() == DType::Float32;
            gradients.push_back(real ? Tensor::of(output.shape(), std::move(signs)) : Tensor());
        }
        return gradients;
    };
}

/// What rounding each value adds to the outputs' squared error, by key.
Result<std::unordered_map<Hash, double>> noiseByKey(const Graph& planned,
                                                    std::span<const Tensors> samples,
                                                    const Progress& progress) {
    const Differentiator differentiator = LD_TRY(Differentiator::create(beforeSoftmax(planned)));
    std::vector<std::vector<double>> effects(std::min<std::size_t>(samples.size(), 32));
    const auto measure = [&](std::size_t i) -> Result<void> {
        effects[i] = LD_TRY(differentiator.roundingEffects(samples[i], randomProjection(i)));
        return {};
    };
    LD_TRY(forEachWithTorch(effects.size(), measure, progress, "Finding sensitive tensors"));
    std::unordered_map<Hash, double> noise;
    for (const std::vector<double>& sample : effects) {
        for (ValueId id = 0; id < planned.size(); ++id) noise[planned[id].key] += sample[id];
    }
    return noise;
}

struct Cost {
    double work = 0;
    double weights = 0;

    void add(const Cost& other) {
        work += other.work;
        weights += other.weights;
    }
};

/// The int8 nodes of one exported node, which a rule can only raise together.
struct Unit {
    Cost cost;
    std::optional<QuantScheme> raised;  // none if it has to stay
};

using Names = std::set<std::string>;

/// A tensor is rid of its rounding only if its writer and all its readers are raised.
struct RoundedTensor {
    double noise = 0;
    Names units;
};

std::optional<QuantScheme> raisedPrecision(const Traits& traits, const Target& target) {
    if (isAmong(schemes::a16w8, traits.precisions) && isAmong(schemes::a16w8, target.precisions))
        return schemes::a16w8;
    return isAmong(schemes::fp32, traits.precisions) ? std::optional(schemes::fp32) : std::nullopt;
}

bool hasInt8Activations(const Placement& placement) {
    return placement.precision.activations == DType::Int8;
}

bool hasOwnPrecision(const Node& node, const Recipe& recipe) {
    return std::ranges::any_of(recipe.rules, [&](const Rule& rule) {
        return rule.precision && matchesAny(rule.match, node.origins);
    });
}

class Promoter {
public:
    Promoter(const TuningContext& context, const Recipe& recipe,
             const std::unordered_map<Hash, double>& noise) {
        const Graph& graph = context.reference;
        const Plan& plan = context.plan;
        const Target& target = **findTarget(recipe.target);
        std::unordered_map<Hash, const Placement*> placements;
        for (ValueId id = 0; id < plan.graph.size(); ++id) {
            if (!plan.graph[id].has(OpTrait::Conversion))
                placements[plan.graph[id].key] = &plan.placements[id];
        }
        std::vector<std::size_t> tensorIndex(graph.size());
        for (ValueId id = 0; id < graph.size(); ++id) {
            const Node& node = graph[id];
            tensorIndex[id] = tensors_.size();
            tensors_.emplace_back();
            if (node.is<Constant>()) continue;
            const Placement* placement = placements[node.key];
            const Cost cost = costOf(graph, node);
            total_.add(cost);
            if (placement != nullptr && hasInt8Activations(*placement) && !node.origins.empty()) {
                const Traits traits = placement->backend->traits(graph, node, recipe);
                add(node, cost,
                    hasOwnPrecision(node, recipe) ? std::nullopt : raisedPrecision(traits, target));
                const std::string& name = node.origins.front()->name;
                for (const ValueId input : node.inputs)
                    tensors_[tensorIndex[input]].units.insert(name);
                // Such a node hands its input's rounding on to its own readers.
                if (traits.range == RangeRule::KeepInput)
                    tensorIndex[id] = tensorIndex[node.input()];
                tensors_[tensorIndex[id]].units.insert(name);
            }
            if (const auto found = noise.find(node.key); found != noise.end())
                tensors_[tensorIndex[id]].noise += found->second;
        }
    }

    Promotion choose(double maxShare) && {
        Promotion promotion;
        while (const std::optional<Names> next = bestMove(maxShare)) {
            for (const std::string& name : *next) {
                if (!raised_.insert(name).second) continue;
                promotion.rules.push_back(
                    {.match = "node:" + name, .precision = units_[name].raised});
            }
        }
        promotion.share = shareOf(raised_);
        return promotion;
    }

private:
    static Cost costOf(const Graph& graph, const Node& node) {
        // Moving an element through memory takes about as long as this many products.
        constexpr std::int64_t perElement = 8;
        const std::int64_t elements = node.is<Reshape>() ? 0 : elementCount(node.type.shape);
        const std::int64_t weights =
            node.hasWeights() ? elementCount(graph[node.weights()].type.shape) : 0;
        return {static_cast<double>(multiplyAccumulates(graph, node) + perElement * elements),
                static_cast<double>(weights)};
    }

    void add(const Node& node, Cost cost, std::optional<QuantScheme> raised) {
        Unit& unit = units_.try_emplace(node.origins.front()->name, Unit{{}, raised}).first->second;
        if (unit.raised != raised) unit.raised.reset();
        if (!raised || raised->quantizesWeights()) cost.weights = 0;  // they keep their 8 bits
        unit.cost.add(cost);
    }

    [[nodiscard]] double shareOf(const Names& names) const {
        Cost cost;
        for (const std::string& name : names) cost.add(units_.at(name).cost);
        return std::max(cost.work / (total_.work + 1), cost.weights / (total_.weights + 1));
    }

    [[nodiscard]] double noiseWith(const Names& raised) const {
        double noise = 0;
        for (const RoundedTensor& tensor : tensors_) {
            if (tensor.units.empty() || !std::ranges::includes(raised, tensor.units))
                noise += tensor.noise;
        }
        return noise;
    }

    /// All that would then be raised, after the move that removes most noise for its cost.
    [[nodiscard]] std::optional<Names> bestMove(double maxShare) const {
        constexpr double minGain = 0.02;  // of the noise that is left
        const double noise = noiseWith(raised_);
        const double share = shareOf(raised_);
        std::optional<Names> best;
        double bestRatio = 0;
        for (const RoundedTensor& tensor : tensors_) {
            const auto stays = [&](const std::string& name) { return !units_.at(name).raised; };
            if (tensor.noise < minGain * noise / 2 || std::ranges::any_of(tensor.units, stays))
                continue;
            Names after = raised_;
            after.insert(tensor.units.begin(), tensor.units.end());
            const double gain = noise - noiseWith(after);
            const double ratio = gain / (shareOf(after) - share + 1e-3);
            if (gain < minGain * noise || shareOf(after) > maxShare || !(ratio > bestRatio))
                continue;
            bestRatio = ratio;
            best = std::move(after);
        }
        return best;
    }

    std::map<std::string, Unit> units_;
    std::vector<RoundedTensor> tensors_;
    Cost total_;
    Names raised_;
};

}  // namespace

Result<Promotion> promote(const TuningContext& context, const Recipe& recipe,
                          std::span<const Tensors> samples, double maxShare,
                          const Progress& progress) {
    if (maxShare <= 0 || std::ranges::none_of(context.plan.placements, hasInt8Activations))
        return Promotion();
    const auto noise = LD_TRY(noiseByKey(context.plan.graph, samples, progress));
    return Promoter(context, recipe, noise).choose(maxShare);
}

}  // namespace lowerdeck
