#include "device_connectors/batch/connectors.h"

namespace lowerdeck {

std::vector<Connector> batchConnectors() {
    return {};
}

}  // namespace lowerdeck
