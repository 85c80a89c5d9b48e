#include "compiler_core/base/hash.h"

#include <xxhash.h>

namespace lowerdeck {

Hash hashBytes(std::span<const std::byte> bytes, Hash seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

}  // namespace lowerdeck
