#pragma once

#include <unordered_map>

#include "compiler_core/diagnose/judge.h"

namespace lowerdeck {

/// One place where a plan rounds: a tensor, or the inside of a node.
struct NoiseSource {
    ValueIds nodes;                 // of the plan, all of which must be raised to be rid of it
    bool ofWeights = false;         // more bits for the activations would not help
    std::optional<ValueId> tensor;  // in the float graph, if it is one
    double noise = 0;               // what it alone adds to `Verdict::noise`
};

/// Measures each source by running the float model with only that one rounded. It remembers what it
/// has measured, so the float graphs that it is given must hold the same values under each key.
class NoiseMeter {
public:
    NoiseMeter(Judge judge, Progress progress)
        : judge_(std::move(judge)), progress_(std::move(progress)) {}

    /// `planned` is the plan's graph, or a copy with other constants.
    Result<std::vector<NoiseSource>> measure(const Graph& floats, const Plan& plan,
                                             const Graph& planned);

private:
    Judge judge_;
    Progress progress_;
    std::unordered_map<Hash, double> known_;
};

/// The exported nodes of the few noisiest sources.
std::vector<std::string> culpritsAmong(std::vector<NoiseSource> sources, const Graph& planned);

}  // namespace lowerdeck
