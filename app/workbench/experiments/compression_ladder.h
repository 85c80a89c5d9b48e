#pragma once

#include "compiler_core/builder/builder.h"
#include "compiler_core/compress/compress.h"

namespace lowerdeck {

/// One degree of compression, as a search needs it.
struct Rung {
    TunedWeights tuned;
    double noise = 0;  // over the outputs' signal, simulated
    /// How many layers have each.
    std::int64_t coarse = 0;
    std::int64_t pruned = 0;
    std::int64_t lowRank = 0;
    std::int64_t sparse = 0;
};

/// Compresses one build to the degrees that a search asks for, and writes each down in the journal.
class CompressionLadder {
public:
    CompressionLadder(BuildPtr build, Objective objective, Path journal)
        : build_(std::move(build)), objective_(objective), journal_(std::move(journal)) {}

    /// For a predicted SNR.
    Result<Rung> rungAt(Lever lever, double decibels, const Progress& progress);

private:
    BuildPtr build_;
    Objective objective_;
    Path journal_;
    std::unique_ptr<DataSet> data_;
    std::optional<Compressor> compressor_;  // once a rung is not in the journal
};

}  // namespace lowerdeck
