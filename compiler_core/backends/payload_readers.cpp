#include "compiler_core/backends/payload_readers.h"

#include <algorithm>
#include <array>

#include "compiler_core/backends/xnnpack/payload_reader.h"

namespace lowerdeck {

const PayloadReader* findPayloadReader(std::string_view id) {
    static constexpr std::array readers{
        PayloadReader{"XnnpackBackend", "xnnpack", xnnpack::readPayload},
    };
    const auto* found = std::ranges::find(readers, id, &PayloadReader::id);
    return found == readers.end() ? nullptr : found;
}

}  // namespace lowerdeck
