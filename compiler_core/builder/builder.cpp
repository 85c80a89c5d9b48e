#include "compiler_core/builder/builder.h"

#include <mutex>
#include "compiler_core/base/text.h"
#include "compiler_core/builder/method_builder.h"
#include "compiler_core/builder/methods.h"
#include "compiler_core/import/import.h"

namespace lowerdeck {

struct Builder::Impl {
    /// The first is the archive's first program.
    struct Methods {
        std::vector<MethodBuilder*> builders;
        std::vector<std::shared_ptr<const Model>> models;
        std::size_t shown = 0;
    };

    MethodBuilder first;
    std::optional<Path> installation;
    std::mutex mutex;  // guards what follows
    std::vector<std::string> knownPrograms;
    std::map<std::string, MethodBuilder> others;

    MethodBuilder& other(const std::string& name, const std::string& program) {
        const ModelResolver resolvedOnce =
            [this](const ModelSource&, const Progress& progress) -> Result<ResolvedModel> {
            return *LD_TRY(first.resolved(progress));
        };
        const std::scoped_lock lock(mutex);
        return others.try_emplace(name, first.source(), resolvedOnce, installation, program, name)
            .first->second;
    }

    /// It is imported again once its file has changed.
    Result<MethodBuilder*> added(const std::string& name, const std::string& file,
                                 const std::vector<std::string>& inArchive) {
        if (isAmong(name, inArchive)) return fail("the model has a method '{}' already", name);
        LD_TRY(requireReadableFile(file));
        std::error_code seenOnReading;
        const auto written =
            std::filesystem::last_write_time(file, seenOnReading).time_since_epoch();
        const std::scoped_lock lock(mutex);
        return &others
                    .try_emplace(fmt::format("{}\n{}\n{}", name, file, written.count()),
                                 ModelSource{.location = file}, ModelResolver(), installation, "",
                                 name, inArchive)
                    .first->second;
    }

    Result<std::vector<std::string>> programs(const Progress& progress) {
        if (const std::scoped_lock lock(mutex); !knownPrograms.empty()) return knownPrograms;
        std::vector<std::string> names =
            LD_TRY(programsIn(LD_TRY(first.resolved(progress))->archive));
        const std::scoped_lock lock(mutex);
        return knownPrograms = std::move(names);
    }

    /// Imports those that it has not yet.
    Result<Methods> methodsOf(const Recipe& recipe, const Progress& progress) {
        const std::vector<std::string> inArchive = LD_TRY(programs(progress));
        const std::vector<std::string> names = methodNames(inArchive, recipe);
        const auto indexOf = [&](const std::string& name) -> Result<std::size_t> {
            if (!isAmong(name, names))
                return fail("there is no method '{}'; the model has {}", name, joined(names));
            return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
        };
        for (const auto& entry : recipe.methods) LD_TRY(indexOf(entry.first));
        Methods methods{.shown = recipe.method.empty() ? 0 : LD_TRY(indexOf(recipe.method))};
        for (const std::string& name : names) {
            const bool isFirst = methods.builders.empty();
            const auto own = recipe.methods.find(name);
            const bool isAdded = own != recipe.methods.end() && !own->second.model.empty();
            MethodBuilder* builder = &first;
            if (isAdded)
                builder = LD_TRY(added(name, own->second.model, inArchive));
            else if (!isFirst)
                builder = &other(name, inArchive.size() > 1 ? name : "");
            const auto model = builder->model(recipeOfMethod(recipe, name, isFirst), progress);
            if (!model) return names.size() > 1 ? inMethod(name, model.error()) : model.error();
            methods.builders.push_back(builder);
            methods.models.push_back(*model);
        }
        const auto models = methods.models;
        for (std::size_t i = 0; i < names.size(); ++i) {
            LD_TRY(methods.builders[i]->setForeignStates(writtenOnlyByOthers(*models[i], models),
                                                         progress));
            methods.models[i] = LD_TRY(
                methods.builders[i]->model(recipeOfMethod(recipe, names[i], i == 0), progress));
        }
        return methods;
    }
};

Builder::Builder(ModelSource source, ModelResolver resolver, std::optional<Path> installation)
    : impl_(new Impl{{std::move(source), std::move(resolver), installation},
                     std::move(installation)}) {}

Builder::~Builder() = default;

const ModelSource& Builder::source() const {
    return impl_->first.source();
}

Result<std::shared_ptr<const ResolvedModel>> Builder::resolved(const Progress& progress) {
    return impl_->first.resolved(progress);
}

Result<std::shared_ptr<const Model>> Builder::model(const Recipe& recipe,
                                                    const Progress& progress) {
    const Impl::Methods methods = LD_TRY(impl_->methodsOf(recipe, progress));
    return methods.models[methods.shown];
}

Result<BuildPtr> Builder::place(const Recipe& recipe, const Progress& progress) {
    const auto [builders, models, shown] = LD_TRY(impl_->methodsOf(recipe, progress));
    if (builders.size() == 1 && recipe.methods.empty()) return impl_->first.place(recipe, progress);
    const std::vector<Recipe> parts = LD_TRY(recipesOfMethods(recipe, models));
    const BuildPtr own = LD_TRY(builders[shown]->place(parts[shown], progress));
    std::vector<BuildPtr> others;
    for (std::size_t i = 0; i < builders.size(); ++i) {
        if (i == shown) continue;
        // Only the shown method's check can wait, since only its verdict is in view.
        Result<BuildPtr> other = builders[i]->place(parts[i], progress);
        if (other && (*other)->awaitsCheck) other = builders[i]->check(*other, progress);
        if (!other) return inMethod(models[i]->method, other.error());
        others.push_back(*other);
    }
    return joinMethods(*own, std::move(others), recipe);
}

Result<BuildPtr> Builder::check(const BuildPtr& build, const Progress& progress) {
    if (!build->alone) return impl_->first.check(build, progress);
    const auto [builders, models, shown] = LD_TRY(impl_->methodsOf(build->requested, progress));
    const BuildPtr checked = LD_TRY(builders[shown]->check(build->alone, progress));
    if (checked == build->alone) return build;
    return joinMethods(*checked, build->others, build->requested);
}

Result<BuildPtr> Builder::build(const Recipe& recipe, const Progress& progress) {
    return check(LD_TRY(place(recipe, progress)), progress);
}

Result<BuildPtr> Builder::rebuild(const Recipe& recipe, const Progress& progress) {
    const BuildPtr placed = LD_TRY(place(recipe, progress));
    return placed->awaitsCheck ? check(placed, progress) : placed;
}

Result<BuildPtr> Builder::finish(const BuildPtr& build, const Progress& progress,
                                 Miscompiled miscompiled) {
    if (!build->alone || !awaitsVendor(build->plan))
        return impl_->first.finish(build, progress, miscompiled);
    const BuildPtr own = LD_TRY(impl_->first.finish(build->alone, progress, miscompiled));
    std::vector<BuildPtr> others;
    for (const BuildPtr& other : build->others) {
        const Result<BuildPtr> finished = impl_->first.finish(other, progress, miscompiled);
        if (!finished) return inMethod(other->plan.name, finished.error());
        others.push_back(*finished);
    }
    return joinMethods(*own, std::move(others), build->requested);
}

Result<BuildPtr> Builder::finishIfInstalled(const BuildPtr& build, const Progress& progress) {
    Result<BuildPtr> finished = finish(build, progress);
    if (finished || finished.error().kind != ErrorKind::MissingTool) return finished;
    auto unfinished = std::make_shared<Build>(*build);
    unfinished->missingTool = finished.error();
    return unfinished;
}

}  // namespace lowerdeck
