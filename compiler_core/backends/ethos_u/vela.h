#pragma once

#include "compiler_core/backends/api/vendor_compiler.h"
#include "compiler_core/backends/ethos_u/tosa_file.h"

namespace lowerdeck::ethos_u {

const VendorCompiler& vela();

/// The compile spec that says, as a decimal number, what a Dedicated_Sram mode takes of that SRAM.
inline constexpr const char* fastScratchSpec = "fast_scratch_bytes";

/// What the recipe's target and options come to. Fails on a flag that Lowerdeck must set itself.
Result<std::vector<std::string>> velaFlags(const Recipe& recipe);

/// Runs Vela on one TOSA file after another.
struct VelaProcess {
    const Toolbox& tools;
    Path installation;
    std::vector<std::string> flags;
    Path folder;
    std::stop_token stop;

    struct Outcome {
        NamedFiles files;                    // as resources/python/run_vela.py writes them
        std::optional<std::string> refusal;  // in Vela's words
    };

    /// Fails if Vela cannot start, hangs or is cancelled.
    [[nodiscard]] Result<Outcome> compile(const Bytes& tosa) const;
};

struct CompiledPayload {
    Bytes bytes;
    std::size_t fastScratchBytes = 0;
};

/// From the files of a run that Vela did not refuse.
Result<CompiledPayload> payloadOf(const Graph& graph, const Partition& partition,
                                  const NamedFiles& files);

/// Why Vela refused a partition, with the node at fault. Vela's messages name no operator that can
/// be traced back, so this gives it ever smaller parts of the partition.
Error blameRefusal(const VendorJob& job, const VelaProcess& vela, std::string refusal,
                   const Progress& progress);
/// The same for commands that compute something else than their TOSA.
Error blameDifference(const VendorJob& job, const VelaProcess& vela, std::string difference,
                      const Progress& progress);

/// Compiles the job's source, which has the `given` barriers, and verifies the commands. If they
/// are wrong, it looks for the fewest further barriers that make them right.
Result<NamedFiles> compileVerified(const VendorJob& job, const VelaProcess& vela,
                                   const Barriers& given, const Progress& progress);

}  // namespace lowerdeck::ethos_u
