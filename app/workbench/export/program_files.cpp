#include "app/workbench/export/program_files.h"

namespace lowerdeck {

Result<void> writeWithWeightsFile(const Build& build, const Path& program, const Path& weights) {
    const Program linked = LD_TRY(linkWithWeightsFile(build.plan));
    LD_TRY(writeFileAtomically(weights, linked.weightsFile));
    return writeFileAtomically(program, linked.pieces);
}

}  // namespace lowerdeck
