#include "compiler_core/builder/method_builder.h"

#include <algorithm>
#include <deque>
#include <mutex>

#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/builder/accuracy_check.h"
#include "compiler_core/builder/auto_remedies.h"
#include "compiler_core/builder/build_checks.h"
#include "compiler_core/builder/emulation_check.h"
#include "compiler_core/builder/fitting.h"
#include "compiler_core/data/data_stamp.h"
#include "compiler_core/diagnose/data_checks.h"
#include "compiler_core/import/import.h"
#include "compiler_core/pipeline/calibration.h"
#include "compiler_core/recipe/repairs.h"
#include "compiler_core/targets/targets.h"
#include "compiler_core/tune/overlay/tuning_file.h"

namespace lowerdeck {
namespace {

using Clock = std::chrono::steady_clock;
using ModelPtr = std::shared_ptr<const Model>;

/// The statistics of one model on one data set.
struct Calibration {
    std::shared_ptr<ConstantCache> model;  // which its tuned copies share
    Hash rescalings;                       // they change values, but not keys
    DataSource source;
    std::optional<DimOrder> order;  // that the data was read in, if that makes a difference
    std::shared_ptr<const Statistics> statistics = std::make_shared<const Statistics>();
    std::vector<Message> warnings;
    std::shared_ptr<const DataStamp> stamp;  // of the files that the statistics come from

    [[nodiscard]] bool hasInputsOf(const Calibration& other) const {
        return model == other.model && rescalings == other.rescalings && source == other.source &&
               (!order || order == other.order);
    }
};

/// What fp16 is tried on where the recipe names no data.
DataSource samplesOf(const Recipe& recipe) {
    return recipe.calibration.value_or(DataSource{std::string(exampleLocation)});
}

struct FoundRemedies {
    std::shared_ptr<ConstantCache> model;
    Recipe recipe;
    std::vector<RemedyRule> rules;
};

/// A rewrite makes tensors with no ranges yet, and one sample shows where they are placed.
Result<std::vector<RemedyRule>> findRemedies(const Build& build, const Progress& progress) {
    std::unique_ptr<DataSet> sample;
    const auto place = [&](const Recipe& recipe) -> Result<Plan> {
        Result<Plan> plan = compile(*build.model, *build.statistics, recipe, progress.stop);
        if (plan || plan.error().kind != ErrorKind::MissingStatistics) return plan;
        DataSource source = samplesOf(recipe);
        source.limit = 1;
        if (!sample) sample = LD_TRY(openFloatSamples(build, source));
        const Statistics more = LD_TRY(calibrate(LD_TRY(simplify(*build.model, recipe)), *sample,
                                                 *build.statistics, {progress.stop}));
        return compile(*build.model, more, recipe, progress.stop);
    };
    return remediesThatPay(*build.model, build.recipe, build.plan, place);
}

Hash rescalingsOf(const Model& model) {
    Hash hash = 0;
    if (!model.tuning) return hash;
    for (const auto& [key, factors] : model.tuning->rescalings) hash = hashOf(hash, key, factors);
    return hash;
}

Result<void> extend(Calibration& calibration, const Build& build, const Progress& progress) {
    const Graph graph = LD_TRY(simplify(*build.model, build.recipe));
    auto stamp = calibration.stamp ? nullptr : std::make_shared<DataStamp>(calibration.source);
    const auto data = LD_TRY(openFloatSamples(build, calibration.source));
    if (stamp) {
        stamp->ignore(data->unreadFiles());
        calibration.stamp = std::move(stamp);
    }
    if (!data->followsStorage()) calibration.order.reset();
    calibration.statistics = std::make_shared<const Statistics>(
        LD_TRY(calibrateFor(*build.model, build.recipe, *data, *calibration.statistics, progress)));
    calibration.warnings = data->warnings();
    appendRange(calibration.warnings, LD_TRY(calibrationWarnings(graph, *calibration.statistics,
                                                                 *data, calibration.source)));
    return {};
}

/// Whether the recipe has rules that its check does not cover.
bool hasHarmlessRules(const Recipe& recipe) {
    return withoutHarmlessSettings(recipe).rules != recipe.rules;
}

void setVerdict(Build& build, Verdict verdict) {
    for (const Message& outdated : verdictMessages(build)) std::erase(build.warnings, outdated);
    build.verdict = std::move(verdict);
    build.awaitsCheck = false;
    appendRange(build.warnings, verdictMessages(build));
}

/// With the statistics that `build` has.
Result<void> compileAndLink(Build& build, const std::stop_token& stop) {
    const Clock::time_point start = Clock::now();
    build.plan = LD_TRY(compile(*build.model, *build.statistics, build.recipe, stop));
    if (!awaitsVendor(build.plan)) build.program = LD_TRY(link(build.plan));
    settleMemory(build);
    build.compileTime = Clock::now() - start;
    return {};
}

Result<void> keepOffNpu(Build& build, Error fault, const std::stop_token& stop) {
    const Rule rule{.match = "node:" + fault.origin, .delegate = false};
    if (isAmong(rule, build.recipe.rules)) return std::move(fault).as(ErrorKind::Failure);
    build.recipe.rules.push_back(rule);
    build.program = {};
    LD_TRY(compileAndLink(build, stop));
    markRepairs(build.plan, build.repairs, build.recipe);
    build.warnings.push_back(
        warning("'{}' is kept off the NPU, since the vendor's compiler gets it wrong", fault.origin)
            .at(fault.origin));
    return {};
}

}  // namespace

struct MethodBuilder::Impl {
    static constexpr std::size_t maxCached = 4;

