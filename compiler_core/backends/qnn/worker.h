#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <string>

#include "compiler_core/backends/qnn/libraries.h"

namespace lowerdeck::qnn {

struct WorkerRequest {
    std::span<const Bytes> graph;  // see request.h
    Bytes spec;
    Path folder;  // for the worker's files
};

struct WorkerReply {
    Bytes binary;
    std::optional<std::size_t> refused;  // the operator that failed the SDK's validation
    std::string complaint;               // what the SDK said about that one
};

/// Has resources/python/qnn_worker.py compile a graph. Starting the SDK takes longer than most
/// graphs do, so the worker stays for the next one. Safe to call from several threads.
Result<WorkerReply> askWorker(const WorkerRequest& request, const Toolbox& tools,
                              const Libraries& libraries, const std::stop_token& stop);

}  // namespace lowerdeck::qnn
