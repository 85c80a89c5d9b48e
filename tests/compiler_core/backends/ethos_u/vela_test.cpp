// Vela as a child process: what we make of its results, and of its failures.

#include <gmock/gmock.h>

#include <algorithm>
#include <cstring>
#include <thread>

#include "compiler_core/backends/api/vendor_compiler.h"
#include "compiler_core/backends/ethos_u/payload.h"
#include "compiler_core/targets/families.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::HasSubstr;
using testing::Pair;

class Vela : public testing::Test {
protected:
    Result<Plan> finish(const Toolbox& tools, const Progress& progress = {}) {
        return runVendorCompilers(must(planFor(model.model, recipe, model.inputs)), recipe, tools,
                                  cache, progress);
    }

    /// A Vela whose `main` first runs this Python, in which `tosa` is the file's bytes.
    Toolbox velaThatFirst(std::string_view code) {
        const Path package = folder / "vela/ethosu/vela";
        create_directories(package);
        const Path real = must(toolbox().find("vela", "Vela"));
        must(writeFileAtomically(package / "__init__.py", fmt::format(R"(
import os, sys, time
sys.path[sys.path.index(os.environ["PYTHONPATH"])] = "{}"
del sys.modules["ethosu"], sys.modules["ethosu.vela"]
from ethosu.vela import vela
def main(arguments, real=vela.main):
    tosa = open(arguments[0], "rb").read()
    {}
    return real(arguments)
vela.main = main
)",
                                                                      real.native(), code)));
        must(writeFileAtomically(folder / "vela" / receiptName, ""));
        return withoutVela();
    }

    [[nodiscard]] Toolbox withoutVela() const {
        Toolbox tools = toolbox();
        tools.installed = folder.path();
        return tools;
    }

    Case model = loadCase("trap_output_order");
    Recipe recipe{.target = "ethos-u55-128", .precision = schemes::a8w8};
    VendorCache cache;
    TemporaryFolder folder;
};

template <typename Number>
Number at(const Bytes& bytes, std::size_t offset) {
    Number number{};
    std::memcpy(&number, bytes.slice(offset, sizeof number).data(), sizeof number);
    return number;
}

TEST_F(Vela, ThePayloadIsLaidOutAsTheRuntimeReadsIt) {
    const Plan plan = must(finish(toolbox()));
    const Bytes file = bytesOf(plan);
    const StoredDelegate delegate = must(readProgram(file)).methods.at(0).delegates.at(0);
    EXPECT_EQ(delegate.id, "EthosUBackend");
    EXPECT_EQ(delegate.compileSpecs.at("target").text(), "ethos-u55-128");
    const Bytes& payload = delegate.payload;
    EXPECT_EQ(file.text().find(payload.text()) % 16, 0);

    std::vector<std::string> names;
    NamedFiles blocks;
    for (std::size_t offset = 0; offset < payload.size();) {
        names.emplace_back(
            payload.text().substr(offset, payload.text().find('\0', offset) - offset));
        const auto size = at<std::uint32_t>(payload, offset + 16);
        blocks[names.back()] = payload.slice(offset + 32, size);
        offset += 32 + alignUp(size, 16);
    }
    EXPECT_THAT(names,
                testing::ElementsAre("vela_bin_stream", "cmd_data", "weight_data", "scratch_size",
                                     "inputs", "outputs", "vela_end_stream"));
    EXPECT_TRUE(blocks["cmd_data"].text().starts_with("COP1"));
    const auto scratch = at<std::uint32_t>(blocks["scratch_size"], 0);
    EXPECT_EQ(at<std::int32_t>(blocks["inputs"], 0), 2);
    ASSERT_EQ(at<std::int32_t>(blocks["outputs"], 0), 4);
    for (std::size_t i = 0; i < 4; ++i) {
        const auto numbers = at<std::array<std::int32_t, 9>>(blocks["outputs"], 4 + 36 * i);
        const std::size_t size = elementCount(Shape(numbers.begin(), numbers.begin() + 7));
        EXPECT_EQ(size, plan.graph[plan.partitions[0].outputs[i]].type.byteSize());
        EXPECT_LE(numbers[7] + size, scratch);
    }
    EXPECT_THAT(delegate.contents->facts,
                Contains(Pair("Scratch", fmt::format("{} bytes", scratch))));
    EXPECT_EQ(delegate.contents->weights.second, blocks["weight_data"].size());
    for (std::size_t size = 0; size < payload.size(); size += 13)
        EXPECT_FALSE(ethos_u::readPayload(payload.slice(0, size), {})) << size;
}

TEST_F(Vela, EstimatesAreTiedToOurNodes) {
    const Plan plan = must(finish(toolbox()));
    const VendorReport& report = plan.reports.at(0);
    const auto rowOf = [&](std::string_view name) {
        const auto row =
            std::ranges::find(report.estimate->nodes, nodeNamed(plan, name), &NodeEstimate::node);
        return row == report.estimate->nodes.end() ? NodeEstimate{} : *row;
    };
    EXPECT_THAT(report.estimate->source, HasSubstr("Vela 5.2"));
    EXPECT_EQ(report.estimate->clockHz, 500e6);
    // Eight times the weights of the layer before it.
    EXPECT_GT(rowOf("conv2d_1").flashBytes, 2 * rowOf("conv2d").flashBytes);
    EXPECT_EQ(rowOf("sub").flashBytes, 0);
    EXPECT_GT(rowOf("sub").cycles, 0);
    EXPECT_GT(rowOf("conv2d_1").cycles, rowOf("sub").cycles);
    EXPECT_GT(rowOf("conv2d_1").sramBytes, 0);
    EXPECT_THAT(report.files.at("_per-layer.csv").text(), HasSubstr("conv2d_1"));
}

