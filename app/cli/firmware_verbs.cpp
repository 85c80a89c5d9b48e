#include "app/cli/firmware_verbs.h"

namespace lowerdeck::cli {

void declareFirmwareVerbs(CLI::App& /*program*/, Invocation& /*call*/) {}

}  // namespace lowerdeck::cli
