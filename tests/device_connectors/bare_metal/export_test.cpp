#include <sys/resource.h>

#include <csignal>

#include "compiler_core/base/child_process.h"
#include "compiler_core/base/file_system.h"
#include "device_connectors/bare_metal/firmware_files.h"
#include "tests/device_connectors/bare_metal/support.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class FirmwareFiles : public testing::Test {
protected:
    Result<std::vector<Path>> write() {
        return bare_metal::writeFirmwareFiles(folder.path, sums.job.program[0], sums.job.facts,
                                              must(loadBoard("corstone-300")));
    }

    std::string succeeds(const std::string& program, const std::vector<std::string>& arguments) {
        const Finished finished = must(runCommand({program, arguments, folder.path}));
        EXPECT_EQ(finished.exitCode, 0) << finished.errors;
        return finished.output;
    }

    AwkwardFolder folder;
    Sums sums;
};

TEST_F(FirmwareFiles, CompileForCortexMWithNoHeapAndNoExceptions) {
    if (!hasProgram("arm-none-eabi-g++")) GTEST_SKIP() << "it needs arm-none-eabi-g++";
    must(write());
    const Path headers = Path(EXECUTORCH_FOLDER) / "include";
    for (const auto& [cpu, tracing] :
         {std::pair("-mcpu=cortex-m33", "-UET_EVENT_TRACER_ENABLED"),
          std::pair("-mcpu=cortex-m55", "-DET_EVENT_TRACER_ENABLED")}) {
        succeeds("arm-none-eabi-g++",
                 {cpu, tracing, "-std=c++17", "-Os", "-fno-exceptions", "-fno-rtti", "-Wall",
                  "-Wextra", "-Werror", "-DC10_USING_CUSTOM_GENERATED_MACROS", "-isystem", headers,
                  "-isystem", headers / "executorch/runtime/core/portable_type/c10", "-c",
                  "lowerdeck_harness.cpp", "lowerdeck_model.cpp"});
        const std::string needed = succeeds("arm-none-eabi-nm", {"-uC", "lowerdeck_harness.o"});
        EXPECT_THAT(needed, HasSubstr("Method::execute"));
        EXPECT_THAT(needed, Not(testing::ContainsRegex("operator new|alloc\n|__cxa_|__throw_")));
    }
    succeeds("arm-none-eabi-objcopy",
             {"-O", "binary", "-j", "network_model_sec", "lowerdeck_model.o", "section.bin"});
    EXPECT_EQ(must(readFile(folder.path / "section.bin")), sums.job.program[0]);
}

TEST_F(FirmwareFiles, BuildThroughTheirCMakeFragmentAndDeclareTheAccount) {
    if (!hasProgram("arm-none-eabi-g++")) GTEST_SKIP() << "it needs arm-none-eabi-g++";
    MemoryAccount& account = sums.job.facts.memory;
    account = {.planned = 30'000,
               .slowPlanned = 50'000,
               .scratch = 70'000,
               .fastScratch = 9'008,
               .program = sums.job.program[0].size(),
               .programInRam = true};
    const Board board{
        .poolSection = ".bss.fast", .slowSection = ".bss.slow", .memory = {.slowRam = 1 << 20}};
    const TemporaryFolder project;
    must(bare_metal::writeFirmwareFiles(project / "model", sums.job.program[0], sums.job.facts,
                                        board));
    must(
        writeFileAtomically(project / "CMakeLists.txt", fmt::format(R"(
        cmake_minimum_required(VERSION 3.20)
        project(app CXX)
        include(model/lowerdeck.cmake)
        add_library(app STATIC)
        target_compile_definitions(app PRIVATE C10_USING_CUSTOM_GENERATED_MACROS)
        target_include_directories(app PRIVATE "{0}" "{0}/executorch/runtime/core/portable_type/c10")
        target_link_libraries(app PRIVATE lowerdeck_harness))",
                                                                    EXECUTORCH_FOLDER "/include")));
    succeeds("cmake", {"-GNinja", "-S", project.path(), "-B", project / "out",
                       "-DCMAKE_SYSTEM_NAME=Generic", "-DCMAKE_CXX_COMPILER=arm-none-eabi-g++",
                       "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY"});
    succeeds("cmake", {"--build", project / "out"});
    const std::string sizes = succeeds("arm-none-eabi-size", {"-A", project / "out/libapp.a"});
    const auto sizeOf = [&](const std::string& section) {
        return std::stoul(sizes.substr(sizes.rfind(section) + section.size()));
    };
    const MemoryTotals totals = totalsOn(board.memory, account);
    EXPECT_EQ(sizeOf(".bss.fast"), totals.ram - account.program);
    EXPECT_EQ(sizeOf(".bss.slow"), totals.slowRam);
    EXPECT_THAT(succeeds("arm-none-eabi-nm", {"-C", project / "out/libapp.a"}),
                testing::AllOf(HasSubstr("d model_pte"), HasSubstr("D ethosu_fast_scratch_size")));
}

