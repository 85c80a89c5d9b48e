#include "compiler_core/report/recipe_text.h"

#include <fmt/format.h>
#include <algorithm>

#include "compiler_core/recipe/setting.h"
#include "compiler_core/targets/targets.h"

namespace lowerdeck::report {
namespace {

Text matchText(const std::string& match) {
    const std::string name = match.substr(match.find(':') + 1);
    if (match.starts_with("kind:")) return tr("every %1", name);
    return match.starts_with("node:") || match.starts_with("module:") ? name : match;
}

Text effectText(const Rule& rule, const Target* target) {
    Text effects = list({});
    if (rule.delegate) effects.parts.push_back(*rule.delegate ? tr("delegated") : tr("CPU"));
    if (rule.precision) effects.parts.emplace_back(precisionName(*rule.precision, target));
    return effects;
}

}  // namespace

const Target* targetOf(const Recipe& recipe) {
    const Result<const Target*> target = findTarget(recipe.target);
    return target ? *target : nullptr;
}

std::string precisionName(QuantScheme precision, const Target* target) {
    const bool isHalf = precision.isFloat() && target != nullptr && target->floatIsHalf;
    return isHalf ? "fp16" : toString(precision);
}

namespace {

/// As TFLite's images are, whose shapes are NHWC themselves.
bool isStoredAsPixels(const TensorType& type) {
    return type.order == DimOrder::Contiguous && isAmong(type.shape[3], {1L, 3L}) &&
           type.shape[1] > 4 && type.shape[2] > 4;
}

}  // namespace

std::string_view dimOrderName(DimOrder order) {
    return order == DimOrder::ChannelsLast ? "NHWC" : "NCHW";
}

Text shapeText(const Shape& shape) {
    return shape.empty() ? tr("scalar") : fmt::to_string(fmt::join(shape, "×"));
}

Text typeText(const TensorType& type) {
    return list({shapeText(type.shape), toString(type.dtype),
                 type.rank() == 4 && !isStoredAsPixels(type) ? dimOrderName(type.order) : ""},
                " ");
}

std::vector<Text> optionTexts(const Recipe& recipe) {
    return transformed<Text>(recipe.options, [](const auto& option) {
        return list({option.first, option.second}, " ");
    });
}

std::vector<Text> editTexts(const Recipe& recipe, std::size_t maxNames) {
    std::vector<Text> parts;
    const auto clipped = transformed<Text>(recipe.clips, [](auto& clip) { return clip.first; });
    if (!clipped.empty()) parts.push_back(tr("clipped: %1", someOf(clipped, 4)));
    if (recipe.tuned) {
        parts.push_back(
            tr("tuned weights %1", fmt::format("{:016x}", recipe.tuned->hash).substr(0, 6)));
    }
    for (const auto& [match, how] : recipe.rewrites)
        parts.push_back(list({toString(how), matchText(match)}, ": "));
    for (auto rule = recipe.rules.begin(); rule != recipe.rules.end();) {
        const Rule& first = *rule;
        std::vector<Text> matches;
        for (; rule != recipe.rules.end() && rule->delegate == first.delegate &&
               rule->precision == first.precision;
             ++rule) {
            matches.push_back(matchText(rule->match));
        }
        parts.push_back(list(
            {effectText(first, targetOf(recipe)), someOf(std::move(matches), maxNames)}, ": "));
    }
    return parts;
}

Text settingsText(const Recipe& recipe, std::size_t maxNames) {
    std::vector<Text> parts{precisionName(recipe.precision, targetOf(recipe))};
    if (recipe.dimOrder != DimOrder::Contiguous) parts.emplace_back(dimOrderName(recipe.dimOrder));
    if (recipe.integerIo) parts.push_back(tr("integer I/O"));
    for (const auto& [input, shape] : recipe.shapes)
        parts.push_back(list({input, shapeText(shape)}, " "));
    parts.push_back(dotted(optionTexts(recipe)));
    if (recipe.ranges != Recipe().ranges) parts.push_back(tr("%1 ranges", toString(recipe.ranges)));
    constexpr std::array<std::string_view, 13> worded{
        "methods", "target", "calibration", "precision", "dim_order", "integer_io", "shapes",
        "options", "ranges", "clips",       "tuned",     "rewrites",  "rules"};
    for (const Setting<Recipe>& setting : recipeSettings()) {
        if (isAmong(setting.key, worded)) continue;
        for (const auto& [flag, text] : flagsFor(std::span(&setting, 1), recipe).given)
            parts.push_back(list({setting.key, text}, " "));
    }
    parts.push_back(dotted(editTexts(recipe, maxNames)));
    return dotted(std::move(parts));
}

Text recipeText(const Recipe& recipe) {
    const Target* target = targetOf(recipe);
    return dotted({target != nullptr ? target->title : recipe.target, settingsText(recipe)});
}

bool isCpu(std::string_view backendName) {
    return backendName == targets().front().fallback()->name();
}

Text backendTitle(std::string_view name) {
    if (isCpu(name)) return tr("CPU");
    for (const Target& target : targets()) {
        for (const Backend* backend : target.backends) {
            if (backend->name() == name) return backend->title();
        }
    }
    return name;
}

}  // namespace lowerdeck::report
