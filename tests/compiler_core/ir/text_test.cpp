
#include <gmock/gmock.h>

#include "tests/support/parse_graph.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;

TEST(TextForm, InfersTypesAndLeavesOutDefaults) {
    EXPECT_EQ(
        printGraph(must(parseGraph(R"(
        %x = input : float32[1,2,5,5]  # a comment
        %w = constant {value=[0.5]} : float32[1,2,1,1]
        %b = constant {value=[-1]} : float32[1]
        %y = conv2d %x %w %b {stride=[2,2], groups=1, clamp=[0,inf]} from conv relu)"))),
        "%0 = input {label=\"x\"} : float32[1,2,5,5]\n"
        "%1 = constant {value=[0.5,0.5]} : float32[1,2,1,1]\n"
        "%2 = constant {value=[-1]} : float32[1]\n"
        "%3 = conv2d %0 %1 %2 {stride=[2,2], clamp=[0,inf]} : float32[1,1,3,3] from conv relu\n"
        "return %3\n");
}

TEST(TextForm, RoundTripsStorageStateAndGenericCalls) {
    const std::string text =
        R"(%0 = input {label="a \"b\"\n"} : int8[1,2,1,3] channels-last q(0.25,-3)
%1 = convert %0 : float32[1,2,1,3] channels-last
%2 = state {label="s", value=[1,2]} : int64[2]
%3 = constant {value=[1,-2]} : int8[2] q([0.5,0.1],0,0)
%4 = aten %1 %2 {op="x::y.z", arguments=[$0,?[none,$1],[$1],2.0,2,[1.0],[],[true],none,"t",int8], results=[bool[],int64[2]]} : bool[]
%5 = extra_result %4 : int64[2]
update %2 %5
return %4 %3 %4
)";
    EXPECT_EQ(printGraph(must(parseGraph(text))), text);
}

TEST(TextForm, NamesTheLineAndTheFault) {
    const auto faultOf = [](const std::string& line) {
        return errorOf(parseGraph("%x = input : float32[2,3]\n" + line));
    };
    EXPECT_EQ(faultOf("%y = frob %x"), "line 2: 'frob' is not an operator");
    EXPECT_EQ(faultOf("%y = abs %z"), "line 2: %z is not defined");
    EXPECT_EQ(faultOf("%x = abs %x"), "line 2: %x is defined twice");
    EXPECT_EQ(faultOf("%y = softmax %x {axis=1}"), "line 2: softmax has no attribute 'axis'");
    EXPECT_EQ(faultOf("%y = softmax %x {dim=1.5}"), "line 2: '1.5' is not a valid number");
    EXPECT_EQ(faultOf("%y = constant {value=[1,2]} : float32[3]"),
              "line 2: 2 numbers do not fill float32[3]");
    EXPECT_EQ(faultOf("%y = abs %x )"), "line 2: expected the end of the line at ')'");
}

TEST(Verifier, RefusesWhatBreaksAnOperatorsRules) {
    const std::vector<std::pair<std::string, std::string>> faults{
        {"%y = abs %x : float32[3,2]", "its result is float32[2,3], not float32[3,2]"},
        {"%y = add %x", "it takes 2 inputs, not 1"},
        {"%y = clamp %x {range=[1,0]}", "the range [1, 0] is empty"},
        {"%y = reshape %x {shape=[5]}", "shape [2, 3] cannot become [5]"},
        {"%y = permute %x {order=[1,1]}", "is not an order"},
        {"%y = matmul %x %x", "shapes [2, 3] and [2, 3] cannot be multiplied"},
        {"%y = slice %x {begin=[1,0], size=[2,3]}", "does not lie in shape [2, 3]"},
        {"%y = softmax %x {dim=2}", "has no dimension 2"},
        {"%y = max_pool2d %x", "it takes 4 dimensions"},
        {"%y = abs %x : int8[2,3] q(1,0)", "with no convert between"},
        {"%y = convert %x : int8[2,3] q(0,0)", "0 is not a usable scale"},
        {"%y = reorder %x : float32[2,3] channels-last", "only 4-D tensors can be channels-last"},
        {"%y = extra_result %x : float32[2,3]", "its input has no result 1"},
        {"%s = state {value=[0]} : float32[2]\nupdate %s %x",
         "a state of float32[2] cannot hold float32[2,3]"},
    };
    for (const auto& [line, message] : faults) {
        EXPECT_THAT(errorOf(parseGraph("%x = input : float32[2,3]\n" + line)), HasSubstr(message));
    }
}

TEST(Storage, QuantizesAndReordersAsTheTypeSays) {
    const TensorType type{
        DType::Int8, {1, 2, 1, 2}, DimOrder::ChannelsLast, Quantization{{0.5F}, 1}};
    const Bytes stored = toStorage(Tensor::of<float>(type.shape, {0.25F, 0.75F, -1, 500}), type);
    EXPECT_EQ(stored, Bytes::own(std::vector<std::int8_t>{1, -1, 3, 127}));  // ties go to even
    EXPECT_EQ(fromStorage(stored, type), Tensor::of<float>(type.shape, {0, 1, -1, 63}));
}

TEST(Tensors, CastThroughShortFloatsAndSaturate) {
    const Tensor values = Tensor::of<float>({5}, {1.0009765625F, -6e-8F, 70000, 0, -300.7F});
    EXPECT_EQ(values.cast(DType::Float16).bytes(),
              Bytes::own(std::vector<std::uint16_t>{0x3c01, 0x8001, 0x7c00, 0, 0xdcb3}));
    EXPECT_EQ(values.cast(DType::BFloat16).cast(DType::Float32).elements<float>()[2], 70144);
    EXPECT_EQ(values.cast(DType::Int8), Tensor::of<std::int8_t>({5}, {1, 0, 127, 0, -128}));
}

}  // namespace
}  // namespace lowerdeck::test
