// docs/reference/settings.md is written from the settings tables.

#include <nlohmann/json.hpp>

#include "compiler_core/base/text.h"
#include "compiler_core/recipe/setting.h"
#include "tests/docs/generated_page.h"

namespace lowerdeck::test {
namespace {

template <typename Owner>
std::string referenceOf(std::span<const Setting<Owner>> settings) {
    std::string table = "| Key | Default | Flag | Meaning |\n|---|---|---|---|\n";
    for (const Setting<Owner>& setting : settings) {
        std::string start =
            fmt::format("| `{}` | `{}` |", setting.key, setting.write({}, {}).dump());
        if (setting.options.empty()) table += start + " | Written by Lowerdeck |\n";
        for (const auto& option : setting.options) {
            const std::string usage(trimmed(option.flag + ' ' + option.value));
            table += fmt::format("{} {} | {} |\n", std::exchange(start, "| | |"), usageCell(usage),
                                 helpCell(option.help));
        }
    }
    return table;
}

TEST(SettingsReference, IsWhatTheTablesSay) {
    expectGenerated("settings.md",
                    fmt::format("\n## Recipe keys\n\n{}\n## Data keys\n\n{}",
                                referenceOf(recipeSettings()), referenceOf(dataSettings())));
}

}  // namespace
}  // namespace lowerdeck::test
