#pragma once

#include "compiler_core/report/text.h"

namespace lowerdeck::report {

struct Column {
    Text title;
    std::string key;         // in JSON and CSV; with none, only people see the column
    Text meaning;            // a tooltip in the window, and a line below the table elsewhere
    bool secondary = false;  // the window leaves it out, since its inspector says the same
};

struct Row {
    std::vector<Text> cells;           // those that are missing at the end are empty
    std::vector<std::string> origins;  // the exported nodes that a click on it selects
    bool summary = false;              // a total or a baseline, which JSON does not list
};

/// Every renderer hides a column that has only empty cells. With no columns, the rows are facts: a
/// title and its value.
struct Table {
    std::vector<Column> columns;
    std::vector<Row> rows;
    int wideColumn = 0;       // takes the room that the others leave
    bool sortsByRow = false;  // the first column sorts the rows back into this order

    Row& add(std::vector<Text> cells) { return rows.emplace_back(Row{std::move(cells)}); }
    /// Adds nothing for an empty value.
    void addFact(Text title, Text value);

    [[nodiscard]] const Text& cell(std::size_t row, std::size_t column) const;
    [[nodiscard]] bool isBlank(std::size_t column) const;
    /// Whether any of its cells has a value, which aligns it to the right.
    [[nodiscard]] bool isNumeric(std::size_t column) const;
    /// The columns that are not blank.
    [[nodiscard]] std::vector<std::size_t> shownColumns() const;
};

/// A titled table, and lines below it. It is left out if it has neither rows nor lines.
struct Section {
    Text title;
    Table table;
    std::vector<Text> notes;

    [[nodiscard]] bool empty() const { return table.rows.empty() && notes.empty(); }
};

}  // namespace lowerdeck::report
