#include "compiler_core/report/report.h"

#include <algorithm>

namespace lowerdeck::report {
namespace {

Json cellJson(const Text& cell) {
    if (cell.value) {
        return cell.whole ? Json(static_cast<std::int64_t>(*cell.value)) : Json(*cell.value);
    }
    if (cell.kind == Text::Kind::None) return {};
    if (cell.kind != Text::Kind::List) return render(cell);
    Json items = Json::array();
    for (const Text& part : cell.parts) items.push_back(cellJson(part));
    return items;
}

/// Counts UTF-8 characters, not bytes.
std::size_t widthOf(std::string_view text) {
    return std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; });
}

std::string lineOf(const Text& text) {
    return text.empty() ? "" : printable(render(text)) + '\n';
}

std::string tableText(const Table& table) {
    const bool hasTitles = std::ranges::any_of(
        table.columns, [](const Column& column) { return !column.title.empty(); });
    std::vector<std::string> lines(table.rows.size() + (hasTitles ? 1 : 0));
    Table legend;
    for (const std::size_t column : table.shownColumns()) {
        std::vector<std::string> cells;
        if (hasTitles) {
            cells.push_back(printable(render(table.columns[column].title)));
            legend.addFact(table.columns[column].title, table.columns[column].meaning);
        }
        for (std::size_t row = 0; row < table.rows.size(); ++row)
            cells.push_back(printable(render(table.cell(row, column))));
        const std::size_t width = widthOf(std::ranges::max(cells, {}, widthOf));
        const bool isNumeric = table.isNumeric(column);
        for (std::size_t line = 0; line < lines.size(); ++line) {
            const std::string gap(width - widthOf(cells[line]), ' ');
            lines[line] += "  " + (isNumeric ? gap + cells[line] : cells[line] + gap);
        }
    }
    std::string text;
    for (const std::string& line : lines)
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    return legend.rows.empty() ? text : text + '\n' + tableText(legend);
}

}  // namespace

Json rowsJson(const Table& table) {
    Json rows = Json::array();
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        if (table.rows[row].summary) continue;
        Json& object = rows.emplace_back(objectWithRoom(table.columns.size() + 8));
        for (std::size_t column = 0; column < table.columns.size(); ++column) {
            const std::string& key = table.columns[column].key;
            if (!key.empty()) object[key] = cellJson(table.cell(row, column));
        }
    }
    return rows;
}

void addMessages(Json& object, const std::vector<Message>& messages) {
    object["warnings"] = toStrings(messages);
    Json& all = object["messages"] = Json::array();
    for (const Message& each : messages) {
        // An error that the command got over is a warning to its user.
        all.push_back({{"severity", toString(std::max(each.severity, Severity::Warning))},
                       {"message", each.message()},
                       {"node", textOrNull(each.origin)}});
    }
}

Json objectWithRoom(std::size_t members) {
    Json::object_t object;
    object.reserve(members);
    return object;
}

Json textOrNull(std::string_view text) {
    return text.empty() ? Json() : Json(text);
}

std::string toText(const Report& report) {
    std::string text = lineOf(report.title);
    for (const Section& section : report.sections) {
        if (section.empty()) continue;
        const bool followsTitle = &section == report.sections.data() && section.title.empty() &&
                                  section.table.columns.empty();
        if (!text.empty() && !followsTitle) text += '\n';
        text += lineOf(section.title);
        if (!section.table.rows.empty()) text += tableText(section.table);
        if (!section.table.rows.empty() && !section.notes.empty()) text += '\n';
        for (const Text& note : section.notes) text += lineOf(note);
    }
    return text;
}

std::string toJsonLine(Report report) {
    if (report.messages) addMessages(report.data, *report.messages);
    return jsonText(report.data) + '\n';
}

std::string printable(std::string_view text) {
    constexpr unsigned char erase = 0x7F;
    std::string result;
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < ' ' || byte == erase) {
            result += letter == '\n' ? "\\n" : fmt::format("\\x{:02x}", byte);
        } else {
            result += letter;
        }
    }
    return result;
}

}  // namespace lowerdeck::report
