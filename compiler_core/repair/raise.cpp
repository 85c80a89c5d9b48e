#include "compiler_core/repair/raise.h"

#include <cmath>
#include <map>

#include "compiler_core/diagnose/layers.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck {
namespace {

/// From the least to the most exact. One step further is float on the next back end.
constexpr std::array ladder{schemes::dynamicInt4, schemes::a16w4,       schemes::a16w4Blocks,
                            schemes::a8w8,        schemes::a16w8,       schemes::a16w16,
                            schemes::dynamicInt8, schemes::int8Weights, schemes::fp32};
constexpr std::size_t offBackend = ladder.size();

QuantScheme schemeAt(std::size_t rung) {
    return ladder[std::min(rung, ladder.size() - 1)];
}

/// The plan's nodes of one exported node, which a rule can only raise together.
struct RaisableNode {
    ValueIds nodes;
    std::set<std::string> readers;
    std::optional<std::size_t> rung;  // that it has been raised to
    double noise = 0;                 // that raising it has helped to remove
};

using Rungs = std::map<std::string, std::size_t>;

/// What it takes to be rid of one source.
struct Raise {
    double noise = 0;
    Rungs rungs;
};

class RaiseChooser {
public:
    explicit RaiseChooser(const RaiseRequest& request)
        : request_(request),
          graph_(request.plan.graph),
          target_(**findTarget(request.recipe.target)),
          traits_(graph_.size()) {
        const auto inFloat = counterparts(graph_, request.floats);
        for (ValueId id = 0; id < graph_.size(); ++id) {
            const Backend* backend = request.plan.placements[id].backend;
            if (backend == nullptr || graph_[id].origins.empty() ||
                graph_[id].has(OpTrait::Conversion) || !inFloat[id] || request.clips[*inFloat[id]])
                continue;
            traits_[id] =
                backend->traits(request.floats, request.floats[*inFloat[id]], request.recipe);
            units_[nameAt(id)].nodes.push_back(id);
            if (const auto writer = writerFor(id); writer && traits_[id]->mixesWidths)
                units_.at(nameAt(*writer)).readers.insert(nameAt(id));
        }
        for (const NoiseSource& source : request.sources) {
            total_ += source.noise;
            if (std::optional<Raise> raise = raiseFor(source)) raises_.push_back(*std::move(raise));
        }
        for (Raise& raise : raises_) {
            for (const auto& [name, rung] : raise.rungs) touching_[name].push_back(&raise);
        }
    }

    std::vector<RaisedNode> choose() && {
        std::map<std::string, double> plannedWork;
        for (const auto& [name, unit] : units_) plannedWork[name] = costOf(unit, {}).work;
        for (double left = total_; left > request_.wantedNoise;) {
            const Raise* best = bestRaise(left);
            if (best == nullptr) break;
            const PlanCost cost = extraCost(*best);
            spent_ = {spent_.work + cost.work, spent_.weightBytes + cost.weightBytes};
            const std::set<Raise*> ended = endedBy(*best);
            for (const auto& [name, rung] : best->rungs)
                units_[name].rung = std::max(units_[name].rung.value_or(0), rung);
            for (Raise* raise : ended) {
                for (const auto& [name, rung] : raise->rungs)
                    units_[name].noise += raise->noise / static_cast<double>(raise->rungs.size());
                left -= std::exchange(raise->noise, 0);
            }
        }
        std::vector<RaisedNode> raised;
        const auto tenths = [](double share) { return std::round(1000 * share) / 10; };
        for (const auto& [name, unit] : units_) {
            if (!unit.rung) continue;
            raised.push_back(
                {name, schemeAt(*unit.rung), *unit.rung != offBackend, tenths(unit.noise / total_),
                 tenths((costOf(unit, {}).work - plannedWork.at(name)) / request_.plain.work)});
        }
        return raised;
    }

private:
    [[nodiscard]] std::optional<std::size_t> nextRung(ValueId id, bool ofWeights) const {
        const Placement& placement = request_.plan.placements[id];
        const Node& node = graph_[id];
        const auto isOwn = [&](const Rule& rule) {
            return rule.precision && matchesAny(rule.match, node.origins);
        };
        if (!traits_[id] || std::ranges::any_of(request_.recipe.rules, isOwn)) return {};
        const QuantScheme now = placement.precision;
        if (now.isFloat()) return placement.inHalf ? std::optional(offBackend) : std::nullopt;
        const auto* next = std::find_if(
            std::ranges::find(ladder, now) + 1, ladder.end() - 1, [&](QuantScheme scheme) {
                const bool helps =
                    ofWeights ? scheme.weightBits > now.weightBits
                              : !scheme.isStatic() || scheme.activations != now.activations;
                return helps && isAmong(scheme, traits_[id]->precisions) &&
                       isAmong(scheme, target_.precisions) &&
                       (scheme.isStatic() || node.hasWeights()) &&
                       !request_.refused.contains({node.origins.front()->name, scheme});
            });
        return next - ladder.begin();
    }

    [[nodiscard]] std::optional<Raise> raiseFor(const NoiseSource& source) const {
        Raise raise{source.noise};
        for (const ValueId id : source.nodes) {
            const std::optional<std::size_t> rung = nextRung(id, source.ofWeights);
            if (!rung) return {};
            std::size_t& needed = raise.rungs[nameAt(id)];
            needed = std::max(needed, *rung);
        }
        return raise.rungs.empty() ? std::nullopt : std::optional(raise);
    }

