#include "app/workbench/document/cure_finder.h"

namespace lowerdeck {

CureFinder::CureFinder(Document& document, Deployments& deployments, JobRegistry& jobs)
    : document_(document), deployments_(deployments) {
    jobs.add(job_, JobKind::Analysis, [this] {
        done_ = true;
        job_.cancel();
        Q_EMIT changed();
    });
    delay_.setSingleShot(true);
    delay_.setInterval(600);
    connect(&delay_, &QTimer::timeout, this, &CureFinder::start);
}

void CureFinder::enable() {
    for (const auto signal : {&Document::opened, &Document::recipeChanged, &Document::buildChanged,
                              &Document::vendorChanged})
        connect(&document_, signal, this, &CureFinder::follow, Qt::UniqueConnection);
    connect(&deployments_, &Deployments::statusChanged, this, &CureFinder::follow,
            Qt::UniqueConnection);
    follow();
}

void CureFinder::follow() {
    const BuildPtr build = document_.stages().settled();
    const bool wasLooking = looking();
    const bool isNew = !build || !build_ || build->requested != build_->requested ||
                       build->model != build_->model || build->statistics != build_->statistics ||
                       losesAccuracy(*build) != losesAccuracy(*build_);
    const bool hadCures = cures_.accurate || cures_.fitting || cures_.remedies;
    build_ = build;
    if (isNew) {
        cures_ = {};
        done_ = false;
    }
    if (isNew || deployments_.running()) {
        delay_.stop();
        job_.cancel();
    }
    if (build && !done_ && !looking() && !deployments_.running() && mayNeedCures(*build))
        delay_.start();
    if (looking() != wasLooking || (isNew && hadCures)) Q_EMIT changed();
}

void CureFinder::start() {
    const auto work = [this, builder = document_.builder(), build = build_,
                       data = document_.project().data](const Progress& progress) {
        const auto observer = [&](const Cures& soFar) {
            job_.post(progress.stop, [this, soFar] { take(soFar); });
        };
        return findCures(*builder, build, data, observer, progress);
    };
    job_.start(tr("looking for cures"), work, [this](const Result<Cures>& found) {
        done_ = true;
        take(found ? *found : cures_);  // Remedies and Search say what is wrong, if they are asked
    });
}

void CureFinder::take(const Cures& cures) {
    cures_ = cures;
    Q_EMIT changed();
}

}  // namespace lowerdeck
