#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "compiler_core/api/lowerdeck/compiler.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/builder/builder.h"
#include "compiler_core/recipe/recipe_json.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {
namespace {

class Library : public testing::Test {
protected:
    void expectTheProgramsBytes(const std::string& calibration, const std::string& dimOrder) {
        const Json recipe{{"format", "lowerdeck-recipe"},
                          {"version", 1},
                          {"precision", "int8"},
                          {"calibration", calibration},
                          {"dim_order", dimOrder}};
        Builder builder({.location = model});
        const BuildPtr build = must(builder.build(must(recipeFromJson(recipe, folder.path()))));
        const CompiledProgram program = compiler.compile(jsonText(recipe), folder.path());
        EXPECT_TRUE(Bytes::own(program.bytes) == Bytes::join(build->program.pieces)) << dimOrder;
    }

    TemporaryFolder folder;
    Path model = casesFolder() / "conv2d/model.pt2";
    Compiler compiler{model};
};

TEST_F(Library, ReadsRawCalibrationFilesInTheRecipesDimOrder) {
    const Bytes values = loadCase("conv2d").inputs[0][0].bytes();
    must(writeFileAtomically(folder / "0.bin", values.text()));
    for (const char* order : {"channels-last", "contiguous"})
        expectTheProgramsBytes("0.bin", order);
}

TEST_F(Library, CalibratesOnTheModelsOwnExample) {
    expectTheProgramsBytes("example", "contiguous");
}

}  // namespace
}  // namespace lowerdeck::test
