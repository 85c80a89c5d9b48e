#include "app/workbench/document/opened_file.h"

#include "app/workbench/models/finished_files.h"
#include "app/workbench/models/model_source.h"
#include "compiler_core/inspect/presentation.h"

namespace lowerdeck {

Result<OpenedProgram> OpenedProgram::withMethod(const std::string& name) const {
    OpenedProgram shown = *this;
    shown.method = LD_TRY(contents->method(name));
    shown.plan = std::make_shared<const Plan>(presentMethod(*shown.method));
    const Graph& graph = shown.plan->graph;
    shown.model = std::make_shared<const Model>(Model{graph, originsOf(graph), contents->warnings});
    return shown;
}

Result<OpenedFile> openModelFile(const Project& project, const Progress& progress) {
    const FileKind kind = kindOfFile(project.model.location);
    if (kind == FileKind::Model) {
        OpenedModel opened{std::make_shared<Builder>(project.model, resolveModel)};
        opened.model = LD_TRY(opened.builder->model(project.recipe, progress));
        opened.resolved = LD_TRY(opened.builder->resolved(progress));
        if (opened.model->refusal)
            opened.unbuilt = std::make_shared<const Plan>(presentModel(*opened.model));
        return OpenedFile(std::move(opened));
    }
    if (kind == FileKind::Program) {
        ProgramFile file = LD_TRY(openProgram(project.model.location));
        const bool chosen = project.method != Project().method;
        const std::string method = chosen ? project.method : defaultMethod(file.contents);
        const OpenedProgram opened{std::move(file.program), std::make_shared<const ProgramContents>(
                                                                std::move(file.contents))};
        return OpenedFile(LD_TRY(opened.withMethod(method)));
    }
    return OpenedFile(OpenedTrace{LD_TRY(openTrace(project.model.location))});
}

std::shared_ptr<const Model> modelIn(const OpenedFile& file) {
    if (const auto* opened = std::get_if<OpenedModel>(&file)) return opened->model;
    const auto* program = std::get_if<OpenedProgram>(&file);
    return program != nullptr ? program->model : nullptr;
}

}  // namespace lowerdeck
