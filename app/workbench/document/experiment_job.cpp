#include "app/workbench/document/experiment_job.h"

#include "app/workbench/document/document.h"

namespace lowerdeck {

ExperimentJob::ExperimentJob(Document& document) : document_(document) {
    connect(&job_, &LatestJob::statusChanged, this, &ExperimentJob::statusChanged);
    document.watchOver(job_);
}

bool ExperimentJob::isOutdated() const {
    return startedOn_ && *startedOn_ != std::tie(document_.recipe(), document_.subject().model,
                                                 document_.project().data);
}

void ExperimentJob::begin() {
    reset();
    startedOn_.emplace(document_.recipe(), document_.subject().model, document_.project().data);
}

void ExperimentJob::finish(std::vector<Message> warnings) {
    finished_ = true;
    warnings_ = std::move(warnings);
    Q_EMIT ended();
}

void ExperimentJob::abandon(const Error& error) {
    error_ = error;
    Q_EMIT ended();
}

void ExperimentJob::reset() {
    job_.cancel();
    startedOn_.reset();
    finished_ = false;
    error_.reset();
    warnings_.clear();
}

}  // namespace lowerdeck
