#pragma once

#include "compiler_core/program/contents.h"
#include "views/common/compiled.h"
#include "views/models/outline.h"
#include "views/widgets/table.h"

// A finished program, as the panels show it.

namespace lowerdeck::views {

/// The instructions of a presented method, with a delegate's operators under its call.
Outline instructionsOf(const Compiled& method);

/// Every method, with its signature or, for a constant one, its value.
Table methodsOf(const ProgramContents& contents);

/// Where the file's bytes go.
Table sizesOf(const ProgramContents& contents);

}  // namespace lowerdeck::views
