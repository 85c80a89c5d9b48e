#include "compiler_core/tune/refine.h"

#include <algorithm>
#include <cmath>

#include "compiler_core/diagnose/judge.h"
#include "compiler_core/quantize/calibrate.h"
#include "compiler_core/tune/equalize.h"
#include "compiler_core/tune/promote.h"
#include "compiler_core/tune/round_weights.h"
#include "compiler_core/tune/split_samples.h"

namespace lowerdeck {
namespace {

/// Tries each step on top of those that were kept.
class Refiner {
public:
    Refiner(const Model& model, const Recipe& recipe, const SplitSamples& samples,
            const Progress& progress)
        : model_(model), recipe_(recipe), samples_(samples), progress_(progress) {}

    Result<Refinement> run(const Statistics& statistics, DataSet& data, double promoted) && {
        judge_ =
            LD_TRY(Judge::create(LD_TRY(simplify(model_, recipe_)), samples_.heldBack, progress_));
        const Tuning plain = emptyTuning(model_, recipe_);
        best_ = LD_TRY(evaluate(plain, statistics));
        report_ = {.snrBefore = best_.snr,
                   .fitted = samples_.fitted.size(),
                   .heldBack = samples_.heldBack.size()};
        const Equalized equalized = LD_TRY(equalizedOn(data));
        LD_TRY(tryEqualizing(equalized));
        LD_TRY(tryPromoting(promoted));
        // The noise of a few very sensitive tensors hides whatever equalizing does for the others.
        if (best_.tuning.rescalings.size() < equalized.rescalings.size() &&
            !best_.tuning.addedRules.empty()) {
            report_.steps.erase(report_.steps.begin());
            LD_TRY(tryEqualizing(equalized));
        }
        LD_TRY(tryRounding());

        if (best_.snr > report_.snrBefore) {
            report_.snrAfter = best_.snr;
            return Refinement{std::move(best_.tuning), std::move(report_)};
        }
        for (RefinementReport::Step& step : report_.steps) step.kept = false;
        report_.snrAfter = report_.snrBefore;
        return Refinement{plain, std::move(report_)};
    }

private:
    struct Candidate {
        Tuning tuning;
        Statistics statistics;
        TuningContext context;
        double snr = 0;
        double expectedSnr = 0;  // once `roundWeights` has run
    };

    struct Equalized {
        Rescalings rescalings;
        Statistics statistics;
    };

    [[nodiscard]] Result<Equalized> equalizedOn(DataSet& data) const {
        Equalized result;
        result.rescalings = LD_TRY(equalize(best_.context, samples_.fitted, progress_));
        if (result.rescalings.empty()) return result;
        const Graph graph =
            LD_TRY(rescaled(best_.context.reference, result.rescalings, *model_.constants));
        result.statistics = LD_TRY(calibrate(graph, data, {}, progress_));
        return result;
    }

    Result<void> tryEqualizing(const Equalized& equalized) {
        if (equalized.rescalings.empty()) return {};
        Tuning tuning = best_.tuning;
        tuning.rescalings = equalized.rescalings;
        Candidate candidate = LD_TRY(evaluate(tuning, equalized.statistics));
        const double gain = candidate.expectedSnr - best_.expectedSnr;
        decide({note("equalizing the channels of {} layers", tuning.rescalings.size()), gain,
                gain > 0},
               std::move(candidate));
        return {};
    }

