#pragma once

#include <variant>

#include "app/workbench/document/project/project.h"
#include "compiler_core/builder/builder.h"
#include "compiler_core/inspect/profile.h"
#include "compiler_core/program/contents.h"
#include "compiler_core/program/trace.h"

namespace lowerdeck {

struct OpenedModel {
    std::shared_ptr<Builder> builder;
    std::shared_ptr<const ResolvedModel> resolved;
    std::shared_ptr<const Model> model;
    std::shared_ptr<const Plan> unbuilt;  // of a model that can only be viewed
};

/// A finished .pte, and the one of its methods that is shown.
struct OpenedProgram {
    Program program;
    std::shared_ptr<const ProgramContents> contents;
    const StoredMethod* method = nullptr;  // in `contents`
    std::shared_ptr<const Plan> plan;
    std::shared_ptr<const Model> model;  // the plan's graph, for what lists and searches a model

    /// The same program, showing another method.
    [[nodiscard]] Result<OpenedProgram> withMethod(const std::string& name) const;
};

struct OpenedTrace {
    TraceSummary summary;
    std::optional<double> clockHz;  // the file does not state it
};

/// What a project's model file turned out to hold. Copies are cheap, and any thread may use one.
using OpenedFile = std::variant<std::monostate, OpenedModel, OpenedProgram, OpenedTrace>;

/// Blocks. It runs whatever code `project.model` names, so the user must have agreed.
Result<OpenedFile> openModelFile(const Project& project, const Progress& progress);

/// The model, or a program's method in the form of one; or null.
std::shared_ptr<const Model> modelIn(const OpenedFile& file);

}  // namespace lowerdeck
