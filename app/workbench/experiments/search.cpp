#include "app/workbench/experiments/search.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "app/workbench/diagnosis/diagnosis.h"
#include "app/workbench/experiments/recipe_edit.h"
#include "app/workbench/experiments/search_space.h"
#include "app/workbench/experiments/trials.h"
#include "app/workbench/tuning/tune.h"
#include "compiler_core/diagnose/samples.h"
#include "compiler_core/inspect/plan_cost.h"
#include "compiler_core/metrics/run_source.h"
#include "compiler_core/recipe/repairs.h"

namespace lowerdeck {
namespace {

using Part = Trials::Part;
using Index = std::optional<std::size_t>;

constexpr double lossTolerance = 1e-9;

double cautiousLoss(const Candidate& candidate) {
    return candidate.compression ? std::max(candidate.loss, candidate.expectedLoss)
                                 : candidate.loss;
}

/// The loss grows with the noise, so one line through all of a lever's candidates evens out their
/// luck. It is raised by a standard error: each answer that the noise changes may be won or lost.
void fitExpectedLosses(std::vector<Candidate>& candidates, Lever lever, std::size_t samples) {
    const auto isOfLever = [&](const Candidate& each) {
        return each.compression && each.compression->degree.lever == lever;
    };
    double losses = 0;
    double noise = 0;
    double changed = 0;  // as a share, which is about half the relative error
    for (const Candidate& each : candidates) {
        if (!isOfLever(each)) continue;
        losses += std::max(each.loss, 0.0);  // noise gains only by luck
        noise += each.compression->noise;
        changed += std::sqrt(each.compression->noise) / 2;
    }
    losses += 100 * std::sqrt(changed / static_cast<double>(samples));
    for (Candidate& each : candidates) {
        if (isOfLever(each)) each.expectedLoss = each.compression->noise * losses / noise;
    }
}

class Search {
public:
    Search(Builder& builder, const Recipe& start, SearchSpace space, Trials trials,
           const SearchOptions& options, const Progress& progress)
        : builder_(builder),
          target_(**findTarget(start.target)),
          room_(roomOf(start)),
          space_(std::move(space)),
          trials_(std::move(trials)),
          options_(options),
          progress_(progress) {
        result_.floatScore = trials_.floatScore();
        result_.samples = trials_.samples(Part::Searched)->size();
        result_.heldOutSamples = trials_.samples(Part::HeldOut)->size();
    }

    Result<SearchResult> run() && {
        LD_TRY(trySeeds());
        if (!result_.best) return fail("no candidate runs").because(lastError());
        LD_TRY(improve());
        if (options_.minimize) LD_TRY(compress(*options_.minimize));
        LD_TRY(confirm());
        trials_.discardJournal();
        updateCounts();
        const RunResult& best = result_.candidates[*result_.best].result;
        if (!best.latency && !best.estimate) {
            result_.warnings.push_back(warning(
                "there is no latency for {} here, so the candidates are ordered by their work",
                target_.title));
        }
        if ((room_.ram > 0 || options_.minimize == Objective::Ram) &&
            best.ramBytes + best.heapBytes == 0) {
            result_.warnings.push_back(warning("the RAM limit leaves out what {} itself takes",
                                               target_.accelerator()->title()));
        }
        return std::move(result_);
    }

private:
    /// What the search knows of a candidate, under the same index.
    struct Entry {
        SearchPoint point;
        Hash plan = 0;
        double cost = 0;
        double roughCycles = 0;
        double excess = 0;  // over the limits, as a sum of shares
    };

    [[nodiscard]] Error lastError() const {
        return trials_.warnings().empty() ? buildError_ : trials_.warnings().back();
    }

    void updateCounts() {
        result_.builds = seen_.size();
        result_.recalled = trials_.recalled();
        result_.warnings = trials_.warnings();
        if (uncompressed_) result_.warnings.push_back(*uncompressed_);
    }

    /// Held to less than it can reach, a build takes its smallest plan.
    [[nodiscard]] bool shrinksPlan() const {
        return options_.minimize == Objective::Ram && target_.microcontroller;
    }

    [[nodiscard]] bool aimsAtSpeed() const {
        return options_.minimize.value_or(Objective::Latency) == Objective::Latency;
    }

    Result<BuildPtr> place(const SearchPoint& point) {
        Recipe recipe = space_.recipeAt(point);
        if (shrinksPlan()) recipe.maxRam = 1;
        return builder_.place(recipe, {progress_.stop});
    }

