#pragma once

#include "compiler_core/compress/cuts.h"
#include "compiler_core/compress/objective.h"
#include "compiler_core/diagnose/judge.h"
#include "compiler_core/tune/split_samples.h"

namespace lowerdeck {

enum class Lever : std::uint8_t {
    Levels,    // fewer distinct values in each channel's int8 weights
    Channels,  // pruned channels and low-rank layers
    Sparsity,  // two of every four weights are zero
};

/// Those that can serve the objective there.
std::vector<Lever> leversFor(const Target& target, Objective objective);

/// The steps of distillation that take about half a minute; 0 if those would be too few to help.
std::int64_t distillationSteps(const Graph& graph);

struct Compression {
    Tuning tuning;
    double snrDb =
        0;  // against the float model, simulated on calibration samples that were held back
    /// How many layers have each.
    std::int64_t coarse = 0;
    std::int64_t pruned = 0;
    std::int64_t lowRank = 0;
    std::int64_t sparse = 0;
};

/// Weighs a quantized model's layers once, and then compresses it to any degree. It needs no
/// labels.
class Compressor {
public:
    /// What a build has. Of its tuned weights, the equalized channels stay.
    struct Subject {
        const Model& model;
        const Statistics& statistics;
        const Recipe& recipe;
        const Plan& plan;
        DataSet& data;  // for calibration
    };

    /// The subject must outlive it.
    static Result<Compressor> create(const Subject& subject, Objective objective,
                                     const Progress& progress);

    /// With the most that saves for this much predicted noise, over the outputs' signal.
    Result<Compression> compress(Lever lever, double noise, const Progress& progress);
    /// Trains it to answer as the float model does, and keeps that if it is better.
    [[nodiscard]] Result<Compression> distilled(Compression compression,
                                                const Progress& progress) const;

private:
    Compressor(const Subject& subject, Objective objective)
        : subject_(subject), objective_(objective) {}

    [[nodiscard]] Result<Compression> coarsened(double noise, const Progress& progress) const;
    Result<Compression> restructured(Lever lever, double noise, const Progress& progress);
    [[nodiscard]] Model modelWith(const Tuning& tuning) const;
    [[nodiscard]] Result<Statistics> statisticsOf(const Tuning& tuning,
                                                  const Progress& progress) const;
    [[nodiscard]] Result<double> snrOf(const Tuning& tuning, const Statistics& statistics,
                                       const Progress& progress) const;

    Subject subject_;
    Objective objective_;
    Recipe recipe_;  // which names tuned weights
    Tuning start_;
    TuningContext context_;
    std::vector<Tensors> samples_;  // to fit on; the first `realSamples_` are no variations
    std::size_t realSamples_ = 0;
    std::optional<Judge> judge_;
    Sensitivities sensitivities_;
    Graph canonical_;  // what replacements are laid over: before remedies and fusions
    std::optional<Cuts> cuts_;
};

}  // namespace lowerdeck
