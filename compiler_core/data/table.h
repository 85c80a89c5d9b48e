#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lowerdeck {

struct TableRow {
    std::size_t line = 0;  // counted from 1
    std::vector<std::string> cells;

    /// Empty beyond the end of the row.
    [[nodiscard]] std::string_view operator[](std::size_t column) const {
        return column < cells.size() ? cells[column] : std::string_view();
    }
};

/// CSV as people save it. Cells are trimmed and may be quoted; empty rows and comments, which start
/// with "# ", are left out. A separator of ' ' stands for any run of blanks.
std::vector<TableRow> parseTable(std::string_view text, char separator);

}  // namespace lowerdeck