    /// Gives each board of a farm one of the points that are likely to be tried next.
    Result<void> timeAhead(const std::vector<SearchPoint>& points) {
        if (trials_.boards() < 2) return {};
        std::vector<BuildPtr> builds;
        for (const SearchPoint& point : points) {
            if (const Result<BuildPtr> build = place(point)) builds.push_back(*build);
        }
        return trials_.timeAhead(builds);
    }

    /// Null if it does not build.
    Result<BuildPtr> buildAt(const SearchPoint& point) {
        LD_TRY(progress_.report("Trying recipes", seen_.size(),
                                std::max(options_.maxBuilds, seen_.size())));
        Result<BuildPtr> build = place(point);
        if (build) seen_.insert(identityOf((*build)->plan));
        if (build || build.error().kind == ErrorKind::Cancelled) return build;
        buildError_ = build.error();
        return BuildPtr();
    }

    [[nodiscard]] double costOf(const RunResult& timed, const Plan& plan) const {
        if (!aimsAtSpeed()) {
            // Of two that are about as small, the faster is the better.
            const std::size_t bytes =
                options_.minimize == Objective::Flash ? timed.programBytes : ramOf(timed);
            return static_cast<double>(bytes) * std::pow(roughCycles(plan, target_) + 1, 0.1);
        }
        if (timed.latency) return timed.latency->medianMs;
        return timed.estimate ? timed.estimate->cycles : roughCycles(plan, target_);
    }

    [[nodiscard]] bool losesTooMuch(double loss) const {
        return !(loss <= options_.maxLoss + lossTolerance);
    }

    [[nodiscard]] double excessOf(const Candidate& candidate, double maxLoss) const {
        const auto over = [](std::size_t bytes, std::size_t limit) {
            if (limit == 0 || bytes <= limit) return 0.0;
            return 1 - static_cast<double>(limit) / static_cast<double>(bytes);
        };
        const double loss =
            std::max(cautiousLoss(candidate), candidate.heldOutLoss.value_or(-HUGE_VAL));
        return (std::isfinite(loss) ? std::max(loss - maxLoss - lossTolerance, 0.0) / 100 : 1) +
               over(ramOf(candidate.result), room_.ram > 0 ? room_.ram + room_.slowRam : 0) +
               over(candidate.result.programBytes, room_.program);
    }

    /// From now on, only a smaller loss than this will do.
    void setLossLimit(double loss) {
        lossLimit_ = loss;
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            Candidate& candidate = result_.candidates[index];
            entries_[index].excess = excessOf(candidate, lossLimit_);
            candidate.meetsLimits = excessOf(candidate, options_.maxLoss) == 0;
        }
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            if (sortKey(index) < sortKey(*result_.best)) result_.best = index;
        }
    }

    [[nodiscard]] std::pair<double, double> sortKey(std::size_t index) const {
        return {entries_[index].excess, entries_[index].cost};
    }

    /// Scores and times it. The best so far follows.
    Result<Index> evaluate(const SearchPoint& point, const std::optional<Rung>& rung = {}) {
        const BuildPtr build = LD_TRY(buildAt(point));
        if (!build) return Index();
        const Hash plan = identityOf(build->plan);
        if (const auto known = std::ranges::find(entries_, plan, &Entry::plan);
            known != entries_.end())
            return Index(known - entries_.begin());
        std::optional<RunResult> timed =
            LD_TRY(options_.minimize ? trials_.timeAtBest(build) : trials_.time(build));
        if (!timed) return Index();
        const std::optional<RunResult> scored = LD_TRY(trials_.score(build, Part::Searched));
        if (!scored) return Index();
        timed->accuracy = scored->accuracy;
        const double loss = LD_TRY(trials_.lossOf(*scored, Part::Searched));
        Candidate& candidate =
            result_.candidates.emplace_back(Candidate{.recipe = build->recipe,
                                                      .coverage = coverageOf(build->plan, target_),
                                                      .result = *std::move(timed),
                                                      .loss = loss,
                                                      .compression = rung});
        if (shrinksPlan()) candidate.recipe.maxRam = ramOf(candidate.result);
        entries_.push_back({point, plan, costOf(candidate.result, build->plan),
                            roughCycles(build->plan, target_)});
        const std::size_t index = entries_.size() - 1;
        result_.best = result_.best.value_or(index);
        if (rung && result_.floatScore.inPercent())
            fitExpectedLosses(result_.candidates, rung->degree.lever, result_.samples);
        setLossLimit(lossLimit_);
        updateCounts();
        if (options_.observer) options_.observer(result_);
        return Index(index);
    }

