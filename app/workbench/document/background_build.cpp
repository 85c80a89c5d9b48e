#include "app/workbench/document/background_build.h"

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck {

BackgroundBuild::BackgroundBuild(JobRegistry& jobs) {
    jobs.add(placing_, JobKind::Build, [this] { cancel(); });
    jobs.add(checking_, JobKind::Build, [this] { cancel(); });
    jobs.add(finishing_, JobKind::Build, [this] { cancel(); });
}

void BackgroundBuild::start(std::shared_ptr<Builder> builder, Recipe recipe) {
    // A tool that was missing still is, and its notice should not blink with every edit.
    const bool lacksTool = vendorError_ && vendorError_->kind == ErrorKind::MissingTool;
    if (!lacksTool || recipe.target != recipe_.target) vendorError_.reset();
    builder_ = std::move(builder);
    recipe_ = std::move(recipe);
    const auto work = [builder = builder_, recipe = recipe_](const Progress& progress) {
        return builder->place(recipe, progress);
    };
    placing_.start(tr("building"), work, [this](const Result<BuildPtr>& build) {
        take(build, error_);
        if (!build || !awaitsVendor(build_->plan)) vendorError_.reset();
        if (build) advance();
        Q_EMIT placed();
    });
    checking_.cancel();
    finishing_.cancel();
}

void BackgroundBuild::take(const Result<BuildPtr>& build, std::optional<Error>& error) {
    error = build ? std::nullopt : std::optional(build.error());
    if (build) build_ = *build;
}

void BackgroundBuild::advance() {
    // A check may repair, so it comes before the vendor's compiler. Renewing a verdict cannot.
    if (!build_->awaitsCheck && awaitsVendor(build_->plan)) {
        startVendor();
    } else {
        startCheck();
    }
}

void BackgroundBuild::startCheck() {
    if (!build_->awaitsCheck && !(build_->verdict && build_->verdict->inherited)) return;
    const auto work = [builder = builder_, build = build_](const Progress& progress) {
        return builder->check(build, progress);
    };
    checking_.start(tr("checking"), work, [this](const Result<BuildPtr>& build) {
        const BuildPtr before = build_;
        take(build, error_);
        if (build && before->awaitsCheck && awaitsVendor(build_->plan)) startVendor();
        Q_EMIT build && build_->recipe == before->recipe ? vendorChanged() : placed();
    });
}

void BackgroundBuild::startVendor() {
    const auto work = [builder = builder_, build = build_](const Progress& progress) {
        return builder->finish(build, progress);
    };
    finishing_.start(tr("building"), work, [this](const Result<BuildPtr>& build) {
        const BuildPtr before = build_;
        take(build, vendorError_);
        startCheck();
        Q_EMIT build_->recipe == before->recipe ? vendorChanged() : placed();
    });
}

void BackgroundBuild::finish() {
    if (placing() || checking() || error_ || !build_ || !awaitsVendor(build_->plan)) return;
    vendorError_.reset();
    startVendor();
    Q_EMIT vendorChanged();
}

void BackgroundBuild::cancel() {
    const Error cancelled = fail("it was cancelled").as(ErrorKind::Cancelled);
    if (checking() && !build_->awaitsCheck) {
        checking_.cancel();
    } else if (placing() || checking()) {
        error_ = cancelled;
        vendorError_.reset();
        placing_.cancel();
        checking_.cancel();
        Q_EMIT placed();
    } else if (finishing()) {
        vendorError_ = cancelled;
        finishing_.cancel();
        Q_EMIT vendorChanged();
    }
}

void BackgroundBuild::clear() {
    placing_.cancel();
    checking_.cancel();
    finishing_.cancel();
    builder_.reset();
    build_.reset();
    error_.reset();
    vendorError_.reset();
}

std::string_view BackgroundBuild::vendorTitle() const {
    if (!build_) return {};
    for (const Partition& partition : build_->plan.partitions) {
        if (const VendorCompiler* compiler = partition.backend->vendorCompiler())
            return compiler->title();
    }
    return {};
}

BuildPtr BackgroundBuild::settled() const {
    return placing() || error_ || !build_ || build_->awaitsCheck || awaitsVendor(build_->plan)
               ? nullptr
               : build_;
}

BackgroundBuild::Source BackgroundBuild::source(Vendor vendor) const {
    const BuildPtr ready = placing() || error_ || !build_ || build_->awaitsCheck ? nullptr : build_;
    // A compiler that has just failed, or hung until it was cancelled, would only do so again.
    const bool skip = vendor == Vendor::Optional && vendorError_.has_value();
    return [builder = builder_, recipe = recipe_, ready, vendor,
            skip](const Progress& progress) -> Result<BuildPtr> {
        BuildPtr build = ready ? ready : LD_TRY(builder->rebuild(recipe, progress));
        if (skip) return build;
        Result<BuildPtr> finished = builder->finishIfInstalled(build, progress);
        if (finished || vendor == Vendor::Needed || progress.stop.stop_requested()) return finished;
        return build;
    };
}

}  // namespace lowerdeck
