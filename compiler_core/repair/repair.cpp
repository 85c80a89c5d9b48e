#include "compiler_core/repair/repair.h"

#include <cmath>
#include <limits>

#include "compiler_core/pipeline/calibration.h"
#include "compiler_core/pipeline/compile.h"
#include "compiler_core/quantize/ranges.h"
#include "compiler_core/recipe/repairs.h"
#include "compiler_core/repair/raise.h"
#include "compiler_core/repair/range_repairs.h"
#include "compiler_core/targets/targets.h"
#include "compiler_core/tune/equalize.h"
#include "compiler_core/tune/round_weights.h"

namespace lowerdeck {
namespace {

constexpr double marginDb = 4;     // above what is required, since other samples do worse
constexpr double smallLossDb = 5;  // below it, for which nothing is spent beyond the budget
constexpr double tinyWork = 2e6;   // a model this small has no budget to keep
constexpr PlanCost usualBudget{.work = 0.4, .weightBytes = 0.25};  // as shares of the plain plan's

/// The model under some repairs.
struct Attempt {
    Repairs repairs;
    std::shared_ptr<const Tuning> tuning;  // ours; null if there is none
    Statistics statistics;
    Graph floats;
    Plan plan;
    Verdict verdict;

    [[nodiscard]] double scoreDb() const { return verdict.scoreDb(); }
};

/// The name of each exported node that has a part off the target's first back end.
std::set<std::string> offAccelerator(const Plan& plan, const Target& target) {
    std::set<std::string> names;
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        const Backend* backend = plan.placements[id].backend;
        if (backend != nullptr && backend != target.accelerator() &&
            !plan.graph[id].origins.empty())
            names.insert(plan.graph[id].origins.front()->name);
    }
    return names;
}

double totalNoise(std::span<const NoiseSource> sources) {
    double sum = 0;
    for (const NoiseSource& source : sources) sum += source.noise;
    return sum;
}

class Repairer {
public:
    Repairer(const RepairRequest& request, const Progress& progress)
        : request_(request),
          progress_(progress),
          target_(**findTarget(request.recipe.target)),
          aimDb_(request.requiredDb + marginDb) {}

    Result<Repaired> run() && {
        best_ = LD_TRY(judged(LD_TRY(compiled({.statistics = request_.statistics}))));
        const double plainDb = best_.scoreDb();
        unscaled_ = best_.floats;
        plain_ = costOfPlan(best_.plan, target_);
        isTiny_ = effortOf(unscaled_) < tinyWork;
        std::vector<Sample> samples = LD_TRY(readSamplesAt(request_.data, request_.samples.fitted));
        fitted_ = transformed<Tensors>(samples, &Sample::inputs);
        samples.resize(std::min(samples.size(), request_.judge.samples().size()));
        fittedJudge_ = LD_TRY(Judge::create(unscaled_, std::move(samples), progress_));
        probed_ = &*fittedJudge_;
        LD_TRY(aimMeterAt(best_));

        const bool tunes = quantizes(request_.recipe) && !request_.recipe.tuned &&
                           unscaled_.updates.empty() && fitted_.size() >= 2;
        LD_TRY(roundsInGroups(request_.recipe) ? repairGroups(tunes) : repairRanges(tunes));
        LD_TRY(dropNeedlessRaises());
        best_.repairs.plainDb = std::round(10 * plainDb) / 10;
        return Repaired{std::move(best_.repairs),
                        best_.tuning ? std::optional(*best_.tuning) : std::nullopt};
    }

private:
    static constexpr PlanCost unlimited{std::numeric_limits<double>::infinity(),
                                        std::numeric_limits<double>::infinity()};

    Result<void> repairRanges(bool tunes) {
        if (quantizes(request_.recipe)) LD_TRY(keepIfBetter(LD_TRY(withFlatTailsClipped(best_))));
        if (tunes) LD_TRY(equalizeChannels());
        if (quantizes(request_.recipe)) LD_TRY(tryOtherRanges());
        if (tunes) {
            // Rounding comes late, since it makes up for the errors of the layers before.
            if (!isClearlyRight(LD_TRY(scoreOfActivations(best_))))
                LD_TRY(raiseAsNeeded(/*exactWeights=*/true));
            if (best_.scoreDb() < aimDb_ - 1 &&
                LD_TRY(scoreOfActivations(best_)) >= std::max(best_.scoreDb() + 0.5, ruinedDb))
                LD_TRY(roundLayers());
        }
        return isClearlyRight(best_.scoreDb()) ? Result<void>()
                                               : raiseAsNeeded(/*exactWeights=*/false);
    }

