#include "tests/compiler_core/harness/zoo.h"

#include "tests/compiler_core/backends/qnn/fixture.h"

namespace lowerdeck::test {
namespace {

class ZooOnHtp : public Zoo {
protected:
    void SetUp() override {
        Zoo::SetUp();
        if (!IsSkipped()) requireSdk();
    }
};

TEST_P(ZooOnHtp, IsOnePartitionAndAgreesWithPyTorch) {
    const Case model = load(GetParam());
    EXPECT_EQ(must(planFor(model.model, onHtp(schemes::fp32))).method.instructions.size(), 1);
    const Recipe recipe = onHtp(schemes::a8w8);
    const Plan plan = must(planFor(model.model, recipe, model.inputs));
    EXPECT_EQ(qnnPartitions(plan), 1);
    EXPECT_EQ(plan.method.instructions.size(), 1);
    EXPECT_LE(worstError(execute(plan, recipe, {model.inputs[0]}), {model.expected[0]}), 0.2);
}

INSTANTIATE_TEST_SUITE_P(Trained, ZooOnHtp,
                         testing::Values("resnet8", "cifarnet", "ds_cnn", "vww_mobilenet",
                                         "autoencoder", "mobilenet_v1_025", "mobilenet_v2",
                                         "deeplabv3_mnv2"),
                         [](const auto& info) { return info.param; });

/// The benchmarks score all 2,000 images, which takes the emulator a minute.
TEST_F(ZooOnHtp, Int8ResNet8KeepsItsAccuracy) {
    const Model model = load("resnet8").model;
    const Labelled calibration(zoo() / "data/cifar10_calib.npz", model);
    const Labelled images(zoo() / "data/cifar10_test.npz", model, 200);
    const Recipe recipe = onHtp(schemes::a8w8);
    EXPECT_GE(images.top1(must(planFor(model, recipe, calibration.inputs)), recipe),
              images.top1(must(planFor(model, {}))) - 1.5);
}

}  // namespace
}  // namespace lowerdeck::test
