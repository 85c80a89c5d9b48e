#include "views/models/target_choices.h"

#include "compiler_core/targets/targets.h"
#include "views/common/wording.h"

namespace lowerdeck::views {
namespace {

QString meaningOf(QuantScheme precision, const Target* target) {
    if (precision == schemes::dynamicInt4)
        return Words::tr("4-bit weights in linear layers, in groups of 32");
    if (precision.dynamic) return Words::tr("8-bit linear layers, with ranges found at run time");
    if (precision == schemes::int8Weights)
        return Words::tr("8-bit weights in linear layers, computed in float");
    if (!precision.isFloat()) {
        return Words::tr("%1-bit activations, %2-bit weights")
            .arg(8 * sizeOf(precision.activations))
            .arg(precision.weightBits);
    }
    if (target != nullptr && !isAmong(precision, target->precisions))
        return Words::tr("on the CPU: %1 has none").arg(text(target->accelerator()->title()));
    return target != nullptr && target->floatIsHalf ? Words::tr("16-bit float")
                                                    : Words::tr("32-bit float");
}

}  // namespace

std::vector<Choice> targetChoices() {
    std::vector<Choice> choices;
    for (const Target& target : targets()) {
        const Choice choice{text(target.name), phrase(target.title), {}, phrase(target.family)};
        const auto lastOfFamily =
            std::ranges::find(choices.rbegin(), choices.rend(), choice.group, &Choice::group);
        choices.insert(lastOfFamily == choices.rend() ? choices.end() : lastOfFamily.base(),
                       choice);
    }
    return choices;
}

std::vector<QuantScheme> modelPrecisions(const Recipe& recipe) {
    const Target* target = report::targetOf(recipe);
    std::vector<QuantScheme> precisions;
    for (const QuantScheme scheme : namedSchemes) {
        if (target != nullptr && isAmong(scheme, target->precisions)) precisions.push_back(scheme);
    }
    return precisions;
}

std::vector<QuantScheme> nodePrecisions(const Recipe& recipe) {
    std::vector<QuantScheme> precisions = modelPrecisions(recipe);
    std::erase(precisions, schemes::fp32);
    precisions.insert(precisions.begin(), schemes::fp32);
    return precisions;
}

std::vector<Choice> precisionChoices(const std::vector<QuantScheme>& precisions,
                                     const Recipe& recipe) {
    const Target* target = report::targetOf(recipe);
    std::vector<Choice> choices;
    choices.reserve(precisions.size());
    for (const QuantScheme precision : precisions) {
        choices.push_back({text(toString(precision)), precisionText(precision, target),
                           meaningOf(precision, target)});
    }
    return choices;
}

}  // namespace lowerdeck::views