    /// There are no ranges to mend, and who asks for 4 bits wants the size more than a margin.
    Result<void> repairGroups(bool tunes) {
        if (tunes) LD_TRY(roundLayers());
        return best_.scoreDb() >= ruinedDb ? Result<void>() : raiseAsNeeded(/*exactWeights=*/false);
    }

    [[nodiscard]] bool isClearlyRight(double scoreDb) const {
        return scoreDb >= request_.requiredDb + clearMarginDb;
    }

    [[nodiscard]] PlanCost budget() const {
        return isTiny_ ? unlimited
                       : PlanCost{usualBudget.work * plain_.work,
                                  usualBudget.weightBytes * plain_.weightBytes};
    }

    [[nodiscard]] std::pair<Model, Recipe> subjectOf(const Attempt& attempt) const {
        std::pair subject{request_.model, withRepairs(request_.recipe, attempt.repairs)};
        if (attempt.tuning) {
            subject.first.tuning = attempt.tuning;
            subject.second.tuned.emplace();
        }
        return subject;
    }

    /// Fills in the graphs, and calibrates what they lack.
    [[nodiscard]] Result<Attempt> compiled(Attempt attempt) const {
        const auto [model, recipe] = subjectOf(attempt);
        attempt.floats = LD_TRY(simplify(model, recipe));
        attempt.statistics = LD_TRY(
            calibrateFor(model, recipe, request_.data, std::move(attempt.statistics), progress_));
        attempt.plan = LD_TRY(compile(model, attempt.statistics, recipe, progress_.stop));
        return attempt;
    }

    [[nodiscard]] Result<Attempt> judged(Attempt attempt) const {
        LD_TRY(progress_.report("Checking a repair"));
        attempt.verdict = LD_TRY(request_.judge.verdictOn(attempt.plan, progress_));
        return attempt;
    }

    /// The score that the attempt would have if its weights were not rounded.
    [[nodiscard]] Result<double> scoreOfActivations(const Attempt& attempt) const {
        const Plan exact{withExactWeights(attempt.floats, attempt.plan.graph),
                         attempt.plan.placements};
        return LD_TRY(request_.judge.verdictOn(exact, progress_)).scoreDb();
    }

    Result<void> keepIfBetter(Attempt attempt) {
        constexpr double minGainDb = 0.2;
        if (attempt.repairs == best_.repairs && attempt.tuning == best_.tuning) return {};
        attempt = LD_TRY(judged(std::move(attempt)));
        // A ruined score says little, while these steps cost nothing when the program runs.
        const bool isLost = std::max(attempt.scoreDb(), best_.scoreDb()) < ruinedDb / 2;
        if (isLost || attempt.scoreDb() > best_.scoreDb() + minGainDb) best_ = std::move(attempt);
        return {};
    }

    [[nodiscard]] RangeRepairs rangesOf(const Attempt& attempt) const {
        return {attempt.floats, unscaled_,
                attempt.tuning ? attempt.tuning->rescalings : Rescalings(), attempt.statistics};
    }

    [[nodiscard]] Result<Attempt> withFlatTailsClipped(Attempt attempt) const {
        attempt.repairs.clips = rangesOf(attempt).withoutFlatTails(request_.recipe);
        return compiled(std::move(attempt));
    }

    /// The meter runs only a few samples, which must show what is still wrong.
    Result<void> aimMeterAt(const Attempt& attempt) {
        const Verdict verdict = LD_TRY(probed_->verdictOn(attempt.plan, progress_));
        meter_.emplace(unscaled_.updates.empty() ? probed_->withHardestFirst(verdict) : *probed_,
                       progress_);
        return {};
    }

