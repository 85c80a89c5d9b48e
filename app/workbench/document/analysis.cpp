#include "app/workbench/document/analysis.h"

namespace lowerdeck {

Analysis::Analysis(const Document& document, JobRegistry& jobs) : document_(document) {
    jobs.add(job_, JobKind::Analysis);
    connect(&job_, &LatestJob::statusChanged, this, &Analysis::statusChanged);
    connect(&document, &Document::replaced, this, [this] { reset(std::nullopt); });
}

Analysis::Inputs Analysis::inputs() const {
    return {document_.recipe(), document_.model(), document_.project().data,
            document_.calibrationRevision()};
}

bool Analysis::isOutdated() const {
    return startedOn_ && *startedOn_ != inputs();
}

void Analysis::finish(std::vector<Message> warnings) {
    warnings_ = std::move(warnings);
    Q_EMIT ended();
}

void Analysis::abandon(const Error& error) {
    error_ = error;
    Q_EMIT ended();
}

void Analysis::reset(std::optional<Inputs> startedOn) {
    startedOn_ = std::move(startedOn);
    finished_ = false;
    error_.reset();
    warnings_.clear();
    chosenRow.reset();
    dropReport();
    job_.cancel();
}

}  // namespace lowerdeck
