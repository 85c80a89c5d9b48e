#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "app/workbench/document/project.h"
#include "compiler_core/builder/builder.h"
#include "compiler_core/program/contents.h"
#include "compiler_core/program/trace.h"

namespace lowerdeck {

/// What a project is about, once it has been read: a model, a finished program or a trace.
struct Subject {
    enum class Kind : std::uint8_t { None, Model, Program, Trace };

    Kind kind = Kind::None;
    /// For a finished program, the method that is shown, in the form of a model.
    std::shared_ptr<const Model> model;

    // Of a model.
    std::shared_ptr<Builder> builder;
    std::shared_ptr<const ResolvedModel> resolved;

    // Of a finished program.
    Program program;
    std::shared_ptr<const ProgramContents> contents;
    std::string method;
    std::shared_ptr<const Plan> methodPlan;

    // Of a trace.
    TraceSummary trace;
};

/// Blocks. It runs whatever code `project.model` names, so the user must have agreed.
Result<Subject> readSubject(const Project& project, const Progress& progress);

/// The finished program with another of its methods shown.
Result<Subject> withMethod(Subject program, const std::string& method);

}  // namespace lowerdeck
