#include "compiler_core/backends/neutron/family.h"

namespace lowerdeck::neutron {

Family family() {
    return {};
}

}  // namespace lowerdeck::neutron
