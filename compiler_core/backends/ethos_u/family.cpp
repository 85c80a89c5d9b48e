#include "compiler_core/backends/ethos_u/family.h"

namespace lowerdeck::ethos_u {

Family family() {
    return {};
}

}  // namespace lowerdeck::ethos_u
