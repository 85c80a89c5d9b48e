// Through the command line, because an operator library stays loaded for the life of a process.

#include <gmock/gmock.h>

#include "compiler_core/base/child_process.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {
namespace {

Samples samplesIn(const Path& file, const std::string& name) {
    const auto data = must(
        openDataSet({.location = file}, std::vector{TensorSpec{name, DType::Float32, {3, 4, 6}}}));
    Samples samples;
    for (std::size_t i = 0; i < data->size(); ++i) samples.push_back(must(data->read(i)).inputs);
    return samples;
}

TEST(CustomOperator, IsImportedCalibratedAndRunThroughItsLibraries) {
    const Path model = casesFolder() / "custom_operator";
    const TemporaryFolder folder;
    const auto evaluate = [&](const std::vector<std::string>& flags) {
        Command command{binaryDir() / "bin/lowerdeck-cli",
                        {"evaluate", model / "model.pt2", "--data", model / "inputs.npz",
                         "--save-outputs", folder / "out.npz", "--threads", "1", "--op-library",
                         binaryDir() / "tests/libscaled_sum_operator.so"}};
        command.arguments.insert(command.arguments.end(), flags.begin(), flags.end());
        return must(runCommand(command));
    };
    const auto error = [&] {
        return worstError(samplesIn(folder / "out.npz", "out0"),
                          samplesIn(model / "expected.npz", "x0"));
    };

    const Finished without = evaluate({});
    EXPECT_EQ(without.exitCode, 1);
    EXPECT_THAT(without.errors, testing::HasSubstr("lowerdeck_test::scaled_sum.out"));

    const std::string kernels = binaryDir() / "tests/libscaled_sum_kernel.so";
    ASSERT_EQ(evaluate({"--kernel-library", kernels}).exitCode, 0);
    EXPECT_LE(error(), 1e-6);
    ASSERT_EQ(evaluate({"--kernel-library", kernels, "--quantize", "int8", "--calibration",
                        model / "inputs.npz"})
                  .exitCode,
              0);
    EXPECT_THAT(error(), testing::AllOf(testing::Gt(1e-5), testing::Lt(0.02)));
}

}  // namespace
}  // namespace lowerdeck::test
