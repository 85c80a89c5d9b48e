#pragma once

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "compiler_core/base/child_process.h"
#include "tests/app/sample.h"
#include "tests/support/results.h"

// For tests that run the real program.

namespace lowerdeck::test {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::HasSubstr;
using Arguments = std::vector<std::string>;

inline constexpr std::chrono::seconds replyTimeout{120};

inline json nodeNamed(const json& report, const std::string& name) {
    for (const json& node : report.at("nodes")) {
        if (node.at("name") == name) return node;
    }
    throw std::runtime_error("no node " + name);
}

inline Arguments operator+(Arguments first, const Arguments& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

class CommandLine : public testing::Test {
protected:
    [[nodiscard]] Command command(Arguments arguments) const {
        return {binaryDir() / "bin/lowerdeck-cli", std::move(arguments), folder.path(),
                environment};
    }

    Finished succeeds(Arguments arguments) {
        const Finished finished = must(runCommand(command(std::move(arguments))));
        EXPECT_EQ(finished.exitCode, 0) << finished.errors;
        return finished;
    }

    json report(Arguments arguments) {
        arguments.emplace_back("--json");
        const std::string output = succeeds(std::move(arguments)).output;
        EXPECT_EQ(std::ranges::count(output, '\n'), 1);
        return json::parse(output);
    }

    void fails(int status, const std::string& text, Arguments arguments) {
        const Finished finished = must(runCommand(command(std::move(arguments))));
        EXPECT_EQ(finished.exitCode, status) << finished.errors;
        EXPECT_THAT(finished.errors, HasSubstr(text));
        EXPECT_EQ(finished.output, "");
    }

    [[nodiscard]] std::string contentOf(const std::string& name) const {
        return std::string(must(readFile(folder / name)).text());
    }

    /// From now on the program finds no vendor's tool. Returns where it looks.
    Path hideTools() {
        environment["XDG_DATA_HOME"] = folder / "data";
        for (const char* name : {"QNN_SDK_ROOT", "LOWERDECK_NEUTRON_SDK"}) environment[name] = "";
        return folder / "data/lowerdeck/tools";
    }

    TemporaryFolder folder;
    std::map<std::string, std::string> environment;
    const std::string model = sampleFile("fashion.pt2");
    const std::string calibration = sampleFile("calibration.npz");
    const std::string data = sampleFile("test.npz");
    const Arguments int8{"--quantize", "int8", "--calibration", calibration};
};

}  // namespace lowerdeck::test
