// The tables of docs/recipes.md are written from the settings tables.

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "compiler_core/base/text.h"
#include "compiler_core/recipe/setting.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

constexpr std::string_view settingsHeader =
    "| Key | Default | Flag | Meaning |\n|---|---|---|---|\n";

template <typename Owner>
std::string referenceOf(std::span<const Setting<Owner>> settings) {
    std::string table(settingsHeader);
    for (const Setting<Owner>& setting : settings) {
        std::string start =
            fmt::format("| `{}` | `{}` |", setting.key, setting.write({}, {}).dump());
        if (setting.options.empty()) table += start + " | See below |\n";
        for (const auto& option : setting.options) {
            const std::string usage(trimmed(option.flag + ' ' + option.value));
            table += fmt::format("{} `{}` | {} |\n", std::exchange(start, "| | |"),
                                 std::regex_replace(usage, std::regex("\\|"), "\\|"),
                                 std::regex_replace(option.help, std::regex(" \\|"), ","));
        }
    }
    return table;
}

TEST(SettingsReference, IsWhatTheTablesSay) {
    const Path page = sourceDir() / "docs/recipes.md";
    const std::string text = must(readTextFile(page));
    std::string wanted = text;
    std::size_t at = 0;
    for (const std::string& table : {referenceOf(recipeSettings()), referenceOf(dataSettings())}) {
        at = wanted.find(settingsHeader, at);
        ASSERT_NE(at, std::string::npos);
        wanted.replace(at, wanted.find("\n\n", at) + 1 - at, table);
        at += table.size();
    }
    if (std::getenv("LOWERDECK_UPDATE_DOCS") != nullptr) must(writeFileAtomically(page, wanted));
    EXPECT_EQ(text, wanted) << "run this with LOWERDECK_UPDATE_DOCS=1 to rewrite the page";
}

}  // namespace
}  // namespace lowerdeck::test
