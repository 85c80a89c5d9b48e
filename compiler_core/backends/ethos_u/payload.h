#pragma once

#include "compiler_core/base/result.h"
#include "compiler_core/program/contents.h"

namespace lowerdeck::ethos_u {

/// Where the runtime copies an input to, or an output from.
struct ScratchTensor {
    std::array<std::int32_t, 6> shape{};
    std::int32_t elementBytes = 0;
    std::int32_t offset = 0;
    std::int32_t region = 0;
};

struct Payload {
    Bytes commands;
    Bytes weights;
    std::uint32_t scratchBytes = 0;
    std::vector<ScratchTensor> inputs;
    std::vector<ScratchTensor> outputs;
};

/// As the runtime's EthosUBackend reads it.
Bytes writePayload(const Payload& payload);

/// The blocks of any EthosUBackend payload, as facts.
Result<DelegateContents> readPayload(const Bytes& payload,
                                     const std::map<std::string, Bytes>& namedData);

}  // namespace lowerdeck::ethos_u
