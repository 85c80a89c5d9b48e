// Which TFLite operators a node becomes, or why it stays on the CPU. Each also runs on LiteRT.

#include <algorithm>
#include <numeric>
#include <set>

#include "compiler_core/base/text.h"
#include "compiler_core/ir/text.h"
#include "tests/compiler_core/backends/neutron/support.h"

namespace lowerdeck::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Recipe bare = rt700(DimOrder::ChannelsLast, /*integerIo=*/true);
const std::string image = R"(%x = input : float32[1,4,8,6]
                             %w = weights [4,4,3,3]
                             %b = weights [4]
                            )";

Plan checkedPlan(const std::string& text, const Recipe& recipe = bare) {
    const Model model = modelWithWeights(text);
    const Samples inputs = randomSamples(model.graph, 4);
    Plan plan = must(planFor(model, recipe, inputs));
    EXPECT_LE(worstError(execute(plan, recipe, inputs), interpret(model.graph, inputs)), 0.03)
        << printGraph(plan.graph, {.elements = false});
    return plan;
}

std::string codesOf(const std::string& text) {
    return joined(operatorsOf(checkedPlan(text)), " ");
}

std::string refusalOf(const std::string& text) {
    const Model model = modelWithWeights(text);
    return refusalsOfOperators(must(planFor(model, bare, randomSamples(model.graph, 1))));
}

Plan planOf(const char* name, const Recipe& recipe = rt700()) {
    const Case model = loadCase(name);
    return must(planFor(model.model, recipe, model.inputs));
}

TEST(NeutronLowering, FoldsThePaddingThatTfliteCanSay) {
    const std::string conv = image + "%y = conv2d %x %w %b ";
    EXPECT_EQ(codesOf(conv + "{padding=[1,1,1,1]}"), "CONV_2D");
    EXPECT_EQ(codesOf(conv + "{padding=[2,2,2,2], dilation=[2,2]}"), "CONV_2D");
    EXPECT_EQ(codesOf(conv + "{stride=[2,2], padding=[0,0,1,1]}"), "CONV_2D");
    // PyTorch's symmetric padding shifts the windows by one against TFLite's.
    EXPECT_EQ(codesOf(conv + "{stride=[2,2], padding=[1,1,1,1]}"), "PAD CONV_2D");
    EXPECT_EQ(codesOf(conv + "{padding=[1,0,1,0]}"), "PAD CONV_2D");

    const std::string pool = image + "%y = max_pool2d %x {kernel=[3,3], padding=[1,1,1,1]";
    EXPECT_EQ(codesOf(pool + "}"), "MAX_POOL_2D");
    EXPECT_EQ(codesOf(pool + ", stride=[2,2]}"), "PADV2 MAX_POOL_2D");
    const std::string wide = image + "%y = max_pool2d %x {kernel=[10,8], padding=[1,1,1,1], ";
    EXPECT_EQ(codesOf(wide + "stride=[32,32]}"), "MAX_POOL_2D");
    EXPECT_EQ(codesOf(wide + "stride=[33,32]}"), "PADV2 MAX_POOL_2D");

    const std::string spread = image + "%y = conv_transpose2d %x %w %b {stride=[2,2]";
    EXPECT_EQ(codesOf(spread + "}"), "TRANSPOSE_CONV");
    EXPECT_EQ(codesOf(spread + ", output_padding=[1,0]}"), "TRANSPOSE_CONV");
    EXPECT_EQ(codesOf(spread + ", padding=[1,1], output_padding=[1,1]}"), "TRANSPOSE_CONV SLICE");
    EXPECT_EQ(codesOf(image + R"(%v = weights [4,4,4,4]
                                 %y = conv_transpose2d %x %v %b {stride=[2,2], padding=[1,1]})"),
              "TRANSPOSE_CONV");
}

