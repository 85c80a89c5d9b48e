#include "app/workbench/document/subject.h"

#include "app/workbench/models/finished_files.h"
#include "app/workbench/models/model_source.h"
#include "compiler_core/inspect/presentation.h"

namespace lowerdeck {
namespace {

Result<Subject> readModel(const Project& project, const Progress& progress) {
    Subject subject{.kind = Subject::Kind::Model};
    subject.builder = std::make_shared<Builder>(project.model, resolveModel);
    subject.model = LD_TRY(subject.builder->model(project.recipe, progress));
    subject.resolved = LD_TRY(subject.builder->resolved(progress));
    return subject;
}

Result<Subject> readFinishedProgram(const Project& project) {
    ProgramFile file = LD_TRY(openProgram(project.model.location));
    const bool chosen = project.method != Project().method;
    const std::string method = chosen ? project.method : defaultMethod(file.contents);
    return withMethod(
        {.kind = Subject::Kind::Program,
         .program = std::move(file.program),
         .contents = std::make_shared<const ProgramContents>(std::move(file.contents))},
        method);
}

}  // namespace

Result<Subject> readSubject(const Project& project, const Progress& progress) {
    const FileKind kind = kindOfFile(project.model.location);
    if (kind == FileKind::Model) return readModel(project, progress);
    if (kind == FileKind::Program) return readFinishedProgram(project);
    Subject subject{.kind = Subject::Kind::Trace};
    subject.trace = LD_TRY(openTrace(project.model.location));
    return subject;
}

Result<Subject> withMethod(Subject program, const std::string& method) {
    const StoredMethod* stored = LD_TRY(program.contents->method(method));
    program.method = method;
    program.methodPlan = std::make_shared<const Plan>(presentMethod(*stored));
    const Graph& graph = program.methodPlan->graph;
    program.model =
        std::make_shared<const Model>(Model{graph, originsOf(graph), program.contents->warnings});
    return program;
}

}  // namespace lowerdeck