    Result<std::vector<NoiseSource>> sourcesIn(const Attempt& attempt, bool exactWeights) {
        const Graph& graph = attempt.plan.graph;
        std::vector<NoiseSource> sources =
            LD_TRY(meter_->measure(attempt.floats, attempt.plan,
                                   exactWeights ? withExactWeights(attempt.floats, graph) : graph));
        // What the user's clip cuts off is no error to chase.
        const auto clips = LD_TRY(clipsOf(attempt.floats, request_.recipe));
        std::erase_if(sources, [&](const NoiseSource& source) {
            return source.tensor && clips[*source.tensor];
        });
        return sources;
    }

    /// The least squared error is not always the least harm, so each noisy tensor tries a wider and
    /// a narrower range.
    Result<void> tryOtherRanges() {
        if (best_.scoreDb() >= aimDb_) return {};
        const RangeRepairs ranges = rangesOf(best_);
        std::map<ValueId, double> noisy;
        for (const NoiseSource& source : LD_TRY(sourcesIn(best_, /*exactWeights=*/true))) {
            if (source.tensor && source.noise > noiseAt(aimDb_) / 20)
                noisy[*source.tensor] = source.noise;
        }
        Attempt chosen = best_;
        for (const Recipe& method :
             {Recipe{.ranges = RangeMethod::MinMax},
              Recipe{.ranges = RangeMethod::Percentile, .percentile = 99.9}}) {
            Attempt tried = best_;
            for (const auto& [id, noise] : noisy) {
                if (const auto range = ranges.rangeOf(id, method))
                    tried.repairs.clips[ranges.nameOf(id)] = *range;
            }
            tried = LD_TRY(compiled(std::move(tried)));
            for (const NoiseSource& source : LD_TRY(sourcesIn(tried, /*exactWeights=*/true))) {
                // A few samples show little of what a narrower range clips, so it must gain more.
                const double maxRatio = method.ranges == RangeMethod::MinMax ? 0.8 : 0.4;
                const auto found = source.tensor ? noisy.find(*source.tensor) : noisy.end();
                if (found == noisy.end() || source.noise > maxRatio * found->second) continue;
                found->second = source.noise;
                if (const auto range = ranges.rangeOf(found->first, method))
                    chosen.repairs.clips[ranges.nameOf(found->first)] = *range;
            }
        }
        return keepIfBetter(LD_TRY(compiled(std::move(chosen))));
    }

    [[nodiscard]] Result<TuningContext> contextOf(const Attempt& attempt) const {
        const Tuning tuning =
            attempt.tuning ? *attempt.tuning : emptyTuning(request_.model, request_.recipe);
        return TuningContext::create(request_.model, attempt.statistics,
                                     withRepairs(request_.recipe, attempt.repairs), tuning);
    }

    /// The gated activations whose rounding matters, as far as half the budget goes.
    Result<std::set<Hash>> gatesWorthSplitting() {
        std::set<Hash> gates;
        if (std::ranges::none_of(unscaled_.nodes, isGated)) return gates;
        const Graph& graph = best_.plan.graph;
        std::map<ValueId, double> noises;
        for (const NoiseSource& source : LD_TRY(sourcesIn(best_, /*exactWeights=*/true))) {
            for (const ValueId id : source.nodes) {
                if (isGated(graph[id]) && graph[id].type.quantization) noises[id] += source.noise;
            }
        }
        std::multimap<double, ValueId, std::greater<>> byWorth;
        for (const auto& [id, noise] : noises) {
            if (noise > noiseAt(aimDb_) / 20)
                byWorth.emplace(noise / effortOf(graph, graph[id]), id);
        }
        double left = budget().work / 2;
        for (const auto& [worth, id] : byWorth) {
            const double work = 2 * workOfPass(graph[id].type.shape, target_);
            if (work > left) continue;
            left -= work;
            gates.insert(graph[id].key);
        }
        return gates;
    }

