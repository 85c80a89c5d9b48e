#include "compiler_core/builder/builder.h"

#include <algorithm>
#include <deque>
#include <mutex>

#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/builder/build_checks.h"
#include "compiler_core/data/data_stamp.h"
#include "compiler_core/diagnose/data_checks.h"
#include "compiler_core/import/import.h"
#include "compiler_core/pipeline/calibration.h"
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

/// With the statistics that `build` has.
Result<void> compileAndLink(Build& build, const std::stop_token& stop) {
    const Clock::time_point start = Clock::now();
    build.plan = LD_TRY(compile(*build.model, *build.statistics, build.recipe, stop));
    if (!awaitsVendor(build.plan)) build.program = LD_TRY(link(build.plan));
    build.compileTime = Clock::now() - start;
    return {};
}

}  // namespace

struct Builder::Impl {
    static constexpr std::size_t maxCached = 4;

    ModelSource source;
    ModelResolver resolver;
    std::optional<Path> installation;
    VendorCache vendorCache;

    /// Held for exporting, importing and calibrating, so that none is done twice. A build that
    /// needs none of them never waits for it.
    std::timed_mutex slowWork;
    std::mutex mutex;  // guards what follows
    std::shared_ptr<const ResolvedModel> resolved;
    ModelPtr model;
    std::map<std::string, Shape> shapes;                // that `model` was pinned to
    std::deque<Calibration> calibrations;               // the latest first
    std::deque<std::pair<Hash, ModelPtr>> tunedModels;  // likewise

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
                           *build.recipe.calibration, build.recipe.dimOrder};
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
        appendRange(build.warnings, known.warnings);
        return finished;
    }
};

Builder::Builder(ModelSource source, ModelResolver resolver, std::optional<Path> installation)
    : impl_(new Impl{std::move(source), std::move(resolver), std::move(installation)}) {}

Builder::~Builder() = default;

const ModelSource& Builder::source() const {
    return impl_->source;
}

Result<std::shared_ptr<const ResolvedModel>> Builder::resolved(const Progress& progress) {
    return impl_->resolve(progress);
}

Result<ModelPtr> Builder::model(const Recipe& recipe, const Progress& progress) {
    if (ModelPtr known = impl_->imported(recipe)) return known;
    const auto resolved = LD_TRY(impl_->resolve(progress));
    const auto slow = LD_TRY(impl_->lockSlowWork(progress));
    if (ModelPtr known = impl_->imported(recipe)) return known;

    LD_TRY(progress.report("Importing the model"));
    Model model = LD_TRY(importModel(resolved->archive, recipe.shapes));
    model.notes.insert(model.notes.begin(), resolved->notes.begin(), resolved->notes.end());
    const std::scoped_lock lock(impl_->mutex);
    impl_->shapes = recipe.shapes;
    return impl_->model = std::make_shared<const Model>(std::move(model));
}

Result<BuildPtr> Builder::build(const Recipe& recipe, const Progress& progress) {
    auto build = std::make_shared<Build>();
    build->recipe = recipe;
    const ModelPtr imported = LD_TRY(model(recipe, progress));
    build->model = LD_TRY(impl_->tuned(imported, recipe));
    build->resolved = LD_TRY(impl_->resolve(progress));
    build->kernelLibraries = impl_->source.kernelLibraries;
    build->warnings = build->model->notes;

    if (quantizesAnything(recipe) && recipe.calibration) {
        LD_TRY(impl_->finishCalibrated(*build, progress));
    } else {
        build->statistics = std::make_shared<const Statistics>();
        const Result<void> finished = compileAndLink(*build, progress.stop);
        if (!finished && finished.error().kind == ErrorKind::MissingStatistics)
            return fail("quantizing this model needs calibration data")
                .as(ErrorKind::MissingStatistics);
        LD_TRY(finished);
    }
    appendRange(build->warnings, checkBuild(*build));
    return build;
}

Result<BuildPtr> Builder::finish(const BuildPtr& build, const Progress& progress) {
    if (!awaitsVendor(build->plan)) return build;
    const Clock::time_point start = Clock::now();
    const Toolbox tools =
        LD_TRY(impl_->installation ? toolboxAt(*impl_->installation) : findToolbox());
    auto finished = std::make_shared<Build>(*build);
    finished->plan = LD_TRY(runVendorCompilers(std::move(finished->plan), build->recipe, tools,
                                               impl_->vendorCache, progress));
    finished->program = LD_TRY(link(finished->plan));
    finished->missingTool.reset();
    finished->vendorTime = Clock::now() - start;
    return finished;
}

Result<BuildPtr> Builder::finishIfInstalled(const BuildPtr& build, const Progress& progress) {
    Result<BuildPtr> finished = finish(build, progress);
    if (finished || finished.error().kind != ErrorKind::MissingTool) return finished;
    auto unfinished = std::make_shared<Build>(*build);
    unfinished->missingTool = finished.error();
    return unfinished;
}

}  // namespace lowerdeck
