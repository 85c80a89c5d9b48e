#include "app/workbench/document/job_registry.h"

#include <algorithm>

namespace lowerdeck {

void JobRegistry::add(LatestJob& job, JobKind kind, std::function<void()> onCancel) {
    entries_.emplace(kind, Entry{&job, std::move(onCancel)});
    connect(&job, &LatestJob::statusChanged, this, &JobRegistry::changed);
}

JobRegistry::Entries::const_iterator JobRegistry::firstRunning() const {
    return std::ranges::find_if(entries_,
                                [](const auto& each) { return each.second.job->running(); });
}

std::optional<LatestJob::Status> JobRegistry::activity() const {
    const auto first = firstRunning();
    return first == entries_.end() ? std::nullopt : first->second.job->status();
}

void JobRegistry::cancel() {
    const auto first = firstRunning();
    for (auto each = first; each != entries_.end() && each->first == first->first; ++each) {
        const auto& [job, onCancel] = each->second;
        onCancel ? onCancel() : job->cancel();
    }
}

}  // namespace lowerdeck
