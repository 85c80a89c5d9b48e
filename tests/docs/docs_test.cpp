// The manual is checked against the product. A block marked `sh` is run; one marked `bash` needs a
// board or an SDK, so only its verbs and flags are looked up.

#include <fstream>
#include <regex>
#include <set>

#include "compiler_core/base/text.h"
#include "tests/app/cli/command_line.h"

namespace lowerdeck::test {
namespace {

std::vector<std::string> pages() {
    std::vector<std::string> names{"README.md"};
    for (const auto& file : fs::recursive_directory_iterator(sourceDir() / "docs")) {
        if (file.path().extension() == ".md")
            names.push_back(file.path().lexically_relative(sourceDir()));
    }
    std::ranges::sort(names);
    return names;
}

std::string textOf(const Path& page) {
    return std::string(must(readFile(sourceDir() / page)).text());
}

std::string blocksIn(const std::string& text, const std::string& language) {
    const std::string opening = "```" + language + '\n';
    std::string blocks;
    for (std::size_t at = 0; (at = text.find(opening, at)) != std::string::npos;) {
        at += opening.size();
        blocks += text.substr(at, text.find("```", at) - at);
    }
    return blocks;
}

std::vector<std::string> matchesIn(const std::string& text, const char* pattern) {
    const std::regex expression(pattern);
    return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
}

std::set<std::string> anchorsIn(const std::string& text) {
    std::set<std::string> anchors;
    for (std::string heading : matchesIn(text, "\n#+ (.*)")) {
        std::erase_if(heading, [](char letter) {
            return std::ispunct(letter) != 0 && letter != '-' && letter != '_';
        });
        std::ranges::replace(heading, ' ', '-');
        anchors.insert(lowered(heading));
    }
    return anchors;
}

class Manual : public CommandLine, public testing::WithParamInterface<std::string> {
protected:
    /// The files that the pages take for granted are the sample's.
    Manual() {
        fs::create_directory_symlink(sourceDir() / "resources", folder / "resources");
        for (const char* name : {"fashion.pt2", "net.pt2"}) fs::copy_file(model, folder / name);
        fs::copy_file(calibration, folder / "calibration.npz");
        fs::copy_file(data, folder / "test.npz");
        std::ofstream(folder / "run") << "shift; exec lowerdeck-cli \"$@\"\n";
        fs::permissions(folder / "run", fs::perms::owner_all);
        environment = {{"PATH", (binaryDir() / "bin").native() + ':' + std::getenv("PATH")},
                       {"XDG_CACHE_HOME", folder / "cache"},
                       {"XDG_CONFIG_HOME", folder / "config"},
                       {"PIP_NO_INDEX", "1"}};
    }

