#include "app/cli/commands.h"

#include <algorithm>
#include <fstream>
#include <set>

#include "app/cli/call_checks.h"
#include "app/cli/file_watcher.h"
#include "app/cli/reports.h"
#include "app/cli/table.h"
#include "app/workbench/finished_files.h"
#include "compiler_core/ir/text.h"
#include "compiler_core/program/presentation.h"
#include "compiler_core/program/profile.h"
#include "compiler_core/recipe_json.h"

namespace lowerdeck::cli {
namespace {

class Session {
public:
    Session(const Invocation& call, Console& console)
        : call_(call),
          file_(call.source.location),
          console_(console),
          progress_(console.progress()),
          builder_(std::make_unique<Builder>(call.source)) {}

    Result<void> compile() {
        const BuildPtr built = LD_TRY(writeProgram());
        return show(BuildReport{file_, *built, call_.output});
    }

    Result<void> watch() {
        std::vector<Path> files;
        if (isModelFile(file_)) files.emplace_back(file_);
        if (!call_.source.weights.empty()) files.emplace_back(call_.source.weights);
        if (call_.recipe.file) files.emplace_back(*call_.recipe.file);
        if (files.empty()) {
            return fail("--watch needs a model file or a --recipe").as(ErrorKind::WrongCall);
        }
        FileWatcher watcher = LD_TRY(FileWatcher::start(files));
        // No edit can mend a wrong flag.
        RecipeFlags flagsAlone = call_.recipe;
        flagsAlone.file.reset();
        LD_TRY(recipeOf(flagsAlone, call_.data));

        while (true) {
            LD_TRY(rebuild());
            std::set<Path> changed = LD_TRY(watcher.wait(progress_.stop));
            if (call_.recipe.file) changed.erase(*call_.recipe.file);
            if (!changed.empty()) builder_ = std::make_unique<Builder>(call_.source);
        }
    }

    Result<void> evaluate() {
        const Recipe recipe = LD_TRY(recipeOf(call_.recipe, call_.data));
        DeployOptions options = call_.deploy;
        options.data = LD_TRY(dataOf(call_.data, recipe));
        if (options.data != LD_TRY(dataOf(call_.data))) {
            console_.note("--data is preprocessed as the recipe's calibration data is");
        }
        const std::unique_ptr<Device> device = LD_TRY(openDevice(call_.device));
        const BuildPtr built = LD_TRY(build(recipe));
        const RunResult result = LD_TRY(deploy(*built, *device, options, progress_));
        return showRun({file_, built.get(), options.method, result, call_.wholeProfile});
    }

    Result<void> run() {
        DeployOptions options = call_.deploy;
        options.data = LD_TRY(dataOf(call_.data));
        const std::unique_ptr<Device> device = LD_TRY(openDevice(call_.device));
        const ProgramFile opened = LD_TRY(openProgram(file_));
        options.method = call_.method.value_or(defaultMethod(opened.contents));
        const RunResult result = LD_TRY(deploy(opened.program, *device, options, progress_));
        return showRun({file_, nullptr, options.method, result, call_.wholeProfile});
    }

    Result<void> inspectModel() {
        const BuildPtr built = LD_TRY(build(LD_TRY(recipeOf(call_.recipe, call_.data))));
        BuildReport report{.model = file_, .build = *built, .everyNode = true};
        if (call_.ir) report.ir = printGraph(built->plan.graph, {.elements = false});
        return show(report);
    }

    Result<void> inspectProgram() {
        const ProgramFile opened = LD_TRY(openProgram(file_));
        if (call_.method) LD_TRY(opened.contents.method(*call_.method));
        for (const Error& warning : opened.contents.warnings) console_.warn(warning.message());
        return show(ProgramReport{file_, opened.contents, call_.method});
    }

