#include <nlohmann/json.hpp>

#include "compiler_core/base/child_process.h"
#include "tests/compiler_core/harness/zoo.h"
#include "tests/device_connectors/bare_metal/pty_board.h"

namespace lowerdeck::test {
namespace {

using nlohmann::json;

json runCli(const PtyBoard& board, std::vector<std::string> arguments, bool onBoard) {
    const DeviceSettings settings = board.settings();
    if (onBoard) arguments.insert(arguments.end(), {"--device", settings.url});
    for (const auto& [key, value] : settings.options) {
        if (onBoard)
            arguments.insert(arguments.end(),
                             {"--device-option", fmt::format("{}={}", key, value)});
    }
    arguments.emplace_back("--json");
    const Finished finished =
        must(runCommand({binaryDir() / "bin/lowerdeck-cli", arguments, board.folder.path}));
    EXPECT_EQ(finished.exitCode, 0) << finished.errors;
    return json::parse(finished.output);
}

class HarnessZoo : public Zoo {};

/// This computer's pointers are wider than a board's, which the export allows for.
TEST_P(HarnessZoo, TheAccountIsJustAboveWhatItUses) {
    const PtyBoard board;
    const json ran = runCli(board,
                            {"evaluate", load(GetParam()).folder / "model.pt2", "--target", "cpu",
                             "--data", "random", "--limit", "1", "--runs", "0", "--no-profile"},
                            true);
    const std::string config(must(readFile(board.folder.path / "new.h")).text());
    const std::string key = "#define MODEL_WIDE_POINTERS_SIZE ";
    const double account = ran["build"]["memory"]["ram_bytes"].get<double>() +
                           std::stod(config.substr(config.find(key) + key.size()));
    const json& counters = ran["board"]["counters"];
    const double used = counters["Method pool bytes used"].get<double>() +
                        counters["Temp pool bytes used"].get<double>();
    RecordProperty("above", static_cast<int>(account - used));
    EXPECT_GE(account, used);
    EXPECT_LE(account, used + 8192);
}

INSTANTIATE_TEST_SUITE_P(Trained, HarnessZoo,
                         testing::Values("autoencoder", "cifarnet", "deeplabv3_mnv2", "ds_cnn",
                                         "mobilenet_v1_025", "mobilenet_v2", "resnet8",
                                         "vww_mobilenet"));

TEST(HarnessFromTheCommandLine, PutsWhatFastRamCannotHoldIntoTheSlowPool) {
    const PtyBoard board;
    must(writeFileAtomically(
        board.folder.path / "two.json",
        R"({"format": "lowerdeck-board", "version": 1, "memory": {"ram": "64K", "slow_ram": "1M"}})"));
    const Path sample = sourceDir() / "resources/sample";
    const auto evaluate = [&](const std::string& outputs, bool onBoard) {
        std::vector<std::string> arguments{"evaluate",     sample / "fashion.pt2",
                                           "--target",     "cpu",
                                           "--data",       sample / "test.npz",
                                           "--limit",      "2",
                                           "--runs",       "0",
                                           "--no-profile", "--save-outputs",
                                           outputs};
        if (onBoard)
            arguments.insert(arguments.end(),
                             {"--board", "two.json", "--device-option",
                              "board=" + (board.folder.path / "two.json").native()});
        return runCli(board, arguments, onBoard);
    };
    const json there = evaluate("there.npz", true);
    EXPECT_GT(there["build"]["memory"]["slow_ram_bytes"], 0);
    EXPECT_LT(there["board"]["counters"]["Method pool bytes used"], 64 * 1024);
    evaluate("here.npz", false);
    EXPECT_EQ(must(readFile(board.folder.path / "there.npz")),
              must(readFile(board.folder.path / "here.npz")));
}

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
    const auto evaluate = [&](const std::string& outputs, bool onBoard) {
        return runCli(board,
                      {"evaluate", sample / "fashion.pt2", "--target", "cpu", "--data",
                       sample / "test.npz", "--limit", "5", "--runs", "3", "--warm-up", "1",
                       "--threads", "1", "--save-outputs", outputs},
                      onBoard);
    };
    const json there = evaluate("there.npz", true);
    const json here = evaluate("here.npz", false);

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
