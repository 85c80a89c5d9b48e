#include "compiler_core/data/table.h"

#include <algorithm>

#include "compiler_core/data/words.h"

namespace lowerdeck {
namespace {

/// Removes a quoted part from the front of `text`. A quote that is never closed is ordinary text.
std::string takeQuoted(std::string_view& text) {
    std::string content;
    for (std::size_t i = 1; text.starts_with('"') && i < text.size(); ++i) {
        if (text.substr(i).starts_with("\"\"")) {
            ++i;
        } else if (text[i] == '"') {
            text.remove_prefix(i + 1);
            return content;
        }
        content += text[i];
    }
    return {};
}

/// Leaves `text` at the separator or the line end after the cell.
std::string takeCell(std::string_view& text, char separator) {
    const std::string_view blanks = separator == '\t' ? " " : " \t";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    std::string cell = takeQuoted(text);
    const std::string ends{separator, '\n', separator == ' ' ? '\t' : '\n'};
    const std::string_view plain = text.substr(0, text.find_first_of(ends));
    text.remove_prefix(plain.size());
    return withPlainBlanks(cell.append(plain));
}

}  // namespace

std::vector<TableRow> parseTable(std::string_view text, char separator) {
    std::vector<TableRow> rows;
    for (std::size_t line = 1; !text.empty();) {
        const std::string_view before = text;
        TableRow row{.line = line};
        if (text.starts_with("# ")) text.remove_prefix(std::min(text.find('\n'), text.size()));
        for (bool more = true; more;) {
            row.cells.push_back(takeCell(text, separator));
            more = !text.empty() && text.front() != '\n';
            if (!text.empty()) text.remove_prefix(1);
        }
        line += std::ranges::count(before.substr(0, before.size() - text.size()), '\n');
        while (!row.cells.empty() && row.cells.back().empty()) row.cells.pop_back();
        if (!row.cells.empty()) rows.push_back(std::move(row));
    }
    return rows;
}

}  // namespace lowerdeck
