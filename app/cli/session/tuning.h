#pragma once

#include "app/cli/session/model_command.h"

namespace lowerdeck::cli {

/// The recipe after --discard-tuning, --refine, --qat and --resume. A training that is interrupted
/// saves a recipe to resume from, and then fails as cancelled.
Result<Recipe> applyTuningFlags(ModelCommand& command, Recipe recipe);

}  // namespace lowerdeck::cli
