#include "app/workbench/allocator.h"

#include <malloc.h>

namespace lowerdeck {

void keepFreedMemoryAtHand() {
#ifdef __GLIBC__
    constexpr int megabyte = 1 << 20;
    ::mallopt(M_MMAP_THRESHOLD, 32 * megabyte);
    ::mallopt(M_TRIM_THRESHOLD, 64 * megabyte);
    ::mallopt(M_TOP_PAD, 16 * megabyte);
#endif
}

}  // namespace lowerdeck
