#include "compiler_core/recipe/recipe.h"

#include <algorithm>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

bool isInside(std::string_view module, std::string_view path) {
    return !path.empty() && module.starts_with(path) &&
           (module.size() == path.size() || module[path.size()] == '.');
}

/// "conv2d", "aten.conv2d", "aten::conv2d", "aten.conv2d.default" or the module class "Conv2d".
bool isKind(const Origin& origin, std::string_view name) {
    if (name.empty()) return false;
    if (name == origin.kind || name == origin.moduleClass) return true;
    if (const std::size_t colons = name.find("::"); colons != std::string_view::npos) {
        return isInside(origin.target, std::string(name).replace(colons, 2, "."));
    }
    return name.find('.') != std::string_view::npos && isInside(origin.target, name);
}

bool takePrefix(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

}  // namespace

std::string_view toString(RangeMethod method) {
    constexpr std::array names{"min-max", "moving-average", "percentile", "mse"};
    return names.at(static_cast<std::size_t>(method));
}

std::string_view toString(RemedyKind how) {
    return remedyNames.at(static_cast<std::size_t>(how));
}

Result<RemedyKind> remedyNamed(std::string_view name) {
    const auto* found = std::ranges::find(remedyNames, lowered(trimmed(name)));
    if (found != remedyNames.end()) return static_cast<RemedyKind>(found - remedyNames.begin());
    const std::vector<std::string> known(remedyNames.begin(), remedyNames.end());
    return fail("there is no rewrite '{}'; there are {}", name, joined(known));
}

BoardMemory roomOf(const Recipe& recipe) {
    BoardMemory room = recipe.board ? recipe.board->memory : BoardMemory();
    room.ram = recipe.maxRam.value_or(room.ram);
    room.program = recipe.maxFlash.value_or(room.program);
    return room;
}

Error describe(const Shortfall& shortfall, const Recipe& recipe) {
    const bool isOwn = !recipe.board ||
                       (shortfall.kind == Shortfall::Kind::Flash && recipe.maxFlash) ||
                       (shortfall.kind == Shortfall::Kind::Ram && recipe.maxRam);
    return describe(shortfall, isOwn ? "the limit" : recipe.board->title);
}

bool needsCalibration(const Recipe& recipe) {
    return recipe.precision.isStatic() || std::ranges::any_of(recipe.rules, [](const Rule& rule) {
               return rule.precision && rule.precision->isStatic();
           });
}

bool quantizes(const Recipe& recipe) {
    return !recipe.precision.isFloat() || std::ranges::any_of(recipe.rules, [](const Rule& rule) {
        return rule.precision && !rule.precision->isFloat();
    });
}

std::span<const std::string> runtimeVersions() {
    static const std::vector<std::string> versions{"1.5.1", "1.6.0"};
    return versions;
}

bool matches(std::string_view match, const Origin& origin) {
    if (takePrefix(match, "node:")) return match == origin.name;
    if (takePrefix(match, "kind:")) return isKind(origin, match);
    if (takePrefix(match, "module:")) return isInside(origin.module, match);
    return match == origin.name || isKind(origin, match) || isInside(origin.module, match);
}

bool matchesAny(std::string_view match, const Origins& origins) {
    return std::ranges::any_of(origins, [&](const OriginPtr& it) { return matches(match, *it); });
}

NodeSettings settingsFor(const Recipe& recipe, const Origin& origin) {
    NodeSettings settings{.precision = recipe.precision};
    for (const Rule& rule : recipe.rules) {
        if (!matches(rule.match, origin)) continue;
        settings.delegate = rule.delegate.value_or(settings.delegate);
        settings.precision = rule.precision.value_or(settings.precision);
    }
    return settings;
}

NodeSettings settingsFor(const Recipe& recipe, const Origins& origins) {
    if (origins.empty() || recipe.rules.empty()) return {.precision = recipe.precision};
    NodeSettings all = settingsFor(recipe, *origins.front());
    for (const OriginPtr& origin : origins) {
        const NodeSettings own = settingsFor(recipe, *origin);
        all.delegate = all.delegate && own.delegate;
        if (own.precision == schemes::fp32) all.precision = schemes::fp32;
    }
    return all;
}

Result<void> checkRules(const Recipe& recipe, const Origins& origins) {
    std::vector<Rule> rules = recipe.rules;
    for (const RemedyRule& rewrite : recipe.rewrites) rules.push_back({rewrite.match});
    for (const Rule& rule : rules) {
        if (matchesAny(rule.match, origins)) continue;

        std::vector<std::string> known;
        for (const OriginPtr& origin : origins) {
            known.insert(known.end(), {origin->name, origin->kind, origin->module});
        }
        std::erase(known, "");
        if (const auto nearest = nearestWord(split(rule.match, ':').back(), known)) {
            return fail("'{}' matches no node, operator kind or module; the nearest is '{}'",
                        rule.match, *nearest);
        }
        return fail("'{}' matches no node, operator kind or module", rule.match);
    }
    return {};
}

Recipe recipeOfMethod(Recipe recipe, const std::string& method, bool isFirst) {
    MethodSettings own = std::move(recipe.methods[method]);
    if (own.calibration) recipe.calibration = std::move(own.calibration);
    if (!isFirst || !own.shapes.empty()) recipe.shapes = std::move(own.shapes);
    recipe.method.clear();
    recipe.methods.clear();
    return recipe;
}

std::vector<DataSource> calibrationSets(const Recipe& recipe) {
    std::vector<DataSource> sets;
    if (recipe.calibration) sets.push_back(*recipe.calibration);
    for (const auto& [name, own] : recipe.methods) {
        if (own.calibration) sets.push_back(*own.calibration);
    }
    return sets;
}

}  // namespace lowerdeck
