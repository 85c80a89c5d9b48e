// These tests are generated from the command table, so a new command or option is covered at once.

#include <fstream>
#include <set>

#include "app/cli/command_table.h"
#include "app/options/window_flags.h"
#include "compiler_core/base/places.h"
#include "tests/app/cli/command_line.h"

namespace lowerdeck::test {
namespace {

using Role = OptionValue::Role;

/// Stands for the window's program among the commands.
constexpr std::string_view windowProgram = "window";

std::vector<std::string> commandNames() {
    std::vector<std::string> names;
    for (const cli::CommandEntry& entry : cli::commandTable()) names.push_back(entry.name);
    names.emplace_back(windowProgram);
    return names;
}

/// Those that take a value, and that are not refused whatever it is.
std::vector<Option> valuedOptions(const std::string& name) {
    cli::Console console({});
    std::unique_ptr<cli::Command> command;
    WindowFlags flags;
    Options window;
    addWindowOptions(window, flags);
    for (const cli::CommandEntry& entry : cli::commandTable()) {
        if (entry.name == name) command = entry.create(console);
    }
    std::vector<Option> found;
    for (const Option& option : (command ? command->options : window).list()) {
        if (!option.value || option.help == "Not supported") continue;
        found.emplace_back(option).store = nullptr;
    }
    return found;
}

bool isOutput(const Option& option) {
    return option.value->role == Role::Output || option.value->role == Role::OutputFolder;
}

/// One way in which an option makes a command read a file.
struct Reading {
    std::string value;
    std::map<std::string, std::string> files;  // to create, by path
};

std::string jsonFile(const std::string& format, json members) {
    members.update({{"format", "lowerdeck-" + format}, {"version", 1}});
    return members.dump();
}

/// Unless the role needs another content, `file` holds "{}", which only its role can protect.
std::vector<Reading> readingsOf(Role role, const std::string& file) {
    const auto naming = [&](std::string value, std::string path, std::string text) {
        return Reading{std::move(value), {{file, "{}"}, {std::move(path), std::move(text)}}};
    };
    const auto directly = [&](std::string value, std::string text = "{}") {
        return Reading{std::move(value), {{file, std::move(text)}}};
    };
    const json calibration{{"location", "random"}, {"labels", file}};
    const Reading throughRecipe =
        naming("r.json", "r.json", jsonFile("recipe", {{"calibration", calibration}}));
    const json device{{"name", "bench"}, {"url", "local"}, {"options", {{"runner", file}}}};
    switch (role) {
        case Role::Input: return {directly(file)};
        case Role::DataSet:
            return {directly(file), directly(Path(file).parent_path()),
                    naming("list.txt", "list.txt", file + '\n')};
        case Role::Recipe:
            return {directly(file, jsonFile("recipe", json::object())), throughRecipe};
        case Role::EditedRecipe: return {throughRecipe};
        case Role::Board: return {directly(file)};
        case Role::Device:
            return {naming("bench", "config/lowerdeck/devices.json",
                           jsonFile("devices", {{"devices", json::array({device})}}))};
        case Role::DeviceOption:
        case Role::Words: return {directly("key=" + file)};
        default: return {};
    }
}

/// A call that names one file as an input and as an output.
struct Clash {
    std::string output;  // the option's label
    Arguments words;
    std::map<std::string, std::string> files;
};

Arguments callWith(const std::vector<Option>& options,
                   const std::map<std::string, std::string>& values) {
    Arguments words;
    for (const Option& option : options) {
        const auto given = values.find(option.label());
        if (given == values.end() && !option.required) continue;
        if (!option.isPositional()) words.push_back(option.label());
        const std::string filler =
            option.value->role == Role::Text ? "1" : "absent" + option.label();
        words.push_back(given != values.end() ? given->second : filler);
    }
    return words;
}

/// The files that an output replaces, each with the value that makes it do so.
std::map<std::string, std::string> replacedBy(const Option& output) {
    if (output.value->entries.empty()) return {{"d/in.csv", "d/in.csv"}};
    std::map<std::string, std::string> files;
    for (std::string entry : output.value->entries) {
        std::ranges::replace(entry, '*', '1');
        files["d/" + entry] = "d";
    }
    return files;
}

std::vector<Clash> clashesOf(const std::string& name) {
    const std::vector<Option> options = valuedOptions(name);
    std::vector<Clash> clashes;
    for (const Option& output : options) {
        if (!isOutput(output)) continue;
        for (const auto& [file, value] : replacedBy(output)) {
            for (const Option& input : options) {
                for (const Reading& reading : readingsOf(input.value->role, file)) {
                    clashes.push_back({output.label(),
                                       callWith(options, {{input.label(), reading.value},
                                                          {output.label(), value}}),
                                       reading.files});
                }
            }
        }
    }
    return clashes;
}

class Guarded : public CommandLine {
protected:
    Guarded() {
        environment = {{"XDG_CONFIG_HOME", folder / "config"}, {"QT_QPA_PLATFORM", "offscreen"}};
    }

