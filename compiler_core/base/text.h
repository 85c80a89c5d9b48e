#pragma once

#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lowerdeck {

inline bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

/// The number that is the whole text. An integer may be given a base.
template <typename Number, typename... Base>
std::optional<Number> toNumber(std::string_view text, Base... base) {
    Number number{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base...);
    return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

/// The number that the text starts with, after any blanks.
template <typename Number = std::size_t>
std::optional<Number> leadingNumber(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    Number number{};
    if (std::from_chars(text.begin(), text.end(), number).ec != std::errc()) return std::nullopt;
    return number;
}

std::string_view trimmed(std::string_view text);
/// Drops a terminal's colour codes and control characters, but for tabs and line feeds.
std::string withoutControlCodes(std::string_view text);
/// The last lines of a log that are not blank, cut short and on one line, to quote in an error.
std::string lastLogLines(std::string_view log, std::size_t count = 1);
/// ASCII letters only.
std::string lowered(std::string_view text);
/// Keeps empty parts.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string joined(std::span<const std::string> parts, std::string_view separator = ", ");
/// The candidate that `word` is most likely a slip for, if any is close.
std::optional<std::string> nearestWord(std::string_view word,
                                       std::span<const std::string> candidates);

std::string toBase64(std::string_view bytes);
std::optional<std::string> fromBase64(std::string_view text);

}  // namespace lowerdeck