TEST(NeutronLowering, FusesActivationsAndKeepsWhatQuantizationDoesNotEnforce) {
    const std::string conv = image + "%y = conv2d %x %w %b ";
    for (const char* range : {"[0,inf]", "[0,6]", "[-1,1]", "[-0.5,0.75]"})
        EXPECT_EQ(codesOf(conv + "{clamp=" + range + "}"), "CONV_2D");
    EXPECT_EQ(codesOf(conv + "{clamp=[0.25,2]}"), "CONV_2D MAXIMUM");

    // The concatenation imposes a range that reaches beyond the clamp on both sides.
    const std::string joinedUp = "\n%u = input : float32[1,4,8,6]\n%z = concat %u %y {dim=1}";
    const std::string padded = conv + "{padding=[1,1,1,1], clamp=";
    EXPECT_EQ(codesOf(padded + "[0,inf]}" + joinedUp), "CONV_2D CONCATENATION");
    EXPECT_EQ(codesOf(padded + "[-1,1]}" + joinedUp), "CONV_2D CONCATENATION");
    EXPECT_EQ(codesOf(padded + "[0,0.5]}" + joinedUp), "CONV_2D MINIMUM CONCATENATION");
    EXPECT_EQ(codesOf(image + "%y = clamp %x {range=[0,6]}" + joinedUp), "RELU6 CONCATENATION");
}

TEST(NeutronLowering, SplitsGroupsUnlessTheyAreDepthwise) {
    EXPECT_EQ(codesOf(image + "%v = weights [4,1,3,3]\n%y = conv2d %x %v %b {groups=4}"),
              "DEPTHWISE_CONV_2D");
    EXPECT_EQ(codesOf(image + "%v = weights [4,2,3,3]\n%y = conv2d %x %v %b {groups=2}"),
              "SLICE CONV_2D SLICE CONV_2D CONCATENATION");
}

TEST(NeutronLowering, FlattensAFeatureMapWithoutATranspose) {
    EXPECT_EQ(codesOf(image + R"(%y = conv2d %x %w %b
                                 %f = reshape %y {shape=[1,96]}
                                 %m = weights [4,96]
                                 %z = linear %f %m %b)"),
              "CONV_2D RESHAPE FULLY_CONNECTED");
}

TEST(NeutronLowering, ResizesByEachFactorThatNeutronHas) {
    EXPECT_EQ(codesOf(image + "%y = resize_nearest %x {size=[16,48]}"), "RESIZE_NEAREST_NEIGHBOR");
    EXPECT_EQ(codesOf(image + "%y = resize_bilinear %x {size=[32,6]}"), "RESIZE_BILINEAR");
    EXPECT_EQ(codesOf(image + "%y = resize_bilinear %x {size=[15,41], align_corners=true}"),
              "RESIZE_BILINEAR");
}

TEST(NeutronLowering, TakesALogarithmOrRootOnlyOfAnInputThatIsFineEnough) {
    const auto from = [](const char* least, const char* function) {
        return fmt::format("{}%c = clamp %x {{range=[{},3]}}\n%y = {} %c", image, least, function);
    };
    EXPECT_THAT(codesOf(from("0.5", "log")), HasSubstr("LOG"));
    EXPECT_THAT(codesOf(from("0.5", "rsqrt")), HasSubstr("RSQRT"));
    EXPECT_THAT(refusalOf(from("0.001", "log")), HasSubstr("rounding causes large errors"));
    EXPECT_THAT(refusalOf(from("0.001", "rsqrt")), HasSubstr("rounding causes large errors"));
}

TEST(NeutronLowering, DividesByConstantsThatSurviveRounding) {
    const auto by = [](const char* divisors) {
        return fmt::format("{}%d = constant {{value={}}} : float32[1,4,1,1]\n%y = div %x %d", image,
                           divisors);
    };
    EXPECT_EQ(codesOf(by("[0.2,0.3,-0.25,0.5]")), "MUL");
    EXPECT_THAT(refusalOf(by("[0.01,1,1,5]")), HasSubstr("its divisors reach from"));
}

TEST(NeutronSimulator, OverwritesNoValueThatIsStillReadThroughAReshape) {
    // Left alone, LiteRT puts %a, %t, %r and then %u into the same memory, before %v reads %t.
    EXPECT_EQ(codesOf(R"(%x = input : float32[4,6]
                         %y = input : float32[24]
                         %a = tanh %x
                         %t = add %a %x
                         %r = reshape %t {shape=[24]}
                         %u = sub %r %y
                         %v = sigmoid %t
                         %w = sigmoid %u
                         return %w %v)"),
              "TANH ADD RESHAPE SUB LOGISTIC LOGISTIC");
}