    Result<void> inspectTrace() {
        const TraceSummary trace = LD_TRY(openTrace(file_));
        TraceReport report{.file = file_,
                           .runs = trace.runs,
                           .clockHz = call_.clockHz.value_or(nanosecondClockHz),
                           .warnings = trace.warnings};
        if (call_.program) {
            const ProgramFile opened = LD_TRY(openProgram(*call_.program));
            const std::string name = call_.method.value_or(defaultMethod(opened.contents));
            const Plan plan = presentMethod(*LD_TRY(opened.contents.method(name)));
            if (!isTraceOf(trace, plan.method)) {
                return fail("'{}' is not a trace of the method '{}' of '{}'", file_, name,
                            *call_.program);
            }
            report.profile = profileOf(trace, plan, report.clockHz);
        } else {
            report.profile = profileOf(trace, report.clockHz);
        }
        for (const Error& warning : report.warnings) console_.warn(warning.message());
        return show(report);
    }

private:
    template <typename Report>
    Result<void> show(const Report& report) {
        return console_.print(call_.json || call_.watch ? asJson(report) : asText(report));
    }

    Result<void> showRun(const RunReport& report) {
        for (const std::string& warning : report.result.warnings) {
            if (isNew(warning)) console_.warn(warning);
        }
        return show(report);
    }

    bool isNew(const std::string& message) { return said_.insert(message).second; }

    Result<BuildPtr> build(const Recipe& recipe) {
        LD_TRY(requireOutputsApart(call_, recipe));
        Result<BuildPtr> result = builder_->build(recipe, progress_);
        if (!result && result.error().kind == ErrorKind::MissingStatistics) {
            return fail("{}; name it with --calibration", result.error().message())
                .as(ErrorKind::WrongCall);
        }
        BuildPtr built = LD_TRY(std::move(result));
        for (const std::string& note : ambiguousNames(recipe, built->model->origins)) {
            if (isNew(note)) console_.note(note);
        }
        for (const Error& warning : built->warnings) {
            if (isNew(warning.message())) console_.warn(warning.message());
        }
        // Saving the same again could wake a watch on that very file, for ever.
        if (call_.recipe.saveAs && saved_ != recipe) {
            LD_TRY(saveRecipe(recipe, *call_.recipe.saveAs));
            saved_ = recipe;
        }
        return built;
    }

    Result<BuildPtr> writeProgram() {
        BuildPtr built = LD_TRY(build(LD_TRY(recipeOf(call_.recipe, call_.data))));
        LD_TRY(writeFileAtomically(call_.output, built->program.pieces, Durability::Cached));
        return built;
    }

    /// A bad edit is reported, and leaves the last good program in place.
    Result<void> rebuild() {
        // Freeing the replaced file takes longer than compiling. Held open, it goes after the
        // report.
        std::ifstream replaced;
        std::error_code absent;
        if (std::filesystem::is_regular_file(call_.output, absent)) replaced.open(call_.output);

        const Result<BuildPtr> built = writeProgram();
        if (!built) {
            if (built.error().kind == ErrorKind::Cancelled) return built.error();
            console_.error(built.error());
            return {};
        }
        LD_TRY(show(BuildReport{file_, **built, call_.output}));
        console_.note(fmt::format("wrote {}: {}, {}; watching for changes", call_.output,
                                  placementText(**built), sizeText((*built)->program.size())));
        return {};
    }

    const Invocation& call_;
    const std::string& file_;
    Console& console_;
    Progress progress_;
    std::unique_ptr<Builder> builder_;
    std::set<std::string> said_;  // a watch does not repeat itself
    std::optional<Recipe> saved_;
};

}  // namespace

Result<void> perform(const Invocation& call, Console& console) {
    using Verb = Invocation::Verb;
    if (call.verb == Verb::Help) return console.print(call.help);
    const FileKind kind = kindOfFile(call.source.location);
    LD_TRY(requireFittingFile(call, kind));
    LD_TRY(requireOutputsApart(call, {}));
    LD_TRY(requireOutputFolders(call));

    Session session(call, console);
    if (call.verb == Verb::Compile) return call.watch ? session.watch() : session.compile();
    if (call.verb == Verb::Evaluate) return session.evaluate();
    if (call.verb == Verb::Run) return session.run();
    if (kind == FileKind::Program) return session.inspectProgram();
    return kind == FileKind::Trace ? session.inspectTrace() : session.inspectModel();
}

}  // namespace lowerdeck::cli