    Result<void> equalizeChannels() {
        constexpr double maxFactor = 128;
        if (best_.scoreDb() >= aimDb_) return {};
        TuningContext context = LD_TRY(contextOf(best_));
        context.clips = LD_TRY(clipsOf(context.reference, request_.recipe));  // ours are made anew
        Tuning tuning = emptyTuning(request_.model, request_.recipe);
        tuning.rescalings =
            LD_TRY(equalize(context, fitted_, progress_, LD_TRY(gatesWorthSplitting()), maxFactor));
        if (tuning.rescalings.empty()) return {};
        Attempt attempt =
            LD_TRY(compiled({.tuning = std::make_shared<const Tuning>(std::move(tuning))}));
        attempt = LD_TRY(withFlatTailsClipped(std::move(attempt)));
        if (offAccelerator(attempt.plan, target_).size() >
            offAccelerator(best_.plan, target_).size())
            return {};
        attempt = LD_TRY(judged(std::move(attempt)));
        // Rounding will remove most of the weights' error.
        const auto expectedNoise = [&](const Attempt& of) -> Result<double> {
            return std::lerp(noiseAt(LD_TRY(scoreOfActivations(of))), noiseAt(of.scoreDb()), 0.2);
        };
        const bool isLost = std::max(attempt.scoreDb(), best_.scoreDb()) < ruinedDb / 2;
        if (!isLost && LD_TRY(expectedNoise(attempt)) > 0.9 * LD_TRY(expectedNoise(best_)))
            return {};
        best_ = std::move(attempt);
        return aimMeterAt(best_);
    }

    Result<void> roundLayers() {
        Tuning tuning = best_.tuning ? *best_.tuning : emptyTuning(request_.model, request_.recipe);
        Result<TunedLayers> layers = roundWeights(LD_TRY(contextOf(best_)), fitted_, progress_);
        if (!layers)
            return layers.error().kind == ErrorKind::Cancelled ? layers.error() : Result<void>();
        tuning.layers = *std::move(layers);
        Attempt attempt = best_;
        attempt.tuning = std::make_shared<const Tuning>(std::move(tuning));
        return keepIfBetter(LD_TRY(compiled(std::move(attempt))));
    }

    /// One step up for the nodes that `chooseRaises` names; none if it names none.
    Result<std::optional<Attempt>> raisedOnce(const Attempt& from,
                                              std::span<const NoiseSource> sources,
                                              double wantedNoise, PlanCost allowed) {
        const PlanCost now = costOfPlan(from.plan, target_);
        const PlanCost left{allowed.work + plain_.work - now.work,
                            allowed.weightBytes + plain_.weightBytes - now.weightBytes};
        const auto clips = LD_TRY(clipsOf(from.floats, request_.recipe));
        const std::set<std::string> offBefore = offAccelerator(from.plan, target_);
        while (true) {
            const std::vector<RaisedNode> raises =
                chooseRaises({from.floats, from.plan, request_.recipe, clips, sources, refused_,
                              wantedNoise, plain_, left});
            if (raises.empty()) return std::optional<Attempt>();
            Attempt attempt = from;
            std::vector<RaisedNode>& raised = attempt.repairs.raised;
            for (RaisedNode node : raises) {
                const auto earlier = std::ranges::find(raised, node.name, &RaisedNode::name);
                if (earlier != raised.end()) {
                    node.errorPercent = std::max(node.errorPercent, earlier->errorPercent);
                    node.costPercent += earlier->costPercent;
                    raised.erase(earlier);
                }
                raised.push_back(std::move(node));
            }
            if (raised == from.repairs.raised) return std::optional<Attempt>();
            attempt = LD_TRY(compiled(std::move(attempt)));
            const std::set<std::string> off = offAccelerator(attempt.plan, target_);
            const std::size_t known = refused_.size();
            for (const RaisedNode& node : raises) {
                if (!node.precision.isFloat() && off.contains(node.name) &&
                    !offBefore.contains(node.name))
                    refused_.emplace(node.name, node.precision);
            }
            if (refused_.size() != known) continue;
            for (const std::string& name : rangesOf(attempt).namesOfWideTensors(attempt.plan.graph))
                attempt.repairs.clips.erase(name);
            return std::optional(LD_TRY(compiled(std::move(attempt))));
        }
    }

