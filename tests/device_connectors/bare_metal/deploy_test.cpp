#include <nlohmann/json.hpp>

#include "compiler_core/base/child_process.h"
#include "tests/device_connectors/bare_metal/pty_board.h"

namespace lowerdeck::test {
namespace {

using nlohmann::json;

/// The pools have the exported sizes, the counter runs at 250 MHz, and the trace's clock at 1 GHz.
TEST(HarnessFromTheCommandLine, ScoresAModelAndPutsItsTimesOnTheNodes) {
    PtyBoard board;
    board.board.cycles = []() -> std::uint64_t {
        return std::chrono::steady_clock::now().time_since_epoch().count() / 4;
    };
    board.board.clockHz = 250'000'000;
    board.board.traceClockHz = 1'000'000'000;
    board.lossRate = 0.0005;
    const Path sample = sourceDir() / "resources/sample";
    const auto evaluate = [&](const std::string& outputs, std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(),
                         {"evaluate", sample / "fashion.pt2", "--target", "cpu", "--data",
                          sample / "test.npz", "--limit", "5", "--runs", "3", "--warm-up", "1",
                          "--threads", "1", "--save-outputs", outputs, "--json"});
        const Finished finished =
            must(runCommand({binaryDir() / "bin/lowerdeck-cli", arguments, board.folder.path}));
        EXPECT_EQ(finished.exitCode, 0) << finished.errors;
        return json::parse(finished.output);
    };
    const DeviceSettings settings = board.settings();
    std::vector<std::string> device{"--device", settings.url};
    for (const auto& [key, value] : settings.options) {
        device.insert(device.end(), {"--device-option", fmt::format("{}={}", key, value)});
    }
    const json there = evaluate("there.npz", device);
    const json here = evaluate("here.npz", {});

    EXPECT_EQ(must(readFile(board.folder.path / "there.npz")),
              must(readFile(board.folder.path / "here.npz")));
    EXPECT_EQ(there["accuracy"]["provenance"], "measured");
    EXPECT_EQ(there["latency"]["runs"], 3);
    const auto timedNodes = [](const json& report) {
        std::vector<std::string> names;
        for (const json& row : report["profile"]) {
            if (row["node"].is_number() && row["ms"] > 0) names.push_back(row["name"]);
        }
        return names;
    };
    EXPECT_THAT(timedNodes(there), testing::Contains("conv2d_7"));
    EXPECT_EQ(timedNodes(there), timedNodes(here));
}

}  // namespace
}  // namespace lowerdeck::test
