#include "compiler_core/data/npy.h"
#include "tests/app/cli/command_line.h"

namespace lowerdeck::test {
namespace {

class Limits : public CommandLine {
protected:
    /// Under a cap on its heap, which starting up takes about half of.
    void refuses(const std::string& reason, const Arguments& arguments) {
        Command capped =
            command(Arguments{"--data=900000000", binaryDir() / "bin/lowerdeck-cli"} + arguments);
        capped.program = "prlimit";
        capped.environment["OMP_NUM_THREADS"] = "1";
        const Finished finished = must(runCommand(capped));
        EXPECT_EQ(finished.exitCode, 1) << reason;
        EXPECT_THAT(finished.errors, HasSubstr(reason));
    }
};

TEST_F(Limits, AModelPastOneIsRefusedByName) {
    for (const auto& [name, reason] :
         {std::pair("bomb", "too many for a file of"), std::pair("deep", "more than 256 levels"),
          std::pair("many_nodes", "more than 100000 nodes"),
          std::pair("high_rank", "33 dimensions"), std::pair("huge_input", "4398046511104 bytes"),
          std::pair("spread_weights", "spread from only"),
          std::pair("greedy", "bytes of constants")}) {
        refuses(reason, {"inspect", binaryDir() / "tests/faulty" / (std::string(name) + ".pt2")});
    }
}

TEST_F(Limits, SoAreDataAndRecipes) {
    const auto evaluating = [&](const char* file) {
        return Arguments{"evaluate", model, "--data", file};
    };
    must(writeFileAtomically(folder / "claims.npy",
                             npyHeader(DType::Float32, 1 << 30, {1, 28, 28})));
    refuses("cut short", evaluating("claims.npy"));
    must(writeFileAtomically(folder / "huge.npy", npyHeader(DType::Float32, 1, {1 << 30})));
    fs::resize_file(folder / "huge.npy", std::uintmax_t{5} << 30);
    refuses("is too large", evaluating("huge.npy"));
    const std::string pack =
        "import lzma; open('bomb.xz', 'wb').write(lzma.compress(bytes(10**7), preset=0) * 200)";
    must(runCommand({python(), {"-c", pack}, folder.path()}));
    refuses("far more than its size explains", evaluating("bomb.xz"));

    must(writeFileAtomically(folder / "deep.json",
                             std::string(100'000, '[') + std::string(100'000, ']')));
    refuses("levels deep", {"inspect", model, "--recipe", "deep.json"});
    fs::resize_file(folder / "deep.json", std::uintmax_t{1} << 30);
    refuses("the limit is", {"inspect", model, "--recipe", "deep.json"});
    refuses("does not come to an end", {"inspect", model, "--recipe", "/dev/zero"});
}

TEST_F(Limits, ASmallModelCannotUnrollWithoutEnd) {
    for (const std::string name :
         {"endless_lstm", "endless_unbind", "endless_split", "endless_chunk", "endless_sections",
          "endless_composite", "long_unbind", "long_gru"}) {
        SCOPED_TRACE(name);
        refuses("it unrolls the model to more than 250000 nodes",
                {"inspect", binaryDir() / "tests/faulty" / (name + ".pt2")});
    }
}

}  // namespace
}  // namespace lowerdeck::test