    void create(const std::map<std::string, std::string>& files) {
        for (const auto& [path, text] : files) {
            fs::create_directories((folder / path).parent_path());
            std::ofstream(folder / path) << text;
        }
    }

    [[nodiscard]] std::map<std::string, std::string> snapshot() const {
        std::map<std::string, std::string> files;
        for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
            const std::string path = entry.path().lexically_relative(folder.path());
            if (entry.is_regular_file()) files[path] = contentOf(path);
        }
        return files;
    }

    /// Runs a real program. The first word is a command, or `windowProgram`.
    Finished call(const Arguments& words) {
        Command line = command(words);
        if (words[0] == windowProgram) {
            line.program = binaryDir() / "bin/lowerdeck";
            line.arguments.erase(line.arguments.begin());
        }
        return must(runCommand(line));
    }

    Finished callInProcess(const Arguments& words) {
        const Path previousFolder = fs::current_path();
        const char* variable = "XDG_CONFIG_HOME";
        const std::string previousConfig = environmentVariable(variable);
        fs::current_path(folder.path());
        ::setenv(variable, environment[variable].c_str(), 1);
        cli::Console console({});
        const Result<void> done = cli::runCommandLine(words, console);
        ::setenv(variable, previousConfig.c_str(), 1);
        fs::current_path(previousFolder);
        return done ? Finished() : Finished{exitStatusOf(done.error()), "", done.error().message()};
    }

