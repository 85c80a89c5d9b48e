#include "app/workbench/experiments/remedies.h"

#include <algorithm>

#include "app/workbench/diagnosis/diagnosis.h"
#include "compiler_core/builder/auto_remedies.h"
#include "compiler_core/diagnose/samples.h"
#include "compiler_core/inspect/plan_cost.h"

namespace lowerdeck {
namespace {

Message titleOf(RemedyKind how) {
    switch (how) {
        case RemedyKind::SplitStride: return fail("split the stride");
        case RemedyKind::SplitPadding: return fail("pad separately");
        case RemedyKind::SplitKernel: return fail("split the kernel");
        case RemedyKind::SplitGroups: return fail("split the groups");
        case RemedyKind::LowerRank: return fail("lower the rank");
        case RemedyKind::SliceTranspose: return fail("slice the transpose");
        case RemedyKind::CheaperActivation: return fail("use a cheaper activation");
        case RemedyKind::CheaperResize: break;
    }
    return fail("resize by repeating pixels");
}

/// With so little work that converting at its boundaries costs about as much.
bool isTiny(const Graph& graph, const Partition& partition) {
    double work = 0;
    double crossing = 0;
    for (const ValueId id : partition.nodes) {
        if (!graph[id].origins.empty()) work += workOf(graph, graph[id]);
    }
    for (const ValueIds* side : {&partition.inputs, &partition.outputs}) {
        for (const ValueId id : *side)
            crossing += static_cast<double>(elementCount(graph[id].type.shape));
    }
    return work <= 2 * crossing;
}

/// For each reason that the first back end gave, each rewrite that suits nodes refused for it.
/// With `among`, only for those exported nodes.
Result<std::vector<Remedy>> rewritesFor(const Build& build,
                                        const std::vector<std::string>& among = {}) {
    std::vector<Remedy> ideas;
    for (const RemedyIdea& idea :
         LD_TRY(remedyIdeas(*build.model, build.recipe, build.plan, among))) {
        ideas.push_back({isApproximate(idea.how) ? Remedy::Kind::Approximate : Remedy::Kind::Exact,
                         {titleOf(idea.how)},
                         transformed<std::string>(idea.nodes, &Origin::name),
                         {.rewrites = idea.rules()}});
    }
    return ideas;
}

/// Other inputs and outputs, and tiny partitions back on the CPU.
std::vector<Remedy> settingsToTry(const Build& build) {
    using enum Remedy::Kind;
    const Recipe& recipe = build.recipe;
    const Graph& graph = build.plan.graph;
    std::vector<Remedy> ideas;
    if (!recipe.integerIo && quantizesAnything(recipe))
        ideas.push_back({Setting, {fail("take and return integers")}, {}, {.integerIo = true}});
    if (recipe.dimOrder == DimOrder::Contiguous) {
        ideas.push_back({Setting,
                         {fail("take and return images channels-last")},
                         {},
                         {.dimOrder = DimOrder::ChannelsLast}});
    }
    Origins tiny;
    for (const Partition& partition : build.plan.partitions) {
        if (!isTiny(graph, partition)) continue;
        for (const ValueId id : partition.nodes) tiny = merged(std::move(tiny), graph[id].origins);
    }
    if (tiny.empty()) return ideas;
    Remedy& idea = ideas.emplace_back(
        Remedy{Setting, {fail("return tiny partitions to the CPU")}, {}, keepingOff(tiny)});
    for (const OriginPtr& origin : tiny) idea.nodes.push_back(origin->name);
    return ideas;
}

/// Lower is better.
auto sortKey(const Coverage& coverage) {
    return std::tuple(coverage.operatorsLeft, coverage.partitions, coverage.convertedBytes);
}

bool helps(const RecipeEdit& edit, const Coverage& after, const Coverage& before) {
    if (!edit.rewrites.empty()) return after.operatorsLeft < before.operatorsLeft;
    if (!edit.rules.empty()) return after.partitions > 0 && after.partitions < before.partitions;
    return sortKey(after) < sortKey(before);
}

Remedy together(Remedy first, const Remedy& second) {
    first.kind = std::max(first.kind, second.kind);
    first.edit = combined(std::move(first.edit), second.edit);
    for (const Message& step : second.steps) {
        if (!isAmong(step.pattern, first.steps, &Message::pattern)) first.steps.push_back(step);
    }
    for (const std::string& node : second.nodes) {
        if (!isAmong(node, first.nodes)) first.nodes.push_back(node);
    }
    return first;
}

void sortByGain(std::vector<Remedy>& remedies) {
    std::ranges::stable_sort(remedies, {}, [](const Remedy& remedy) {
        const auto& [coverage, snrDb, changed, arenaBytes, estimate] = remedy.figures;
        return std::tuple(estimate ? estimate->cycles : 0, coverage.operatorsLeft,
                          coverage.partitions, remedy.kind, coverage.convertedBytes, arenaBytes);
    });
}

class Finder {
public:
    Finder(Builder& builder, BuildPtr build, const RemedyOptions& options, const Progress& progress)
        : builder_(builder),
          build_(std::move(build)),
          target_(**findTarget(build_->recipe.target)),
          options_(options),
          progress_(progress),
          draft_(build_->requested) {
        // A rewrite makes tensors with no ranges yet, and two samples show where it is placed.
        if (draft_.calibration) draft_.calibration->limit = 2;
    }

