#include "device_connectors/bare_metal/firmware_guide.h"

#include "compiler_core/base/text.h"

namespace lowerdeck::bare_metal {

std::string cmakeFragment(std::string_view kernels) {
    return fmt::format(R"(# Written by Lowerdeck, which overwrites it with each export.

# For EXECUTORCH_SELECT_OPS_LIST.
set(LOWERDECK_KERNELS "{}")

# The program and its headers.
add_library(lowerdeck_model INTERFACE)
target_include_directories(lowerdeck_model INTERFACE "${{CMAKE_CURRENT_LIST_DIR}}")

# The same with its pools, and the harness that lets Lowerdeck run samples through it.
add_library(lowerdeck_harness INTERFACE)
target_sources(lowerdeck_harness INTERFACE
  "${{CMAKE_CURRENT_LIST_DIR}}/lowerdeck_harness.cpp"
  "${{CMAKE_CURRENT_LIST_DIR}}/lowerdeck_model.cpp")
target_compile_features(lowerdeck_harness INTERFACE cxx_std_17)
target_link_libraries(lowerdeck_harness INTERFACE lowerdeck_model)
)",
                       trimmed(kernels));
}

std::string firmwareReadme(const ProgramFacts& facts, const Board& board) {
    const MemoryAccount& account = facts.memory;
    const MemoryTotals totals = totalsOn(board.memory, account);
    std::string rows;
    const auto add = [&](std::string_view what, std::size_t bytes, std::string_view where) {
        if (bytes > 0) rows += fmt::format("| {} | {} | {} |\n", what, bytes, where);
    };
    add("`model_pte`", account.program,
        account.programInRam ? "RAM, where the NPU reads it" : "Flash");
    add("Method pool", totals.methodPool, "RAM");
    add("Temp pool", totals.tempPool, totals.tempPoolIsSlow ? "Slow RAM" : "RAM");
    add("Fast scratch", account.fastScratch, "The NPU's dedicated SRAM");
    add("Slow pool", totals.slowPool, "Slow RAM");
    if (!facts.memoryMode.empty())
        rows += "\nBuild the firmware for the memory mode that `MODEL_MEMORY_MODE` names.\n";
    if (account.fastScratch > 0) {
        rows +=
            "`lowerdeck_model.cpp` defines `ethosu_fast_scratch` and `ethosu_fast_scratch_size`. "
            "An\napplication without that file must define both, for `MODEL_FAST_SCRATCH_SIZE` "
            "bytes.\n";
    }
    if (!board.poolSection.empty()) {
        rows +=
            fmt::format("\nThe linker script must have room for the pools in the section `{}`.\n",
                        board.poolSection);
    }
    return fmt::format(R"(# A model for your firmware

Lowerdeck wrote these files, and overwrites them with each export.

| Memory | Bytes | Lies in |
|---|---|---|
{}
1. Add them to a CMake project that already links ExecuTorch:

   ```cmake
   include(path/to/lowerdeck.cmake)
   set(EXECUTORCH_SELECT_OPS_LIST "${{LOWERDECK_KERNELS}}")  # before ExecuTorch is added
   target_link_libraries(app PRIVATE lowerdeck_harness)
   ```

2. Set up the board and its NPU, and call `lowerdeck::harness::serve` as `lowerdeck_harness.h` shows.
3. Flash it, and deploy to it as the device `serial://PORT`.

In your own application, link `lowerdeck_model` instead. Load `model_pte` from `model_pte.h`, with
pools of the sizes in `model_config.h`, which also describes each input and output. Those sizes
count no second copy of an input: write it into the tensor that `Method::get_input` gives, and
pass `set_input` a tensor of that shape with null data. A run overwrites its inputs.
)",
                       rows);
}

}  // namespace lowerdeck::bare_metal
