#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <string>

#include "compiler_core/backends/qnn/libraries.h"

namespace lowerdeck::qnn {

struct WorkerReply {
    Bytes binary;
    std::optional<std::size_t> refused;  // the operator that failed the SDK's validation
    std::string complaint;               // what the SDK said about that one
};

/// Has resources/python/qnn_worker.py compile a graph (see request.h) in `folder`. Starting the
/// SDK takes longer than most graphs do, so the worker stays for the next one. Thread-safe.
Result<WorkerReply> askWorker(std::span<const Bytes> graph, const Bytes& spec, const Path& folder,
                              const Toolbox& tools, const Libraries& libraries,
                              const std::stop_token& stop);

}  // namespace lowerdeck::qnn
