#include <fstream>

#include "app/cli/commands/commands.h"
#include "app/cli/session/watch.h"
#include "app/workbench/models/model_source.h"
#include "compiler_core/inspect/presentation.h"
#include "compiler_core/ir/text.h"
#include "compiler_core/memory/account.h"
#include "compiler_core/report/build_reports.h"
#include "compiler_core/report/placement_text.h"
#include "compiler_core/report/program_tables.h"

namespace lowerdeck::cli {
namespace {

/// For one method, or with none for each.
Result<void> requireFit(const ProgramContents& contents, const Flag& method, const Recipe& recipe) {
    for (const StoredMethod& each : contents.methods) {
        if (method && each.name != *method) continue;
        const std::vector<Shortfall> shortfalls =
            shortfallsOn(roomOf(recipe), accountOf(contents, each));
        if (!shortfalls.empty()) return describe(shortfalls.front(), recipe);
    }
    return {};
}

struct Compile : ModelCommand {
    explicit Compile(Console& terminal) : ModelCommand(terminal) {
        options
            .add("-o,--output", values::output("OUT.pte", FileContent::Program), output,
                 "The program to write")
            .required = true;
        options.add("--weights-file", values::output("OUT.ptd"), weightsFile,
                    "Write the weights into this file, and not into the program");
        options.addSwitch("--watch", watches,
                          "Rebuild whenever the model, the recipe or the data changes");
        options.addSwitch("--early-placement", earlyPlacement,
                          "With --watch: print the placement before a vendor's compiler runs");
    }

    Result<void> run() override {
        if (watches) return watch(*this, std::bind_front(&Compile::rebuild, this));
        if (earlyPlacement) return wrongCall("--early-placement requires --watch");
        const BuildPtr placed = LD_TRY(place(LD_TRY(readRecipe())));
        const BuildPtr built = requireUsable(*placed) ? LD_TRY(finish(placed)) : placed;
        if (!requireUsable(*built))
            return console.show(report::buildReport(source.location, *built),
                                writeProgram(*built, output, weightsFile));
        LD_TRY(writeProgram(*built, output, weightsFile));
        return console.show(report::buildReport(source.location, *built, {output}));
    }

    /// Importing and calibrating go on after a newer edit, since that will need them too.
    Result<void> rebuild(const std::stop_token& outdated) {
        const auto print = [&](const Build& build, const report::BuildReportOptions& how) {
            return console.print(toJsonLine(report::buildReport(source.location, build, how)));
        };
        const BuildPtr placed = LD_TRY(place(LD_TRY(readRecipe())));
        if (earlyPlacement) LD_TRY(print(*placed, {.early = true}));
        const BuildPtr built = LD_TRY(finish(placed, outdated));

        // Freeing the old file takes longer than compiling. Held open, it goes after the report.
        std::ifstream replaced;
        if (isRegularFile(output)) replaced.open(output);
        LD_TRY(writeProgram(*built, output, weightsFile));
        LD_TRY(print(*built, {output}));
        console.note(fmt::format("wrote {}: {}, {}; watching for changes", output,
                                 render(report::placementText(*built)),
                                 render(report::bytes(built->program.size()))));
        return {};
    }

    std::string output;
    Flag weightsFile;
    bool watches = false;
    bool earlyPlacement = false;
};

struct Evaluate : ModelCommand {
    explicit Evaluate(Console& terminal) : ModelCommand(terminal) {
        deployment.addRunOptions(options, dataFlags);
        options.find("--data")->required = true;
    }

    Result<void> run() override {
        const Recipe recipe = LD_TRY(readRecipe());
        DeployOptions request = deployment.request;
        request.data = LD_TRY(testData(recipe));
        LD_TRY(deployment.open());
        const BuildPtr built = LD_TRY(finish(LD_TRY(place(recipe))));
        if (built->misfit) return *built->misfit;
        return deployment.deployAndShow({source.location, built.get()}, request);
    }
};

struct RunProgram : Command {
    explicit RunProgram(Console& terminal) : Command(terminal) {
        options.add("PROGRAM", values::input(""), file, "A .pte file, from Lowerdeck or ExecuTorch")
            .required = true;
        options.add("--method", values::text("NAME"), method,
                    "The method to run (default forward)");
        options.add("--board", {"NAME|FILE", OptionValue::Role::Board}, board,
                    "Refuse a program that does not fit this board");
        deployment.addRunOptions(options, dataFlags);
        options.find("--data")->required = true;
        addPreprocessingOptions(options, dataFlags);
        addKernelOption(options, deployment.request.kernelLibraries);
    }

    Result<void> prepare() override {
        if (isModelFile(file)) LD_TRY(requireReadableFile(file));
        const FileKind kind = kindOfFile(file);
        if (kind == FileKind::Trace) return fail("'{}' is a trace; open it with inspect", file);
        const bool isNamedAsModel =
            file.ends_with(".pt2") || file.ends_with(".tflite") || file.ends_with(".onnx");
        if (!isModelFile(file) || (kind == FileKind::Model && isNamedAsModel))
            return fail("'{}' is a model, not a program; use evaluate, or compile it first", file);
        return Command::prepare();
    }

