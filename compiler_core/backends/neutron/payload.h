#pragma once

#include <vector>

#include "compiler_core/program/contents.h"

// What ExecuTorch's NeutronBackend reads: a header, microcode, weights and kernels, each padded to
// 16 bytes.

namespace lowerdeck::neutron {

/// One of the NPU's inputs or outputs.
struct Port {
    std::size_t argument = 0;   // among the call's inputs, or among its outputs
    bool channelsLast = false;  // on the NPU; otherwise the bytes pass as they are
};

struct Payload {
    std::vector<Port> inputs;
    std::vector<Port> outputs;
    std::size_t inputArguments = 0;
    int version = 0;  // 1 has buffers for profiling and debugging
    Bytes microcode;
    Bytes weights;
    Bytes kernels;
};

/// Fails unless the runtime would find each part where it is put.
Result<Bytes> writePayload(const Payload& payload);

Result<DelegateContents> readPayload(const Bytes& bytes,
                                     const std::map<std::string, Bytes>& namedData);

}  // namespace lowerdeck::neutron
