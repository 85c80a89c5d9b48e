#include "app/workbench/models/model_source.h"

#include <gmock/gmock.h>

#include <cstdlib>

#include "compiler_core/base/child_process.h"
#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "compiler_core/import/import.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ModelSources : public testing::Test {
protected:
    void SetUp() override { ::setenv("XDG_CACHE_HOME", at("cache").c_str(), 1); }
    void TearDown() override { ::unsetenv("XDG_CACHE_HOME"); }

    [[nodiscard]] std::string at(const std::string& name) const { return folder_ / name; }

    [[nodiscard]] std::string written(const std::string& name, std::string_view text) const {
        must(writeFileAtomically(at(name), text));
        return at(name);
    }

    /// Resolves it, counting the times that Python is started.
    ResolvedModel resolve(const ModelSource& source) {
        const auto count = [this](std::string_view step, std::size_t, std::size_t) {
            exports_ += step.starts_with("Exporting") ? 1 : 0;
        };
        return must(resolveModel(source, {.listener = count}));
    }

    [[nodiscard]] int exports() const { return exports_; }

private:
    TemporaryFolder folder_;
    int exports_ = 0;
};

TEST_F(ModelSources, AnArchiveIsUsedAsItIs) {
    const Path sample = must(findResource("sample/fashion.pt2"));
    EXPECT_EQ(resolve({sample}).archive, sample);
    EXPECT_EQ(exports(), 0);
    EXPECT_THAT(errorOf(resolveModel({.location = sample, .weights = sample})),
                HasSubstr("holds its own weights"));
    EXPECT_THAT(errorOf(resolveModel({at("absent.py")})), HasSubstr("absent.py' does not exist"));
}

TEST_F(ModelSources, OnlyTheUsersCodeNeedsConsent) {
    EXPECT_THAT(codeRunBy({"net.pt2"}), ElementsAre());
    EXPECT_THAT(codeRunBy({.location = "timm:resnet18", .weights = "tuned.pt"}), ElementsAre());
    EXPECT_THAT(codeRunBy({"net.PY"}), ElementsAre("net.PY"));
    EXPECT_THAT(codeRunBy({.location = "example:add",
                           .python = "./tool",
                           .operatorLibraries = {"ops.so"},
                           .kernelLibraries = {"kernels.so"}}),
                ElementsAre("ops.so", "kernels.so", "./tool"));
}

TEST_F(ModelSources, AScriptIsExportedWithItsNeighbours) {
    must(writeFileAtomically(at("sizes.py"), "WIDTH = 7"));
    std::optional<ResolvedModel> model = resolve({written("my net.py", R"(
import torch
from sizes import WIDTH
print("chatter")
ModelUnderTest = torch.nn.Sequential(torch.nn.Linear(WIDTH, 2), torch.nn.Dropout())
ModelInputs = (torch.ones(1, WIDTH),)
if __name__ == "__main__":
    raise RuntimeError("training must not start")
)")});
    const Path archive = model->archive;
    EXPECT_EQ(errorOf(importModel(archive)), "no error");
    EXPECT_FALSE(std::filesystem::exists(at("__pycache__")));
    model.reset();
    EXPECT_FALSE(std::filesystem::exists(archive));
}

TEST_F(ModelSources, AnExampleIsExportedOnceWithItsHints) {
    const ResolvedModel first = resolve({"example:cifar10"});
    const ResolvedModel second = resolve({"example:cifar10"});
    EXPECT_EQ(exports(), 1);
    EXPECT_EQ(second.archive, first.archive);
    EXPECT_EQ(errorOf(importModel(second.archive)), "no error");
    EXPECT_THAT(second.notes.at(0).message(), HasSubstr("untrained"));
    EXPECT_EQ(second.hints.classNames.at(3), "cat");
    EXPECT_THAT(second.hints.preprocessing.value().mean, ElementsAre(1));
    // Other weights are another model, and a damaged entry is made again.
    EXPECT_THAT(
        errorOf(resolveModel({.location = "example:cifar10", .weights = written("empty.pt", "")})),
        HasSubstr("cannot read the weights"));
    std::filesystem::remove(first.archive);
    EXPECT_TRUE(std::filesystem::exists(resolve({"example:cifar10"}).archive));
}

TEST_F(ModelSources, APythonThatDoesNotWorkIsNamed) {
    const Finished made = must(runCommand(
        {.program = python(), .arguments = {"-m", "venv", "--without-pip", at("bare")}}));
    ASSERT_EQ(made.exitCode, 0) << made.errors;
    const auto with = [](const std::string& interpreter) {
        return errorOf(resolveModel({.location = "example:add", .python = interpreter}));
    };
    EXPECT_THAT(with(at("bare")), HasSubstr("bare/bin/python' has no module 'torch'"));
    EXPECT_THAT(with("false"), HasSubstr("'false' ended with code 1 and no result"));
    EXPECT_THAT(with(at("absent")), HasSubstr(at("absent")));
    EXPECT_TRUE(std::filesystem::is_empty(at("cache/lowerdeck/exports")));
}

TEST_F(ModelSources, TheMenuListsWhatTheExporterKnows) {
    const Finished listed =
        must(runCommand({.program = python(),
                         .arguments = {"-B", "-c",
                                       "from lowerdeck_export.examples import "
                                       "EXAMPLES\nprint(*EXAMPLES, end=' mobilenetv2')"},
                         .workingFolder = must(findResource("python"))}));
    std::vector<std::string_view> names;
    for (const Example& example : examples()) names.push_back(example.name);
    EXPECT_THAT(names, testing::UnorderedElementsAreArray(split(listed.output, ' ')));
}

}  // namespace
}  // namespace lowerdeck::test