    /// Measures and raises in rounds, since one large error hides the smaller ones.
    Result<void> raiseNodes(double aimDb, PlanCost allowed, bool exactWeights) {
        constexpr int maxRounds = 8;
        constexpr int maxAims = 2;
        constexpr double minGainDb = 0.5;
        constexpr double maxFloatShare = 0.5;  // more would be a float build under another name
        const auto scoreOf = [&](const Attempt& attempt) {
            return exactWeights ? scoreOfActivations(attempt) : attempt.scoreDb();
        };
        if (best_.scoreDb() >= aimDb) return {};
        Attempt latest = best_;
        double bestDb = LD_TRY(scoreOf(best_));
        double latestDb = bestDb;
        int aims = 0;
        for (int round = 0; round < maxRounds && latestDb < aimDb - minGainDb; ++round) {
            std::vector<NoiseSource> sources = LD_TRY(sourcesIn(latest, exactWeights));
            if (totalNoise(sources) < noiseAt(latestDb) / 3 && aims++ < maxAims) {
                // What goes wrong may happen only on samples that were held back.
                const Verdict fitted = LD_TRY(probed_->verdictOn(latest.plan, progress_));
                if (fitted.scoreDb() > latest.scoreDb() + 4) probed_ = &request_.judge;
                LD_TRY(aimMeterAt(latest));
                sources = LD_TRY(sourcesIn(latest, exactWeights));
            }
            const double measured = totalNoise(sources);
            // Errors that agree add up to more than their sum.
            const double wanted =
                std::min(noiseAt(aimDb), measured * noiseAt(aimDb - std::max(latestDb, ruinedDb)));
            std::optional<Attempt> next = LD_TRY(raisedOnce(latest, sources, wanted, allowed));
            if (!next) break;
            if (!isTiny_ && costOfPlan(next->plan, target_).floatShare >
                                std::max(maxFloatShare, plain_.floatShare))
                break;
            latest = LD_TRY(judged(*std::move(next)));
            latestDb = LD_TRY(scoreOf(latest));
            if (latestDb < bestDb + minGainDb) continue;
            best_ = latest;
            bestDb = latestDb;
        }
        return {};
    }

    /// Within the budget; and if much is still lost, with more time, and then with more bytes too.
    Result<void> raiseAsNeeded(bool exactWeights) {
        LD_TRY(raiseNodes(aimDb_, budget(), exactWeights));
        for (const PlanCost allowed : {PlanCost{unlimited.work, budget().weightBytes}, unlimited}) {
            const double score = exactWeights ? LD_TRY(scoreOfActivations(best_)) : best_.scoreDb();
            if (score < request_.requiredDb - smallLossDb)
                LD_TRY(raiseNodes(aimDb_ - 2, allowed, exactWeights));
        }
        return {};
    }

    /// A node may have been raised for an error that another has removed. Only small models can
    /// afford to try each.
    Result<void> dropNeedlessRaises() {
        std::vector<RaisedNode> nodes = best_.repairs.raised;
        if (effortOf(unscaled_) *
                static_cast<double>(nodes.size() * request_.judge.samples().size()) >
            5e9)
            return {};
        std::ranges::stable_sort(nodes, std::greater(), &RaisedNode::costPercent);
        const auto floorUnder = [&](double score) { return std::min(aimDb_, score - 0.2); };
        const double heldBackDb = floorUnder(best_.scoreDb());
        const double fittedDb =
            floorUnder(LD_TRY(fittedJudge_->verdictOn(best_.plan, progress_)).scoreDb());
        for (const RaisedNode& node : nodes) {
            Attempt attempt = best_;
            std::erase(attempt.repairs.raised, node);
            attempt = LD_TRY(judged(LD_TRY(compiled(std::move(attempt)))));
            if (attempt.scoreDb() >= heldBackDb &&
                costOfPlan(attempt.plan, target_).work <= costOfPlan(best_.plan, target_).work &&
                LD_TRY(fittedJudge_->verdictOn(attempt.plan, progress_)).scoreDb() >= fittedDb)
                best_ = std::move(attempt);
        }
        return {};
    }

    const RepairRequest& request_;
    const Progress& progress_;
    const Target& target_;
    double aimDb_;
    Graph unscaled_;
    PlanCost plain_;
    bool isTiny_ = false;
    std::vector<Tensors> fitted_;
    std::optional<Judge> fittedJudge_;
    const Judge* probed_ = nullptr;
    std::optional<NoiseMeter> meter_;
    std::set<std::pair<std::string, QuantScheme>> refused_;
    Attempt best_;
};

}  // namespace

Result<Repaired> repair(const RepairRequest& request, const Progress& progress) {
    const SingleThreaded reproducible;
    return Repairer(request, progress).run();
}

}  // namespace lowerdeck
