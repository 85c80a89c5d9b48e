#include "compiler_core/data/words.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

constexpr std::string_view digits = "0123456789";

/// Removes the leading digits from `text` and returns them without their leading zeros.
std::string_view takeNumber(std::string_view& text) {
    const std::string_view number = text.substr(0, text.find_first_not_of(digits));
    text.remove_prefix(number.size());
    return number.substr(std::min(number.find_first_not_of('0'), number.size()));
}

std::optional<std::int64_t> fromExponentForm(std::string_view text) {
    constexpr double largestExact = 1e15;
    const std::optional<double> value = toNumber<double>(text);
    if (!value || std::abs(*value) > largestExact || *value != std::trunc(*value))
        return std::nullopt;
    return static_cast<std::int64_t>(*value);
}

}  // namespace

std::optional<std::int64_t> wholeNumber(std::string_view text) {
    if (text.starts_with('+')) text.remove_prefix(1);
    if (text.find_first_of("eE") != std::string_view::npos) return fromExponentForm(text);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{}) return std::nullopt;
    const std::string_view rest = text.substr(end - text.data());
    // Three zeros could as well be a group of thousands.
    const bool zeroFraction = rest.find_first_of(".,") == 0 && rest.size() != 4 &&
                              rest.find_first_not_of('0', 1) == std::string_view::npos;
    return rest.empty() || zeroFraction ? std::optional(value) : std::nullopt;
}

bool naturallyBefore(std::string_view left, std::string_view right) {
    const bool alphabetically = left < right;
    while (!left.empty() && !right.empty()) {
        if (left.find_first_of(digits) == 0 && right.find_first_of(digits) == 0) {
            const std::string_view first = takeNumber(left);
            const std::string_view second = takeNumber(right);
            if (first.size() != second.size()) return first.size() < second.size();
            if (first != second) return first < second;
        } else if (left.front() == right.front()) {
            left.remove_prefix(1);
            right.remove_prefix(1);
        } else {
            break;
        }
    }
    return left == right ? alphabetically : left < right;
}

std::string withPlainBlanks(std::string_view text) {
    std::string plain = withoutControlCodes(text);
    for (const std::string_view blank : {"\u00a0", "\u202f", "\n"}) {
        for (std::size_t at = 0; (at = plain.find(blank, at)) != std::string::npos;)
            plain.replace(at, blank.size(), " ");
    }
    return std::string(trimmed(plain));
}

bool isSplitName(std::string_view name) {
    std::string word = lowered(name);
    if (word.size() > 4 && word.substr(word.size() - 4).starts_with("20"))
        word.resize(word.size() - 4);
    return isAmong<std::string_view>(
        word, {"train", "training", "val", "valid", "validation", "test", "testing"});
}

std::string extensionOf(const Path& path) {
    return lowered(path.extension().native());
}

std::string quotedList(std::span<const std::string> names) {
    constexpr std::size_t maxShown = 5;
    if (names.empty()) return "none";
    std::string list = "'" + joined(names.first(std::min(names.size(), maxShown)), "', '") + "'";
    if (names.size() <= maxShown) return list;
    return fmt::format("{} and {} more", list, names.size() - maxShown);
}

}  // namespace lowerdeck
