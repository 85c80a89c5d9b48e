#include "compiler_core/report/text.h"

#include <algorithm>
#include <cmath>

#include "compiler_core/metrics/difference.h"

namespace lowerdeck::report {
namespace {

Text ofKind(Text::Kind kind, std::vector<Text> parts, std::string_view words = {}) {
    Text text(words);
    text.kind = kind;
    text.parts = std::move(parts);
    return text;
}

/// In one pass, so that a "%1" in an argument stays as it is.
std::string substituted(const Text& text, const Language& language) {
    const bool isPlural = text.value && text.words.find("%n") != std::string::npos;
    const std::string pattern =
        language.translate(text.words, isPlural ? static_cast<int>(*text.value) : -1);
    std::string result;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const auto index = static_cast<std::size_t>(pattern[at + 1] - '1');
        if (pattern[at] == '%' && index < text.parts.size()) {
            result += render(text.parts[index], language);
            ++at;
        } else {
            result += pattern[at];
        }
    }
    return result;
}

}  // namespace

Text::Text(const Message& clause)
    : kind(Kind::Clause), message(std::make_shared<const Message>(clause)) {}

Text::Text(Provenance provenance) {
    switch (provenance) {
        case Provenance::Measured: *this = tr("measured"); break;
        case Provenance::Simulated: *this = tr("simulated"); break;
        case Provenance::Estimated: *this = tr("estimated"); break;
    }
}

bool Text::empty() const {
    if (kind == Kind::None || kind == Kind::Plain || kind == Kind::Pattern) return words.empty();
    return kind == Kind::List && std::ranges::all_of(parts, &Text::empty);
}

Text Text::valued(std::optional<double> number) && {
    value = number;
    return std::move(*this);
}

Text Text::tipped(Text line) && {
    if (!line.empty()) tip.push_back(std::move(line));
    return std::move(*this);
}

Text Text::marked(Mark newMark) && {
    mark = newMark;
    return std::move(*this);
}

Text Text::from(Provenance provenance) && {
    italic = provenance != Provenance::Measured;
    return std::move(*this);
}

std::string Language::translate(const std::string& english, int count) const {
    return count < 0 ? english
                     : std::string(english).replace(english.find("%n"), 2, std::to_string(count));
}

std::string Language::number(double value, char format, int digits) const {
    return format == 'f' ? fmt::format("{:.{}f}", value, digits)
                         : fmt::format("{:.{}g}", value, digits);
}

std::string Language::clause(const Message& message) const {
    return message.message();
}

std::string Language::capitalized(std::string words, bool /*fullStop*/) const {
    return words;
}

std::string render(const Text& text, const Language& language) {
    using enum Text::Kind;
    switch (text.kind) {
        case None:
        case Plain: return text.words;
        case Pattern: return substituted(text, language);
        case Fixed: return language.number(*text.value, 'f', text.digits);
        case General: return language.number(*text.value, 'g', text.digits);
        case Clause: return language.clause(*text.message);
        case Capitalized:
        case Sentence:
            return language.capitalized(render(text.parts[0], language), text.kind == Sentence);
        case List: break;
    }
    std::string all;
    for (const Text& part : text.parts) {
        if (!part.empty()) all += (all.empty() ? "" : text.words) + render(part, language);
    }
    return all;
}

Text phrase(std::string_view pattern, std::vector<Text> arguments) {
    return ofKind(Text::Kind::Pattern, std::move(arguments), pattern);
}

Text plural(std::size_t count, Text one, Text many) {
    return std::move(count == 1 ? one : many).valued(count);
}

Text counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Text samples(std::size_t count) {
    return plural(count, tr("1 sample"), tr("%n samples"));
}

Text operators(std::size_t count) {
    return plural(count, tr("1 op"), tr("%n ops"));
}

Text list(std::vector<Text> parts, std::string_view separator) {
    return ofKind(Text::Kind::List, std::move(parts), separator);
}

Text dotted(std::vector<Text> parts) {
    return list(std::move(parts), " · ");
}

Text names(std::span<const std::string> all, std::string_view separator) {
    return list({all.begin(), all.end()}, separator);
}

Text someOf(std::vector<Text> all, std::size_t max) {
    const std::size_t rest = all.size() - std::min(all.size(), max);
    all.resize(all.size() - rest);
    return rest == 0 ? list(std::move(all)) : tr("%1 and %2 more", list(std::move(all)), rest);
}

Text someOf(std::span<const std::string> all, std::size_t max) {
    return someOf(names(all).parts, max);
}

Text capitalized(Text text) {
    return ofKind(Text::Kind::Capitalized, {std::move(text)});
}

Text sentence(Text clause) {
    return ofKind(Text::Kind::Sentence, {std::move(clause)});
}

Text withProvenance(Text number, Provenance provenance) {
    const Value value = number.value;
    return list({std::move(number), provenance}).valued(value).from(provenance);
}

Text fixed(Value number, int decimals) {
    Text text;
    text.kind = number ? Text::Kind::Fixed : Text::Kind::None;
    text.digits = decimals;
    return std::move(text).valued(number);
}

Text number(Value number) {
    Text text = fixed(number, 5);
    if (number) text.kind = Text::Kind::General;
    return text;
}

Text rounded(double number) {
    const double decimals = number > 0 ? 2 - std::floor(std::log10(number)) : 0;
    return fixed(number, static_cast<int>(std::clamp(decimals, 0.0, 5.0)));
}

Text withSign(double number, Text magnitude) {
    if (number == 0) return magnitude;
    return list({number > 0 ? "+" : "-", std::move(magnitude)}, "").valued(number);
}

Text amount(double count) {
    if (count < 1e6) return fixed(count, 0);
    return (count < 1e9 ? tr("%1 M", rounded(count / 1e6)) : tr("%1 G", rounded(count / 1e9)))
        .valued(count);
}

Text bytes(std::size_t count) {
    constexpr double kibibyte = 1024;
    const double size = static_cast<double>(count) / kibibyte;
    Text text;
    if (size < 1) {
        text = tr("%1 B", std::to_string(count));
    } else if (size < kibibyte) {
        text = tr("%1 KiB", rounded(size));
    } else {
        text = tr("%1 MiB", rounded(size / kibibyte));
    }
    text.whole = true;
    return std::move(text).valued(count);
}

Text knownBytes(std::size_t count) {
    return count > 0 ? bytes(count) : Text();
}

Text milliseconds(double time) {
    return tr("%1 ms", rounded(time)).valued(time);
}

Text percent(Value share, int decimals) {
    return share ? tr("%1%", fixed(share, decimals)).valued(share) : Text();
}

Text share(double part, double total) {
    return percent(total > 0 ? part * (100 / total) : 0, 1);
}

Text decibels(Value snrDb) {
    if (!snrDb) return {};
    return (*snrDb >= highestSnrDb ? tr("exact") : tr("%1 dB", fixed(snrDb, 1))).valued(snrDb);
}

Text cosine(double similarity) {
    return fixed(similarity, 6);
}

}  // namespace lowerdeck::report
