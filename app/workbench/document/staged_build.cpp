#include "app/workbench/document/staged_build.h"

#include "compiler_core/backends/api/backend.h"

namespace lowerdeck {
namespace {

bool is(const std::optional<Error>& error, ErrorKind kind) {
    return error && error->kind == kind;
}

}  // namespace

StagedBuild::StagedBuild() {
    for (const LatestJob* job : {&placing_, &finishing_}) {
        connect(job, &LatestJob::statusChanged, this, &StagedBuild::statusChanged);
    }
}

void StagedBuild::start(std::shared_ptr<Builder> builder, Recipe recipe) {
    // A tool that was missing still is, and its notice should not blink with every edit.
    if (!is(vendorError_, ErrorKind::MissingTool) || recipe.target != recipe_.target) {
        vendorError_.reset();
    }
    builder_ = std::move(builder);
    recipe_ = std::move(recipe);
    const auto work = [builder = builder_, recipe = recipe_](const Progress& progress) {
        return builder->build(recipe, progress);
    };
    placing_.start(tr("building"), work, [this](const Result<BuildPtr>& build) {
        error_.reset();
        if (build) {
            build_ = *build;
        } else {
            error_ = build.error();
        }
        if (build && awaitsVendor(build_->plan)) {
            startVendor();
        } else {
            vendorError_.reset();
        }
        Q_EMIT placed();
    });
    finishing_.cancel();
}

void StagedBuild::startVendor() {
    const auto work = [builder = builder_, build = build_](const Progress& progress) {
        return builder->finish(build, progress);
    };
    finishing_.start(tr("building"), work, [this](const Result<BuildPtr>& build) {
        vendorError_.reset();
        if (build) {
            build_ = *build;
        } else {
            vendorError_ = build.error();
        }
        Q_EMIT vendorChanged();
    });
}

void StagedBuild::finish() {
    if (placing() || error_ || !build_ || !awaitsVendor(build_->plan)) return;
    vendorError_.reset();
    startVendor();
    Q_EMIT vendorChanged();
}

void StagedBuild::cancel() {
    const Error cancelled = fail("it was cancelled").as(ErrorKind::Cancelled);
    if (placing()) {
        error_ = cancelled;
        vendorError_.reset();
        placing_.cancel();
        Q_EMIT placed();
    } else if (finishing()) {
        vendorError_ = cancelled;
        finishing_.cancel();
        Q_EMIT vendorChanged();
    }
}

void StagedBuild::clear() {
    placing_.cancel();
    finishing_.cancel();
    builder_.reset();
    build_.reset();
    error_.reset();
    vendorError_.reset();
}

std::string_view StagedBuild::vendorTitle() const {
    if (!build_) return {};
    for (const Partition& partition : build_->plan.partitions) {
        if (const VendorCompiler* compiler = partition.backend->vendorCompiler())
            return compiler->title();
    }
    return {};
}

const std::optional<LatestJob::Status>& StagedBuild::status() const {
    return placing() ? placing_.status() : finishing_.status();
}

BuildPtr StagedBuild::settled() const {
    return placing() || error_ || !build_ || awaitsVendor(build_->plan) ? nullptr : build_;
}

StagedBuild::Source StagedBuild::source(Vendor vendor) const {
    const BuildPtr ready = placing() || error_ ? nullptr : build_;
    // A compiler that has just failed, or hung until it was cancelled, would only do so again.
    const bool skip = vendor == Vendor::Optional && vendorError_.has_value();
    return [builder = builder_, recipe = recipe_, ready, vendor,
            skip](const Progress& progress) -> Result<BuildPtr> {
        BuildPtr build = ready ? ready : LD_TRY(builder->build(recipe, progress));
        if (skip) return build;
        Result<BuildPtr> finished = builder->finishIfInstalled(build, progress);
        if (finished || vendor == Vendor::Needed || progress.stop.stop_requested()) return finished;
        return build;
    };
}

}  // namespace lowerdeck
