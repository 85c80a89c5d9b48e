#include "app/workbench/models/finished_files.h"

#include <fstream>

#include "compiler_core/base/text.h"
#include "compiler_core/inspect/presentation.h"
#include "compiler_core/targets/families.h"

namespace lowerdeck {

FileKind kindOfFile(const std::string& location) {
    const std::string name = lowered(location);
    // Reading from a pipe would use it up, and a script's text could pass for an identifier.
    if (isRegularFile(location) && !name.ends_with(".py")) {
        constexpr std::streamsize enough = 16;
        std::string start(enough, '\0');
        std::ifstream(location, std::ios::binary).read(start.data(), enough);
        const Bytes bytes = Bytes::own(std::move(start));
        if (looksLikeTrace(bytes)) return FileKind::Trace;
        if (looksLikeProgram(bytes)) return FileKind::Program;
    }
    if (name.ends_with(".pte")) return FileKind::Program;
    return name.ends_with(".etdp") ? FileKind::Trace : FileKind::Model;
}

Result<ProgramFile> openProgram(const Path& path) {
    const Bytes file = LD_TRY(readFile(path));
    ProgramContents contents = LD_TRY_IN(fail("cannot open '{}'", path), readProgram(file));
    Program program{{file}};
    const Path beside = Path(path).replace_extension(".ptd");
    if (std::ranges::any_of(contents.methods, needsWeightsFile) && isRegularFile(beside))
        program.weightsFile = {LD_TRY(readFile(beside))};
    return ProgramFile{std::move(program), std::move(contents)};
}

Result<TraceSummary> openTrace(const Path& path) {
    const auto blocks = readTrace(LD_TRY(readFile(path)));
    return LD_TRY_IN(fail("cannot open '{}'", path), blocks ? summarize(*blocks) : blocks.error());
}

Result<TraceProfile> profileTrace(const TraceRequest& request) {
    const auto& [file, program, method, clockHz] = request;
    const TraceSummary trace = LD_TRY(openTrace(file));
    if (!program) return TraceProfile{trace.runs, profileOf(trace, clockHz), trace.warnings};
    const auto [bytes, contents] = LD_TRY(openProgram(*program));
    const std::string name = method.value_or(defaultMethod(contents));
    const Plan plan = presentMethod(*LD_TRY(contents.method(name)));
    if (!isTraceOf(trace, plan.method))
        return fail("'{}' is not a trace of the method '{}' of '{}'", file, name, *program);
    return TraceProfile{trace.runs, profileOf(trace, plan, clockHz), trace.warnings};
}

std::string defaultMethod(const ProgramContents& program) {
    constexpr const char* usual = "forward";
    if (program.method(usual)) return usual;
    for (const StoredMethod& method : program.methods) {
        if (!method.isConstant()) return method.name;
    }
    return usual;
}

}  // namespace lowerdeck