TEST(NeutronLimits, TakeTheLastValueAndNameTheFirstThatIsTooLarge) {
    const auto softmax = [](const char* shape) {
        return refusalOf(fmt::format("%x = input : float32{}\n%y = softmax %x {{dim=1}}", shape));
    };
    EXPECT_EQ(softmax("[1,2040]") + softmax("[4096,128]"), "");
    EXPECT_EQ(softmax("[1,2041]"), "its number of classes is 2041; Neutron allows up to 2040\n");
    EXPECT_EQ(softmax("[4097,2]"), "its number of rows is 4097; Neutron allows up to 4096\n");
    EXPECT_THAT(softmax("[4096,129]"),
                HasSubstr("elements is 528384; Neutron allows up to 524288"));

    const auto conv = [](int channels) {
        return refusalOf(fmt::format(R"(%x = input : float32[1,{0},8,8]
                                        %w = weights [1,{0},8,8]
                                        %b = weights [1]
                                        %y = conv2d %x %w %b)",
                                     channels));
    };
    EXPECT_EQ(conv(1016), "");
    EXPECT_THAT(conv(1017), HasSubstr("1017 channels takes 65536 weights; Neutron allows up to"));

    EXPECT_EQ(refusalOf(image + "%y = conv2d %x %w %b {stride=[4096,1]}"), "");
    EXPECT_THAT(refusalOf(image + "%y = conv2d %x %w %b {stride=[4097,1]}"),
                HasSubstr("its stride is 4097; Neutron allows up to 4096"));
    EXPECT_THAT(refusalOf(image + "%y = conv_transpose2d %x %w %b {stride=[3,1]}"),
                HasSubstr("its stride is 3; Neutron allows up to 2"));
    EXPECT_THAT(refusalOf(image + "%y = conv_transpose2d %x %w %b {padding=[3,0]}"),
                HasSubstr("more than the padding, 3"));
    EXPECT_THAT(refusalOf(R"(%x = input : float32[3,1]
                             %y = input : float32[1,4]
                             %z = add %x %y)"),
                HasSubstr("Neutron broadcasts only one input"));
}

TEST(NeutronPartitions, OneThatWouldChangeNothingStaysOnTheCpu) {
    for (const char* idle : {"%y = reshape %x {shape=[4,48]}", "%y = clamp %x {range=[0,inf]}"}) {
        const Plan plan = checkedPlan(image + idle, rt700());
        EXPECT_THAT(plan.partitions, IsEmpty());
        EXPECT_THAT(refusalsIn(plan), HasSubstr("a partition of its own would"));
    }
}

TEST(NeutronPartitions, FloatIsRefusedWithTheWayOut) {
    const Plan plan = checkedPlan(image + "%y = conv2d %x %w %b", {.target = "imxrt700"});
    EXPECT_EQ(refusalsIn(plan), "Neutron does not run conv2d in float; quantize it\n");
}

TEST(NeutronPartitions, AnEditCopiesNoWeightsAndLeavesOtherFilesAsTheyWere) {
    const Model model = modelWithWeights(R"(%x = input : float32[1,128]
                                            %w = weights [128,128]
                                            %b = weights [128]
                                            %a = linear %x %w %b from first
                                            %c = tanh %a from second
                                            %d = softmax %c {dim=1} from between
                                            %e = linear %d %w %b from last)");
    const Statistics statistics = statisticsOf(model, rt700(), randomSamples(model.graph, 4));
    const Recipe split = with(rt700(), {"between", false});
    const Plan before = must(compile(model, statistics, split));
    const Plan after = must(compile(model, statistics, with(split, {"first", false})));
    const std::vector<Bytes>& was = callsOf(before).back()->source->pieces;
    const std::vector<Bytes>& is = callsOf(after).back()->source->pieces;
    EXPECT_EQ(was, is);
    EXPECT_EQ(is.back().size(), 128 * 128);
    EXPECT_EQ(is.back().data(), was.back().data());
}

