#pragma once

#include <functional>
#include <map>

#include "compiler_core/pipeline/compile.h"

namespace lowerdeck {

/// A rewrite for all the nodes that were refused for one reason and that it suits.
struct RemedyIdea {
    RemedyKind how{};
    Origins nodes;

    [[nodiscard]] std::vector<RemedyRule> rules() const;
};

/// For the nodes that the plan's first back end refused. With `among`, only for those exported
/// ones.
Result<std::vector<RemedyIdea>> remedyIdeas(const Model& model, const Recipe& recipe,
                                            const Plan& plan,
                                            const std::vector<std::string>& among = {});

/// The exact rewrites that shorten the plan's estimated time. `place` compiles a trial.
Result<std::vector<RemedyRule>> remediesThatPay(
    const Model& model, const Recipe& recipe, const Plan& plan,
    const std::function<Result<Plan>(const Recipe&)>& place);

/// The recipe with those of the rewrites whose nodes it leaves on the first back end.
Recipe withRemedies(Recipe recipe, const std::vector<RemedyRule>& remedies, const Origins& origins);

}  // namespace lowerdeck
