#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "device_connectors/runner/plugins/ethos_u/npu/npu.h"

namespace lowerdeck::npu {

/// An EthosUBackend payload with the memory that a firmware would give it. All throws `Fault`.
class Delegate {
public:
    /// Finds a block that the payload leaves to the program's named data.
    using NamedData = std::function<ConstMemory(std::string_view key)>;

    /// The payload must outlive it. It does not say how much fast scratch it needs.
    Delegate(ConstMemory payload, std::optional<std::size_t> fastScratchBytes,
             const NamedData& namedData = {});

    /// Where the runtime copies the tensors to and from. They may overlap.
    std::vector<Memory> inputs;
    std::vector<Memory> outputs;

    void run() { npu_.run(commands_, regions_); }

private:
    void allocate(int region, std::size_t bytes);

    Npu npu_;
    ConstMemory commands_;
    Regions regions_;
    std::array<std::vector<std::byte>, Regions::Count> memory_;
};

}  // namespace lowerdeck::npu
