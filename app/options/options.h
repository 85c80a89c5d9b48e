#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "app/workbench/guard/overwrite_guard.h"
#include "compiler_core/recipe/setting.h"

// A command's arguments as plain data. The parser, the help and the overwrite guard all follow
// from it.

namespace lowerdeck {

/// What an option's value stands for.
struct OptionValue {
    enum class Role : std::uint8_t {
        Text,  // no file
        Input,
        DataSet,
        Recipe,
        EditedRecipe,  // --save-recipe may replace it
        Board,
        Device,        // NAME, URL or TARGET=DEVICE
        DeviceOption,  // KEY=VALUE
        Words,         // a command or a setting, whose words may name files
        Output,
        OutputFolder,
    };

    /// As the help shows it. "[NAME]" may be left out, and "NAME..." takes any number of words.
    std::string name;
    Role role = Role::Text;
    FileContent content = FileContent::Other;  // of an output
    std::vector<std::string> entries;          // of an output folder: the names written in it
};

namespace values {

using Role = OptionValue::Role;
inline OptionValue text(std::string name) {
    return {std::move(name)};
}
inline OptionValue input(std::string name = "FILE") {
    return {std::move(name), Role::Input};
}
inline OptionValue dataSet(std::string name = "DATA") {
    return {std::move(name), Role::DataSet};
}
inline OptionValue device(std::string name = "NAME|URL") {
    return {std::move(name), Role::Device};
}
inline OptionValue output(std::string name, FileContent content = FileContent::Other) {
    return {std::move(name), Role::Output, content};
}
inline OptionValue outputFolder(std::string name, std::vector<std::string> entries) {
    return {std::move(name), Role::OutputFolder, FileContent::Other, std::move(entries)};
}
}  // namespace values

struct Option {
    /// Called for each value, in the order of the command line. A switch gets "true" or "false".
    using Store = std::function<Result<void>(const std::string& text)>;

    /// "-o,--output", "--flag,!--no-flag", or "MODEL" for a positional argument.
    std::string names;
    std::optional<OptionValue> value;  // none for a switch
    Store store;                       // may be empty
    std::string help;
    std::string group;     // the heading in the help
    bool repeats = false;  // every value counts, and not only the last
    bool required = false;
    std::vector<std::string> given;  // "" stands for a value that was left out

    [[nodiscard]] bool isPositional() const { return !names.starts_with('-'); }
    [[nodiscard]] bool hasName(std::string_view name) const;
    /// The last of the names that is not a negation.
    [[nodiscard]] std::string label() const;
    Result<void> take(const std::string& text);
};

/// A callback that assigns its argument to `target`.
template <typename Target>
auto storeIn(Target& target) {
    return [&target](const auto& value) { target = value; };
}

/// A store that takes any value.
template <typename Function>
Option::Store infallible(Function function) {
    return [function](const std::string& text) {
        function(text);
        return Result<void>();
    };
}

class Options {
public:
    /// Each replaces any earlier option that has one of its names.
    Option& add(Option option);
    Option& add(std::string names, OptionValue value, Option::Store store, std::string help);
    /// For a string or a path, optional or not.
    template <typename Text>
    requires std::is_assignable_v<Text&, std::string> Option& add(std::string names,
                                                                  OptionValue value, Text& text,
                                                                  std::string help) {
        return add(std::move(names), std::move(value), infallible(storeIn(text)), std::move(help));
    }
    Option& add(std::string names, OptionValue value, std::vector<std::string>& texts,
                std::string help);
    /// For a value that is read back with `text` or `all`, or a switch that is read with `has`.
    Option& add(std::string names, std::optional<OptionValue> value, std::string help);
    Option& addSwitch(std::string names, bool& on, std::string help);
    Option& addChoice(std::string names, std::vector<std::string> choices,
                      std::function<void(std::size_t index)> store, std::string help);
    /// For an enumeration whose values are in the order of `choices`.
    template <typename Enum>
    requires std::is_enum_v<Enum> Option& addChoice(std::string names,
                                                    std::vector<std::string> choices, Enum& value,
                                                    std::string help) {
        const auto store = [&value](std::size_t index) { value = static_cast<Enum>(index); };
        return addChoice(std::move(names), std::move(choices), store, std::move(help));
    }
    Option& addInteger(std::string names, int lowest, int highest, std::function<void(int)> store,
                       std::string help);
    Option& addReal(std::string names, double lowest, double highest,
                    std::function<void(double)> store, std::string help);

    /// Puts the options that are added during its life under one heading of the help.
    class Group {
    public:
        Group(Options& options, std::string heading)
            : options_(options), outer_(std::exchange(options.group_, std::move(heading))) {}
        Group(const Group&) = delete;
        Group& operator=(const Group&) = delete;
        ~Group() { options_.group_ = std::move(outer_); }

    private:
        Options& options_;
        std::string outer_;
    };

    [[nodiscard]] std::deque<Option>& list() { return list_; }
    /// Null if there is no option of that name.
    [[nodiscard]] Option* find(std::string_view name);

    // What was given, by any of an option's names.
    [[nodiscard]] bool has(std::string_view name) const;
    /// The last value.
    [[nodiscard]] Flag text(std::string_view name) const;
    [[nodiscard]] std::vector<std::string> all(std::string_view name) const;

    /// Holds each file that the given values name, in its role.
    [[nodiscard]] OverwriteGuard guard() const;

private:
    std::deque<Option> list_;
    std::string group_ = "Options";
};

}  // namespace lowerdeck
