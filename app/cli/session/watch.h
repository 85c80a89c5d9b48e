#pragma once

#include "app/cli/session/model_command.h"

namespace lowerdeck::cli {

/// `outdated` is requested by the next edit.
using Rebuild = std::function<Result<void>(const std::stop_token& outdated)>;

/// Rebuilds now, and again whenever the model, the recipe or the data changes. A failed rebuild is
/// reported, and the watch goes on. A signal ends it with success.
Result<void> watch(ModelCommand& command, const Rebuild& rebuild);

}  // namespace lowerdeck::cli
