#pragma once

#include "compiler_core/diagnose/executor.h"
#include "compiler_core/metrics/output_errors.h"

namespace lowerdeck {

/// The graph with the values that are judged as its outputs: its own, and then the scores in front
/// of each that is a softmax.
Graph withJudgedOutputs(Graph graph);

/// Holds outputs against the float model's on fixed samples.
class Judge {
public:
    /// Runs the float graph on them.
    static Result<Judge> create(const Graph& floats, std::vector<Sample> samples,
                                const Progress& progress);

    [[nodiscard]] std::span<const Sample> samples() const { return samples_; }
    /// Simulates a plan of the same model.
    [[nodiscard]] Result<Verdict> verdictOn(const Plan& plan, const Progress& progress) const;
    /// Of what `withJudgedOutputs` gave for all of the samples, or for the first few.
    [[nodiscard]] Result<Verdict> verdictOn(const Outputs& actual) const;

    /// The same samples, with those on which `verdict` is worst among the first few.
    [[nodiscard]] Judge withHardestFirst(const Verdict& verdict) const;

private:
    Judge() = default;

    std::vector<Sample> samples_;
    Outputs expected_;
    std::vector<OutputParts> parts_;
    std::optional<Detector> detector_;
    bool predictsTokens_ = false;
    std::vector<std::size_t> softmaxes_;  // the outputs whose logits follow the model's own
};

}  // namespace lowerdeck
