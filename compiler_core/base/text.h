#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lowerdeck {

std::string_view trimmed(std::string_view text);
/// ASCII letters only.
std::string lowered(std::string_view text);
/// Keeps empty parts.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string joined(std::span<const std::string> parts, std::string_view separator = ", ");
/// The candidate that `word` is most likely a slip for, if any is close.
std::optional<std::string> nearestWord(std::string_view word,
                                       std::span<const std::string> candidates);

}  // namespace lowerdeck
