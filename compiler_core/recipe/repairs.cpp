#include "compiler_core/recipe/repairs.h"

#include "compiler_core/recipe/recipe_json.h"

namespace lowerdeck {
namespace {

Result<RaisedNode> raisedFromJson(const Json& json) {
    LD_TRY(requireKeys(json, {"node", "precision", "delegate", "error_percent", "cost_percent"}));
    RaisedNode node;
    std::string precision;
    LD_TRY(readMember(json, "node", node.name));
    LD_TRY(readMember(json, "precision", precision));
    LD_TRY(readMember(json, "delegate", node.delegate));
    LD_TRY(readMember(json, "error_percent", node.errorPercent));
    LD_TRY(readMember(json, "cost_percent", node.costPercent));
    const std::optional<QuantScheme> scheme = schemeNamed(precision);
    if (!scheme || node.name.empty())
        return fail(R"(a raised node needs a "node" and a "precision")");
    node.precision = *scheme;
    return node;
}

}  // namespace

Recipe withoutHarmlessSettings(Recipe recipe) {
    for (Rule& rule : recipe.rules) rule.delegate.reset();
    std::erase_if(recipe.rules, [](const Rule& rule) {
        return rule.precision.value_or(schemes::fp32).isFloat();
    });
    recipe.dimOrder = DimOrder::Contiguous;
    recipe.metadata.clear();
    recipe.method.clear();
    recipe.maxRam = recipe.maxFlash = std::nullopt;
    if (recipe.board) recipe.board = BoardProfile{.options = recipe.board->options};
    recipe.acceptLoss = false;
    recipe.repairs.reset();
    return recipe;
}

Recipe withRepairs(Recipe recipe, const Repairs& repairs) {
    if (repairs.empty()) return recipe;
    const auto rules = transformed<Rule>(repairs.raised, [](const RaisedNode& node) {
        return Rule{"node:" + node.name, node.delegate ? std::nullopt : std::optional(false),
                    node.precision};
    });
    recipe.rules.insert(recipe.rules.begin(), rules.begin(), rules.end());
    recipe.clips.insert(repairs.clips.begin(), repairs.clips.end());
    if (!recipe.tuned) recipe.tuned = repairs.tuned;
    recipe.repair = false;
    recipe.repairs.reset();
    // The compiler must tell these rules from the user's; see `integerIoOf`.
    if (recipe.integerIo) recipe.repairs = Repairs{.raised = repairs.raised};
    return recipe;
}

Json toJson(const Repairs& repairs, const Path& folder) {
    Json json{{"basis", hashText(repairs.basis)},
              {"plain_db", repairs.plainDb},
              {"raised", Json::array()}};
    for (const RaisedNode& node : repairs.raised) {
        json["raised"].push_back({{"node", node.name},
                                  {"precision", toString(node.precision)},
                                  {"delegate", node.delegate},
                                  {"error_percent", node.errorPercent},
                                  {"cost_percent", node.costPercent}});
    }
    const Json settings = toJson(Recipe{.clips = repairs.clips, .tuned = repairs.tuned}, folder);
    for (const char* key : {"clips", "tuned"}) json[key] = settings.at(key);
    return json;
}

Result<Repairs> repairsFromJson(const Json& json, const Path& folder) {
    LD_TRY(requireKeys(json, {"basis", "plain_db", "raised", "clips", "tuned"}));
    Repairs repairs{LD_TRY(readHash(json, "basis"))};
    LD_TRY(readMember(json, "plain_db", repairs.plainDb));
    if (const Json* raised = memberOf(json, "raised")) {
        if (!raised->is_array()) return fail("\"{}\" must be a list", "raised");
        for (const Json& node : *raised) repairs.raised.push_back(LD_TRY(raisedFromJson(node)));
    }
    Json settings = toJson(Recipe(), folder);
    for (const char* key : {"clips", "tuned"}) settings[key] = json.value(key, Json());
    Recipe read = LD_TRY(recipeFromJson(settings, folder));
    repairs.clips = std::move(read.clips);
    repairs.tuned = std::move(read.tuned);
    return repairs;
}

}  // namespace lowerdeck
