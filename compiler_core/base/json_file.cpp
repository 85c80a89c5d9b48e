#include "compiler_core/base/json_file.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <nlohmann/json.hpp>
#include <set>

#include "compiler_core/base/limits.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

namespace fs = std::filesystem;

/// Finds what the parser itself would let through.
class StructureCheck {
public:
    bool operator()(int depth, Json::parse_event_t event, const Json& parsed) {
        if (depth > limits::jsonDepth)
            problem = fail("it is nested more than {} levels deep", limits::jsonDepth);
        if (problem) return false;
        if (event == Json::parse_event_t::object_start) keys_.emplace_back();
        if (event == Json::parse_event_t::object_end) keys_.pop_back();
        if (event == Json::parse_event_t::key &&
            !keys_.back().insert(parsed.get<std::string>()).second) {
            problem = fail("the key {} appears twice", jsonText(parsed));
        }
        return true;
    }

    std::optional<Error> problem;

private:
    std::vector<std::set<std::string>> keys_;  // of each open object
};

/// The parser's own account, without its error code and the bytes that it echoes.
std::string explanation(const Json::exception& error) {
    std::string_view text = error.what();
    text = text.substr(0, text.find("; last read"));
    const std::size_t dash = text.find(" - ");
    return std::string(
        trimmed(text.substr(dash != std::string_view::npos ? dash + 2 : text.find(' '))));
}

std::string brief(const Json& json) {
    if (json.is_object()) return "an object";
    constexpr std::size_t longest = 60;
    const std::string text = jsonText(json);
    return text.size() <= longest ? text : fmt::format("a long {}", json.type_name());
}

/// Some tools write 3 as 3.0.
bool isWhole(const Json& json) {
    constexpr double largestExact = 0x1p53;
    if (json.is_number_float()) {
        const auto number = json.get<double>();
        return std::trunc(number) == number && std::abs(number) <= largestExact;
    }
    if (!json.is_number_unsigned()) return json.is_number_integer();
    return json.get<std::uint64_t>() <= std::numeric_limits<std::int64_t>::max();
}

template <typename T, typename Fits>
Result<void> readScalar(const Json& object, std::string_view key, T& value, Fits fits,
                        std::string_view expected) {
    const Json* member = memberOf(object, key);
    if (member == nullptr) return {};
    if (!std::invoke(fits, *member)) {
        return fail("\"{}\" must be {}, not {}", key, expected, brief(*member));
    }
    member->get_to(value);
    return {};
}

template <typename T, typename Fits>
Result<void> readList(const Json& object, std::string_view key, std::vector<T>& values, Fits fits,
                      std::string_view expected) {
    const Json* member = memberOf(object, key);
    if (member == nullptr) return {};
    values.clear();
    for (const Json& item : *member) {  // a single value iterates as itself
        if (member->is_object() || !std::invoke(fits, item)) {
            return fail("\"{}\" must be {}, not {}", key, expected, brief(*member));
        }
        values.push_back(item.get<T>());
    }
    return {};
}

Path absolutePath(const Path& path) {
    std::error_code ignored;
    return fs::absolute(path.empty() ? "." : path, ignored);
}

/// With links resolved, so that ".." means the same to us and to the system.
Path realPath(const Path& path) {
    std::error_code error;
    const Path real = fs::weakly_canonical(absolutePath(path), error);
    return error ? absolutePath(path).lexically_normal() : real;
}

}  // namespace

Result<Json> parseJson(std::string_view text) {
    if (trimmed(text).empty()) return fail("it is empty");
    try {
        StructureCheck check;
        Json json = Json::parse(text, std::ref(check), /*allow_exceptions=*/true,
                                /*ignore_comments=*/true);
        if (check.problem) return *check.problem;
        return json;
    } catch (const Json::parse_error& error) {
        const std::string_view read = text.substr(0, std::max<std::size_t>(error.byte, 1) - 1);
        return fail("line {} is not valid JSON ({})", std::ranges::count(read, '\n') + 1,
                    explanation(error));
    } catch (const Json::exception& error) {
        return fail("it is not valid JSON ({})", explanation(error));
    }
}