    Result<bool> isAccurate(const SearchPoint& point) {
        const Index index = LD_TRY(evaluate(point));
        return index && !losesTooMuch(result_.candidates[*index].loss);
    }

    /// Each precision throughout; and if int8 loses too much, the fewest of the most sensitive
    /// layers that mend it.
    Result<void> trySeeds() {
        LD_TRY(timeAhead(transformed<SearchPoint>(
            space_.precisions(), [&](QuantScheme each) { return space_.uniform(each); })));
        const SearchPoint lowest = space_.uniform(schemes::a8w8);
        const bool suffices = LD_TRY(isAccurate(lowest));
        for (const QuantScheme precision : space_.precisions()) {
            const bool mends = LD_TRY(isAccurate(space_.uniform(precision)));
            if (suffices || noiseLeftIn(precision) >= 1) continue;
            // A target may not be able to run the whole model in float, and yet a few layers.
            if (!mends && !precision.isFloat()) continue;
            LD_TRY(raiseUntilAccurate(lowest, precision));
        }
        return {};
    }

    Result<void> raiseUntilAccurate(const SearchPoint& lowest, QuantScheme precision) {
        std::size_t tooFew = 0;
        std::size_t enough = space_.size();
        while (tooFew + 1 < enough) {
            const std::size_t count = std::min(2 * tooFew + 1, (tooFew + enough) / 2);
            (LD_TRY(isAccurate(space_.raised(lowest, count, precision))) ? enough : tooFew) = count;
        }
        return {};
    }

    /// The point with equalized channels and solved rounding, where that can be had.
    Result<SearchPoint> refined(SearchPoint point) {
        const Result<RefinedRecipe> made =
            refineRecipe(builder_, space_.recipeAt(point), {.promoted = 0}, progress_);
        if (!made && made.error().kind == ErrorKind::Cancelled) return made.error();
        if (made) point.tuned = made->recipe.tuned;
        return point;
    }

    Result<void> tryFourBits() {
        const auto fourBits = std::ranges::find(space_.precisions(), 4, &QuantScheme::weightBits);
        if (fourBits == space_.precisions().end()) return {};
        const SearchPoint lowest = LD_TRY(refined(space_.uniform(*fourBits)));
        return LD_TRY(isAccurate(lowest)) ? Result<void>()
                                          : raiseUntilAccurate(lowest, schemes::a16w8);
    }

    /// The best so far, unless that has only bought accuracy which refined int8 has too.
    Result<SearchPoint> pointToCompress() {
        const SearchPoint best = entries_[*result_.best].point;
        SearchPoint plain = space_.uniform(schemes::a8w8);
        plain.order = best.order;
        const auto leavesRoom = [&](Index index) {
            return index && result_.candidates[*index].loss <= options_.maxLoss / 2;
        };
        if (leavesRoom(LD_TRY(evaluate(plain)))) return leavesRoom(result_.best) ? best : plain;
        plain = LD_TRY(refined(plain));
        return LD_TRY(isAccurate(plain)) || best.layers == plain.layers ? plain : best;
    }

    Result<Index> evaluateRung(SearchPoint point, const Rung& rung) {
        point.tuned = rung.tuned;
        point.addedNoise = rung.noise;
        return evaluate(point, rung);
    }

    Result<void> climb(Objective objective) {
        const SearchPoint plain = LD_TRY(pointToCompress());
        const double plainCost = entries_[LD_TRY(evaluate(plain)).value_or(*result_.best)].cost;
        const BuildPtr build = LD_TRY(buildAt(plain));
        if (!build) return buildError_;
        const RungJudge judge{
            .evaluate = [&](const Rung& rung) { return evaluateRung(plain, rung); },
            .savingOf = [&](std::size_t index) { return plainCost - entries_[index].cost; },
            .isAccurate =
                [&](std::size_t index) {
                    return !losesTooMuch(cautiousLoss(result_.candidates[index]));
                }};
        ladder_.emplace(LD_TRY(builder_.finishIfInstalled(build, progress_)), objective,
                        trials_.journal());
        return ladder_->climb(judge, progress_);
    }