    ModelSource source;
    ModelResolver resolver;
    std::optional<Path> installation;
    std::string program;
    std::string name;
    std::vector<std::string> programs;
    VendorCache vendorCache;

    /// Held for exporting, importing and calibrating, so that none is done twice. A build that
    /// needs none of them never waits for it.
    std::timed_mutex slowWork;
    std::mutex mutex;  // guards what follows
    std::shared_ptr<const ResolvedModel> resolved;
    ModelPtr model;
    std::map<std::string, Shape> shapes;  // that `model` was pinned to
    std::vector<std::string> foreignStates;
    std::deque<Calibration> calibrations;                     // the latest first
    std::deque<std::pair<Hash, ModelPtr>> tunedModels;        // likewise
    std::deque<std::shared_ptr<const AccuracyCheck>> checks;  // likewise
    std::deque<FoundRemedies> remedies;                       // likewise

    Result<std::unique_lock<std::timed_mutex>> lockSlowWork(const Progress& progress) {
        constexpr std::chrono::milliseconds timeout{20};
        std::unique_lock slow(slowWork, std::defer_lock);
        while (!slow.try_lock_until(std::chrono::system_clock::now() + timeout)) {
            LD_TRY(progress.report("Waiting for the previous build"));
        }
        return slow;
    }

    Result<std::shared_ptr<const ResolvedModel>> resolve(const Progress& progress) {
        if (const std::scoped_lock lock(mutex); resolved) return resolved;
        const auto slow = LD_TRY(lockSlowWork(progress));
        if (resolved) return resolved;
        for (const std::string& library : source.operatorLibraries) {
            LD_TRY(loadOperatorLibrary(library));
        }
        auto fresh = std::make_shared<const ResolvedModel>(
            resolver ? LD_TRY(resolver(source, progress))
                     : ResolvedModel{.archive = source.location});
        const std::scoped_lock lock(mutex);
        return resolved = std::move(fresh);
    }

    ModelPtr imported(const Recipe& recipe) {
        const std::scoped_lock lock(mutex);
        return shapes == recipe.shapes ? model : nullptr;
    }

    /// `base` with the weights that the recipe names. A float build does not read them.
    Result<ModelPtr> tuned(const ModelPtr& base, const Recipe& recipe) {
        if (!recipe.tuned || !quantizesAnything(recipe)) return base;
        {
            const std::scoped_lock lock(mutex);
            for (const auto& [hash, known] : tunedModels) {
                if (hash == recipe.tuned->hash && known->constants == base->constants) return known;
            }
        }
        auto fresh = std::make_shared<Model>(*base);
        fresh->tuning = std::make_shared<const Tuning>(LD_TRY(loadTuning(*recipe.tuned)));
        const std::scoped_lock lock(mutex);
        tunedModels.emplace_front(recipe.tuned->hash, fresh);
        if (tunedModels.size() > maxCached) tunedModels.pop_back();
        return ModelPtr(fresh);
    }

