#include "app/cli/accuracy_verbs.h"

namespace lowerdeck::cli {

void declareAccuracyVerbs(CLI::App& /*program*/, Invocation& /*call*/) {}

}  // namespace lowerdeck::cli
