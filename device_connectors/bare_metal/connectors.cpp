#include "device_connectors/bare_metal/connectors.h"

namespace lowerdeck {

std::vector<Connector> bareMetalConnectors() {
    return {};
}

}  // namespace lowerdeck