    Result<void> compress(Objective objective) {
        LD_TRY(tryFourBits());
        Result<void> climbed = climb(objective);
        if (climbed || climbed.error().kind == ErrorKind::Cancelled) return climbed;
        LD_TRY(trials_.requireDevice());
        uncompressed_ = warning("the model was not compressed").because(climbed.error());
        return {};
    }

    /// Than the best so far. A measured gain must show twice more, with both timed back to back.
    Result<bool> isCheaper(const SearchPoint& point) {
        constexpr double clearGain = 0.98;
        const Entry best = entries_[*result_.best];
        const BuildPtr build = LD_TRY(buildAt(point));
        if (!build || identityOf(build->plan) == best.plan) return false;
        constexpr double clearLoss = 4;  // with no need to wait for the vendor's compiler
        const bool isTimed = aimsAtSpeed() && result_.candidates[*result_.best].result.latency;
        if (!isTimed && roughCycles(build->plan, target_) >=
                            clearLoss * (aimsAtSpeed() ? best.cost : best.roughCycles))
            return false;
        const std::optional<RunResult> timed = LD_TRY(trials_.time(build));
        if (!timed || costOf(*timed, build->plan) >= best.cost) return false;
        if (!aimsAtSpeed() || !timed->latency || timed->latency->provenance != Provenance::Measured)
            return true;
        const BuildPtr rival = LD_TRY(buildAt(best.point));
        if (!rival) return buildError_;
        for (const int round : {1, 2}) {
            const Hash occasion = hashOf(best.plan, identityOf(build->plan), round);
            const std::optional<RunResult> theirs = LD_TRY(trials_.time(rival, occasion));
            const std::optional<RunResult> ours = LD_TRY(trials_.time(build, occasion));
            if (!theirs || !ours ||
                costOf(*ours, build->plan) > clearGain * costOf(*theirs, rival->plan))
                return false;
        }
        return true;
    }

    /// By precisions and placement. Compression takes it from there.
    Result<void> improve() {
        if (result_.candidates[*result_.best].compression) return {};
        for (Index before; std::exchange(before, result_.best) != result_.best;) {
            const std::vector<SearchMove> moves = space_.movesFrom(entries_[*result_.best].point);
            const auto fromBest = [&](const SearchMove& move) {
                return move.from(entries_[*result_.best].point);
            };
            for (std::size_t i = 0; i < moves.size(); ++i) {
                if (seen_.size() >= options_.maxBuilds) return {};
                if (i % trials_.boards() == 0) {
                    const std::size_t count = std::min(trials_.boards(), moves.size() - i);
                    LD_TRY(timeAhead(
                        transformed<SearchPoint>(std::span(moves).subspan(i, count), fromBest)));
                }
                const SearchPoint point = fromBest(moves[i]);
                if (entries_[*result_.best].excess > 0 || LD_TRY(isCheaper(point)))
                    LD_TRY(evaluate(point));
            }
        }
        return {};
    }