    /// What is known so far, which may be nothing.
    Calibration cachedCalibration(const Build& build) {
        Calibration wanted{build.model->constants, rescalingsOf(*build.model),
                           samplesOf(build.recipe), build.recipe.dimOrder};
        std::unique_lock lock(mutex);
        const auto found = std::ranges::find_if(
            calibrations, [&](const Calibration& known) { return known.hasInputsOf(wanted); });
        if (found == calibrations.end()) return wanted;
        Calibration known = *found;
        lock.unlock();
        return std::move(known.stamp->isCurrent() ? known : wanted);
    }

    void cache(const Calibration& latest) {
        const std::scoped_lock lock(mutex);
        std::erase_if(calibrations, [&](const Calibration& known) {
            return known.hasInputsOf(latest) || known.model != model->constants;
        });
        calibrations.push_front(latest);
        if (calibrations.size() > maxCached) calibrations.pop_back();
    }

    /// Finishes a build with the statistics at hand, and calibrates only if those do not suffice.
    Result<void> finishCalibrated(Build& build, const Progress& progress) {
        Calibration known;
        Result<void> finished;
        const auto lacksStatistics = [&] {
            build.statistics = known.statistics;
            if (known.statistics->samples == 0) return true;
            finished = compileAndLink(build, progress.stop);
            return !finished && finished.error().kind == ErrorKind::MissingStatistics;
        };
        known = cachedCalibration(build);
        if (lacksStatistics()) {
            auto slow = LD_TRY(lockSlowWork(progress));
            known = cachedCalibration(build);
            const bool isNewer =
                known.statistics->samples > 0 && known.statistics != build.statistics;
            if (!isNewer || lacksStatistics()) {  // another thread may have calibrated meanwhile
                LD_TRY(extend(known, build, progress));
                cache(known);
                slow.unlock();
                if (lacksStatistics()) return Error(finished.error()).as(ErrorKind::Failure);
            }
        }
        if (quantizesAnything(build.recipe)) appendRange(build.warnings, known.warnings);
        return finished;
    }

    /// With its automatic remedies. They are found for the recipe without its rules, so that edits
    /// need not look again.
    Result<std::shared_ptr<Build>> compiled(const ModelPtr& imported, const Recipe& recipe,
                                            const Repairs& repairs, const Progress& progress) {
        if (!recipe.autoRemedies) return compiledWith({}, imported, recipe, repairs, progress);
        Recipe plain = withoutHarmlessSettings(recipe);
        plain.clips.clear();
        std::unique_lock lock(mutex);
        const auto known = std::ranges::find_if(remedies, [&](const FoundRemedies& each) {
            return each.model == imported->constants && each.recipe == plain;
        });
        std::optional rules = known != remedies.end() ? std::optional(known->rules) : std::nullopt;
        lock.unlock();
        if (rules) return compiledWith(*rules, imported, recipe, repairs, progress);

        auto unremedied = LD_TRY(compiledWith({}, imported, recipe, repairs, progress));
        plain.dimOrder = recipe.dimOrder;  // raw samples lie in it
        const bool isSame = recipe.rules == plain.rules && repairs.empty();
        const auto basis = isSame ? unremedied : compiledWith({}, imported, plain, {}, progress);
        if (!basis && basis.error().kind == ErrorKind::Cancelled) return basis.error();
        rules = basis ? LD_TRY(findRemedies(**basis, progress)) : std::vector<RemedyRule>();
        plain.dimOrder = DimOrder::Contiguous;
        lock.lock();
        remedies.push_front({imported->constants, std::move(plain), *rules});
        if (remedies.size() > 2 * maxCached) remedies.pop_back();
        lock.unlock();
        if (rules->empty()) return unremedied;
        return compiledWith(*rules, imported, recipe, repairs, progress);
    }

