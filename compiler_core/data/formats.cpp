#include "compiler_core/data/formats.h"

#include "compiler_core/data/words.h"

namespace lowerdeck {

Result<Records> openRecords(const DataRequest& request) {
    if (request.source.location == randomLocation) return randomRecords(request);
    if (extensionOf(request.source.location) == ".npy") return openNpy(request);
    return openNpz(request);
}

}  // namespace lowerdeck
