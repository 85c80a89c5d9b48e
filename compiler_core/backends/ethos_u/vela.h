#pragma once

#include "compiler_core/backends/api/vendor_compiler.h"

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

/// Why Vela refused a partition, with the node at fault. Vela's messages name no operator that can
/// be traced back, so this gives it ever smaller parts of the partition.
Error blame(const VendorJob& job, const VelaProcess& vela, std::string refusal,
            const Progress& progress);

}  // namespace lowerdeck::ethos_u
