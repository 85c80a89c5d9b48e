#pragma once

#include <future>
#include <thread>

#include "compiler_core/backends/api/partition_run.h"
#include "compiler_core/backends/api/vendor_compiler.h"

namespace lowerdeck::ethos_u {

/// Holds Vela's commands for a partition against the TOSA reference model, on made-up inputs.
class Verifier {
public:
    /// Starts the reference model, which then runs beside Vela.
    Verifier(const Graph& graph, const Partition& partition, const Bytes& tosa,
             const Toolbox& tools, std::stop_token stop);

    /// How the outputs of what Vela made differ, or nothing if they are the same to the bit.
    Result<std::optional<std::string>> differenceOf(const NamedFiles& compiled);
    /// The samples for which TOSA defines a result. It is known after a comparison.
    [[nodiscard]] std::size_t samplesCompared() const { return compared_; }

private:
    const Graph& graph_;
    const Partition& partition_;
    const Toolbox& tools_;

    std::stop_token stop_;
    PartitionRun run_;  // with no program yet
    std::size_t compared_ = 0;
    std::shared_future<Result<PartitionResults>> expected_;
    std::jthread reference_;  // the last, so that it ends first
};

}  // namespace lowerdeck::ethos_u
