#pragma once

#include <chrono>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "compiler_core/base/child_process.h"
#include "device_connectors/device.h"
#include "device_connectors/resident/blob_cache.h"
#include "device_connectors/resident/system_files.h"

namespace lowerdeck {

/// The host's end of the protocol, for the life of one runner. After a failure, discard it.
class RunnerSession {
public:
    RunnerSession(ChildProcess runner, const Transport& transport);

    /// Call it first. It drops what comes before `marker`. The device's name is left empty.
    Result<DeviceInfo> handshake(std::string_view marker, std::chrono::milliseconds timeout,
                                 const Progress& progress);
    /// The files below `root` that the patterns match; their paths leave `root` out.
    Result<SystemFiles> read(const std::string& root, std::span<const std::string> patterns,
                             std::chrono::milliseconds timeout, const std::stop_token& stop);
    Result<JobReport> run(const Job& job, const Progress& progress);
    [[nodiscard]] bool alive() { return runner_.running(); }

private:
    Result<void> skipTo(std::string_view marker);
    void planStorage(const protocol::Hello& hello);
    Result<int> load(const Job& job, const Progress& progress);
    /// Returns the first sample.
    Result<std::vector<Bytes>> inferAll(const Job& job, const Progress& progress);
    Result<std::vector<Bytes>> receiveOutputs();
    Result<JobReport> measure(const Job& job, std::span<const Bytes> inputs,
                              const Progress& progress);

    /// `build` makes the request's table.
    template <typename Build>
    void send(Build build);
    /// The same around the blobs' description.
    template <typename Build>
    void send(BlobCache& cache, std::span<const Bytes> blobs, Build build);
    /// Valid until the next reply. A failure that the runner reports becomes an error.
    Result<const protocol::Reply*> receiveReply();
    Result<Bytes> receive(std::size_t size);

    ChildProcess runner_;
    const Transport& transport_;
    BlobCache programs_;
    BlobCache samples_;
    Bytes reply_;
    std::chrono::milliseconds timeout_{};  // these two are the current call's
    std::stop_token stop_;
    std::vector<std::chrono::nanoseconds> latencies_;  // of this job's samples
    Shape outputShapes_;
};

}  // namespace lowerdeck
