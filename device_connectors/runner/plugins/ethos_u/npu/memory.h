#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>

namespace lowerdeck::npu {

/// Commands that the NPU would not run, or an access outside its memory.
struct Fault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

using Memory = std::span<std::byte>;
using ConstMemory = std::span<const std::byte>;

template <typename Byte>
std::span<Byte> within(std::span<Byte> memory, std::int64_t address, std::int64_t size) {
    if (address < 0 || size < 0 || address + size > std::ssize(memory)) [[unlikely]]
        throw Fault("an address lies outside the memory that the program declares");
    return memory.subspan(address, size);
}

template <typename Number>
Number numberAt(ConstMemory memory, std::int64_t address) {
    Number number{};
    std::memcpy(&number, within(memory, address, sizeof number).data(), sizeof number);
    return number;
}

/// What the driver's base addresses point to. The first region is constant.
struct Regions {
    enum : std::uint8_t { Constants = 0, Scratch = 1, FastScratch = 2, Count = 8 };

    ConstMemory constants;
    std::array<Memory, Count> writable;

    [[nodiscard]] ConstMemory readable(int region) const {
        return region == Constants ? constants : writable.at(region);
    }
};

// The inner loops also get a version for AVX2, which the loader picks where it can run.
#if defined(__x86_64__) && !defined(__SANITIZE_THREAD__) && !defined(__clang__)
#define LOWERDECK_VECTORIZED [[gnu::target_clones("avx2", "default"), gnu::flatten]]
#else
#define LOWERDECK_VECTORIZED
#endif

}  // namespace lowerdeck::npu
