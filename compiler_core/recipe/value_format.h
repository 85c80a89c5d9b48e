#pragma once

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "compiler_core/recipe/setting.h"
#include "compiler_core/recipe/value_text.h"

// The makings of the settings tables: how a kind of value is written, and a row for a member.

namespace lowerdeck::formats {

/// A value as a flag's text and as JSON. By default, the JSON is of the value's own type.
template <typename T>
struct Format {
    std::string name;      // as the help shows it
    std::string expected;  // completes "--flag needs ..."
    std::function<std::optional<T>(std::string_view)> parse;
    std::function<std::string(const T&)> print;
    std::function<Result<void>(const Json& object, const std::string& key, const Path&, T&)> read;
    std::function<Json(const T&, const Path& folder)> write;
    std::string choices;  // for the help
};

template <typename T, typename Parse>
Format<T> plain(std::string name, std::string expected, Parse parse) {
    const auto print = [](const T& value) {
        if constexpr (fmt::is_range<T, char>::value)
            return fmt::to_string(fmt::join(value, ","));
        else
            return fmt::to_string(value);
    };
    return {std::move(name),
            std::move(expected),
            parse,
            print,
            [](const Json& object, const std::string& key, const Path&, T& value) {
                return readMember(object, key, value);
            },
            [](const T& value, const Path&) { return Json(value); }};
}

/// One of a few values, which JSON names as a flag does.
template <typename T>
Format<T> choice(std::string name, const std::vector<T>& values) {
    auto names = transformed<std::string>(values, [](const T& value) { return toString(value); });
    Format<T> format{std::move(name), joined(names, " or ")};
    format.choices = joined(names, " | ");
    format.parse = [=](std::string_view text) -> std::optional<T> {
        const auto found = std::ranges::find(names, lowered(trimmed(text)));
        if (found == names.end()) return std::nullopt;
        return values[found - names.begin()];
    };
    format.print = [](const T& value) { return std::string(toString(value)); };
    format.read = [parse = format.parse, expected = format.expected](
                      const Json& object, const std::string& key, const Path&,
                      T& value) -> Result<void> {
        std::string text;
        LD_TRY(readMember(object, key, text));
        const std::optional<T> chosen = parse(text);
        if (!chosen) return fail("\"{}\" must be {}, not '{}'", key, expected, text);
        value = *chosen;
        return {};
    };
    format.write = [](const T& value, const Path&) { return Json(toString(value)); };
    return format;
}

/// A number that `accepts` must pass, in a flag and in JSON.
template <typename T, typename Accepts>
Format<T> number(std::string name, const std::string& expected, Accepts accepts) {
    Format<T> format = plain<T>(std::move(name), expected, [=](std::string_view text) {
        const std::optional<T> value = parsed<T>(text);
        return value && accepts(*value) ? value : std::nullopt;
    });
    format.read = [=](const Json& object, const std::string& key, const Path&,
                      T& value) -> Result<void> {
        LD_TRY(readMember(object, key, value));
        if (accepts(value)) return {};
        return fail("\"{}\" must be {}", key, expected);
    };
    return format;
}

template <typename T>
Format<std::optional<T>> orNone(const Format<T>& of) {
    using Value = std::optional<T>;
    return {of.name,
            of.expected,
            [=](std::string_view text) {
                const Value value = of.parse(text);
                return value ? std::optional<Value>(value) : std::nullopt;
            },
            [=](const Value& value) { return value ? of.print(*value) : ""; },
            [=](const Json& object, const std::string& key, const Path& folder, Value& value) {
                return of.read(object, key, folder, value.emplace());
            },
            [=](const Value& value, const Path& folder) {
                return value ? of.write(*value, folder) : Json();
            },
            of.choices};
}

Format<bool> toggle();
/// Any text but an empty one.
Format<std::string> text(std::string name);
/// JSON holds it relative to its file.
Format<std::string> path(std::string name);
/// Each is a decimal number, or a fraction such as 1/255.
std::optional<std::vector<double>> parsedReals(std::string_view text);
/// "1,3,224,224" or "224x224".
std::optional<Shape> parsedSizes(std::string_view text);
Format<std::int64_t> count();

/// The row for a member, or for a member's member, that has no flag of its own.
template <typename Owner, auto... Members, typename T>
Setting<Owner> stored(const std::string& key, const Format<T>& format) {
    return {
        .key = key,
        .read =
            [=](const Json& object, const Path& folder, Owner& owner) {
                return format.read(object, key, folder, (owner.*....*Members));
            },
        .write = [=](const Owner& owner,
                     const Path& folder) { return format.write((owner.*....*Members), folder); },
        .print = [](const Owner&, SettingFlags&) {},
        .copy = [](const Owner& from, Owner& to) { (to.*....*Members) = (from.*....*Members); }};
}

/// The row for a member that one flag sets.
template <typename Owner, auto... Members, typename T>
Setting<Owner> single(const std::string& key, const std::string& flag, const Format<T>& format,
                      std::string help) {
    Setting<Owner> row = stored<Owner, Members...>(key, format);
    if (!format.choices.empty()) help += ": " + format.choices;
    row.options.push_back({flag, format.name, std::move(help),
                           [=](const std::string& text, Owner& owner) -> Result<void> {
                               std::optional<T> value = format.parse(text);
                               if (!value) return wrongValue(flag, format.expected, text);
                               (owner.*....*Members) = *std::move(value);
                               return {};
                           }});
    row.print = [=](const Owner& owner, SettingFlags& flags) {
        const Owner usual;
        const T& value = (owner.*....*Members);
        if (value != (usual.*....*Members)) flags.add(flag, format.print(value));
    };
    return row;
}

/// The row for a map, whose flag takes KEY=VALUE. `KEY=` removes the key, if that is no value.
template <auto Member, typename T>
Setting<Recipe> keyed(const std::string& key, const std::string& flag, const std::string& form,
                      const Format<T>& item, std::string help) {
    using Map = std::map<std::string, T>;
    Format<Map> format;
    format.read = [=](const Json& object, const std::string&, const Path& folder,
                      Map& map) -> Result<void> {
        const Json& items = object[key];
        if (!items.is_object()) return fail("\"{}\" must be an object", key);
        for (const auto& entry : items.items()) {
            LD_TRY_IN(fail("in \"{}\"", key),
                      item.read(items, entry.key(), folder, map[entry.key()]));
        }
        return {};
    };
    format.write = [=](const Map& map, const Path& folder) {
        Json items = Json::object();
        for (const auto& [name, value] : map) items[name] = item.write(value, folder);
        return items;
    };
    Setting<Recipe> row = stored<Recipe, Member>(key, format);
    row.options.push_back({flag, form, std::move(help),
                           [=](const std::string& text, Recipe& recipe) -> Result<void> {
                               const std::size_t equals = text.find('=');
                               if (equals == 0 || equals == std::string::npos)
                                   return wrongValue(flag, form, text);
                               const std::string name = text.substr(0, equals);
                               const std::string given = text.substr(equals + 1);
                               (recipe.*Member).erase(name);
                               if (std::optional<T> value = item.parse(given)) {
                                   (recipe.*Member)[name] = *std::move(value);
                               } else if (!given.empty()) {
                                   return wrongValue(flag, item.expected, given);
                               }
                               return {};
                           },
                           /*repeats=*/true});
    row.print = [=](const Recipe& recipe, SettingFlags& flags) {
        for (const auto& [name, value] : recipe.*Member)
            flags.add(flag, name + '=' + item.print(value));
    };
    return row;
}

}  // namespace lowerdeck::formats
