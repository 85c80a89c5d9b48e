#include "app/options/parser.h"

// The only file that includes CLI11, whose headers are slow to compile.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <nlohmann/json.hpp>

#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

/// `stored` keeps the first failure, so that a --help further on still works.
void declareOn(CLI::App& parser, Option& option, Result<void>& stored) {
    const auto take = [&option, &stored](const std::string& text) {
        if (stored) stored = option.take(text);
    };
    // CLI11's own lists would split "[a,b]" and drop "{}".
    const CLI::callback_t takeEach = [take](const CLI::results_t& given) {
        std::ranges::for_each(given, take);
        return true;
    };
    CLI::Option* declared = nullptr;
    if (option.value) {
        const std::string& name = option.value->name;
        declared = parser.add_option(option.names, takeEach, option.help)->type_name(name);
        if (name.starts_with('[')) declared->expected(0, 1);
        const bool takesMany = option.isPositional()
                                   ? option.repeats
                                   : name.ends_with("...") && !name.ends_with(",...");
        if (takesMany)
            declared->expected(0, CLI::detail::expected_max_vector_size)->allow_extra_args();
    } else {
        declared = parser.add_flag_function(
            option.names, [take](std::int64_t count) { take(count > 0 ? "true" : "false"); },
            option.help);
    }
    declared->required(option.required);
    if (option.isPositional()) return;
    declared->group(option.group)->trigger_on_parse();
    if (option.value) declared->take_all();
}

/// Names the first word that nothing took, and what it may be a typo for.
Result<void> requireNoExtras(const CLI::App& parser, const Usage& usage) {
    std::vector<std::string> extras = parser.remaining(/*recurse=*/true);
    std::erase(extras, "--");
    if (extras.empty()) return {};

    const std::string word = extras[0].substr(0, extras[0].find('='));
    if (usage.commands.empty() && !word.starts_with('-')) {
        return fail("'{}' was not expected; {}", extras[0],
                    word.ends_with(".json") ? "name a recipe file with --recipe" : "see --help");
    }
    std::vector<std::string> known;
    for (const CLI::Option* option : parser.get_options()) {
        for (const std::string& name : option->get_lnames()) known.push_back("--" + name);
    }
    for (const auto& [name, description] : usage.commands) known.push_back(name);
    const std::optional<std::string> nearest = nearestWord(word, known);
    if (nearest && *nearest != word)
        return fail("'{}' is unknown here; did you mean '{}'?", word, *nearest);
    return fail("'{}' was not expected; see --help", extras[0]);
}

std::string_view nameInJson(ErrorKind kind) {
    switch (kind) {
        case ErrorKind::WrongCall: return "wrong-call";
        case ErrorKind::Cancelled: return "cancelled";
        case ErrorKind::MissingTool: return "missing-tool";
        default: return "failure";
    }
}

}  // namespace

Result<Flag> parseOptions(const Usage& usage, Options& options,
                          std::span<const std::string> words) {
    constexpr std::size_t helpColumn = 32;
    CLI::App parser(usage.description, usage.name);
    parser.get_formatter()->column_width(helpColumn);
    if (usage.name.find(' ') == std::string::npos)
        parser.set_version_flag("--version", usage.name + " " LOWERDECK_VERSION);
    parser.require_subcommand(0, 1);
    for (const auto& [name, description] : usage.commands) parser.add_subcommand(name, description);
    Result<void> stored;
    for (Option& option : options.list()) declareOn(parser, option, stored);
    try {
        parser.parse(std::vector(words.rbegin(), words.rend()));
    } catch (const CLI::CallForHelp&) {
        return parser.help();
    } catch (const CLI::CallForVersion& version) {
        return std::string(version.what()) + '\n';
    } catch (const CLI::ParseError& error) {
        const Result<void> extras = requireNoExtras(parser, usage);
        stored = extras ? fail("{}", error.what()) : extras.error();
    }
    if (!stored) return Error(stored.error()).as(ErrorKind::WrongCall);
    return std::nullopt;
}

bool asksForJson(std::span<const std::string> words) {
    return std::ranges::find(words, "--json") < std::ranges::find(words, "--");
}

void addCommandOptions(Options& options, bool& json, bool& quiet) {
    options.addSwitch("--json", json, "Print the result, or the failure, as one line of JSON");
    options.addSwitch("-q,--quiet", quiet, "Show no progress and no notes");
}

Json errorJson(const Error& error) {
    return {{"message", error.message()},
            {"kind", nameInJson(error.kind)},
            {"origin", error.origin.empty() ? Json() : Json(error.origin)}};
}

std::string failureJson(const Error& error) {
    return jsonText({{"error", errorJson(error)}}) + '\n';
}

int exitStatusOf(const Error& error) {
    return error.kind == ErrorKind::WrongCall ? 2 : EXIT_FAILURE;
}

}  // namespace lowerdeck
