#pragma once

#include <string_view>
#include <vector>

#include "compiler_core/import/builder/call.h"

// A rule turns an ATen operator into typed nodes, or into simpler ATen operators. What has no rule
// runs as a CPU kernel if ExecuTorch has one, and is otherwise decomposed by LibTorch.

namespace lowerdeck::importing {

struct RuleEntry {
    std::string_view names;  // separated by spaces, without namespace or overload
    ImportRule rule;
};

/// `Rule` for calls on float32 tensors. It declines all others.
template <ImportRule Rule>
Imported onFloats(const Call& call, GraphBuilder& graph) {
    return call.onFloats() ? Rule(call, graph) : Imported{};
}

/// Null if the operator has none. "aten::view_copy" has the rule of "aten::view".
ImportRule findRule(std::string_view baseName);

std::vector<RuleEntry> attentionRules();
std::vector<RuleEntry> blockQuantizationRules();
std::vector<RuleEntry> elementwiseRules();
std::vector<RuleEntry> indexingRules();
std::vector<RuleEntry> pickingRules();
std::vector<RuleEntry> layerRules();
std::vector<RuleEntry> movementRules();
std::vector<RuleEntry> normalizationRules();
std::vector<RuleEntry> poolingRules();
std::vector<RuleEntry> quantizationRules();
std::vector<RuleEntry> reductionRules();
std::vector<RuleEntry> volumeRules();

/// The refusal for an operator that behaves as in training.
Refused trainingMode();
/// A height and a width from a list of two, or of one that stands for both.
Pair pairOf(const Shape& numbers);

/// `aten::convolution` on floats with 3-D weights.
Imported convolveVolume(const Call& call, GraphBuilder& graph);
/// For an operator that only picks elements or zeros: running it on positions shows which.
Imported gatherByPosition(const Call& call, GraphBuilder& graph);

}  // namespace lowerdeck::importing
