#include "device_connectors/farm/resumable_job.h"

namespace lowerdeck::farm {

Job ResumableJob::remainder() {
    const std::size_t start = job_.facts.hasState ? 0 : answered_;
    Job rest = job_;
    rest.sampleCount -= start;
    rest.inputsOf = [this, start](std::size_t index) { return inputsOf(start + index); };
    rest.takeOutputs = [this, start](std::size_t index, Tensors outputs) {
        return takeOutputs(start + index, std::move(outputs));
    };
    return rest;
}

Result<ResumableJob::Tensors> ResumableJob::inputsOf(std::size_t index) {
    // Only timing asks for one that is done with, and it repeats the first.
    if (!kept_.contains(index) && (index < answered_ || index >= job_.sampleCount)) index = 0;
    if (const auto found = kept_.find(index); found != kept_.end()) return found->second;
    Result<Tensors> inputs = job_.inputsOf ? job_.inputsOf(index) : Tensors();
    if (inputs) kept_[index] = *inputs;
    canResume_ = canResume_ && inputs;
    return inputs;
}

Result<void> ResumableJob::takeOutputs(std::size_t index, Tensors outputs) {
    constexpr std::size_t maxReplayBytes = std::size_t{1} << 30;
    if (index < answered_) return {};
    ++answered_;
    if (job_.facts.hasState) {
        replayBytes_ += totalBytes(kept_[index]);
        canResume_ = canResume_ && replayBytes_ <= maxReplayBytes;
    }
    if (index > 0 && !(job_.facts.hasState && canResume_)) kept_.erase(index);
    Result<void> taken =
        job_.takeOutputs ? job_.takeOutputs(index, std::move(outputs)) : Result<void>();
    canResume_ = canResume_ && taken;
    return taken;
}

}  // namespace lowerdeck::farm
