#include "compiler_core/import/rules/rules.h"

#include <unordered_map>

#include "compiler_core/base/ranges.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::importing {

ImportRule findRule(std::string_view baseName) {
    static const auto table = [] {
        std::unordered_map<std::string_view, ImportRule> rules;
        for (const auto& entries :
             {attentionRules(), blockQuantizationRules(), elementwiseRules(), indexingRules(),
              pickingRules(), layerRules(), movementRules(), normalizationRules(), poolingRules(),
              quantizationRules(), reductionRules(), volumeRules()}) {
            for (const RuleEntry& entry : entries) {
                for (const std::string_view name : split(entry.names, ' '))
                    rules.emplace(name, entry.rule);
            }
        }
        return rules;
    }();
    if (!isAmong(split(baseName, ':').front(), {"aten", "quantized_decomposed", "torchao"}))
        return nullptr;
    if (baseName.starts_with("aten::quantize_")) return nullptr;  // not PT2E's, but named alike
    const std::string_view name = split(baseName, ':').back();
    auto found = table.find(name);
    if (found == table.end() && name.ends_with("_copy"))
        found = table.find(name.substr(0, name.rfind('_')));
    return found == table.end() ? nullptr : found->second;
}

Refused trainingMode() {
    return Refused(
        fail("the model was exported in training mode; call eval() on it and export again"));
}

Pair pairOf(const Shape& numbers) {
    return {numbers.at(0), numbers.back()};
}

}  // namespace lowerdeck::importing