    Result<void> tryPromoting(double share) {
        const Result<Promotion> promotion =
            promote(best_.context, recipe_, samples_.fitted, share, progress_);
        if (!promotion) {
            if (promotion.error().kind == ErrorKind::Cancelled) return promotion.error();
            report_.steps.push_back({note("finding sensitive tensors").because(promotion.error())});
            return {};
        }
        if (promotion->rules.empty()) return {};
        Tuning tuning = best_.tuning;
        tuning.addedRules = promotion->rules;
        Candidate candidate = LD_TRY(evaluate(tuning, best_.statistics));
        const bool whole = staysDelegated(candidate.context.plan);
        const double gain = candidate.expectedSnr - best_.expectedSnr;
        constexpr double minGain = 0.5;  // since it slows the program
        Message what =
            note("raising {} nodes to {}, {}% of the model", promotion->rules.size(),
                 *promotion->rules[0].precision, fmt::format("{:.1f}", 100 * promotion->share));
        if (!whole) what = std::move(what).because(note("the back end would refuse some"));
        decide({std::move(what), gain, whole && gain > minGain}, std::move(candidate));
        return {};
    }

    Result<void> tryRounding() {
        Tuning tuning = best_.tuning;
        tuning.layers = LD_TRY(roundWeights(best_.context, samples_.fitted, progress_));
        if (tuning.layers.empty()) return {};
        Candidate candidate = LD_TRY(evaluate(tuning, best_.statistics));
        const double gain = candidate.snr - best_.snr;
        decide({note("rounding and bias correction of {} layers", tuning.layers.size()), gain,
                gain > 0},
               std::move(candidate));
        return {};
    }

    [[nodiscard]] Result<Candidate> evaluate(const Tuning& tuning,
                                             const Statistics& statistics) const {
        Recipe recipe = recipe_;
        appendRange(recipe.rules, tuning.addedRules);
        Candidate candidate{tuning, statistics};
        candidate.context = LD_TRY(TuningContext::create(model_, statistics, recipe, tuning));
        const TuningContext& context = candidate.context;
        candidate.expectedSnr = candidate.snr = LD_TRY(snrOf(context.plan.graph));
        if (!tuning.layers.empty()) return candidate;

        const double ceiling =
            LD_TRY(snrOf(withExactWeights(context.reference, context.plan.graph)));
        constexpr double leftOver = 0.1;  // of the weights' noise
        candidate.expectedSnr =
            snrDbOf(1, std::lerp(noiseAt(ceiling), noiseAt(candidate.snr), leftOver));
        return candidate;
    }

    /// The mean over the outputs' parts, so one that nothing mends hides no gain in the others.
    [[nodiscard]] Result<double> snrOf(const Graph& planned) const {
        LD_TRY(progress_.report("Checking on held-back samples"));
        const Graph judged = withJudgedOutputs(planned);
        const Outputs outputs =
            LD_TRY(SimulatedExecutor(judged).outputs(samples_.heldBack, progress_));
        const Verdict verdict = LD_TRY(judge_.value().verdictOn(outputs));
        double mean = 0;
        for (const PartError& part : verdict.parts)
            mean += part.scoreDb / static_cast<double>(verdict.parts.size());
        return mean;
    }

    [[nodiscard]] bool staysDelegated(const Plan& plan) const {
        const auto refusals = [](const Plan& of) {
            std::size_t count = 0;
            for (const Placement& placement : of.placements) count += placement.refusals.size();
            return count;
        };
        const Plan& before = best_.context.plan;
        return plan.partitions.size() <= before.partitions.size() &&
               refusals(plan) <= refusals(before);
    }

    void decide(RefinementReport::Step step, Candidate candidate) {
        if (step.kept) best_ = std::move(candidate);
        report_.steps.push_back(std::move(step));
    }

    const Model& model_;
    const Recipe& recipe_;
    const SplitSamples& samples_;
    const Progress& progress_;
    std::optional<Judge> judge_;
    Candidate best_;
    RefinementReport report_;
};

}  // namespace

Result<Refinement> refine(const Model& model, const Statistics& statistics, const Recipe& recipe,
                          DataSet& data, const RefinementOptions& options,
                          const Progress& progress) {
    LD_TRY(requireStateless(model.graph));
    const SingleThreaded reproducible;
    const SplitSamples samples = LD_TRY(splitSamples(data, model.graph, progress));
    return Refiner(model, recipe, samples, progress).run(statistics, data, options.promoted);
}

}  // namespace lowerdeck
