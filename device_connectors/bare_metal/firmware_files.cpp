#include "device_connectors/bare_metal/firmware_files.h"

#include <algorithm>

#include "compiler_core/base/staged_folder.h"
#include "compiler_core/base/text.h"
#include "device_connectors/bare_metal/firmware_guide.h"
#include "device_connectors/bare_metal/fit.h"

namespace lowerdeck::bare_metal {
namespace {

const std::map<std::string, std::string_view> harnessSources{
#include <harness/sources.inc>
};

constexpr std::string_view heading =
    "// Written by Lowerdeck, which overwrites it with each export.\n";

constexpr std::string_view modelSource = R"(#include "lowerdeck_harness.h"
#include "model_config.h"
#include "model_pte.h"

// An NPU's back end does not check these, and would compute wrongly with no error.
static_assert(MODEL_NPU_SCRATCH_SIZE == 0 || MODEL_TEMP_POOL_SIZE >= MODEL_NPU_SCRATCH_SIZE + 512,
              "MODEL_TEMP_POOL_SIZE is too small for the NPU's scratch");
static_assert(MODEL_FAST_SCRATCH_SIZE >= MODEL_NPU_FAST_SCRATCH_SIZE,
              "MODEL_FAST_SCRATCH_SIZE is too small for the program's memory mode");

#if MODEL_FAST_SCRATCH_SIZE > 0
// ExecuTorch's Ethos-U back end hands these to the NPU.
alignas(16) static unsigned char fastScratch[MODEL_FAST_SCRATCH_SIZE] MODEL_POOL_ATTRIBUTES;
extern "C" {
unsigned char* ethosu_fast_scratch = fastScratch;
std::size_t ethosu_fast_scratch_size = sizeof fastScratch;
}
#endif

lowerdeck::harness::Model lowerdeck::harness::compiledModel() {
    constexpr std::size_t wide = sizeof(void*) > 4 ? MODEL_WIDE_POINTERS_SIZE : 0;
    alignas(16) static std::uint8_t methodPool[MODEL_METHOD_POOL_SIZE + wide] MODEL_POOL_ATTRIBUTES;
    alignas(16) static std::uint8_t tempPool[MODEL_TEMP_POOL_SIZE] MODEL_TEMP_POOL_ATTRIBUTES;
    Model model;
    model.program = model_pte;
    model.programSize = sizeof model_pte;
    model.methodPool = {methodPool, sizeof methodPool};
    model.tempPool = {tempPool, sizeof tempPool};
#if MODEL_SLOW_POOL_SIZE > 0
    alignas(16) static std::uint8_t slowPool[MODEL_SLOW_POOL_SIZE] MODEL_SLOW_POOL_ATTRIBUTES;
    model.slowPool = {slowPool, sizeof slowPool};
#endif
#ifdef ET_EVENT_TRACER_ENABLED
    alignas(16) static std::uint8_t trace[MODEL_TRACE_BUFFER_SIZE];
    model.trace = {trace, sizeof trace};
#endif
    return model;
}
)";

/// A macro that the firmware's build may define for itself.
std::string overridable(std::string_view name, std::string_view value) {
    return fmt::format("#ifndef MODEL_{0}\n#define MODEL_{0}{1}{2}\n#endif\n", name,
                       value.empty() ? "" : " ", value);
}

std::string inSection(const std::string& section) {
    return section.empty() ? "" : fmt::format("__attribute__((section(\"{}\")))", section);
}

/// An array that is not constant is copied into RAM as the firmware starts.
std::string programHeader(const Bytes& program, const Board& board, bool inRam) {
    const bool hasOwnSection = inRam && !board.ramProgramSection.empty();
    const std::string& section = hasOwnSection ? board.ramProgramSection : board.programSection;
    std::string text = fmt::format(
        "{}#pragma once\n\n{}\n__attribute__((aligned(16))) MODEL_PTE_ATTRIBUTES\n"
        "static {}unsigned char model_pte[{}] = {{",
        heading, overridable("PTE_ATTRIBUTES", inSection(section)), inRam ? "" : "const ",
        program.size());
    constexpr std::size_t perLine = 24;
    std::size_t count = 0;
    for (const unsigned char byte : program.text()) {
        if (count++ % perLine == 0) text += '\n';
        text += std::to_string(byte);
        text += ',';
    }
    return text + "\n};\n";
}

std::string portMacros(std::string_view kind, const std::vector<Port>& ports) {
    std::string text = fmt::format("\n#define MODEL_{}_COUNT {}\n", kind, ports.size());
    for (std::size_t index = 0; index < ports.size(); ++index) {
        const Port& port = ports[index];
        const auto define = [&](std::string_view name, const auto& value) {
            text += fmt::format("#define MODEL_{}{}_{} {}\n", kind, index, name, value);
        };
        const std::string extents = toString(port.shape);
        text += '\n';
        define("TYPE", fmt::format("\"{}\"", toString(port.dtype)));
        define("RANK", port.shape.size());
        define("SHAPE", '{' + extents.substr(1, extents.size() - 2) + '}');
        define("CHANNELS_LAST", port.channelsLast ? 1 : 0);
        define("BYTES", port.bytes);
        if (!port.scale) continue;
        define("SCALE", fmt::format("{:.8e}f", *port.scale));  // nine digits give back any float
        define("ZERO_POINT", fmt::format("({})", port.zeroPoint));
    }
    return text;
}

std::string configHeader(std::size_t programBytes, const ProgramFacts& facts, const Board& board) {
    const MemoryAccount& account = facts.memory;
    const MemoryTotals totals = totalsOn(board.memory, account);
    std::string text = fmt::format(
        "{}#pragma once\n\n// In bytes, and exact.\n#define MODEL_PTE_SIZE {}\n"
        "#define MODEL_PLANNED_SIZE {}\n#define MODEL_NPU_SCRATCH_SIZE {}\n"
        "#define MODEL_NPU_FAST_SCRATCH_SIZE {}\n\n"
        "// In bytes, with a margin. The method pool holds the planned tensors and the runtime's\n"
        "// structures, which grow where pointers have 64 bits. The temp pool holds the scratch "
        "of\n"
        "// the NPU and of kernels.\n",
        heading, programBytes, account.arenas(), account.scratch, account.fastScratch);
    for (const auto& [name, size] :
         {std::pair("METHOD_POOL_SIZE", totals.methodPool),
          std::pair("WIDE_POINTERS_SIZE", account.runtime.wide - account.runtime.narrow),
          std::pair("TEMP_POOL_SIZE", totals.tempPool),
          std::pair("SLOW_POOL_SIZE", totals.slowPool),
          std::pair("FAST_SCRATCH_SIZE", account.fastScratch),
          std::pair("TRACE_BUFFER_SIZE", traceBufferFor(facts))}) {
        text += overridable(name, std::to_string(size));
    }
    if (!facts.memoryMode.empty()) {
        text += fmt::format(
            "\n// Vela's. The firmware's memory map and NPU driver must be set up for it.\n"
            "#define MODEL_MEMORY_MODE {:?}\n",
            facts.memoryMode);
    }
    text += "\n// Where the pools lie. An NPU must be able to reach them.\n";
    text += overridable("POOL_ATTRIBUTES", inSection(board.poolSection));
    text += overridable("SLOW_POOL_ATTRIBUTES", inSection(board.slowSection));
    text += overridable("TEMP_POOL_ATTRIBUTES", totals.tempPoolIsSlow ? "MODEL_SLOW_POOL_ATTRIBUTES"
                                                                      : "MODEL_POOL_ATTRIBUTES");
    text +=
        "\n// A shape is logical: with CHANNELS_LAST, {N, C, H, W} is stored as N, H, W, C.\n"
        "// A quantized element stands for (element - ZERO_POINT) * SCALE.";
    return text + portMacros("INPUT", facts.inputs) + portMacros("OUTPUT", facts.outputs);
}

std::string preprocessingMacros(const Macros& macros) {
    if (macros.empty())
        return "\n// No preprocessing is known. It comes from the calibration data, or from a "
               "named model.\n";
    std::string text =
        "\n// The firmware must prepare the input as Lowerdeck's flags of these names do. Values "
        "become\n"
        "// (x * SCALE - MEAN) / STD, from pixels of 0 to 255 or sound of -1 to 1.\n";
    for (const auto& [name, value] : macros)
        text += fmt::format("#define MODEL_PREPROCESS_{} {}\n", name, value);
    return text;
}

/// As EXECUTORCH_SELECT_OPS_LIST takes it. The runtime always has its primitive operators.
Result<std::string> kernelList(std::vector<std::string> kernels) {
    std::erase_if(kernels,
                  [](const std::string& name) { return name.starts_with("executorch_prim::"); });
    std::ranges::sort(kernels);
    // Build scripts paste the list into commands, and a .pte from elsewhere may hold any name.
    for (const std::string& name : kernels) {
        const auto plain = [](unsigned char letter) {
            return std::isalnum(letter) != 0 || letter == '_' || letter == ':' || letter == '.';
        };
        if (!std::ranges::all_of(name, plain)) return fail("'{}' is no kernel's name", name);
    }
    return joined(kernels, ",") + '\n';
}

}  // namespace

Result<std::vector<Path>> writeFirmwareFiles(const Path& folder, const Bytes& program,
                                             const ProgramFacts& facts, const Board& board,
                                             const Macros& preprocessing) {
    const std::string kernels = LD_TRY(kernelList(facts.kernels));
    std::vector<std::pair<std::string, std::string>> files{
        {"model.pte", std::string(program.text())},
        {"model_pte.h", programHeader(program, board, facts.memory.programInRam)},
        {"model_config.h",
         configHeader(program.size(), facts, board) + preprocessingMacros(preprocessing)},
        {"kernels.txt", kernels},
        {"lowerdeck_model.cpp", fmt::format("{}{}", heading, modelSource)},
        {"lowerdeck.cmake", cmakeFragment(kernels)},
        {"lowerdeck_README.md", firmwareReadme(facts, board)}};
    appendRange(files, harnessSources);

    StagedFolder staged = LD_TRY(StagedFolder::create(folder));
    std::vector<Path> paths;
    for (const auto& [name, content] : files) {
        paths.push_back(folder / name);
        LD_TRY(staged.write(name, content));
    }
    LD_TRY(staged.commit());
    return paths;
}

}  // namespace lowerdeck::bare_metal
