#include <algorithm>

#include "compiler_core/backends/ethos_u/backend.h"
#include "compiler_core/backends/ethos_u/vela.h"
#include "compiler_core/base/child_process.h"
#include "compiler_core/base/file_system.h"
#include "compiler_core/base/text.h"

namespace lowerdeck::ethos_u {
namespace {

/// Words between blanks. Quotes keep blanks; nothing else is special.
Result<std::vector<std::string>> wordsOf(std::string_view text) {
    std::vector<std::string> words(1);
    char quote = 0;
    for (const char letter : text) {
        if (quote == 0 && (letter == '"' || letter == '\'')) {
            quote = letter;
        } else if (letter == quote) {
            quote = 0;
        } else if (quote == 0 && std::isspace(static_cast<unsigned char>(letter)) != 0) {
            words.emplace_back();
        } else {
            words.back() += letter;
        }
    }
    if (quote != 0) return wrongCall("a quote is not closed in vela_flags");
    std::erase(words, "");
    return words;
}

/// Vela takes any unambiguous start of a flag's name.
bool abbreviates(std::string_view word, std::string_view flag) {
    const std::string_view name = word.substr(0, word.find('='));
    return name.size() > 2 && flag.starts_with(name);
}

}  // namespace

Result<std::vector<std::string>> velaFlags(const Recipe& recipe) {
    std::vector<std::string> extra = LD_TRY(wordsOf(optionOf(recipe, "vela_flags")));
    const auto given = [&](std::string_view flag) {
        return std::ranges::any_of(extra,
                                   [&](const auto& word) { return abbreviates(word, flag); });
    };
    for (const char* flag : {"--accelerator-config", "--output-format", "--output-dir"}) {
        if (given(flag))
            return wrongCall("vela_flags cannot hold {}, which follows from the target", flag);
    }
    const bool isForLinux = optionOf(recipe, "direct_drive") == "true";
    if (isForLinux && (given("--separate-io-regions") || given("--cop-format")))
        return wrongCall("vela_flags cannot hold what the option direct_drive sets");
    if (given("--separate-io-regions")) {
        return wrongCall(
            "vela_flags cannot hold --separate-io-regions: a Cortex-M runtime would ignore "
            "the regions, and overwrite its own inputs; for Linux, set the option direct_drive");
    }
    std::vector<std::string> flags{"--accelerator-config=" + lowered(recipe.target),
                                   "--output-format=raw"};
    if (isForLinux) flags.insert(flags.end(), {"--separate-io-regions", "--cop-format=COP2"});
    if (!given("--config")) flags.emplace_back("--config=Arm/vela.ini");
    for (const auto& [flag, option] :
         {std::pair("--system-config", "system_config"), {"--memory-mode", "memory_mode"}}) {
        if (!given(flag)) {
            flags.push_back(fmt::format("{}={}", flag, optionOf(recipe, option)));
        } else if (recipe.options.contains(option)) {
            return wrongCall("both the option {} and {} in vela_flags are set; keep one", option,
                             flag);
        }
    }
    // Left alone, this mode takes any amount. ExecuTorch's firmware has this much.
    if (!given("--memory-mode") && optionOf(recipe, "memory_mode") == "Dedicated_Sram" &&
        !given("--arena-cache-size"))
        flags.emplace_back("--arena-cache-size=393216");
    // Vela looks for a path of the form "folder/file.ini" only among its own files.
    for (std::string& word : extra) {
        const std::size_t start = word.starts_with('-') ? word.find('=') + 1 : 0;
        const Path file = word.substr(start);
        if (file.extension() == ".ini" && file.is_relative() && pathExists(file))
            word.insert(start, "./");
    }
    appendRange(flags, extra);
    return flags;
}

Result<VelaProcess::Outcome> VelaProcess::compile(const Bytes& tosa) const {
    const Path results = folder / "results";
    std::error_code ignored;
    remove_all(results, ignored);
    const Path input = folder / "partition.tosa";
    LD_TRY(writeFileAtomically(input, std::span(&tosa, 1), Durability::Cached));
    Command command{
        .program = tools.python,
        .arguments = {"-s", tools.scripts / "run_vela.py", input, results},
        // NumPy would start a thread for each core, and never use it.
        .environment = {
            {"PYTHONPATH", installation}, {"OMP_NUM_THREADS", "1"}, {"OPENBLAS_NUM_THREADS", "1"}}};
    appendRange(command.arguments, flags);
    const Finished finished = LD_TRY(runCommand(command, stop));
    if (finished.exitCode != 0) {
        const std::string_view said = trimmed(finished.errors);
        return Outcome{.refusal = said.empty()
                                      ? fmt::format("it ended with code {}", finished.exitCode)
                                      : std::string(said.substr(said.rfind('\n') + 1))};
    }
    Outcome outcome;
    for (const Path& file : folderEntries(results))
        outcome.files[file.filename()] = LD_TRY(readFile(file));
    return outcome;
}

}  // namespace lowerdeck::ethos_u
