#include <array>
#include <cstdint>

namespace {

/// libFuzzer reads whatever lies in this section.
[[gnu::used, gnu::section("__libfuzzer_extra_counters")]] std::array<std::uint8_t, 1U << 18U>
    counts;

}  // namespace

// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming): the linker's name
extern "C" void __wrap___sanitizer_cov_trace_pc() {
    const auto place = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0));
    ++counts[(place * 0x9e3779b97f4a7c15U) >> 46U];
}
