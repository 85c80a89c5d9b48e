#include <unistd.h>

#include "app/cli/commands/commands.h"
#include "app/cli/session/model_command.h"
#include "app/options/window_flags.h"
#include "app/workbench/firmware/firmware.h"
#include "app/workbench/firmware/firmware_reports.h"
#include "compiler_core/base/places.h"

namespace lowerdeck::cli {
namespace {

/// Drawing the graph needs Qt, so the window's program writes reports. That spares every other
/// command the time to load Qt.
struct WriteReport : Command {
    explicit WriteReport(Console& terminal) : Command(terminal) {
        addReportOptions(options, flags);
    }

    Result<Flag> parse(const Usage& usage, std::vector<std::string> words) override {
        arguments = words;
        return Command::parse(usage, std::move(words));
    }

    Result<void> run() override {
        const Path program = LD_TRY(installationPrefix()) / "bin/lowerdeck";
        std::vector<const char*> words{reportCommand};
        for (const std::string& word : arguments) words.push_back(word.c_str());
        words.push_back(nullptr);
        ::execv(program.c_str(), const_cast<char* const*>(words.data()));
        return fail("reports need the window's program, '{}'", program);
    }

    WindowFlags flags;
    std::vector<std::string> arguments;
};

struct ExportFirmware : ModelCommand {
    explicit ExportFirmware(Console& terminal)
        : ModelCommand(terminal, "MODEL", std::string(modelHelp) + "; or a .pte") {
        options
            .add("-o,--output", values::outputFolder("DIR", firmwareEntries()), folder,
                 "The folder to write into")
            .required = true;
    }

    Result<void> prepare() override {
        const std::string& file = source.location;
        isProgram = kindOfFile(file) == FileKind::Program;
        if (isProgram && (hasModelFlags() || modelExplorer))
            return wrongCall("recipe and model flags apply to a model, and '{}' is not one", file);
        return isProgram ? options.guard().checkDestinations() : ModelCommand::prepare();
    }

    Result<void> run() override {
        return console.show(report::firmwareReport(folder, LD_TRY(writeFiles())));
    }

    Result<std::vector<Path>> writeFiles() {
        const Recipe recipe = LD_TRY(readRecipe());
        if (!isProgram) return exportFirmware(*LD_TRY(finish(LD_TRY(place(recipe)))), folder);
        const ProgramFile opened = LD_TRY(openProgram(source.location));
        return exportFirmware(
            opened.program, folder, recipe,
            recipe.method.empty() ? defaultMethod(opened.contents) : recipe.method);
    }

    std::string folder;
    bool isProgram = false;
};

}  // namespace

CommandTable exportCommands() {
    return {
        {"report", "Write an HTML report, the graph, or a table of its nodes", create<WriteReport>},
        {"firmware", "Export a model or a .pte as sources for a microcontroller's firmware",
         create<ExportFirmware>}};
}

}  // namespace lowerdeck::cli
