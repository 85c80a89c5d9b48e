#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "compiler_core/base/child_process.h"
#include "device_connectors/device.h"
#include "device_connectors/devices/kept_blobs.h"

namespace lowerdeck {

/// The host's end of the protocol, for the life of one runner. After a failure, discard it.
class RunnerSession {
public:
    explicit RunnerSession(ChildProcess runner);

    /// Call it first. The device's name is left empty.
    Result<DeviceInfo> handshake(std::chrono::milliseconds timeout, const Progress& progress);
    Result<JobReport> run(const Job& job, const Progress& progress);
    [[nodiscard]] bool alive() { return runner_.running(); }

private:
    Result<int> load(const Job& job, const Progress& progress);
    /// Returns the first sample.
    Result<std::vector<Bytes>> inferAll(const Job& job, const Progress& progress);
    Result<std::vector<Bytes>> receiveOutputs();
    Result<JobReport> measure(const Job& job, std::span<const Bytes> inputs,
                              const Progress& progress);

    /// `build` makes the request's table around the blobs' description.
    template <typename Build>
    void send(KeptBlobs& kept, std::span<const Bytes> blobs, Build build);
    /// Valid until the next reply. A failure that the runner reports becomes an error.
    Result<const protocol::Reply*> receiveReply();
    Result<Bytes> receive(std::size_t size);

    ChildProcess runner_;
    KeptBlobs programs_;
    KeptBlobs samples_;
    Bytes reply_;
    std::chrono::milliseconds timeout_{};  // these two are the current call's
    std::stop_token stop_;
};

}  // namespace lowerdeck