    /// The fastest within the limits that has not been refuted, and is no noisier than this.
    [[nodiscard]] Index nextToConfirm(double maxNoise) const {
        Index next;
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            if (entries_[index].excess == 0 && space_.noiseAt(entries_[index].point) <= maxNoise &&
                (!next || sortKey(index) < sortKey(*next)))
                next = index;
        }
        return next;
    }

    Result<void> tryLessNoisy(const SearchPoint& point, double maxNoise) {
        for (const QuantScheme precision : space_.precisions()) {
            for (std::size_t count = 1; count <= space_.size(); ++count) {
                const SearchPoint lessNoisy = space_.raised(point, count, precision);
                if (space_.noiseAt(lessNoisy) > maxNoise) continue;
                LD_TRY(evaluate(lessNoisy));
                break;
            }
        }
        return {};
    }

    /// After a compressed candidate's miss, makes sure of one with less noise. Returns the most
    /// noise that the next may have.
    Result<double> stepBack(SearchPoint point, const Rung& missed, bool staysCompressed) {
        constexpr double stepDb = 3;
        setLossLimit(options_.maxLoss);
        point.addedNoise = staysCompressed ? missed.noise * 3 / 4 : 0;
        const double maxNoise = space_.noiseAt(point);
        const Index next = nextToConfirm(maxNoise);
        if (!staysCompressed || (next && result_.candidates[*next].compression)) return maxNoise;
        const Degree milder{missed.degree.lever, missed.degree.decibels + stepDb};
        LD_TRY(evaluateRung(point, LD_TRY(ladder_.value().rungAt(milder, progress_))));
        return maxNoise;
    }

    /// The build's own check sees only how far the outputs moved. The search has scored them.
    Result<void> vouchFor(Candidate& winner) {
        if (!winner.compression) return {};
        const std::optional<Verdict> verdict =
            LD_TRY(builder_.build(winner.recipe, progress_))->verdict;
        if (verdict && verdict->status() == Verdict::Status::Ruined)
            winner.recipe.acceptLoss = true;
        return {};
    }

    /// After a miss it aims just below that candidate's loss. The held-out samples would wear out
    /// if that went on, so later turns go only to recipes with half the predicted noise.
    Result<void> confirm() {
        constexpr int closeTurns = 3;
        constexpr int maxTurns = 8;
        double maxNoise = std::numeric_limits<double>::infinity();
        for (int turn = 1; turn <= maxTurns; ++turn) {
            const Index next = nextToConfirm(maxNoise);
            if (!next) break;
            const SearchPoint point = entries_[*next].point;
            const BuildPtr build = LD_TRY(buildAt(point));
            if (!build) return buildError_;
            LD_TRY(progress_.report("Confirming on held-out samples"));
            const std::optional<RunResult> scored = LD_TRY(trials_.score(build, Part::HeldOut));
            if (!scored) return fail("the winner cannot be confirmed").because(lastError());
            const double loss = LD_TRY(trials_.lossOf(*scored, Part::HeldOut));
            result_.heldOutProvenance = scored->accuracy->provenance;
            result_.candidates[*next].heldOutLoss = loss;
            if (!losesTooMuch(loss)) {
                result_.best = result_.winner = next;
                LD_TRY(vouchFor(result_.candidates[*next]));
                break;
            }
            result_.candidates[*next].meetsLimits = false;
            if (const std::optional<Rung> rung = result_.candidates[*next].compression) {
                maxNoise = LD_TRY(stepBack(point, *rung, turn <= closeTurns + 1));
                continue;
            }
            const double searched = result_.candidates[*next].loss;
            if (turn <= closeTurns && searched > 2 * lossTolerance) {
                setLossLimit(searched - 2 * lossTolerance);
                LD_TRY(improve());
                if (nextToConfirm(maxNoise)) continue;
            }
            setLossLimit(options_.maxLoss);
            maxNoise = turn + 1 < maxTurns ? space_.noiseAt(point) / 2 : 0;
            LD_TRY(tryLessNoisy(point, maxNoise));
        }
        return {};
    }

    Builder& builder_;
    const Target& target_;
    BoardMemory room_;
    SearchSpace space_;
    Trials trials_;
    const SearchOptions& options_;
    const Progress& progress_;
    double lossLimit_ = options_.maxLoss;
    std::vector<Entry> entries_;
    std::set<Hash> seen_;  // the plans that were built
    Error buildError_;
    std::optional<CompressionLadder> ladder_;
    std::optional<Message> uncompressed_;
    SearchResult result_;
};

}  // namespace

Result<SearchResult> search(Builder& builder, const Recipe& start, Device& device,
                            const SearchOptions& options, const Progress& progress) {
    // Weights that were fitted to the test data would score too well on it.
    if (options.minimize && !start.calibration)
        return wrongCall("compressing needs calibration data");
    Recipe lowest = calibratedOn(start, options.data);
    lowest.precision = schemes::a8w8;
    // The search raises nodes itself, by its own limits. It keeps the other repairs.
    Repairs repairs = LD_TRY(builder.build(lowest, progress))->repairs;
    repairs.raised.clear();
    lowest = withRepairs(std::move(lowest), repairs);
    lowest.repair = false;
    const BuildPtr build = LD_TRY(builder.place(lowest, progress));
    Trials trials = LD_TRY(Trials::prepare(builder, build, device, options, progress));
    const Graph floats = LD_TRY(simplify(*build->model, lowest));
    const auto some = someSamples(trials.samples(Part::Searched), samplesForRanking, floats);
    SearchSpace space(*build, LD_TRY(rankLayers(floats, build->plan, *some, {}, progress)));
    SearchResult result = LD_TRY(
        Search(builder, start, std::move(space), std::move(trials), options, progress).run());
    if (!start.calibration) {
        result.warnings.push_back(warning(
            "with no calibration data, ranges come from the test data, held-out samples included"));
    }
    return result;
}

}  // namespace lowerdeck
