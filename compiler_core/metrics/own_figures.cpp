#include "compiler_core/metrics/own_figures.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "compiler_core/base/json_file.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

std::optional<double> numberIn(std::string_view text) {
    if (text.ends_with('%')) text = trimmed(text.substr(0, text.size() - 1));
    if (text.starts_with('+')) text.remove_prefix(1);
    std::string digits(text);
    // A decimal comma, unless it could as well separate thousands.
    const std::size_t comma = digits.find(',');
    if (comma != std::string::npos && (digits.size() - comma != 4 || digits.starts_with("0,"))) {
        digits[comma] = '.';
    }
    return toNumber<double>(digits);
}

void addLine(NamedFigures& figures, std::string_view line) {
    std::size_t sign = line.find_last_of(":=\t");
    if (sign == std::string_view::npos) sign = line.find(' ');
    if (sign == std::string_view::npos) return;
    std::string_view name = trimmed(line.substr(0, sign));
    if (name.ends_with(':') || name.ends_with('=')) name = trimmed(name.substr(0, name.size() - 1));
    const std::optional<double> value = numberIn(trimmed(line.substr(sign + 1)));
    if (value && !name.empty()) figures.emplace_back(name, *value);
}

/// Whether the text was a JSON object.
bool addObject(NamedFigures& figures, std::string_view text) {
    if (!text.starts_with('{')) return false;
    const Json json = Json::parse(text, nullptr, /*allow_exceptions=*/false);
    if (!json.is_object()) return false;
    for (const auto& [name, value] : json.items()) {
        if (value.is_number()) figures.emplace_back(name, value.get<double>());
    }
    return true;
}

Result<void> requireUsable(const NamedFigures& figures) {
    if (figures.empty()) return fail("it printed no figure, such as 'mAP: 0.5'");
    for (const auto& [name, value] : figures) {
        if (!std::isfinite(value)) return fail("it printed {} for '{}'", value, name);
        if (std::ranges::count(figures, name, &NamedFigures::value_type::first) > 1) {
            return fail("it printed '{}' twice", name);
        }
    }
    return {};
}

}  // namespace

Result<std::vector<std::string>> commandWords(std::string_view command) {
    std::vector<std::string> words;
    bool inWord = false;
    char quote = 0;
    for (std::size_t i = 0; i < command.size(); ++i) {
        const char letter = command[i];
        if (quote == 0 && std::string_view(" \t\r\n").find(letter) != std::string_view::npos) {
            inWord = false;
            continue;
        }
        if (quote == 0 && std::string_view("|&;<>").find(letter) != std::string_view::npos) {
            return fail("no shell runs the command, so put what needs '{}' into a script", letter);
        }
        if (!std::exchange(inWord, true)) words.emplace_back();
        const char next = i + 1 < command.size() ? command[i + 1] : '\0';
        const bool escapable = quote == 0 || (quote == '"' && (next == '"' || next == '\\'));
        if (letter == '\\' && next != 0 && escapable) {
            words.back() += command[++i];
        } else if (quote == 0 && (letter == '"' || letter == '\'')) {
            quote = letter;
        } else if (letter == quote) {
            quote = 0;
        } else {
            words.back() += letter;
        }
    }
    if (quote != 0) return fail("the command has a {} that is never closed", quote);
    if (words.empty()) return fail("the command is empty");
    return words;
}

Result<NamedFigures> parseFigures(std::string_view printed) {
    if (printed.starts_with("\xEF\xBB\xBF")) printed.remove_prefix(3);
    NamedFigures figures;
    for (std::string_view rest = trimmed(printed); !rest.empty();) {
        if (addObject(figures, rest)) break;  // over several lines
        const std::size_t end = std::min(rest.find_first_of("\r\n"), rest.size());
        const std::string_view line = trimmed(rest.substr(0, end));
        if (line.starts_with('{')) {
            if (!addObject(figures, line)) {
                return fail("it printed an object that is not valid JSON, or that holds NaN");
            }
        } else if (!line.starts_with('#')) {
            addLine(figures, line);
        }
        rest = trimmed(rest.substr(end));
    }
    LD_TRY(requireUsable(figures));
    return figures;
}

}  // namespace lowerdeck
