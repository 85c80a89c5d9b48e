#pragma once

#include <span>
#include <string_view>

#include "compiler_core/import/builder/call.h"

// A rule turns an ATen operator into typed nodes, or into simpler ATen operators. What has no rule
// runs as a CPU kernel if ExecuTorch has one, and is otherwise decomposed by LibTorch.

namespace lowerdeck::importing {

struct RuleEntry {
    std::string_view names;  // separated by spaces, without namespace or overload
    ImportRule rule;
};

/// Null if the operator has none. "aten::view_copy" has the rule of "aten::view".
ImportRule findRule(std::string_view baseName);

std::span<const RuleEntry> attentionRules();
std::span<const RuleEntry> elementwiseRules();
std::span<const RuleEntry> indexingRules();
std::span<const RuleEntry> layerRules();
std::span<const RuleEntry> movementRules();
std::span<const RuleEntry> normalizationRules();
std::span<const RuleEntry> poolingRules();
std::span<const RuleEntry> quantizationRules();
std::span<const RuleEntry> reductionRules();

/// The refusal for an operator that behaves as in training.
Refused trainingMode();
/// A height and a width from a list of two, or of one that stands for both.
Pair pairOf(const Shape& numbers);

}  // namespace lowerdeck::importing
