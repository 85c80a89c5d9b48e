// docs/reference/commands.md and options.md are written from what the programs print.

#include <map>

#include "compiler_core/base/text.h"
#include "tests/app/cli/command_line.h"
#include "tests/docs/generated_page.h"

namespace lowerdeck::test {
namespace {

struct HelpRow {
    std::string heading, usage, meaning;

    bool operator==(const HelpRow&) const = default;
    /// The first of its long names.
    [[nodiscard]] std::string flag() const {
        const std::size_t start = usage.starts_with('-') ? usage.find("--") : 0;
        if (start == std::string::npos) return usage;
        return usage.substr(start, usage.find_first_of(", ", start) - start);
    }
};

struct HelpPage {
    std::string name, summary, usage;
    std::vector<HelpRow> rows;
};

HelpPage parseHelp(std::string name, const std::string& text) {
    constexpr std::size_t meaningColumn = 32;
    const std::string indent(meaningColumn, ' ');
    const std::vector<std::string_view> lines = split(text, '\n');
    HelpPage page{std::move(name), std::string(lines.at(0)), std::string(lines.at(1)), {}};
    page.usage.erase(0, page.usage.find(' ') + 1);
    if (page.summary.ends_with('.')) page.summary.pop_back();
    const std::regex parserMarks(R"(\{false\}| REQUIRED|(\.\.\.) \.\.\.)");
    std::string heading;
    for (std::size_t at = 2; at + 1 < lines.size(); ++at) {
        const std::string_view line = lines[at];
        if (line.empty()) continue;
        if (!line.starts_with(' ')) {
            heading = line.substr(0, line.size() - 1);
            continue;
        }
        // A long usage has its line to itself.
        const bool wraps = lines[at + 1].starts_with(indent);
        const std::string usage(trimmed(wraps ? line : line.substr(0, meaningColumn)));
        std::string meaning(trimmed(wraps ? lines[++at] : line.substr(meaningColumn)));
        if (usage.starts_with('-') && usage.ends_with(" REQUIRED")) meaning += " (required)";
        page.rows.push_back({heading, std::regex_replace(usage, parserMarks, "$1"), meaning});
    }
    return page;
}

bool hasRow(const std::vector<HelpRow>& rows, const HelpRow& row) {
    return std::ranges::find(rows, row) != rows.end();
}

/// The flags that three commands or more take, each in its most common wording.
std::vector<HelpRow> sharedRows(const std::vector<HelpPage>& pages) {
    const auto uses = [&](const HelpRow& row) {
        return std::ranges::count_if(pages,
                                     [&](const auto& page) { return hasRow(page.rows, row); });
    };
    std::vector<HelpRow> shared;
    for (const HelpPage& page : pages) {
        for (const HelpRow& row : page.rows) {
            if (!row.usage.starts_with('-') || uses(row) < 3) continue;
            const auto same = std::ranges::find(shared, row.flag(), &HelpRow::flag);
            if (same == shared.end()) {
                shared.push_back(row);
            } else if (uses(row) > uses(*same)) {
                *same = row;
            }
        }
    }
    return shared;
}

std::string flagTable(const std::vector<HelpRow>& rows) {
    if (rows.empty()) return "";
    std::string table = "\n| Argument | Meaning |\n|---|---|\n";
    for (const HelpRow& row : rows)
        table += fmt::format("| {} | {} |\n", usageCell(row.usage), helpCell(row.meaning));
    return table;
}

using FlagGroups = std::map<std::string, std::vector<HelpRow>>;

std::string commandSection(const HelpPage& page, const FlagGroups& groups) {
    std::vector<HelpRow> own = page.rows;
    std::string others;
    for (const auto& [title, rows] : groups) {
        std::vector<std::string> taken;
        std::vector<std::string> lacking;
        for (const HelpRow& row : rows) {
            if (std::erase(own, row) > 0) {
                taken.push_back('`' + row.flag() + '`');
            } else if (std::ranges::count(own, row.flag(), &HelpRow::flag) == 0) {
                lacking.push_back('`' + row.flag() + '`');
            }
        }
        if (taken.empty()) continue;
        std::string anchor = lowered(title);
        std::ranges::replace(anchor, ' ', '-');
        others += fmt::format("- [{}](#{})", title, anchor);
        if (2 * taken.size() <= rows.size()) {
            others += ": " + joined(taken);
        } else if (!lacking.empty()) {
            others += ", except " + joined(lacking);
        }
        others += '\n';
    }
    return fmt::format("\n## {}\n\n{}.\n\n`{}`\n{}\nIt also takes:\n\n{}", page.name, page.summary,
                       page.usage, flagTable(own), others);
}

std::string codeList(const json& words) {
    std::vector<std::string> cells;
    for (const json& word : words) cells.push_back(usageCell(word));
    return joined(cells);
}

std::string optionTable(const json& options) {
    std::string table = "\n| Option | Meaning | Values |\n|---|---|---|\n";
    for (const json& option : options) {
        std::string choices = codeList(option.at("choices"));
        if (const std::string usual = option.value("default", ""); !usual.empty())
            choices += fmt::format(" (default `{}`)", usual);
        table += fmt::format("| {} | {} | {} |\n", usageCell(option.at("name")),
                             helpCell(option.at("help")), choices);
    }
    return table;
}

std::string targetSections(const json& targets) {
    std::string text =
        "\n## Targets\n\n| Target | Chip | Precisions | Back ends, in order |\n"
        "|---|---|---|---|\n";
    std::vector<std::pair<json, json>> namesByOptions;
    for (const json& target : targets) {
        text += fmt::format("| {} | {} | {} | {} |\n", usageCell(target.at("name")),
                            helpCell(target.at("title")), codeList(target.at("precisions")),
                            codeList(target.at("backends")));
        const json& options = target.at("options");
        if (options.empty()) continue;
        if (namesByOptions.empty() || namesByOptions.back().second != options)
            namesByOptions.emplace_back(json::array(), options);
        namesByOptions.back().first.push_back(target.at("name"));
    }
    text += "\n## Target options\n";
    for (const auto& [names, options] : namesByOptions)
        text += fmt::format("\nFor {}:\n{}", codeList(names), optionTable(options));
    return text;
}

class Reference : public CommandLine {
protected:
    Reference() { environment["XDG_CONFIG_HOME"] = folder / "config"; }  // no boards of one's own
};

TEST_F(Reference, OfCommandsIsWhatTheHelpSays) {
    std::string text = "\n| Command | What it does |\n|---|---|\n";
    std::vector<HelpPage> pages;
    for (const HelpRow& row : parseHelp("", succeeds({"--help"}).output).rows) {
        if (row.heading != "Subcommands") continue;
        text += fmt::format("| [`{0}`](#{0}) | {1} |\n", row.usage, row.meaning);
        pages.push_back(parseHelp(row.usage, succeeds({row.usage, "--help"}).output));
    }
    const Command window{binaryDir() / "bin/lowerdeck", {"--help"}, folder.path(), environment};
    pages.push_back(parseHelp("lowerdeck", must(runCommand(window)).output));

    FlagGroups groups;
    for (const HelpRow& row : sharedRows(pages))
        groups[(row.heading == "Options" ? "Common" : row.heading) + " flags"].push_back(row);
    for (const HelpPage& page : pages) text += commandSection(page, groups);
    for (const auto& [title, rows] : groups) text += "\n## " + title + '\n' + flagTable(rows);
    expectGenerated("commands.md", text);
}

TEST_F(Reference, OfOptionsIsWhatTheListsSay) {
    std::string text = targetSections(report({"list-targets"}).at("targets"));
    text += "\n## Boards\n\n| Board | Description | Targets |\n|---|---|---|\n";
    const json boards = report({"boards"}).at("boards");
    for (const json& board : boards) {
        text += fmt::format("| {} | {} | {} |\n", usageCell(board.at("name")),
                            helpCell(board.at("title")), codeList(board.at("targets")));
    }
    text += "\n## Device options\n";
    const json kinds = report({"devices", "kinds"}).at("kinds");
    for (const json& kind : kinds) {
        text += fmt::format("\n### {}\n\n{}\n{}", helpCell(kind.at("title")),
                            usageCell(kind.at("example")), optionTable(kind.at("options")));
    }
    expectGenerated("options.md", text);
}

}  // namespace
}  // namespace lowerdeck::test