TEST_F(Vela, UndoingAnEditCallsNoTool) {
    const Bytes before = bytesOf(must(finish(toolbox())));
    recipe.rules = {{"conv2d_1", false}};
    EXPECT_EQ(must(finish(toolbox())).reports.size(), 2);
    recipe.rules = {};
    EXPECT_EQ(bytesOf(must(finish(withoutVela()))), before);
    recipe.options["memory_mode"] = "Sram_Only";
    EXPECT_EQ(finish(withoutVela()).error().kind, ErrorKind::MissingTool);
}

TEST_F(Vela, EveryTargetCompilesWithItsDefaults) {
    model = loadCase("trap_relu_plain");
    int count = 0;
    for (const Target& target : targets()) {
        if (!target.name.starts_with("ethos-u")) continue;
        recipe.target = target.name;
        EXPECT_EQ(errorOf(finish(toolbox())), "no error") << target.name;
        ++count;
    }
    EXPECT_EQ(count, 11);
}

TEST_F(Vela, ABoardsOwnConfigIsReadAnewAfterAnEdit) {
    const Path file = folder / "my board.ini";
    recipe.options["vela_flags"] =
        fmt::format("--config '{}' --system-config=Mine --memory-mode Mine", file.native());
    for (const double clock : {160e6, 400e6}) {
        must(writeFileAtomically(
            file,
            fmt::format(
                "[System_Config.Mine]\ncore_clock={}\naxi0_port=Sram\naxi1_port=OffChipFlash\n"
                "Sram_clock_scale=1.0\nOffChipFlash_clock_scale=0.125\n"
                "[Memory_Mode.Mine]\nconst_mem_area=Axi1\narena_mem_area=Axi0\ncache_mem_area="
                "Axi0\n",
                clock)));
        EXPECT_EQ(must(finish(toolbox())).reports.at(0).estimate->clockHz, clock);
    }
}

TEST_F(Vela, BadFlagsAreNamedAndNoNodeIsBlamed) {
    recipe.options["vela_flags"] = "--no-such-flag;x";
    EXPECT_THAT(errorOf(finish(toolbox())),
                AllOf(HasSubstr("compiles nothing at all"), HasSubstr("--no-such-flag;x")));
    recipe.options["vela_flags"] = "--accel=ethos-u85-128";
    EXPECT_THAT(errorOf(finish(toolbox())), HasSubstr("cannot hold --accelerator-config"));
    recipe.options["vela_flags"] = "--separate-io-regions --cop-format=COP2";
    EXPECT_THAT(errorOf(finish(toolbox())), HasSubstr("would ignore the regions"));
    recipe.options["vela_flags"] = "--version";
    EXPECT_THAT(errorOf(finish(toolbox())), HasSubstr("it wrote no program"));
    recipe.options = {{"vela_flags", "--memory-mode Sram_Only"}, {"memory_mode", "Shared_Sram"}};
    EXPECT_THAT(errorOf(finish(toolbox())), HasSubstr("keep one"));
    recipe.options["vela_flags"] = "--config 'open";
    EXPECT_THAT(errorOf(finish(toolbox())), HasSubstr("a quote is not closed"));
}

TEST_F(Vela, ARefusalNamesOurNode) {
    const Result<Plan> plan =
        finish(velaThatFirst(R"(if b"conv2d_2_" in tosa: raise ValueError("too odd"))"));
    EXPECT_THAT(errorOf(plan),
                AllOf(HasSubstr("Vela could not compile partition 1: it refuses node 'conv2d_2'"),
                      HasSubstr("too odd")));
    EXPECT_EQ(plan.error().origin, "conv2d_2");
}

TEST_F(Vela, ACrashIsReportedAndTheNextTryWorks) {
    EXPECT_THAT(errorOf(finish(velaThatFirst("os.kill(os.getpid(), 9)"))), HasSubstr("it crashed"));
    EXPECT_EQ(errorOf(finish(toolbox())), "no error");
}

TEST_F(Vela, AMissingOneSaysHowToInstallIt) {
    EXPECT_EQ(errorOf(finish(withoutVela())),
              "Arm's Vela compiler is not installed; `lowerdeck-cli install vela` installs it");
    EXPECT_THAT(errorOf(link(must(planFor(model.model, recipe, model.inputs)))),
                HasSubstr("has not been through"));
}

TEST_F(Vela, AHangingOneCanBeCancelled) {
    const Path sign = folder / "hanging";
    const Toolbox tools =
        velaThatFirst(fmt::format(R"(open("{}", "w").close(); time.sleep(3600))", sign.native()));
    std::stop_source stop;
    const std::jthread user([&](const std::stop_token& over) {
        while (!exists(sign) && !over.stop_requested())
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        stop.request_stop();
    });
    EXPECT_EQ(finish(tools, {stop.get_token()}).error().kind, ErrorKind::Cancelled);
}

}  // namespace
}  // namespace lowerdeck::test
