#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <span>

namespace lowerdeck {

/// Bytes as a file, for the callbacks of C libraries.
struct MemoryFile {
    std::span<const std::byte> bytes;
    std::int64_t position = 0;

    static MemoryFile& of(void* handle) { return *static_cast<MemoryFile*>(handle); }

    std::int64_t read(void* to, std::int64_t wanted) {
        const std::int64_t count =
            std::clamp<std::int64_t>(wanted, 0, std::ssize(bytes) - position);
        std::copy_n(bytes.begin() + position, count, static_cast<std::byte*>(to));
        position += count;
        return count;
    }

    /// Stays within the bytes.
    std::int64_t seek(std::int64_t offset, int from) {
        const std::int64_t size = std::ssize(bytes);
        std::int64_t base = from == SEEK_END ? size : 0;
        if (from == SEEK_CUR) base = position;
        return position = base + std::clamp(offset, -base, size - base);
    }
};

}  // namespace lowerdeck
