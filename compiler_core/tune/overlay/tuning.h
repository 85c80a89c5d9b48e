#pragma once

#include <map>
#include <optional>
#include <vector>

#include "compiler_core/ir/model.h"
#include "compiler_core/quantize/parameters.h"
#include "compiler_core/recipe/recipe.h"

// The result of refinement and training, which `compile` lays over the simplified graph by
// Node::key.

namespace lowerdeck {

/// Factors for the channels of a layer, a layer norm or a gated activation. Either list may be
/// empty.
struct Rescaling {
    std::vector<float> input;   // by which each input channel has been multiplied
    std::vector<float> output;  // by which to multiply each output channel

    [[nodiscard]] Hash hash() const { return hashOf(input, output); }
};

using Rescalings = std::map<Hash, Rescaling>;

/// The float weights that compression gave a layer. They may have fewer channels than its own.
struct Replacement {
    Tensor weights;
    Tensor bias;
    /// Of a low-rank layer: [outputs, rank]. `weights` then has `rank` outputs, which this mixes
    /// before the bias.
    std::optional<Tensor> mixing;
};

using Replacements = std::map<Hash, Replacement>;

enum class TrainingLoss : std::uint8_t { Labels, Distillation };

/// "labels" or "distillation".
std::string_view toString(TrainingLoss loss);

struct TrainingSettings {
    DataSource data;
    TrainingLoss loss = TrainingLoss::Distillation;
    std::int64_t steps = 200;
    std::int64_t batch = 16;  // samples a step
    double rate = 0.02;       // about how many quantization steps a weight moves in the first step
    std::uint64_t seed = 0;

    bool operator==(const TrainingSettings&) const = default;
};

/// One step's result on its own batch, before the update.
struct TrainingPoint {
    double loss = 0;
    /// In percent: top-1 against the labels, or agreement with the float model in distillation.
    std::optional<double> accuracy;

    bool operator==(const TrainingPoint&) const = default;
};

struct TrainingRecord {
    TrainingSettings settings;
    std::vector<TrainingPoint> curve;  // a point for each step taken
    Hash samples = 0;                  // of the data's content
    /// The optimizer's state for each layer, while there are steps left.
    std::map<Hash, Tensor> checkpoint;

    [[nodiscard]] bool unfinished() const { return std::ssize(curve) < settings.steps; }
};

struct Tuning {
    Hash model = 0;  // see `fingerprint`
    /// Only its target, precision and rules. They fix which nodes are fused from now on.
    Recipe madeFor;
    std::vector<Rule> addedRules;  // that refinement put into the recipe
    Rescalings rescalings;
    Replacements replacements;  // by the keys of the rescaled graph
    TunedLayers layers;
    std::optional<TrainingRecord> training;

    [[nodiscard]] bool suits(const Recipe& recipe) const {
        return madeFor.target == recipe.target && madeFor.precision == recipe.precision;
    }
};

/// Covers the operators, shapes and weights.
Hash fingerprint(const Model& model);

/// Null where the recipe names none, or quantizes nothing.
Result<const Tuning*> tuningFor(const Model& model, const Recipe& recipe);

/// A tuning that changes nothing yet.
Tuning emptyTuning(const Model& model, const Recipe& recipe);

/// Whether the node is x * gate(x) on an image, as hardswish and SiLU are. Such a node lets factors
/// pass if its gate takes them out again.
bool isGated(const Node& node);

/// The graph with its rescalings, and then its replacements.
Result<Graph> overlaid(Graph graph, const Tuning& tuning, ConstantCache& cache);

/// The graph with those weights and biases rescaled, and those gates apart. Every key stays.
Result<Graph> rescaled(Graph graph, const Rescalings& rescalings, ConstantCache& cache);

}  // namespace lowerdeck
