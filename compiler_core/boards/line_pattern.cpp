#include <algorithm>
#include <cctype>

#include "compiler_core/boards/console.h"

namespace lowerdeck {
namespace {

std::size_t spanOf(std::string_view text, std::string_view characters) {
    return std::min(text.find_first_not_of(characters), text.size());
}

std::size_t numberLength(std::string_view text, bool mayBeSigned) {
    const auto digitsAt = [&](std::size_t at) {
        return at < text.size() ? spanOf(text.substr(at), "0123456789") : 0;
    };
    const auto has = [&](std::size_t at, std::string_view any) {
        return at < text.size() && any.find(text[at]) != std::string_view::npos;
    };
    std::size_t end = mayBeSigned && has(0, "+-") ? 1 : 0;
    if (digitsAt(end) == 0) return 0;
    end += digitsAt(end);
    if (has(end, ".") && digitsAt(end + 1) > 0) end += 1 + digitsAt(end + 1);
    const std::size_t exponent = end + (has(end + 1, "+-") ? 2 : 1);
    if (has(end, "eE") && digitsAt(exponent) > 0) end = exponent + digitsAt(exponent);
    return end;
}

std::size_t fieldLength(std::string_view name, std::string_view text) {
    if (name == "base64") {
        return spanOf(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=");
    }
    if (name != "value") return numberLength(text, /*mayBeSigned=*/false);
    for (const std::string_view word : {"true", "false", "inf", "-inf", "nan", "-nan"}) {
        if (text.starts_with(word)) return word.size();
    }
    return numberLength(text, /*mayBeSigned=*/true);
}

}  // namespace

Result<LinePattern> LinePattern::parse(std::string_view text) {
    LinePattern pattern;
    pattern.anchored_ = text.starts_with('^');
    for (std::size_t at = pattern.anchored_ ? 1 : 0; at < text.size(); ++at) {
        Run& run = pattern.runs_.back();
        const auto endsIn = [&](Piece::Kind kind) {
            return !run.empty() && run.back().kind == kind;
        };
        if (text[at] == '*') {
            pattern.runs_.emplace_back();
        } else if (text[at] == ' ' || text[at] == '\t') {
            if (!endsIn(Piece::Kind::Blanks)) run.push_back({Piece::Kind::Blanks, {}});
        } else if (text[at] == '{') {
            const std::size_t end = text.find('}', at);
            if (end == std::string_view::npos) return fail("a brace in \"{}\" is not closed", text);
            run.push_back({Piece::Kind::Field, std::string(text.substr(at + 1, end - at - 1))});
            at = end;
        } else {
            if (text[at] == '\\' && at + 1 < text.size()) ++at;
            if (!endsIn(Piece::Kind::Text)) run.push_back({Piece::Kind::Text, {}});
            run.back().text += text[at];
        }
    }
    if (std::ranges::all_of(pattern.runs_, &Run::empty)) {
        return fail("\"{}\" would match every line", text);
    }
    return pattern;
}

std::optional<std::size_t> LinePattern::matchRun(const Run& run, std::string_view line,
                                                 std::size_t at, Fields& fields) {
    for (const Piece& piece : run) {
        const std::string_view rest = line.substr(at);
        std::size_t length = 0;
        if (piece.kind == Piece::Kind::Text) {
            length = rest.starts_with(piece.text) ? piece.text.size() : 0;
        } else if (piece.kind == Piece::Kind::Blanks) {
            length = spanOf(rest, " \t");
        } else {
            length = fieldLength(piece.text, rest);
            if (length > 0) fields[piece.text] = rest.substr(0, length);
        }
        if (length == 0) return std::nullopt;
        at += length;
    }
    return at;
}

std::optional<LinePattern::Fields> LinePattern::match(std::string_view line) const {
    Fields fields;
    std::size_t at = 0;
    for (const Run& run : runs_) {
        const std::size_t lastStart = anchored_ && &run == &runs_.front() ? 0 : line.size();
        std::optional<std::size_t> end;
        for (; !end && at <= lastStart; ++at) end = matchRun(run, line, at, fields);
        if (!end) return std::nullopt;
        at = *end;
    }
    return fields;
}

std::vector<std::string> LinePattern::fieldNames() const {
    std::vector<std::string> names;
    for (const Run& run : runs_) {
        for (const Piece& piece : run) {
            if (piece.kind == Piece::Kind::Field) names.push_back(piece.text);
        }
    }
    std::ranges::sort(names);
    return names;
}

}  // namespace lowerdeck
