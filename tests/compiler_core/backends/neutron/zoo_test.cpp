#include "tests/compiler_core/harness/zoo.h"

#include "tests/compiler_core/backends/neutron/support.h"

namespace lowerdeck::test {
namespace {

using testing::Contains;

TEST_P(Zoo, IsOnePartitionThatTransposesOnlyAContiguousInput) {
    const Case model = load(GetParam());
    const Statistics statistics = statisticsOf(model.model, rt700(), model.inputs);
    const Shape& input = model.inputs[0][0].shape();
    for (const DimOrder order : {DimOrder::Contiguous, DimOrder::ChannelsLast}) {
        const Recipe recipe = rt700(order, /*integerIo=*/order == DimOrder::ChannelsLast);
        const Plan plan = must(compile(model.model, statistics, recipe));
        EXPECT_EQ(plan.partitions.size(), 1);
        // At most a quantize before it and a dequantize after it.
        EXPECT_EQ(plan.method.instructions.size(), recipe.integerIo ? 1 : 3);
        const bool transposes = order == DimOrder::Contiguous && input.size() == 4 && input[1] > 1;
        EXPECT_THAT(operatorsOf(plan), Contains("TRANSPOSE").Times(transposes ? 1 : 0));
        const double error = worstError(execute(plan, recipe, model.inputs), model.expected);
        EXPECT_LE(error, 0.2);
        RecordProperty(std::string(toString(order)),
                       fmt::format("{} operators, error {}", operatorsOf(plan).size(), error));
    }
}

INSTANTIATE_TEST_SUITE_P(Neutron, Zoo,
                         testing::Values("resnet8", "cifarnet", "ds_cnn", "vww_mobilenet",
                                         "autoencoder", "mobilenet_v1_025", "mobilenet_v2",
                                         "resnet18"),
                         [](const auto& info) { return info.param; });

TEST_F(Zoo, DeepLabLeavesOnlyItsResizesOnTheCpu) {
    const Case model = load("deeplabv3_mnv2");
    const Plan plan = must(planFor(model.model, rt700(), model.inputs));
    EXPECT_THAT(refusalsOfOperators(plan),
                testing::MatchesRegex("it resizes 1x1 to 17x17[^\n]*\n"
                                      "it resizes 17x17 to 257x257[^\n]*\n"));
    EXPECT_LE(worstError(execute(plan, rt700(), model.inputs), model.expected), 0.2);
}

TEST_F(Zoo, ResNet8KeepsItsAccuracyInFewerOperatorsThanExecuTorchWrites) {
    const Model model = load("resnet8").model;
    const Labelled calibration(zoo() / "data/cifar10_calib.npz", model);
    const Plan plan = must(planFor(model, rt700(), calibration.inputs));
    EXPECT_LT(operatorsOf(plan).size(), 31);
    const double top1 = Labelled(zoo() / "data/cifar10_test.npz", model).top1(plan, rt700());
    EXPECT_GE(top1, 87.3);
    RecordProperty("top-1", fmt::format("{}", top1));
}

}  // namespace
}  // namespace lowerdeck::test
