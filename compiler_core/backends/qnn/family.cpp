#include "compiler_core/backends/qnn/family.h"

namespace lowerdeck::qnn {

Family family() {
    return {};
}

}  // namespace lowerdeck::qnn
