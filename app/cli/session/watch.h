#pragma once

#include "app/cli/session/session.h"

namespace lowerdeck::cli {

/// `outdated` is requested by the next edit.
using Rebuild = std::function<Result<void>(Session& session, const std::stop_token& outdated)>;

/// Calls it now, and again whenever the model or the recipe changes. A signal ends it with success.
Result<void> watch(Session& session, const Rebuild& rebuild);
/// For `compile --watch`.
Result<void> rewriteProgram(Session& session, const std::stop_token& outdated);
/// Reports a bad edit, and fails only once the user has quit.
Result<void> survive(Session& session, const Error& error);

}  // namespace lowerdeck::cli
