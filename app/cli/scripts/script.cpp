#include "app/cli/scripts/script.h"

#include <algorithm>

#include "compiler_core/base/text.h"

namespace lowerdeck::cli {

std::optional<std::string> ScriptArguments::text(const std::string& key) const {
    const std::vector<std::string> values = all(key);
    return values.empty() ? std::nullopt : std::optional(values.back());
}

std::vector<std::string> ScriptArguments::all(const std::string& key) const {
    return has(key) ? given.at(key) : std::vector<std::string>();
}

std::span<const Script> scripts() {
    static const std::vector table{armScript(), nxpScript(), qualcommScript()};
    return table;
}

Result<void> requireNoRefusedFlag(const Script& script, const ScriptArguments& arguments) {
    for (const ScriptFlag& flag : script.flags) {
        if (flag.refusal.empty() || !arguments.has(flag.key())) continue;
        return fail("{} is not supported: {}", flag.key(), flag.refusal).as(ErrorKind::WrongCall);
    }
    return {};
}

std::string spelledOut(const Script& script, const std::string& word, bool isOurs) {
    const std::string name = word.substr(0, word.find('='));
    if (isOurs || name.size() < 3 || !name.starts_with('-')) return word;
    std::vector<std::string> meanings;
    for (const ScriptFlag& flag : script.flags) {
        const std::vector<std::string_view> names = split(flag.names, ',');
        if (!name.starts_with("--")) {
            if (std::ranges::count(names, '-' + name) > 0) meanings.push_back(flag.key());
        } else if (flag.key().starts_with(name)) {
            meanings.push_back(flag.key());
        }
    }
    return meanings.size() == 1 ? meanings[0] + word.substr(name.size()) : word;
}

}  // namespace lowerdeck::cli
