#include "compiler_core/report/table.h"

#include <algorithm>

namespace lowerdeck::report {

void Table::addFact(Text title, Text value) {
    if (!value.empty()) add({std::move(title), list({std::move(value)})});
}

const Text& Table::cell(std::size_t row, std::size_t column) const {
    static const Text none;
    return column < rows[row].cells.size() ? rows[row].cells[column] : none;
}

bool Table::isBlank(std::size_t column) const {
    return std::ranges::all_of(rows, [&](const Row& row) {
        return column >= row.cells.size() || row.cells[column].empty();
    });
}

bool Table::isNumeric(std::size_t column) const {
    return std::ranges::any_of(rows, [&](const Row& row) {
        return column < row.cells.size() && row.cells[column].value.has_value();
    });
}

std::vector<std::size_t> Table::shownColumns() const {
    std::size_t count = 0;
    for (const Row& row : rows) count = std::max(count, row.cells.size());
    std::vector<std::size_t> shown;
    for (std::size_t column = 0; column < count; ++column) {
        if (!isBlank(column)) shown.push_back(column);
    }
    return shown;
}

}  // namespace lowerdeck::report