    /// With no verdict yet, unless there is nothing to check on.
    Result<std::shared_ptr<Build>> compiledWith(const std::vector<RemedyRule>& rewrites,
                                                const ModelPtr& imported, const Recipe& recipe,
                                                const Repairs& repairs, const Progress& progress) {
        auto build = std::make_shared<Build>();
        build->requested = recipe;
        build->repairs = repairs;
        build->recipe = withRepairs(withRemedies(recipe, rewrites, imported->origins), repairs);
        build->model = LD_TRY(tuned(imported, build->recipe));
        build->resolved = LD_TRY(resolve(progress));
        build->recipe.metadata.merge(std::map(build->resolved->constantMethods));
        build->kernelLibraries = source.kernelLibraries;
        build->warnings = build->model->notes;
        const bool quantized = quantizesAnything(recipe);
        const bool rounds = quantized || LD_TRY(findTarget(recipe.target))->floatIsHalf;
        std::optional<Message> whyUnknown = whyUnchecked(recipe);
        bool isCalibrated = quantized ? recipe.calibration.has_value() : rounds;
        if (isCalibrated) {
            // Samples only guard fp16 against overflow, so it builds without them too.
            const Result<void> finished = finishCalibrated(*build, progress);
            if (quantized || (!finished && finished.error().kind == ErrorKind::Cancelled))
                LD_TRY(finished);
            isCalibrated = static_cast<bool>(finished);
            if (!finished && !whyUnknown) whyUnknown = finished.error();
        }
        if (!isCalibrated) {
            build->statistics = std::make_shared<const Statistics>();
            const Result<void> finished = compileAndLink(*build, progress.stop);
            if (!finished && finished.error().kind == ErrorKind::MissingStatistics)
                return fail("quantizing this model needs calibration data")
                    .as(ErrorKind::MissingStatistics);
            LD_TRY(finished);
        }
        markRepairs(build->plan, repairs, build->recipe);
        appendRange(build->warnings, checkBuild(*build));
        if (rounds && whyUnknown) build->verdict = Verdict{.whyUnknown = whyUnknown};
        build->awaitsCheck = rounds && !whyUnknown;
        return build;
    }

    /// Null unless an earlier check covers the recipe, on the samples as they are now.
    Result<std::shared_ptr<const AccuracyCheck>> cachedCheck(const ModelPtr& imported,
                                                             const Recipe& recipe) {
        const Recipe covered = withoutHarmlessSettings(recipe);
        std::unique_lock lock(mutex);
        auto candidates = checks;
        lock.unlock();
        std::erase_if(candidates, [&](const auto& check) { return check->recipe != covered; });
        if (candidates.empty()) return {nullptr};
        const Build plain{recipe, LD_TRY(tuned(imported, recipe))};
        const Hash subject = subjectOf(*imported, *cachedCalibration(plain).statistics);
        const auto found = std::ranges::find(candidates, subject, &AccuracyCheck::subject);
        return found == candidates.end() ? nullptr : *found;
    }

