#include "tests/device_connectors/bare_metal/support.h"

#include "compiler_core/base/child_process.h"
#include "tests/device_connectors/suite/tiny_program.h"

namespace lowerdeck::test {

Sums::Sums(std::vector<float> firstInputs) {
    const Port pair{.shape = {2}, .bytes = 2 * sizeof(float)};
    job.program = {serialize({addMethod()})};
    job.facts = {.inputs = {pair, pair},
                 .outputs = {pair},
                 .memory = {.planned = 16},
                 .kernels = {"aten::add.out"},
                 .instructions = 1};
    job.sampleCount = firstInputs.size();
    job.timedRuns = 4;
    job.timeout = std::chrono::seconds(20);
    job.inputsOf = [firstInputs =
                        std::move(firstInputs)](std::size_t index) -> Result<std::vector<Bytes>> {
        return std::vector{Bytes::own(std::vector{firstInputs.at(index), 1.0F}),
                           Bytes::own(std::vector{10.0F, 20.0F})};
    };
    job.takeOutputs = [this](std::size_t /*index*/, const std::vector<Bytes>& given) {
        std::vector<float>& kept = outputs.emplace_back(given.at(0).size() / sizeof(float));
        std::memcpy(kept.data(), given[0].data(), given[0].size());
        return Result<void>();
    };
}

Path makeAdderBoard(const Path& folder) {
    static const Bytes firmware = [] {
        const Path sources = sourceDir() / "tests/device_connectors/bare_metal/firmware";
        const TemporaryFolder work;
        const Finished built = must(runCommand(
            {"arm-none-eabi-gcc",
             {"-mcpu=cortex-m33", "-O1", "-ffreestanding", "-nostdlib", "-T", sources / "adder.ld",
              sources / "adder.c", "-lgcc", "-o", work / "adder.elf"}}));
        if (built.exitCode != 0) throw std::runtime_error(built.errors);
        return must(readFile(work / "adder.elf"));
    }();
    must(writeFileAtomically(folder / "adder, 1.elf", firmware.text()));
    must(writeFileAtomically(folder / "adder.json", R"({
        "format": "lowerdeck-board", "version": 1, "extends": "emulated-corstone-300",
        "debug": {"firmware": "adder, 1.elf", "finished": "finished"}})"));
    return folder / "adder.json";
}

}  // namespace lowerdeck::test
