#pragma once

#include <nlohmann/json.hpp>

#include "compiler_core/base/json_file.h"
#include "compiler_core/report/table.h"

namespace lowerdeck::report {

/// What a command answers: sections for people, and the object that `--json` prints.
struct Report {
    Text title;
    std::vector<Section> sections;
    Json data;
    std::optional<std::vector<Message>> messages;  // none where its JSON lists none
};

/// An object for each row but the summaries, of the columns that have a key.
Json rowsJson(const Table& table);
/// As `warnings`, which are bare text, and as `messages`, each with its severity and its node.
void addMessages(Json& object, const std::vector<Message>& messages);
/// An object with room for its members. Without, it copies them all whenever it grows.
Json objectWithRoom(std::size_t members = 28);
/// Null for an empty string.
Json textOrNull(std::string_view text);

/// Indented columns for a terminal, in English.
std::string toText(const Report& report);
std::string toJsonLine(Report report);

/// With control characters spelled out, so that a name from a file cannot steer the terminal.
std::string printable(std::string_view text);

}  // namespace lowerdeck::report