TEST_F(FirmwareFiles, LieWhereTheRt700sNpuReachesThemAndRefuseSmallerPools) {
    if (!hasProgram("arm-none-eabi-g++")) GTEST_SKIP() << "it needs arm-none-eabi-g++";
    ProgramFacts& facts = sums.job.facts;
    facts.memory = {.planned = 3000, .scratch = 70'000, .fastScratch = 9008, .programInRam = true};
    const auto compile = [&](const std::string& definition) {
        must(bare_metal::writeFirmwareFiles(folder.path, sums.job.program[0], facts,
                                            must(loadBoard("mimxrt700-evk"))));
        return must(runCommand({"arm-none-eabi-g++",
                                {definition, "-c", "lowerdeck_model.cpp"},
                                folder.path}))
            .errors;
    };
    const auto symbols = [&] {
        EXPECT_EQ(compile("-DUNUSED"), "");
        return succeeds("arm-none-eabi-objdump", {"-tC", "lowerdeck_model.o"});
    };
    const std::string inRam = symbols();
    for (const char* placed : {"\\.modeldata\t[^\n]*model_pte", "NonCacheable\t[^\n]*methodPool",
                               "NonCacheable\t[^\n]*tempPool"})
        EXPECT_THAT(inRam, testing::ContainsRegex(placed));
    facts.memory.programInRam = false;
    EXPECT_THAT(symbols(), testing::ContainsRegex("\\.rodata\t[^\n]*model_pte"));
    EXPECT_THAT(compile("-DMODEL_TEMP_POOL_SIZE=65536"), HasSubstr("too small for the NPU's"));
    EXPECT_THAT(compile("-DMODEL_FAST_SCRATCH_SIZE=0"), HasSubstr("too small for the program's"));
}

TEST_F(FirmwareFiles, NameTheMemoryModeAsTextWhateverItHolds) {
    sums.job.facts.memoryMode = "Mine\"\n#error";
    must(write());
    must(writeFileAtomically(folder.path / "main.c", R"(
        #include <stdio.h>
        #include "model_config.h"
        int main(void) { return fputs(MODEL_MEMORY_MODE, stdout) < 0; })"));
    succeeds("cc", {"main.c", "-o", "main"});
    EXPECT_EQ(succeeds(folder.path / "main", {}), sums.job.facts.memoryMode);
}

TEST_F(FirmwareFiles, GiveScalesExactlyToC) {
    sums.job.facts.inputs[1] = {DType::Int8, {1, 3, 8, 4}, true, 96, 1.0F / 255, -128};
    must(write());
    must(writeFileAtomically(folder.path / "main.c", R"(
        #include "model_config.h"
        #include "model_pte.h"
        const int shape[MODEL_INPUT1_RANK] = MODEL_INPUT1_SHAPE;
        #ifdef MODEL_INPUT0_SCALE
        #error a float input has no scale
        #endif
        int main(void) {
            return !(MODEL_INPUT1_SCALE == 1.0f / 255 && 0-MODEL_INPUT1_ZERO_POINT == 128 &&
                     shape[3] == 4 && MODEL_INPUT1_CHANNELS_LAST && MODEL_INPUT_COUNT == 2 &&
                     sizeof model_pte == MODEL_PTE_SIZE);
        })"));
    succeeds("cc", {"-Wall", "-Werror", "main.c", "-o", "main"});
    succeeds(folder.path / "main", {});
}

TEST_F(FirmwareFiles, StayAsTheyWereIfTheDiskFillsUpOrTheExportIsKilled) {
    const auto contents = [&] {
        std::map<Path, Bytes> files;
        for (const Path& file : folderEntries(folder.path))
            files[file.filename()] = is_directory(file) ? Bytes() : must(readFile(file));
        return files;
    };
    must(write());
    const auto before = contents();
    sums.job.program = {Bytes::zeros(100'000)};
    // model.pte fits below this limit, and model_pte.h, which follows it, does not.
    const auto writeWithLimit = [&](sighandler_t atTheLimit) {
        const rlimit size{150'000, 150'000};
        const rlimit noCore{};
        ::setrlimit(RLIMIT_FSIZE, &size);
        ::setrlimit(RLIMIT_CORE, &noCore);
        std::signal(SIGXFSZ, atTheLimit);
        std::fputs(errorOf(write()).c_str(), stderr);
        std::_Exit(1);
    };
    EXPECT_EXIT(writeWithLimit(SIG_DFL), testing::KilledBySignal(SIGXFSZ), "");
    for (const auto& [name, content] : before) EXPECT_TRUE(contents().at(name) == content) << name;
    EXPECT_EXIT(writeWithLimit(SIG_IGN), testing::ExitedWithCode(1),
                "model_pte.h': File too large");
    EXPECT_TRUE(contents() == before);  // and what the killed one staged has gone
}

TEST_F(FirmwareFiles, ListKernelsAndLeaveUnchangedFilesAlone) {
    const Path header = must(write()).at(1);
    const auto before = last_write_time(header) - std::chrono::hours(1);
    last_write_time(header, before);
    sums.job.facts.kernels = {"b::z.out", "executorch_prim::et_view.default", "aten::add.out"};
    must(write());
    EXPECT_EQ(last_write_time(header), before);
    EXPECT_EQ(must(readFile(folder.path / "kernels.txt")).text(), "aten::add.out,b::z.out\n");
    sums.job.facts.kernels = {"aten::add.out; echo"};
    EXPECT_THAT(errorOf(write()), HasSubstr("is no kernel's name"));
}

}  // namespace
}  // namespace lowerdeck::test