    Result<std::shared_ptr<const AccuracyCheck>> newCheck(const ModelPtr& imported,
                                                          const Build& build,
                                                          const Progress& progress) {
        const Recipe& recipe = build.requested;
        Recipe covered = withoutHarmlessSettings(recipe);
        covered.dimOrder = recipe.dimOrder;  // raw samples lie in it
        std::shared_ptr<Build> other;
        if (hasHarmlessRules(recipe)) {
            // A rule may be what lets the model compile at all.
            const auto without = compiled(imported, covered, {}, progress);
            if (without)
                other = *without;
            else
                covered = recipe;
        }
        const Build& plain = other ? *other : build;
        const auto data = LD_TRY(openFloatSamples(plain, recipe.calibration.value()));
        const auto rebuild = [&](const Repairs& repairs) -> Result<BuildPtr> {
            return BuildPtr(LD_TRY(compiled(imported, covered, repairs, progress)));
        };
        auto check = std::make_shared<const AccuracyCheck>(
            LD_TRY(checkAccuracy(plain, *data, recipe.repairs, rebuild, progress)));
        const std::scoped_lock lock(mutex);
        checks.push_front(check);
        if (checks.size() > 2 * maxCached) checks.pop_back();
        return check;
    }
};

MethodBuilder::MethodBuilder(ModelSource source, ModelResolver resolver,
                             std::optional<Path> installation, std::string program,
                             std::string name, std::vector<std::string> programs)
    : impl_(new Impl{std::move(source), std::move(resolver), std::move(installation),
                     std::move(program), std::move(name), std::move(programs)}) {}

MethodBuilder::~MethodBuilder() = default;

const ModelSource& MethodBuilder::source() const {
    return impl_->source;
}

Result<std::shared_ptr<const ResolvedModel>> MethodBuilder::resolved(const Progress& progress) {
    return impl_->resolve(progress);
}

Result<ModelPtr> MethodBuilder::model(const Recipe& recipe, const Progress& progress) {
    if (ModelPtr known = impl_->imported(recipe)) return known;
    const auto resolved = LD_TRY(impl_->resolve(progress));
    const auto slow = LD_TRY(impl_->lockSlowWork(progress));
    if (ModelPtr known = impl_->imported(recipe)) return known;

    LD_TRY(progress.report("Importing the model"));
    Model model =
        LD_TRY(importModel(resolved->archive, recipe.shapes, impl_->program, impl_->foreignStates));
    if (!impl_->name.empty()) model.method = impl_->name;
    if (!impl_->programs.empty()) model.programs = impl_->programs;
    model.notes.insert(model.notes.begin(), resolved->notes.begin(), resolved->notes.end());
    const std::scoped_lock lock(impl_->mutex);
    impl_->shapes = recipe.shapes;
    return impl_->model = std::make_shared<const Model>(std::move(model));
}

Result<void> MethodBuilder::setForeignStates(std::vector<std::string> names,
                                             const Progress& progress) {
    if (const std::scoped_lock lock(impl_->mutex); names == impl_->foreignStates) return {};
    const auto slow = LD_TRY(impl_->lockSlowWork(progress));
    const std::scoped_lock lock(impl_->mutex);
    impl_->foreignStates = std::move(names);
    impl_->model = nullptr;
    return {};
}

Result<BuildPtr> MethodBuilder::place(const Recipe& recipe, const Progress& progress) {
    const ModelPtr imported = LD_TRY(model(recipe, progress));
    if (imported->refusal) return *imported->refusal;
    const auto check = LD_TRY(impl_->cachedCheck(imported, recipe));
    const auto build =
        LD_TRY(impl_->compiled(imported, recipe, check ? check->repairs : Repairs(), progress));
    // A rule may mend what was ruined, so that verdict is not inherited.
    if (check && (recipe.acceptLoss || !hasHarmlessRules(recipe) ||
                  check->verdict.status() != Verdict::Status::Ruined)) {
        Verdict verdict = check->verdict;
        verdict.inherited = hasHarmlessRules(recipe);
        setVerdict(*build, std::move(verdict));
    }
    return BuildPtr(build);
}

Result<BuildPtr> MethodBuilder::check(const BuildPtr& build, const Progress& progress) {
    if (!build->awaitsCheck && !(build->verdict && build->verdict->inherited)) return build;
    const Recipe& recipe = build->requested;
    const ModelPtr imported = LD_TRY(model(recipe, progress));
    auto check = LD_TRY(impl_->cachedCheck(imported, recipe));
    if (!check) {
        const auto plain = build->repairs.empty()
                               ? build
                               : LD_TRY(impl_->compiled(imported, recipe, {}, progress));
        check = LD_TRY(impl_->newCheck(imported, *plain, progress));
    }
    const bool isSame =
        check->repairs == build->repairs || (check->repairs.empty() && build->repairs.empty());
    const auto checked = isSame
                             ? std::make_shared<Build>(*build)
                             : LD_TRY(impl_->compiled(imported, recipe, check->repairs, progress));
    setVerdict(*checked, hasHarmlessRules(recipe) ? LD_TRY(check->verdictOn(*checked, progress))
                                                  : check->verdict);
    return BuildPtr(checked);
}

Result<BuildPtr> MethodBuilder::finish(const BuildPtr& build, const Progress& progress,
                                       Builder::Miscompiled miscompiled) {
    if (!awaitsVendor(build->plan)) return build;
    const Clock::time_point start = Clock::now();
    const Toolbox tools =
        LD_TRY(impl_->installation ? toolboxAt(*impl_->installation) : findToolbox());
    auto finished = std::make_shared<Build>(*build);
    while (awaitsVendor(finished->plan)) {
        Result<void> right = finishToFit(*finished, tools, impl_->vendorCache, progress);
        if (right && miscompiled == Builder::Miscompiled::Move)
            right = checkInEmulator(*finished, samplesOf(build->recipe), tools, impl_->vendorCache,
                                    progress);
        if (right) break;
        if (right.error().kind != ErrorKind::Miscompiled) return right.error();
        if (miscompiled == Builder::Miscompiled::Leave)
            return Error(right.error()).as(ErrorKind::Failure);
        LD_TRY(keepOffNpu(*finished, right.error(), progress.stop));
    }
    finished->missingTool.reset();
    finished->vendorTime = Clock::now() - start;
    return finished;
}

}  // namespace lowerdeck
