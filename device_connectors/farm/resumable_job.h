#pragma once

#include <map>

#include "device_connectors/device.h"

namespace lowerdeck::farm {

/// Lets a job go on after its device has failed. The job's owner notices nothing: each sample is
/// asked for once and answered once, in order.
class ResumableJob {
public:
    explicit ResumableJob(const Job& job) : job_(job) {}

    /// What is left to do. A program with state starts again, to get that state back.
    [[nodiscard]] Job remainder();
    [[nodiscard]] std::size_t answered() const { return answered_; }
    /// False once the job's own callbacks have failed, or its samples were too many to keep.
    [[nodiscard]] bool canResume() const { return canResume_; }

private:
    using Tensors = std::vector<Bytes>;

    Result<Tensors> inputsOf(std::size_t index);
    Result<void> takeOutputs(std::size_t index, Tensors outputs);

    const Job& job_;
    std::map<std::size_t, Tensors> kept_;  // the first, and those that may have to run again
    std::size_t replayBytes_ = 0;
    std::size_t answered_ = 0;
    bool canResume_ = true;
};

}  // namespace lowerdeck::farm