    void expectRefusal(const Arguments& words, bool inProcess = false) {
        SCOPED_TRACE(joined(words, " "));
        const auto before = snapshot();
        const Finished finished = inProcess ? callInProcess(words) : call(words);
        EXPECT_EQ(finished.exitCode, 2);
        EXPECT_THAT(finished.errors, HasSubstr("would be overwritten"));
        EXPECT_TRUE(snapshot() == before);
    }
};

class EveryCommand : public Guarded, public testing::WithParamInterface<std::string> {};

TEST_P(EveryCommand, SaysWhichValuesAreFiles) {
    // A value of another name is taken for a file. Give it a role, or add its name here.
    const std::set<std::string> plainText{"ACTION",
                                          "BYTES",
                                          "CODE",
                                          "D[,D...]",
                                          "INPUT=1,3,H,W",
                                          "K,...",
                                          "KEY",
                                          "LIST",
                                          "M[,M...]",
                                          "METHOD",
                                          "N",
                                          "N|H,W",
                                          "NAME",
                                          "NAME=HOW",
                                          "NAME=LOW,HIGH",
                                          "NAME=TYPE",
                                          "NAME[:PORT]",
                                          "NODE,...",
                                          "OP,...",
                                          "OP...",
                                          "ORDER",
                                          "HOW",
                                          "IOU",
                                          "C,C,...",
                                          "P",
                                          "PERCENT",
                                          "S",
                                          "SIZE",
                                          "SOC",
                                          "TYPE",
                                          "URL",
                                          "VERSION",
                                          "[TYPE]",
                                          "[generic|mv2]",
                                          "htp",
                                          "json|tosa",
                                          "show|store",
                                          "WHAT",
                                          "METHOD:INPUT=1,3,H,W"};
    for (const Option& option : valuedOptions(GetParam())) {
        if (option.value->role != Role::Text) continue;
        const std::string& value = option.isPositional() ? option.names : option.value->name;
        EXPECT_TRUE(plainText.contains(value)) << option.label() << ' ' << value;
    }
}

/// Starting a program takes a third of a second, and there are thousands of clashes. So each goes
/// through the function that is all of `main`, and one for each output through the program too.
TEST_P(EveryCommand, RefusesEachInputAsEachOutput) {
    const bool needsQt = GetParam() == windowProgram || GetParam() == "report";
    std::set<std::string> outputsRun;
    for (const auto& [output, words, files] : clashesOf(GetParam())) {
        for (const auto& entry : fs::directory_iterator(folder.path())) fs::remove_all(entry);
        create(files);
        const bool isFirst = outputsRun.insert(output).second;
        expectRefusal(Arguments{GetParam()} + words, /*inProcess=*/!needsQt && !isFirst);
    }
}

TEST_P(EveryCommand, PrintsAFailureAsJson) {
    if (GetParam() == windowProgram) return;
    const auto expectError = [&](const Arguments& words, int status, const char* kind) {
        SCOPED_TRACE(joined(words, " "));
        const Finished finished = call(Arguments{GetParam()} + words + Arguments{"--json"});
        EXPECT_EQ(finished.exitCode, status);
        ASSERT_EQ(std::ranges::count(finished.output, '\n'), 1);
        const json error = json::parse(finished.output).at("error");
        EXPECT_EQ(error.at("kind"), kind);
        EXPECT_THAT(finished.errors, HasSubstr(error.at("message").get<std::string>()));
    };
    expectError({"--no-such-flag"}, 2, "wrong-call");

    // Only commands that read a file can fail in the same way.
    const std::vector<Option> options = valuedOptions(GetParam());
    const auto file = std::ranges::find_if(options, [](const Option& option) {
        return option.value->role == Role::Input &&
               (option.isPositional() || option.hasName("--model_name"));
    });
    if (file == options.end()) return;
    std::map<std::string, std::string> values{{file->label(), "absent.pt2"}};
    if (GetParam() == "report") values["--output"] = "report.html";
    expectError(callWith(options, values), 1, "failure");
}

INSTANTIATE_TEST_SUITE_P(Table, EveryCommand, testing::ValuesIn(commandNames()),
                         [](const auto& command) {
                             std::string name = command.param;
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

TEST_F(Guarded, TheTableGivesClashesToTry) {
    for (const char* name : {"compile", "run", "report", "firmware", "qualcomm", "window"})
        EXPECT_GT(clashesOf(name).size(), 20) << name;
}

TEST_F(Guarded, AFileOfAnotherKindIsNotReplaced) {
    fs::copy_file(model, folder / "other.pt2");
    fs::copy_file(data, folder / "test.npz");
    expectRefusal({"compile", model, "-o", "other.pt2"});
    expectRefusal({"inspect", model, "--save-recipe", "test.npz"});
    expectRefusal({"window", model, "--screenshot", "other.pt2"});
}

TEST_F(Guarded, LinksAndOtherOutputsCountToo) {
    create({{"labels.csv", "{}"}});
    fs::create_symlink("labels.csv", folder / "soft");
    fs::create_hard_link(folder / "labels.csv", folder / "hard");
    for (const char* link : {"soft", "hard"})
        expectRefusal(
            {"run", "a.pte", "--data", data, "--labels", "labels.csv", "--save-trace", link});
    expectRefusal({"compile", model, "-o", "new", "--save-recipe", "./new"});
}

TEST_F(Guarded, ARecipeIsReplacedByARecipeAlone) {
    create({{"r.json", jsonFile("recipe", json::object())}});
    expectRefusal({"inspect", model, "--recipe", "r.json", "--model-explorer", "r.json"});
    succeeds(
        {"inspect", model, "--recipe", "r.json", "--target", "cpu", "--save-recipe", "r.json"});
    EXPECT_EQ(json::parse(contentOf("r.json"))["target"], "cpu");
}

TEST_F(Guarded, WhatAProjectNamesIsProtected) {
    const json project{{"model", {{"location", model}}},
                       {"recipe", json::parse(jsonFile("recipe", json::object()))},
                       {"data", {{"location", "flat"}, {"classes", "classes.csv"}}}};
    create({{"p.lowerdeck", jsonFile("project", project)},
            {"classes.csv", "cat\n"},
            {"flat/0001.png", "image"}});
    expectRefusal({"report", "p.lowerdeck", "-o", "classes.csv"});
    expectRefusal({"report", "p.lowerdeck", "-o", "flat/0001.png"});
    expectRefusal({"window", "p.lowerdeck", "--screenshot", "flat/0001.png"});
    expectRefusal({"window", "p.lowerdeck", "--save-recipe", "classes.csv"});
}

TEST_F(Guarded, FilesThatAScriptNamesItselfReplaceNoInput) {
    const json config{{"training_dataset_path", "random"},
                      {"validation_dataset_path", "int/quant_metrics.json"}};
    create({{"art/input_list.txt", "x.raw\n"},
            {"art/outputs/output_0_0.raw", "raw"},
            {"c.json", R"({"dataset": "labels.csv"})"},
            {"labels.csv", "{}"},
            {"mv2.json", config.dump()},
            {"int/quant_metrics.json", "{}"},
            {"fashion_origins.json", "{}"},
            {"fashion.pte", "{}"}});
    const Arguments qualcomm{"qualcomm", model, "-m", "SM8650", "-a", "art"};
    expectRefusal(qualcomm + Arguments{"-d", "art/input_list.txt"});
    expectRefusal(qualcomm + Arguments{"-d", "art/outputs"});
    expectRefusal(qualcomm + Arguments{"--config_file", "c.json", "--save-recipe", "labels.csv"});
    expectRefusal({"arm", "-m", model, "-d", "-q", "-i", "int", "-e", "mv2", "-c", "mv2.json"});
    expectRefusal({"nxp", "-m", model, "--classes", "fashion_origins.json"});
    expectRefusal({"nxp", "-m", model, "--classes", "fashion.pte"});
}

TEST_F(Guarded, AResultThatIsAFailureHoldsItsError) {
    const Finished finished = call({"compare", model, "--expect-partitions", "7", "--json"});
    EXPECT_EQ(finished.exitCode, 1);
    const json result = json::parse(finished.output);
    EXPECT_EQ(result.at("checks").size(), 1);
    EXPECT_EQ(result.at("error").at("message"), "1 of 1 checks missed");
}

TEST_F(Guarded, ACallWithNoCommandFailsAsJsonToo) {
    EXPECT_EQ(json::parse(call({"compil", "--json"}).output).at("error").at("kind"), "wrong-call");
}

}  // namespace
}  // namespace lowerdeck::test
