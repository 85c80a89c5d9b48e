#include "compiler_core/diagnose/judge.h"

#include <numeric>

#include "compiler_core/diagnose/layers.h"
#include "compiler_core/ir/kv_cache.h"

namespace lowerdeck {

Graph withJudgedOutputs(Graph graph) {
    const ValueIds own = graph.outputs;
    graph = beforeSoftmax(std::move(graph));
    const ValueIds scores = std::exchange(graph.outputs, own);
    for (std::size_t slot = 0; slot < own.size(); ++slot) {
        if (scores[slot] != own[slot]) graph.outputs.push_back(scores[slot]);
    }
    return graph;
}

Result<Judge> Judge::create(const Graph& floats, std::vector<Sample> samples,
                            const Progress& progress) {
    Judge judge;
    judge.samples_ = std::move(samples);
    judge.detector_ = likelyDetector(floats);
    judge.predictsTokens_ = hasKvCache(floats);
    judge.expected_ =
        LD_TRY(SimulatedExecutor(withJudgedOutputs(floats)).outputs(judge.samples_, progress));
    const ValueIds scores = beforeSoftmax(floats).outputs;
    for (std::size_t slot = 0; slot < scores.size(); ++slot) {
        const bool isSoftmax = scores[slot] != floats.outputs[slot];
        if (isSoftmax) judge.softmaxes_.push_back(slot);
        const auto values =
            transformed<Tensor>(judge.expected_, [&](auto& all) { return all[slot]; });
        judge.parts_.push_back(isSoftmax ? OutputParts() : OutputParts::of(values));
    }
    judge.parts_.resize(scores.size() + judge.softmaxes_.size());
    return judge;
}

Result<Verdict> Judge::verdictOn(const Plan& plan, const Progress& progress) const {
    const Graph graph = withJudgedOutputs(plan.graph);
    return verdictOn(
        LD_TRY(SimulatedExecutor(graph, nodesInHalf(plan)).outputs(samples_, progress)));
}

Result<Verdict> Judge::verdictOn(const Outputs& actual) const {
    // Probabilities hang on a few close calls, so the logits in front of them decide.
    constexpr double probabilityAllowanceDb = 10;
    OutputErrors errors(parts_);
    errors.watchBoxes(detector_);
    if (predictsTokens_) errors.watchNextTokens();
    for (std::size_t sample = 0; sample < actual.size(); ++sample)
        LD_TRY(errors.add(actual[sample], expected_[sample]));
    Verdict verdict = errors.verdict();
    const std::size_t own = parts_.size() - softmaxes_.size();
    for (PartError& part : verdict.parts) {
        if (part.name == "boxes") continue;
        if (part.output >= own) {
            part.output = softmaxes_[part.output - own];
            part.name = fmt::format("logits{}", part.output);
        } else if (isAmong(part.output, softmaxes_) && part.difference.notFinite == 0) {
            part.changedPercent.reset();
            part.scoreDb = std::min(part.snrDb + probabilityAllowanceDb, highestSnrDb);
        }
    }
    return verdict;
}

Judge Judge::withHardestFirst(const Verdict& verdict) const {
    std::vector<std::size_t> order(samples_.size());
    std::iota(order.begin(), order.end(), 0);
    const std::vector<SampleEnergy>& energies = verdict.worst()->samples;
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t i) { return energies[i].noise; });
    Judge judge = *this;
    for (std::size_t i = 0; i < order.size(); ++i) {
        // Every other one is from the better half, so that a few still show the typical sample.
        const std::size_t from = order[i / 2 + (i % 2) * ((order.size() + 1) / 2)];
        judge.samples_[i] = samples_[from];
        judge.expected_[i] = expected_[from];
    }
    return judge;
}

}  // namespace lowerdeck