    std::string shell(const std::string& script) {
        const Finished finished =
            must(runCommand({"bash", {"--norc", "-exc", script}, folder.path(), environment}));
        EXPECT_EQ(finished.exitCode, 0) << finished.errors << finished.output;
        return finished.output;
    }
};

TEST_P(Manual, ItsCommandsWork) {
    const std::string text = textOf(GetParam());
    shell(blocksIn(text, "sh"));
    const std::string others = std::regex_replace(blocksIn(text, "bash"), std::regex("\\\\\n"), "");
    for (const std::string& call : matchesIn(others, "(?:lowerdeck-cli|run cli) ([^#\n]*)")) {
        const std::string verb(split(call, ' ')[0]);
        const std::string help = shell("lowerdeck-cli " + verb + " --help");
        EXPECT_THAT(help, HasSubstr("lowerdeck-cli " + verb));
        for (const std::string& flag : matchesIn(call, " (--?[a-z][a-z_-]*)"))
            EXPECT_THAT(help, testing::ContainsRegex("[ ,]" + flag + "[ ,\n]")) << call;
    }
}

TEST_P(Manual, ItsLinksLeadSomewhere) {
    for (const std::string& link : matchesIn(textOf(GetParam()), R"(\]\(([^):]*)\))")) {
        const std::vector<std::string_view> parts = split(link, '#');
        const Path page =
            parts[0].empty() ? Path(GetParam()) : Path(GetParam()).parent_path() / parts[0];
        ASSERT_TRUE(fs::exists(sourceDir() / page)) << link;
        if (parts.size() == 1) continue;
        EXPECT_THAT(anchorsIn(textOf(page)), testing::Contains(parts[1])) << link;
    }
}

INSTANTIATE_TEST_SUITE_P(Pages, Manual, testing::ValuesIn(pages()), [](const auto& page) {
    return std::regex_replace(Path(page.param).replace_extension().string(), std::regex("[-/]"),
                              "_");
});

TEST(ManualIndex, NamesEveryPage) {
    const std::string index = textOf("docs/README.md");
    for (const Path page : pages()) {
        if (page.filename() == "README.md") continue;
        EXPECT_THAT(index, HasSubstr("](" + page.lexically_relative("docs").string() + ')'));
    }
}

using Application = Manual;

TEST_F(Application, ItsExamplesClassifyAnImage) {
    const std::string page = textOf("docs/application.md");
    const std::string sources = blocksIn(page, "cpp");
    const std::size_t firmware = sources.find("// model.cpp");
    std::ofstream(folder / "classify.py") << blocksIn(page, "python");
    std::ofstream(folder / "classify.cpp") << sources.substr(0, firmware);
    std::ofstream(folder / "model.cpp") << sources.substr(firmware) << R"(
        #include <algorithm>
        #include <fstream>
        #include <iostream>
        int main() {
            static std::ifstream image("image.bin", std::ios::binary);
            return int(runModel(
                [](void* input) { return bool(image.read((char*)input, MODEL_INPUT0_BYTES)); },
                [](const void* output) {
                    const float* scores = (const float*)output;
                    std::cout << "class " << std::max_element(scores, scores + 10) - scores << '\n';
                }));
        })";
    const Path libraries = binaryDir() / "lib/lowerdeck";
    environment["PATH"] = python().parent_path().native() + ':' + environment["PATH"];
    environment["PYTHONPATH"] = fs::canonical(libraries / "executorch").parent_path();
    environment["KERNELS"] = libraries / "cortex_m.so";
    shell(blocksIn(page, "sh"));
    // The firmware runs on our model of CMSIS-NN, with room for this computer's wider pointers.
    EXPECT_EQ(shell(blocksIn(page, "bash") + R"(
        g++ -std=c++17 -w -Iapp/lowerdeck -DMODEL_METHOD_POOL_SIZE=32768 model.cpp -o firmware \
            $(pkg-config --cflags --libs executorch) -Wl,--no-as-needed "$KERNELS" \
            -lexecutorch_kernels_optimized
        ./firmware)"),
              "class 9\nclass 9\nclass 9\n");
}

using Library = Manual;

TEST_F(Library, AnotherProjectCompilesTheSameBytesAsTheCommandLine) {
    const std::string page = textOf("docs/reference/library.md");
    EXPECT_EQ(blocksIn(page, "cpp"), textOf("tests/library/example.cpp"));
    std::ofstream(folder / "CMakeLists.txt") << blocksIn(page, "cmake");
    std::ofstream(folder / "example.cpp") << blocksIn(page, "cpp");
    environment["CMAKE_PREFIX_PATH"] = binaryDir();
    shell("cmake -G Ninja -B build && cmake --build build");
    EXPECT_EQ(shell("build/example"), "1 partition\n");
    succeeds(Arguments{"compile", model, "-o", "ours.pte"} + int8);
    EXPECT_EQ(contentOf("fashion.pte"), contentOf("ours.pte"));
    EXPECT_THAT(shell("rm calibration.npz; ! build/example 2>&1"), HasSubstr("calibration.npz"));
}

}  // namespace
}  // namespace lowerdeck::test