    [[nodiscard]] const std::string& nameAt(ValueId id) const {
        return graph_[id].origins.front()->name;
    }

    /// The raisable node that computes a node's first input.
    [[nodiscard]] std::optional<ValueId> writerFor(ValueId id) const {
        if (graph_[id].inputs.empty()) return {};
        ValueId writer = graph_[id].input();
        while (graph_[writer].has(OpTrait::Conversion)) writer = graph_[writer].input();
        return traits_[writer] ? std::optional(writer) : std::nullopt;
    }

    /// With the raises so far and those in `more`. With none, the node stays as the plan has it.
    [[nodiscard]] std::optional<std::size_t> rungOf(ValueId id, const Rungs& more) const {
        const std::optional<std::size_t> rung = units_.at(nameAt(id)).rung;
        const auto found = more.find(nameAt(id));
        return found != more.end() ? std::max(rung.value_or(0), found->second) : rung;
    }

    [[nodiscard]] QuantScheme schemeOf(ValueId id, const Rungs& more) const {
        const std::optional<std::size_t> rung = rungOf(id, more);
        return rung ? schemeAt(*rung) : request_.plan.placements[id].precision;
    }

    [[nodiscard]] PlanCost costOf(const RaisableNode& unit, const Rungs& more) const {
        PlanCost cost;
        for (const ValueId id : unit.nodes) {
            const Traits& traits = *traits_[id];
            const Node& node = graph_[id];
            const std::optional<std::size_t> rung = rungOf(id, more);
            QuantScheme scheme = schemeOf(id, more);
            if (!isAmong(scheme, traits.precisions)) scheme = schemes::fp32;
            const bool accelerated =
                request_.plan.placements[id].backend == target_.accelerator() &&
                rung != offBackend && isAmong(scheme, traits.precisions);
            if (const auto writer = writerFor(id); writer && traits.mixesWidths &&
                                                   scheme == schemes::a16w8 &&
                                                   schemeOf(*writer, more) == schemes::a8w8)
                scheme = schemes::a8w8;
            cost.work += workOf(graph_, node, {scheme, accelerated}, target_);
            // About every other such node needs a conversion.
            if (rung && target_.speed.vendorEstimates && !traits.mixesWidths)
                cost.work += workOfPass(node.type.shape, target_) / 2;
            cost.weightBytes += weightCount(graph_, node) * scheme.weightBits / 8;
        }
        return cost;
    }

    [[nodiscard]] PlanCost extraCost(const Raise& raise) const {
        std::set<std::string> affected;
        for (const auto& [name, rung] : raise.rungs) {
            affected.insert(name);
            affected.insert(units_.at(name).readers.begin(), units_.at(name).readers.end());
        }
        PlanCost extra;
        for (const std::string& name : affected) {
            const PlanCost before = costOf(units_.at(name), {});
            const PlanCost after = costOf(units_.at(name), raise.rungs);
            extra.work += std::max(after.work - before.work, 0.0);
            extra.weightBytes += std::max(after.weightBytes - before.weightBytes, 0.0);
        }
        return extra;
    }

    /// The raise itself, and the others that it completes.
    [[nodiscard]] std::set<Raise*> endedBy(const Raise& raise) const {
        const auto isMet = [&](const auto& needed) {
            const auto own = raise.rungs.find(needed.first);
            return units_.at(needed.first).rung >= needed.second ||
                   (own != raise.rungs.end() && own->second >= needed.second);
        };
        std::set<Raise*> ended;
        for (const auto& [name, rung] : raise.rungs) {
            for (Raise* other : touching_.at(name)) {
                if (std::ranges::all_of(other->rungs, isMet)) ended.insert(other);
            }
        }
        return ended;
    }

    [[nodiscard]] const Raise* bestRaise(double left) const {
        constexpr double overhead = 2e-3;  // conversions, and keeping the number of rules low
        struct Option {
            const Raise* raise;
            double gain;
            double cost;
        };
        std::vector<Option> options;
        double largest = 0;
        for (const Raise& raise : raises_) {
            if (raise.noise <= 1e-3 * left) continue;
            const PlanCost cost = extraCost(raise);
            if (spent_.work + cost.work > request_.budget.work ||
                spent_.weightBytes + cost.weightBytes > request_.budget.weightBytes)
                continue;
            double gain = 0;
            for (const Raise* ended : endedBy(raise)) gain += ended->noise;
            options.push_back({&raise, gain,
                               cost.work / request_.plain.work +
                                   cost.weightBytes / (request_.plain.weightBytes + 1) + overhead});
            largest = std::max(largest, gain);
        }
        // Many small bargains must not use up what the one large error needs.
        std::erase_if(options, [&](const Option& option) { return option.gain < largest / 8; });
        if (options.empty()) return nullptr;
        return std::ranges::max(options, {}, [](const Option& it) { return it.gain / it.cost; })
            .raise;
    }

    const RaiseRequest& request_;
    const Graph& graph_;
    const Target& target_;
    std::vector<std::optional<Traits>> traits_;
    std::map<std::string, RaisableNode> units_;
    std::vector<Raise> raises_;
    std::map<std::string, std::vector<Raise*>> touching_;
    double total_ = 0;
    PlanCost spent_;
};

}  // namespace

std::vector<RaisedNode> chooseRaises(const RaiseRequest& request) {
    return RaiseChooser(request).choose();
}

}  // namespace lowerdeck
