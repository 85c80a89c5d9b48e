#pragma once

#include "compiler_core/builder/builder.h"
#include "compiler_core/compress/compress.h"

namespace lowerdeck {

struct Degree {
    Lever lever{};
    double decibels = 0;  // the predicted SNR
    bool isDistilled = false;
};

/// One degree of compression, as a search needs it.
struct Rung {
    TunedWeights tuned;
    Degree degree;
    double noise = 0;  // over the outputs' signal, simulated
    /// How many layers have each.
    std::int64_t coarse = 0;
    std::int64_t pruned = 0;
    std::int64_t lowRank = 0;
    std::int64_t sparse = 0;
};

/// What a search makes of a rung. It knows each by the index of its candidate.
struct RungJudge {
    /// None if the rung cannot be built or run.
    std::function<Result<std::optional<std::size_t>>(const Rung&)> evaluate;
    std::function<double(std::size_t)> savingOf;
    std::function<bool(std::size_t)> isAccurate;
};

/// Compresses one build to the degrees that a search asks for, and writes each down in the journal.
class CompressionLadder {
public:
    CompressionLadder(BuildPtr build, Objective objective, Path journal)
        : build_(std::move(build)), objective_(objective), journal_(std::move(journal)) {}

    /// Each lever gets one try. The one that saves most for its error is then pulled as far as the
    /// judge allows, and with distillation a little further.
    Result<void> climb(const RungJudge& judge, const Progress& progress);
    Result<Rung> rungAt(Degree degree, const Progress& progress);

private:
    Result<void> climbDistilled(Degree accurate, const RungJudge& judge, const Progress& progress);

    BuildPtr build_;
    Objective objective_;
    Path journal_;
    std::unique_ptr<DataSet> data_;
    std::optional<Compressor> compressor_;  // once a rung is not in the journal
};

}  // namespace lowerdeck