    Result<Remedies> run() && {
        LD_TRY(runFloatModel());
        const Result<BuildPtr> finished = builder_.finishIfInstalled(build_, {progress_.stop});
        found_.before = LD_TRY(figuresOf(finished ? **finished : *build_));
        const BuildPtr start = LD_TRY(builder_.place(draft_, {progress_.stop}));
        before_ = coverageOf(start->plan, target_);
        std::vector<Remedy> ideas = LD_TRY(rewritesFor(*start));
        appendRange(ideas, settingsToTry(*start));
        for (std::size_t index = 0; index < ideas.size(); ++index) {
            LD_TRY(progress_.report("Trying remedies", index, ideas.size()));
            LD_TRY(consider(ideas[index]));
        }
        LD_TRY(progress_.report("Combining remedies"));
        std::vector<Remedy> singles = found_.remedies;
        sortByGain(singles);
        LD_TRY(combine(singles, Remedy::Kind::Exact));
        LD_TRY(combine(singles, Remedy::Kind::Approximate));
        sortByGain(found_.remedies);
        return std::move(found_);
    }

private:
    Result<void> runFloatModel() {
        std::optional<DataSource> source = options_.data;
        if (!source && !build_->recipe.calibration)
            source = {.location = std::string(randomLocation), .limit = samplesForLayerErrors};
        const auto all = LD_TRY(openSamples(*build_, source));
        const Graph& floats = build_->model->graph;
        samples_ = LD_TRY(readSamples(*all, samplesForLayerErrors, floats));
        found_.samples = samples_.size();
        found_.warnings = all->warnings();
        expected_ = LD_TRY(SimulatedExecutor(floats).outputs(samples_, progress_));
        return {};
    }

    Result<RemedyFigures> figuresOf(const Build& build) {
        OutputCost cost;
        LD_TRY(cost.add(LD_TRY(SimulatedExecutor(build.plan.graph).outputs(samples_, progress_)),
                        expected_));
        return RemedyFigures{coverageOf(build.plan, target_), cost.snrDb(), cost.classes.percent(),
                             build.plan.memory.arenaSize, costOf(build.plan)};
    }

    /// Null if it does not build.
    Result<BuildPtr> buildDraft(const RecipeEdit& edit) {
        ++found_.builds;
        Result<BuildPtr> build =
            builder_.place(edited(draft_, edit, build_->model->origins), {progress_.stop});
        if (build || build.error().kind == ErrorKind::Cancelled) return build;
        return BuildPtr();
    }

