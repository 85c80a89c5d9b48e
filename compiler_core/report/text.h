#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "compiler_core/metrics/run_result.h"

// Words and numbers that are not yet in any language, and the one format of each unit.

namespace lowerdeck::report {

enum class Mark : std::uint8_t { None, Error, Warning, Note, Check, Star };

/// A cell, a title or a part of one. The functions below make them.
struct Text {
    enum class Kind : std::uint8_t {
        None,         // null in JSON
        Plain,        // never translated or taken for markup
        Pattern,      // `words`, with `parts` for %1 to %9 and `value` for %n
        Fixed,        // `value` with `digits` decimals
        General,      // `value` with `digits` significant digits
        List,         // `parts` with `words` between those that are not empty
        Clause,       // `message`
        Capitalized,  // its one part, with a capital in the window
        Sentence,     // and with a full stop
    };

    Text() = default;
    Text(std::string plain) : kind(Kind::Plain), words(std::move(plain)) {}
    Text(std::string_view plain) : Text(std::string(plain)) {}
    Text(const char* plain) : Text(std::string(plain)) {}
    Text(const Message& clause);
    Text(Provenance provenance);
    template <std::integral Count>
    Text(Count count) : kind(Kind::Fixed), whole(true), value(static_cast<double>(count)) {}
    template <typename T>
    Text(const std::optional<T>& optional) : Text(optional ? Text(*optional) : Text()) {}

    [[nodiscard]] bool empty() const;
    [[nodiscard]] Text valued(std::optional<double> number) &&;
    /// Adds a line to the tooltip.
    [[nodiscard]] Text tipped(Text line) &&;
    [[nodiscard]] Text marked(Mark newMark) &&;
    /// In italics unless it was measured.
    [[nodiscard]] Text from(Provenance provenance) &&;

    Kind kind = Kind::None;
    Mark mark = Mark::None;
    bool italic = false;
    bool whole = false;  // JSON has `value` as an integer
    int digits = 0;
    std::optional<double> value;  // what a cell sorts by, and what JSON and CSV have of it
    std::string words;
    std::vector<Text> parts;
    std::vector<Text> tip;
    std::shared_ptr<const Message> message;
};

/// English as the command line prints it. The window overrides it.
class Language {
public:
    virtual ~Language() = default;
    /// `count` chooses the plural form, and is -1 if there is none.
    [[nodiscard]] virtual std::string translate(const std::string& english, int count) const;
    /// `format` is 'f' or 'g', as in printf.
    [[nodiscard]] virtual std::string number(double value, char format, int digits) const;
    [[nodiscard]] virtual std::string clause(const Message& message) const;
    [[nodiscard]] virtual std::string capitalized(std::string words, bool fullStop) const;
};

std::string render(const Text& text, const Language& language = {});

/// A pattern that tools/translations.py does not collect: one that only the command line shows, or
/// a title that is marked where it is defined.
Text phrase(std::string_view pattern, std::vector<Text> arguments = {});

/// tools/translations.py collects the literal. Its placeholders are Qt's.
template <typename... Arguments>
Text tr(const char* pattern, Arguments&&... arguments) {
    Text text = phrase(pattern);
    (text.parts.emplace_back(std::forward<Arguments>(arguments)), ...);
    return text;
}

/// `one` for a count of 1, and otherwise `many`, which has a %n.
Text plural(std::size_t count, Text one, Text many);
/// "1 run", "2 runs". Never translated.
Text counted(std::size_t count, std::string_view noun);
Text samples(std::size_t count);
Text operators(std::size_t count);

Text list(std::vector<Text> parts, std::string_view separator = ", ");
Text dotted(std::vector<Text> parts);
Text names(std::span<const std::string> all, std::string_view separator = ", ");
/// "a, b and 3 more"
Text someOf(std::vector<Text> all, std::size_t max);
Text someOf(std::span<const std::string> all, std::size_t max);
Text capitalized(Text text);
Text sentence(Text clause);
/// "0.31 ms, measured", with the number's value.
Text withProvenance(Text number, Provenance provenance);

// Each unit is empty for no value.
using Value = std::optional<double>;

Text fixed(Value number, int decimals);
/// Five significant digits.
Text number(Value number);
/// Three significant digits, and never an exponent.
Text rounded(double number);
/// "+0.25" or "-0.25", in the format of `magnitude`.
Text withSign(double number, Text magnitude);
/// Of cycles or multiply-accumulates: "1250", "12.3 M".
Text amount(double count);
/// "512 B", "96.3 KiB"
Text bytes(std::size_t count);
/// The same, but empty for 0, which stands for a size that is not known.
Text knownBytes(std::size_t count);
Text milliseconds(double time);
/// Of a score, unless `decimals` says otherwise.
Text percent(Value share, int decimals = 2);
/// Of a total: "12.5%".
Text share(double part, double total = 100);
/// "12.3 dB", or "exact".
Text decibels(Value snrDb);
Text cosine(double similarity);

}  // namespace lowerdeck::report
