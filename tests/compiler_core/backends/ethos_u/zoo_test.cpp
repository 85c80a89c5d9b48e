#include "tests/compiler_core/harness/zoo.h"

#include "tests/compiler_core/backends/ethos_u/reasons.h"
#include "tests/compiler_core/backends/ethos_u/vela_batch.h"

namespace lowerdeck::test {
namespace {

TEST_P(Zoo, IsOnePartitionThatMatchesPyTorchAndPassesVela) {
    const Case model = load(GetParam());
    VelaBatch forVela;
    for (const std::string target : {"ethos-u55-128", "ethos-u85-256"}) {
        const Recipe recipe{.target = target, .precision = schemes::a8w8};
        const Plan plan = must(planFor(model.model, recipe, model.inputs));
        forVela.add(GetParam(), plan, recipe);
        EXPECT_EQ(plan.partitions.size(), 1);
        EXPECT_EQ(reasonsIn(plan), "");
        EXPECT_LE(worstError(execute(plan, recipe, {model.inputs[0]}), {model.expected[0]}), 0.2);
    }
    forVela.expectAllCompile();
}

INSTANTIATE_TEST_SUITE_P(Trained, Zoo,
                         testing::Values("resnet8", "cifarnet", "ds_cnn", "vww_mobilenet",
                                         "autoencoder", "mobilenet_v1_025", "mobilenet_v2",
                                         "deeplabv3_mnv2"),
                         [](const auto& info) { return info.param; });

class ResNet8 : public Zoo {};

TEST_F(ResNet8, KeepsItsAccuracyInTheReferenceModel) {
    const Model model = load("resnet8").model;
    const Recipe recipe{.target = "ethos-u55-128", .precision = schemes::a8w8};
    const Labelled calibration(zoo() / "data/cifar10_calib.npz", model);
    const double top1 = Labelled(zoo() / "data/cifar10_test.npz", model)
                            .top1(must(planFor(model, recipe, calibration.inputs)), recipe);
    RecordProperty("top1", fmt::format("{}", top1));
    EXPECT_GE(top1, 87);
}

}  // namespace
}  // namespace lowerdeck::test
