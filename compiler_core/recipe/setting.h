#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler_core/base/json_file.h"
#include "compiler_core/recipe/recipe.h"

// A setting is one row of a table. Its JSON key, its flags, their help, the copied command line
// and the manual's reference all follow from that row.

namespace lowerdeck {

/// A flag's text, if it was given.
using Flag = std::optional<std::string>;

/// Flags and their values, in the order of a command line. A switch's value is "true" or "false".
struct SettingFlags {
    std::vector<std::pair<std::string, std::string>> given;

    [[nodiscard]] bool has(std::string_view flag) const { return text(flag).has_value(); }
    /// The last value.
    [[nodiscard]] Flag text(std::string_view flag) const;
    [[nodiscard]] std::vector<std::string> all(std::string_view flag) const;
    void add(std::string flag, std::string text);
    /// Adds nothing if the flag was given.
    void addDefault(std::string flag, std::string text);

    bool operator==(const SettingFlags&) const = default;
};

template <typename Owner>
struct Setting {
    struct Option {
        std::string flag;
        std::string value;  // as the help shows it; empty for a switch
        std::string help;
        std::function<Result<void>(const std::string& text, Owner&)> apply;
        bool repeats = false;  // every value counts, and not only the last
    };

    std::string key;
    std::vector<Option> options;
    /// From the object that has the key. Paths are relative to `folder`.
    std::function<Result<void>(const Json& object, const Path& folder, Owner&)> read;
    std::function<Json(const Owner&, const Path& folder)> write;
    /// Adds the flags that lead from the default to this value, as far as flags can.
    std::function<void(const Owner&, SettingFlags&)> print;
    std::function<void(const Owner& from, Owner& to)> copy;
    bool omitsDefault = false;  // from a saved recipe
};

std::span<const Setting<Recipe>> recipeSettings();
/// How a data set is read. Its location is no setting.
std::span<const Setting<DataSource>> dataSettings();

/// Flags that the table does not have are left for others.
template <typename Owner>
Result<void> applyFlags(std::span<const Setting<Owner>> settings, const SettingFlags& flags,
                        Owner& owner) {
    for (const Setting<Owner>& setting : settings) {
        for (const auto& [flag, text] : flags.given) {
            for (const auto& option : setting.options) {
                if (option.flag == flag) LD_TRY(option.apply(text, owner));
            }
        }
    }
    return {};
}

template <typename Owner>
SettingFlags flagsFor(std::span<const Setting<Owner>> settings, const Owner& owner) {
    SettingFlags flags;
    for (const Setting<Owner>& setting : settings) setting.print(owner, flags);
    return flags;
}

/// The flag that turns a switch off.
inline std::string negationOf(const std::string& flag) {
    return "--no-" + flag.substr(2);
}

/// Appends a flag and its value, as one word if the value looks like a flag.
void addWords(std::vector<std::string>& words, const std::string& flag, const std::string& value);
/// The recipe's flags as the words of a command line.
std::vector<std::string> wordsFor(const Recipe& recipe);

}  // namespace lowerdeck
