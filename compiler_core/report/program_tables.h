#pragma once

#include "compiler_core/program/contents.h"
#include "compiler_core/report/table.h"

namespace lowerdeck::report {

struct Report;

/// Every method, with its signature or, for a constant one, its value.
Table methodTable(const ProgramContents& contents);
/// Where the file's bytes go, the largest part first.
Table sizeTable(const ProgramContents& contents);

/// What `inspect` answers for a finished program: of one method, if `method` names it.
Report programReport(const std::string& file, const ProgramContents& contents,
                     const std::optional<std::string>& method = {}, const BoardMemory& board = {});

}  // namespace lowerdeck::report