    Result<void> run() override {
        DeployOptions& request = deployment.request;
        request.data = LD_TRY(dataOf(dataFlags));
        const ProgramFile opened = LD_TRY(openProgram(file));
        request.method = method.value_or(defaultMethod(opened.contents));
        if (board)
            LD_TRY(requireFit(opened.contents, request.method,
                              {.board = LD_TRY(loadProfile(*board))}));
        return deployment.deployAndShow({.file = file, .program = &opened.program}, request);
    }

    std::string file;
    Flag method;
    Flag board;
    DataFlags dataFlags;
    Deployment deployment{console};
};

struct Inspect : ModelCommand {
    explicit Inspect(Console& terminal)
        : ModelCommand(terminal, "FILE", "A model, a .pte program or an .etdp trace") {
        constexpr double maxClockHz = 1e12;
        options.addSwitch("--ir", printsIr, "Print a model's compiled graph as text");
        options.add("--program", values::input(), program,
                    "Of a trace: the .pte that it came from");
        options.addReal("--clock-hz", 1, maxClockHz, storeIn(clockHz),
                        "Of a trace: its ticks a second; without it, the text shows ticks");
    }

    Result<void> prepare() override {
        const std::string& file = source.location;
        if (isModelFile(file)) LD_TRY(requireReadableFile(file));
        kind = kindOfFile(file);
        method = recipeFlags.settings.text("--method");
        if (kind != FileKind::Model && (hasModelFlags() || printsIr)) {
            return wrongCall(
                "recipe and model flags and --ir apply to a model, and '{}' is not one", file);
        }
        if (kind != FileKind::Trace && (program || clockHz))
            return wrongCall("--program and --clock-hz apply to a trace, and '{}' is not one",
                             file);
        if (kind == FileKind::Trace && modelExplorer) {
            return wrongCall(
                "--model-explorer applies to a model or a program, and '{}' is neither", file);
        }
        if (method && kind == FileKind::Trace && !program)
            return wrongCall("--method applies to a program, and '{}' is not one", file);
        return options.guard().checkDestinations();
    }

    Result<void> run() override {
        if (kind == FileKind::Model) return showModel();
        return kind == FileKind::Program ? showProgram() : showTrace();
    }

    /// The placement is shown even if the vendor's compiler then fails, since it may explain why.
    Result<void> showModel() {
        const BuildPtr placed = LD_TRY(place(LD_TRY(readRecipe())));
        const Result<BuildPtr> built = finish(placed);
        if (!built && built.error().kind == ErrorKind::Cancelled) return built.error();
        Result<void> verdict = built ? Result<void>() : built.error();
        if (built && (*built)->misfit) verdict = *(*built)->misfit;
        const std::string ir = printsIr ? printGraph(placed->plan.graph, {.elements = false}) : "";
        if (printsIr && !console.json) {
            LD_TRY(console.print(ir));
            return verdict;
        }
        report::Report shown =
            report::buildReport(source.location, built ? **built : *placed, {.everyNode = true});
        if (printsIr) shown.data["ir"] = ir;
        return console.show(std::move(shown), verdict);
    }

    Result<void> showProgram() {
        const auto [bytes, contents] = LD_TRY(openProgram(source.location));
        if (method) LD_TRY(contents.method(*method));
        if (modelExplorer) {
            const std::string name = method.value_or(defaultMethod(contents));
            LD_TRY(exportGraph(presentMethod(*LD_TRY(contents.method(name)))));
        }
        const Recipe recipe = LD_TRY(readRecipe());
        return console.show(
            report::programReport(source.location, contents, method, roomOf(recipe)),
            requireFit(contents, method, recipe));
    }

    Result<void> showTrace() {
        const TraceRequest request{source.location, program, method,
                                   clockHz.value_or(nanosecondClockHz)};
        const auto [runs, profile, warnings] = LD_TRY(profileTrace(request));
        return console.show(
            report::traceReport(source.location, runs, clockHz.value_or(0), profile, warnings));
    }

    FileKind kind = FileKind::Model;
    bool printsIr = false;
    Flag method;
    Flag program;  // that made the trace
    std::optional<double> clockHz;
};

}  // namespace

CommandTable buildCommands() {
    return {
        {"compile", "Compile a model into a .pte program", create<Compile>},
        {"evaluate", "Compile a model, run it, and report accuracy and latency", create<Evaluate>},
        {"run", "Run a .pte program, and report accuracy and latency", create<RunProgram>},
        {"inspect", "Show where a model's nodes go, or what a program or trace holds",
         create<Inspect>}};
}

}  // namespace lowerdeck::cli
