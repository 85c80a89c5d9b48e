#include "compiler_core/backends/api/target.h"

#include <algorithm>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

Result<void> checkPrecision(const Target& target, QuantScheme precision) {
    if (precision.isFloat() || isAmong(precision, target.precisions)) return {};
    auto names = transformed<std::string>(target.precisions,
                                          [](QuantScheme each) { return toString(each); });
    return wrongCall("{} does not run {}; it runs {}", target.title, precision, joined(names));
}

}  // namespace

Target availableUnder(Target target, const Recipe& recipe) {
    std::erase_if(target.backends, [&, first = target.accelerator()](const Backend* backend) {
        return backend != first && !backend->isAvailable(recipe);
    });
    return target;
}

Result<void> checkSettings(const Target& target, const Recipe& recipe) {
    // A program with no delegate runs anywhere.
    if (const auto& board = recipe.board; board && !board->targets.empty() &&
                                          target.accelerator()->kind() == BackendKind::Delegate &&
                                          !isAmong(target.name, board->targets, lowered)) {
        return wrongCall("the program is for {}, and {} runs {}", target.name, board->title,
                         joined(board->targets, " or "));
    }
    LD_TRY(checkPrecision(target, recipe.precision));
    for (const Rule& rule : recipe.rules)
        LD_TRY(checkPrecision(target, rule.precision.value_or(schemes::fp32)));
    for (const auto& [name, value] : recipe.options) {
        const Result<void> checked = checkOption(target.options, target.title, name, value);
        if (!checked) return Error(checked.error()).as(ErrorKind::WrongCall);
    }
    return {};
}

Result<void> checkRuntimeVersion(std::string_view version) {
    if (isAmong(version, runtimeVersions())) return {};
    return wrongCall("ExecuTorch '{}' is not a supported runtime; those are {}", version,
                     joined(runtimeVersions()));
}

bool mustRunBefore(const Recipe& recipe, std::string_view version) {
    const std::span<const std::string> versions = runtimeVersions();
    return std::ranges::find(versions, recipe.runtime) < std::ranges::find(versions, version);
}

}  // namespace lowerdeck
