#pragma once

#include <string>

#include "compiler_core/base/files.h"
#include "compiler_core/inspect/profile.h"
#include "compiler_core/program/contents.h"
#include "compiler_core/program/program.h"
#include "compiler_core/program/trace.h"

// Programs and traces, which open without a model. Errors name the file.

namespace lowerdeck {

enum class FileKind : std::uint8_t { Model, Program, Trace };

/// By the file's first bytes, or else by its extension. Whatever is neither counts as a model.
FileKind kindOfFile(const std::string& location);

struct ProgramFile {
    Program program;           // for `deploy`
    ProgramContents contents;  // for `presentMethod`
};

Result<ProgramFile> openProgram(const Path& path);
Result<TraceSummary> openTrace(const Path& path);

struct TraceRequest {
    std::string trace;
    std::optional<std::string> program;  // that made it; the times are then tied to its operators
    std::optional<std::string> method;
    double clockHz = nanosecondClockHz;
};

struct TraceProfile {
    std::size_t runs = 0;
    std::vector<OperatorTime> times;
    std::vector<Message> warnings;
};

Result<TraceProfile> profileTrace(const TraceRequest& request);

/// "forward" if there is such a method, and otherwise the first that computes something.
std::string defaultMethod(const ProgramContents& program);

}  // namespace lowerdeck
