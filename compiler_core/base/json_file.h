#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler_core/base/files.h"

// What all of our JSON files have in common.

namespace lowerdeck {

using Json = nlohmann::ordered_json;

/// A byte order mark and comments are fine. Errors say what is wrong with "it", and in which line.
Result<Json> parseJson(std::string_view text);
/// Errors name the file.
Result<Json> readJsonFile(const Path& path);
/// Its two halves.
Result<std::string> readJsonText(const Path& path);
Result<Json> parseJsonOf(const Path& path, std::string_view text);
Result<void> writeJsonFile(const Path& path, const Json& json);
/// On one line unless `indent` is given. Bytes that are not UTF-8 become U+FFFD.
std::string jsonText(const Json& json, int indent = -1);

/// Fails unless `json` is an object whose "format" is this one, in a version up to `newest`.
Result<void> requireFormat(const Json& json, std::string_view format, int newest);
/// Fails unless `json` is an object with no other keys. An unknown key gets the nearest known one.
Result<void> requireKeys(const Json& json, const std::vector<std::string>& known);

/// The member, or null if it is absent or itself null.
const Json* memberOf(const Json& object, std::string_view key);

/// Each leaves `value` alone if the member is absent or null, and fails if it has another type.
Result<void> readMember(const Json& object, std::string_view key, bool& value);
Result<void> readMember(const Json& object, std::string_view key, std::int64_t& value);
Result<void> readMember(const Json& object, std::string_view key, double& value);
Result<void> readMember(const Json& object, std::string_view key, std::string& value);
/// A single item counts as a list of one.
Result<void> readMember(const Json& object, std::string_view key, std::vector<double>& value);
Result<void> readMember(const Json& object, std::string_view key, std::vector<std::int64_t>& value);
Result<void> readMember(const Json& object, std::string_view key, std::vector<std::string>& value);

template <typename T>
Result<void> readMember(const Json& object, std::string_view key, std::optional<T>& value) {
    return memberOf(object, key) != nullptr ? readMember(object, key, value.emplace())
                                            : Result<void>();
}

/// The value, or JSON's null. Needs the whole of json.hpp where it is used.
template <typename T, typename Value = Json>
Value orNull(const std::optional<T>& value) {
    return value ? Value(*value) : Value();
}

/// A path as a file in `folder` stores it, and back. The second yields an absolute path.
std::string storedPath(const Path& path, const Path& folder);
Path resolvedPath(const std::string& stored, const Path& folder);

}  // namespace lowerdeck