Result<std::string> readJsonText(const Path& path) {
    std::error_code noSize;
    if (const std::uintmax_t size = fs::file_size(path, noSize);
        !noSize && size > limits::jsonBytes)
        return fail("'{}' has {} bytes, and the limit is {}", path, size, limits::jsonBytes);
    return LD_TRY_IN(fail("cannot read '{}'", path), readTextFile(path));
}

Result<Json> parseJsonOf(const Path& path, std::string_view text) {
    return LD_TRY_IN(fail("cannot read '{}'", path), parseJson(text));
}

Result<Json> readJsonFile(const Path& path) {
    return parseJsonOf(path, LD_TRY(readJsonText(path)));
}

Result<void> writeJsonFile(const Path& path, const Json& json) {
    return writeFileAtomically(path, jsonText(json, 2) + '\n');
}

std::string jsonText(const Json& json, int indent) {
    return json.dump(indent, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

Result<void> requireFormat(const Json& json, std::string_view format, int newest) {
    const Json* found = memberOf(json, "format");
    if (found == nullptr) return fail(R"(it lacks "format": "{}")", format);
    if (!found->is_string() || found->get<std::string>() != format) {
        return fail("its format is {}, not \"{}\"", brief(*found), format);
    }
    std::optional<std::int64_t> version;
    LD_TRY(readMember(json, "version", version));
    if (!version || *version < 1) return fail("it needs a \"version\" from 1 to {}", newest);
    if (*version > newest) {
        return fail(
            "it has format version {}, and this Lowerdeck reads up to version {}; update it",
            *version, newest);
    }
    return {};
}

Result<void> requireKeys(const Json& json, const std::vector<std::string>& known) {
    if (!json.is_object()) return fail("an object was expected, not {}", brief(json));
    for (const auto& item : json.items()) {
        if (isAmong(item.key(), known)) continue;
        if (const auto nearest = nearestWord(item.key(), known)) {
            return fail(R"(the key "{}" is unknown; did you mean "{}"?)", item.key(), *nearest);
        }
        return fail("the key \"{}\" is unknown; the keys are {}", item.key(), joined(known));
    }
    return {};
}

const Json* memberOf(const Json& object, std::string_view key) {
    const auto found = object.find(std::string(key));
    return found == object.end() || found->is_null() ? nullptr : &*found;
}

Result<void> readMember(const Json& object, std::string_view key, bool& value) {
    return readScalar(object, key, value, &Json::is_boolean, "true or false");
}

Result<void> readMember(const Json& object, std::string_view key, std::int64_t& value) {
    return readScalar(object, key, value, isWhole, "a whole number");
}

Result<void> readMember(const Json& object, std::string_view key, double& value) {
    return readScalar(object, key, value, &Json::is_number, "a number");
}

Result<void> readMember(const Json& object, std::string_view key, std::string& value) {
    return readScalar(object, key, value, &Json::is_string, "text in quotes");
}

Result<void> readMember(const Json& object, std::string_view key, std::vector<double>& value) {
    return readList(object, key, value, &Json::is_number, "a list of numbers");
}

Result<void> readMember(const Json& object, std::string_view key,
                        std::vector<std::int64_t>& value) {
    return readList(object, key, value, isWhole, "a list of whole numbers");
}

Result<void> readMember(const Json& object, std::string_view key, std::vector<std::string>& value) {
    return readList(object, key, value, &Json::is_string, "a list of texts");
}

std::string storedPath(const Path& path, const Path& folder) {
    const auto leaves = [](const Path& relative) {
        return relative.empty() || isAmong("..", relative);
    };
    // A link inside the folder moves with it, so it is not followed.
    const Path inside = absolutePath(path).lexically_relative(absolutePath(folder));
    if (!leaves(inside)) return inside.lexically_normal().generic_string();

    const Path real = realPath(path);
    const Path base = realPath(folder);
    const Path relative = real.lexically_relative(base);
    // What shares only the root with the folder will not move together with it.
    const Path below = base.relative_path();
    const bool unrelated =
        std::ranges::count(relative, "..") == std::distance(below.begin(), below.end());
    return (unrelated ? real : relative).generic_string();
}

Path resolvedPath(const std::string& stored, const Path& folder) {
    if (Path(stored).is_absolute()) return stored;
    return (realPath(folder) / stored).lexically_normal();
}

}  // namespace lowerdeck