    /// A node may be past two limits, so a rewrite that does not suffice is given a second.
    Result<void> consider(const Remedy& idea, bool mayGoOn = true) {
        const BuildPtr build = LD_TRY(buildDraft(idea.edit));
        if (!build) return {};
        if (helps(idea.edit, coverageOf(build->plan, target_), before_)) return confirm(idea);
        if (!mayGoOn || idea.edit.rewrites.empty()) return {};
        for (const Remedy& next : LD_TRY(rewritesFor(*build, idea.nodes))) {
            const Remedy both = together(idea, next);
            const auto isKnown = [&](const Remedy& known) {
                return known.edit == next.edit ||
                       std::ranges::is_permutation(known.edit.rewrites, both.edit.rewrites);
            };
            if (both.edit == idea.edit || std::ranges::any_of(found_.remedies, isKnown)) continue;
            const BuildPtr alone = LD_TRY(buildDraft(next.edit));
            if (!alone || !helps(next.edit, coverageOf(alone->plan, target_), before_))
                LD_TRY(consider(both, false));
        }
        return {};
    }

    /// With the recipe's own calibration, and through the vendor's compiler.
    Result<void> confirm(Remedy remedy) {
        const Progress stopOnly{progress_.stop};
        Result<BuildPtr> build = builder_.rebuild(
            edited(build_->requested, remedy.edit, build_->model->origins), stopOnly);
        if (build) build = builder_.finishIfInstalled(*build, stopOnly);
        if (!build) {
            if (build.error().kind == ErrorKind::Cancelled) return build.error();
            found_.warnings.push_back(warning("a remedy does not compile").because(build.error()));
            return {};
        }
        remedy.figures = LD_TRY(figuresOf(**build));
        if (!helps(remedy.edit, remedy.figures.coverage, found_.before.coverage)) return {};
        if ((*build)->missingTool && !std::exchange(warnedOfMissingTool_, true)) {
            found_.warnings.push_back(warning("no vendor's compiler has seen these remedies")
                                          .because(*(*build)->missingTool));
        }
        found_.remedies.push_back(std::move(remedy));
        if (options_.observer) options_.observer(found_);
        return {};
    }

    /// Adds one rewrite after another, of up to this kind, while each still helps.
    Result<void> combine(const std::vector<Remedy>& singles, Remedy::Kind kind) {
        Remedy all;
        Coverage reached = before_;
        std::size_t parts = 0;
        for (const Remedy::Kind turn : {Remedy::Kind::Exact, Remedy::Kind::Approximate}) {
            for (const Remedy& single : singles) {
                if (single.kind != turn || turn > kind) continue;
                Remedy more = together(all, single);
                const BuildPtr build = LD_TRY(buildDraft(more.edit));
                if (!build || !helps(more.edit, coverageOf(build->plan, target_), reached))
                    continue;
                reached = coverageOf(build->plan, target_);
                all = std::move(more);
                ++parts;
            }
        }
        return parts > 1 && all.kind == kind ? confirm(std::move(all)) : Result<void>();
    }

    Builder& builder_;
    BuildPtr build_;
    const Target& target_;
    const RemedyOptions& options_;
    const Progress& progress_;
    Recipe draft_;
    Coverage before_;  // of the draft
    std::vector<Sample> samples_;
    Outputs expected_;
    bool warnedOfMissingTool_ = false;
    Remedies found_;
};

}  // namespace

std::string_view toString(Remedy::Kind kind) {
    return std::array{"exact", "approximate", "setting"}.at(static_cast<std::size_t>(kind));
}

const Remedy* Remedies::advised() const {
    const auto found = std::ranges::find(remedies, Remedy::Kind::Exact, &Remedy::kind);
    return found == remedies.end() ? nullptr : &*found;
}

Result<Remedies> findRemedies(Builder& builder, const BuildPtr& build, const RemedyOptions& options,
                              const Progress& progress) {
    LD_TRY(progress.report("Trying remedies"));
    return Finder(builder, build, options, progress).run();
}

}  // namespace lowerdeck
