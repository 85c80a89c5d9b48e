#include "compiler_core/recipe/json_comments.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

/// The keys that lead to a member. An object in a list goes by its content, as its index may
/// change.
using JsonPlace = std::vector<std::string>;

struct JsonOutline {
    std::map<JsonPlace, std::size_t> lines;  // where the line of each place starts
    std::vector<std::pair<JsonPlace, std::string_view>> comments;
};

std::size_t endOfString(std::string_view text, std::size_t quote) {
    std::size_t end = quote + 1;
    while (text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    return end + 1;
}

std::size_t endOfComment(std::string_view text, std::size_t slash) {
    if (text[slash + 1] == '*') return text.find("*/", slash + 2) + 2;
    return std::min(text.find('\n', slash), text.size());
}

/// A comment is about the member that starts in its line, or else about the next one.
JsonOutline outlineOf(std::string_view text, const Json& root) {
    struct Container {
        const Json* json;
        JsonPlace place;
        std::size_t index = 0;  // of the current item
    };
    JsonOutline outline;
    std::vector<Container> open;
    JsonPlace place;
    JsonPlace first;  // of those that start in the last line that has any
    const Json* value = &root;
    std::size_t placed = 0;  // comments whose subject is known
    std::size_t line = 0;
    const auto enter = [&](JsonPlace parent, const std::string& step) {
        place = std::move(parent);
        place.push_back(step);
        outline.lines.emplace(place, line);
        if (first.empty() || outline.lines[first] != line) first = place;
        for (; placed < outline.comments.size(); ++placed) outline.comments[placed].first = place;
    };
    bool expectsKey = false;
    for (std::size_t at = 0, next = 1; at < text.size(); at = next++) {
        const char letter = text[at];
        if (letter == '\n') {
            line = next;
        } else if (letter == '/') {
            next = endOfComment(text, at);
            outline.comments.emplace_back(first, trimmed(text.substr(at, next - at)));
            if (!first.empty() && outline.lines[first] == line) placed = outline.comments.size();
        } else if (letter == '"') {
            next = endOfString(text, at);
            if (!std::exchange(expectsKey, false)) continue;
            const std::string key = Json::parse(text.substr(at, next - at));
            value = &open.back().json->at(key);
            enter(open.back().place, key);
        } else if (letter == '{' || letter == '[') {
            if (!open.empty() && open.back().json->is_array()) {
                value = &open.back().json->at(open.back().index);
                enter(open.back().place, nlohmann::json(*value).dump());
            }
            open.push_back({value, place});
            expectsKey = letter == '{';
            if (open.size() == 1) placed = outline.comments.size();  // those above the file
        } else if (letter == ',') {
            ++open.back().index;
            expectsKey = open.back().json->is_object();
        } else if (letter == '}' || letter == ']') {
            open.pop_back();
            expectsKey = false;
        }
    }
    return outline;
}

}  // namespace

std::string withCommentsOf(std::string_view earlier, const Json& json) {
    std::string text = jsonText(json, 2) + '\n';
    const Result<Json> old = parseJson(earlier);
    if (!old) return text;
    const JsonOutline now = outlineOf(text, json);
    std::map<std::size_t, std::string> above;
    for (auto [place, comment] : outlineOf(earlier, *old).comments) {
        while (!place.empty() && !now.lines.contains(place)) place.pop_back();
        above[place.empty() ? 0 : now.lines.at(place)] +=
            fmt::format("{:{}}{}\n", "", 2 * place.size(), comment);
    }
    std::string merged;
    std::size_t copied = 0;
    for (const auto& [line, comments] : above) {
        merged += text.substr(copied, line - copied) + comments;
        copied = line;
    }
    return merged + text.substr(copied);
}

}  // namespace lowerdeck
