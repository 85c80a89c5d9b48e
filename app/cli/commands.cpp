#include "app/cli/commands.h"

#include "app/cli/session/call_checks.h"
#include "app/cli/session/watch.h"
#include "app/cli/tools/catalogue.h"
#include "app/workbench/models/finished_files.h"
#include "compiler_core/inspect/presentation.h"
#include "compiler_core/inspect/profile.h"
#include "compiler_core/ir/text.h"
#include "compiler_core/report/program_tables.h"

namespace lowerdeck::cli {
namespace {

Result<void> compile(const Invocation& call, Session& session) {
    const BuildPtr placed = LD_TRY(session.place(LD_TRY(recipeOf(call.recipe, call.data))));
    const BuildPtr built = LD_TRY(session.finish(placed));
    LD_TRY(session.write(*built, call.output));
    return session.show(report::buildReport(call.source.location, *built, {call.output}));
}

Result<void> evaluate(const Invocation& call, Session& session) {
    const Recipe recipe = LD_TRY(recipeOf(call.recipe, call.data));
    const DeployOptions options = LD_TRY(session.deployOptions(recipe));
    LD_TRY(requireDevice(call));
    const BuildPtr built = LD_TRY(session.finish(LD_TRY(session.place(recipe))));
    const auto deployer = [&](Device* device, const Progress& progress) {
        return deployOn(device, *built, options, progress);
    };
    return session.deployAndShow(deployer, built.get(), options.method);
}

Result<void> run(const Invocation& call, Session& session) {
    DeployOptions options = call.deploy;
    options.data = LD_TRY(dataOf(call.data));
    const ProgramFile opened = LD_TRY(openProgram(call.source.location));
    options.method = call.method.value_or(defaultMethod(opened.contents));
    const auto deployer = [&](Device* device, const Progress& progress) {
        return deployOn(device, opened.program, options, progress);
    };
    return session.deployAndShow(deployer, nullptr, options.method);
}

/// The placement is shown even if the vendor's compiler then fails, since it may explain why.
Result<void> inspectModel(const Invocation& call, Session& session) {
    const BuildPtr placed = LD_TRY(session.place(LD_TRY(recipeOf(call.recipe, call.data))));
    const Result<BuildPtr> built = session.finish(placed);
    if (!built && built.error().kind == ErrorKind::Cancelled) return built.error();
    report::Report shown =
        report::buildReport(call.source.location, built ? **built : *placed, {.everyNode = true});
    const std::string ir = call.ir ? printGraph(placed->plan.graph, {.elements = false}) : "";
    if (call.ir) shown.data["ir"] = ir;
    LD_TRY(call.ir && !call.json ? session.console().print(ir) : session.show(shown));
    return built ? Result<void>() : built.error();
}

Result<void> inspectProgram(const Invocation& call, Session& session) {
    const ProgramFile opened = LD_TRY(openProgram(call.source.location));
    if (call.method) LD_TRY(opened.contents.method(*call.method));
    session.sayOnce(opened.contents.warnings);
    if (call.modelExplorer) {
        const std::string name = call.method.value_or(defaultMethod(opened.contents));
        LD_TRY(session.exportGraph(presentMethod(*LD_TRY(opened.contents.method(name)))));
    }
    return session.show(report::programReport(call.source.location, opened.contents, call.method));
}

Result<void> inspectTrace(const Invocation& call, Session& session) {
    const std::string& file = call.source.location;
    const TraceSummary trace = LD_TRY(openTrace(file));
    const double clockHz = call.clockHz.value_or(nanosecondClockHz);
    std::vector<OperatorTime> profile;
    if (call.program) {
        const ProgramFile opened = LD_TRY(openProgram(*call.program));
        const std::string name = call.method.value_or(defaultMethod(opened.contents));
        const Plan plan = presentMethod(*LD_TRY(opened.contents.method(name)));
        if (!isTraceOf(trace, plan.method)) {
            return fail("'{}' is not a trace of the method '{}' of '{}'", file, name,
                        *call.program);
        }
        profile = profileOf(trace, plan, clockHz);
    } else {
        profile = profileOf(trace, clockHz);
    }
    return session.show(report::traceReport(file, trace.runs, clockHz, profile, trace.warnings),
                        trace.warnings);
}

}  // namespace

Result<void> perform(const Invocation& call, Console& console) {
    using Verb = Invocation::Verb;
    if (call.verb == Verb::Help) return console.print(call.help);
    if (call.verb == Verb::ListTargets) return listTargets(call, console);
    if (call.verb == Verb::Install) return installTools(call, console);
    if (call.verb == Verb::Script) {
        LD_TRY(requireNoRefusedFlag(*call.script, call.scriptArguments));
        return call.script->perform(call, console);
    }
    Session session(call, console);
    if (call.verb == Verb::Own) return call.action(session);
    const FileKind kind = LD_TRY(requireFittingCall(call));
    if (call.verb == Verb::Compile)
        return call.watch ? watch(session, rewriteProgram) : compile(call, session);
    if (call.verb == Verb::Evaluate) return evaluate(call, session);
    if (call.verb == Verb::Run) return run(call, session);
    if (kind == FileKind::Program) return inspectProgram(call, session);
    return kind == FileKind::Trace ? inspectTrace(call, session) : inspectModel(call, session);
}

}  // namespace lowerdeck::cli
