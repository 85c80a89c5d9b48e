#include "tests/compiler_core/harness/zoo.h"

namespace lowerdeck::test {
namespace {

TEST_P(Zoo, MatchesPyTorchInBothDimOrdersAndOnBothRuntimes) {
    const Case model = load(GetParam());
    for (const DimOrder order : {DimOrder::Contiguous, DimOrder::ChannelsLast}) {
        for (const std::string& version : runtimeVersions()) {
            const Plan plan = must(planFor(model.model, {.dimOrder = order, .runtime = version}));
            EXPECT_EQ(plan.method.instructions.size(), 1);
            const double error =
                worstError(execute(plan, model.inputs, runtime(version)), model.expected);
            EXPECT_LE(error, 1e-4);
            RecordProperty(fmt::format("{} on {}", toString(order), version),
                           fmt::format("{}", error));
        }
    }
    const Plan portable = must(planFor(model.model, {.target = "cpu"}));
    EXPECT_LE(worstError(execute(portable, {model.inputs[0]}), {model.expected[0]}), 1e-4);

    const Plan quantized =
        must(planFor(model.model, {.precision = schemes::a8w8, .runtime = "1.5.1"}, model.inputs));
    EXPECT_EQ(quantized.method.instructions.size(), 1);
    EXPECT_LE(worstError(execute(quantized, model.inputs, runtime("1.5.1")), model.expected), 0.2);
}

INSTANTIATE_TEST_SUITE_P(Trained, Zoo,
                         testing::Values("resnet8", "cifarnet", "ds_cnn", "vww_mobilenet",
                                         "autoencoder", "mobilenet_v1_025", "mobilenet_v2",
                                         "deeplabv3_mnv2", "resnet18"),
                         [](const auto& info) { return info.param; });

TEST_F(Zoo, Int8ResNet8KeepsItsAccuracyInOnePartition) {
    const Model model = load("resnet8").model;
    const Labelled calibration(zoo() / "data/cifar10_calib.npz", model);
    const Plan plan = must(planFor(model, {.precision = schemes::a8w8}, calibration.inputs));
    EXPECT_EQ(plan.partitions.size(), 1);
    EXPECT_GE(Labelled(zoo() / "data/cifar10_test.npz", model).top1(plan), 87.3);
}

TEST_F(Zoo, AnyNodeOfResNet8CanStayOnTheCpu) {
    const Case resnet = load("resnet8");
    const Labelled calibration(zoo() / "data/cifar10_calib.npz", resnet.model, 64);
    const Labelled images(zoo() / "data/cifar10_test.npz", resnet.model, 40);
    const double baseline = images.top1(must(planFor(resnet.model, {})));
    for (const OriginPtr& origin : resnet.model.origins) {
        SCOPED_TRACE(origin->name);
        Recipe recipe{.rules = {{"node:" + origin->name, false}}};
        const Plan plan = must(planFor(resnet.model, recipe));
        EXPECT_EQ(plan.placements[nodeNamed(plan, origin->name)].backend->name(), "cpu");
        EXPECT_GE(plan.partitions.size(), 1);
        EXPECT_LE(worstError(execute(plan, resnet.inputs), resnet.expected), 1e-4);

        recipe.precision = schemes::a8w8;
        EXPECT_GE(images.top1(must(planFor(resnet.model, recipe, calibration.inputs))),
                  baseline - 5);
    }
}

}  // namespace
}  // namespace lowerdeck::test
