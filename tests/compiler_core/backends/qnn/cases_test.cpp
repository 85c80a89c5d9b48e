// Every test model runs in the HTP emulator and agrees with eager PyTorch. What QNN does not take
// of it is refused with the expected reason.

#include <algorithm>
#include <nlohmann/json.hpp>

#include "compiler_core/ir/text.h"
#include "tests/compiler_core/backends/qnn/fixture.h"

namespace lowerdeck::test {
namespace {

using namespace schemes;

constexpr double halfError = 0.01;

/// Part of QNN's reason in fp16, where that does not follow from whether XNNPACK takes the model.
const std::map<std::string, std::string> reasons{
    {"conv2d_computed_weights", ""},
    {"conv2d_reflect", ""},
    {"log_softmax", ""},
    {"rank_seven", ""},
    {"slice_odd_step", ""},
    {"attention_decomposed_form", ""},
    {"max_pool_dilated", "its dilation is 2x2"},
    {"clamped_to_one_value", "leaves a single value"},
    {"log_of_power", "guarded by 1e-10, which is too small"},
    {"argmax", ""},
    {"branch", ""},
    {"branch_guarded", ""},
    {"branch_nested", ""},
    {"complex_arithmetic", ""},
    {"cumsum", ""},
    {"dynamic", ""},
    {"embedding", ""},
    {"npu_argmax", ""},
    {"npu_bytes", ""},
    {"npu_compared", ""},
    {"npu_filled_mask", ""},
    {"npu_gather", ""},
    {"npu_index_select", ""},
    {"npu_long_flip", ""},
    {"power", ""},
    {"threshold", ""},
    {"trap_index_arithmetic", ""},
    {"triu", ""},
    {"attention_masked", "no QNN lowering for aten::any.dim"},
    {"constant_mask", "only with one constant tensor"},
    {"gather", "computes with int64"},
    {"loop_bounded", "computes with int64"},
    {"npu_added_mask", "computes with int64"},
    {"half_layers", "a tensor of float16"},
    {"half_rounding", "a tensor of float16"},
    {"infinities_stay_in_place", "magnitude inf; the HTP's fp16 ends at 65504"},
};

struct Variant {
    const char* name;
    Recipe recipe;
    Hash oneIn = 1;  // of the models meet it, since each takes a fifth of a second
};

const std::vector<Variant>& variants() {
    const auto withIntegerIo = [](Recipe recipe) {
        recipe.integerIo = true;
        return recipe;
    };
    const auto channelsLast = [](Recipe recipe) {
        recipe.dimOrder = DimOrder::ChannelsLast;
        return recipe;
    };
    static const std::vector<Variant> all{
        {"fp16", onHtp(fp32)},
        {"8a8w", onHtp(a8w8)},
        {"16a8w", onHtp(a16w8)},  // repairs use it by default
        {"16a16w_integer_io", withIntegerIo(onHtp(a16w16)), 15},
        {"no_fp16", channelsLast(onHtp(a8w8, {}, "qcm6490")), 15},
        {"v69", channelsLast(withIntegerIo(onHtp(a16w8, {}, "sm8450"))), 15},
        {"shared", channelsLast(onHtp(fp32, {{"shared_buffer", "true"}})), 15}};
    return all;
}

nlohmann::json factsOf(const std::string& name) {
    return nlohmann::json::parse(must(readFile(casesFolder() / name / "case.json")).text());
}

using Meeting = std::pair<std::size_t, std::string>;  // a variant and a model

/// Variant by variant, which spares the worker its restarts.
std::vector<Meeting> meetings() {
    std::vector<Meeting> chosen;
    for (const std::string& name : caseNames()) {
        const nlohmann::json facts = factsOf(name);
        if (!facts["refused"].get<std::string>().empty()) continue;
        for (std::size_t index = 0; index < variants().size(); ++index) {
            const Variant& variant = variants()[index];
            if (variant.recipe.precision != fp32 && facts["int8_error"].is_null()) continue;
            const bool sampled =
                !name.ends_with("_decomposed") &&
                (name.starts_with("npu_") || hashOf(name, index) % variant.oneIn == 0);
            if (sampled || isThorough()) chosen.emplace_back(index, name);
        }
    }
    std::ranges::sort(chosen);
    return chosen;
}

void expectPlacement(const Plan& plan, const std::string& name, const nlohmann::json& facts) {
    std::string reason =
        facts["on_cpu"].get<std::string>().empty() ? "" : "no QNN lowering for aten::";
    if (const auto listed = reasons.find(name); listed != reasons.end()) reason = listed->second;
    if (reason.empty()) {
        EXPECT_EQ(qnnRefusals(plan), "");
        EXPECT_EQ(plan.partitions.size(), qnnPartitions(plan));
        EXPECT_LE(plan.partitions.size(), 1);
    } else {
        EXPECT_THAT(qnnRefusals(plan), testing::HasSubstr(reason));
    }
}

class EveryModelOnHtp : public Htp, public testing::WithParamInterface<Meeting> {};

TEST_P(EveryModelOnHtp, AgreesWithPyTorchOrIsRefused) {
    const auto& [index, name] = GetParam();
    const Recipe& recipe = variants()[index].recipe;
    const nlohmann::json facts = factsOf(name);
    const Case model = loadCase(name);
    const Plan plan = must(planFor(model.model, recipe, model.inputs));
    SCOPED_TRACE(printGraph(plan.graph, {.elements = false}));
    if (recipe == onHtp(fp32)) expectPlacement(plan, name, facts);
    const double tolerance = recipe.precision == fp32
                                 ? std::max(halfError, facts["float_error"].get<double>())
                                 : facts["int8_error"].get<double>();
    EXPECT_LE(worstError(execute(plan, recipe, model.inputs), model.expected), tolerance);
}

INSTANTIATE_TEST_SUITE_P(Cases, EveryModelOnHtp, testing::ValuesIn(meetings()),
                         [](const auto& info) {
                             return fmt::format("{}_{}", variants()[info.param.first].name,
                                                info.param.second);
                         });

}  // namespace
}  // namespace lowerdeck::test