TEST(NeutronQuantization, FollowsTheRulesForWeightsAndFixedRanges) {
    const Plan plan = checkedPlan(image + R"(%c = conv2d %x %w %b from conv
                                             %m = weights [4,4]
                                             %l = linear %c %m %b from linear
                                             %s = sigmoid %l from sigmoid
                                             %t = tanh %l from tanh
                                             %p = softmax %l {dim=3} from softmax
                                             return %s %t %p)");
    const auto scalesOf = [&](const char* name) {
        const ValueId weights = plan.graph[nodeNamed(plan, name)].inputs[1];
        const std::vector<float>& scales = plan.graph[weights].type.quantization->scales;
        return std::set(scales.begin(), scales.end()).size();
    };
    EXPECT_EQ(scalesOf("conv"), 4);
    EXPECT_EQ(scalesOf("linear"), 1);
    const auto qparamsOf = [&](const char* name) {
        return plan.graph[nodeNamed(plan, name)].type.quantization;
    };
    EXPECT_EQ(qparamsOf("sigmoid"), (Quantization{{1.0F / 256}, -128}));
    EXPECT_EQ(qparamsOf("softmax"), (Quantization{{1.0F / 256}, -128}));
    EXPECT_EQ(qparamsOf("tanh"), (Quantization{{1.0F / 128}, 0}));
}

// What the trap models must show beyond agreeing with PyTorch, which cases_test.cpp checks.

TEST(NeutronTraps, ChannelsLastNeedsNoOperatorThatAsksForIt) {
    EXPECT_THAT(operatorsOf(planOf("trap_no_layout_operator", bare)), ElementsAre("ADD"));
}

TEST(NeutronTraps, AnOutputCanAlsoBeReadInside) {
    const Plan plan = planOf("trap_output_used_inside", rt700(DimOrder::Contiguous, true));
    ASSERT_EQ(plan.method.instructions.size(), 1);
    const neutron::TfliteFile file = tfliteOf(*callsOf(plan)[0]);
    EXPECT_EQ(file.outputs.size(), 2);
    std::set<std::string> known;
    for (const neutron::FileTensor& input : file.inputs) known.insert(input.name);
    for (const neutron::FileOperator& op : file.operators) {
        for (const neutron::FileTensor& input : op.inputs)
            EXPECT_TRUE(!input.data.empty() || known.contains(input.name)) << input.name;
        EXPECT_TRUE(known.insert(op.outputs[0].name).second);
    }
}

TEST(NeutronTraps, ABatchNormBecomesAnIntegerBias) {
    const neutron::TfliteFile file = tfliteOf(*callsOf(planOf("trap_norm_makes_bias", bare)).at(0));
    ASSERT_EQ(file.operators.size(), 1);
    EXPECT_EQ(file.inputs.size(), 1);
    EXPECT_EQ(file.operators[0].inputs.at(2).type, "INT32");
}

TEST(NeutronTraps, OneMeaningGivesOneFile) {
    const auto fileOf = [](const char* name) {
        return Bytes::join(callsOf(planOf(name)).at(0)->source->pieces);
    };
    EXPECT_EQ(fileOf("trap_relu_in_place"), fileOf("trap_relu_plain"));
    EXPECT_EQ(fileOf("trap_negative_dims"), fileOf("trap_positive_dims"));
}

TEST(NeutronTraps, AResidualAddLeavesTheReluItsOwnRange) {
    const Plan plan = planOf("trap_residual_range");
    EXPECT_EQ(plan.graph[nodeNamed(plan, "relu")].type.quantization->zeroPoint, -128);
}

TEST(NeutronTraps, SoftmaxRowsSumToOne) {
    const Samples inputs = loadCase("trap_softmax_offsets").inputs;
    const Tensor rows = execute(planOf("trap_softmax_offsets"), rt700(), inputs)[0][0];
    for (std::size_t row = 0; row < 4; ++row) {
        const std::span<const float> values = rows.elements<float>().subspan(row * 10, 10);
        EXPECT_NEAR(std::reduce(values.begin(), values.end()), 1, 0.02);
    }
}

TEST(NeutronTraps, PartitionsAroundACpuNodeRunInSequence) {
    const Case model = loadCase("trap_cycle");
    const Recipe recipe = with(rt700(), {"softmax", false});
    const Plan plan = planOf("trap_cycle", recipe);
    EXPECT_EQ(plan.partitions.size(), 2);
    EXPECT_LE(worstError(execute(plan, recipe, model.inputs), model.expected), 0.06);
}

}  // namespace
}  // namespace lowerdeck::test
