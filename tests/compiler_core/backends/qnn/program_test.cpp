// The spec, the payload and the options, as ExecuTorch's own reader and the emulator see them.

#include <qnn/qc_compiler_spec_generated.h>

#include <algorithm>
#include <set>
#include <thread>

#include "compiler_core/backends/api/vendor_compiler.h"
#include "compiler_core/backends/qnn/chips.h"
#include "compiler_core/backends/qnn/payload.h"
#include "compiler_core/base/text.h"
#include "compiler_core/targets/families.h"
#include "compiler_core/targets/targets.h"
#include "tests/compiler_core/backends/qnn/fixture.h"

namespace lowerdeck::test {
namespace {

namespace fb = qnn_delegate;
using testing::Contains;
using testing::HasSubstr;
using testing::Pair;

class HtpProgram : public Htp {
protected:
    [[nodiscard]] Plan planOf(const Recipe& recipe) const {
        return must(planFor(model, recipe, inputs));
    }
    [[nodiscard]] StoredMethod stored(const Recipe& recipe) const {
        return must(readProgram(bytesOf(finished(planOf(recipe), recipe)))).methods.at(0);
    }
    /// Against LibTorch running the float model.
    [[nodiscard]] double errorWith(const Recipe& recipe) const {
        return worstError(execute(planOf(recipe), recipe, inputs), interpret(model.graph, inputs));
    }
    /// Past every cache.
    [[nodiscard]] Bytes compiledAfresh(const Recipe& recipe) const {
        VendorCache empty;
        return bytesOf(must(runVendorCompilers(planOf(recipe), recipe, toolbox(), empty)));
    }

    Model model = twoLayers();
    Samples inputs = randomSamples(model.graph, 3);
};

const fb::QnnExecuTorchOptions& specOf(const StoredMethod& method) {
    const Bytes& spec = method.delegates.at(0).compileSpecs.at("qnn_compile_spec");
    flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(spec.data()), spec.size());
    EXPECT_TRUE(fb::VerifyQnnExecuTorchOptionsBuffer(verifier));
    return *fb::GetQnnExecuTorchOptions(spec.data());
}

TEST(HtpChips, AreThoseThatExecuTorchLists) {
    std::string listed(
        must(readFile(toolbox().runtime / "backends/qualcomm/serialization/qc_schema.py")).text());
    std::erase_if(listed, [](char letter) { return letter == ' ' || letter == '\n'; });
    EXPECT_EQ(qnn::chips().size(), std::size(fb::EnumValuesQcomChipset()) - 1);
    for (const qnn::Chip& chip : qnn::chips()) {
        EXPECT_EQ(fb::EnumNameQcomChipset(static_cast<fb::QcomChipset>(chip.model)), chip.name);
        EXPECT_THAT(listed,
                    HasSubstr(fmt::format("QcomChipset.{},HtpInfo(HtpArch.V{},{})", chip.name,
                                          chip.architecture, chip.vtcmMegabytes)));
        EXPECT_EQ(must(findTarget(chip.name))->backends.size(), 3);
    }
}

TEST_F(HtpProgram, EveryChipCompilesAllItsPrecisionsInOneModel) {
    // Each takes a second, so unless all are asked for, one stands for those like it.
    std::set<std::pair<int, bool>> kinds;
    for (const qnn::Chip& chip : qnn::chips()) {
        if (!kinds.emplace(chip.architecture, chip.hasFp16).second && !isThorough()) continue;
        SCOPED_TRACE(chip.name);
        Recipe recipe = onHtp(schemes::a8w8, {}, lowered(chip.name));
        recipe.rules = {{"gate", {}, chip.hasFp16 ? schemes::fp32 : schemes::a16w8},
                        {"second", {}, chip.has16BitWeights() ? schemes::a16w16 : schemes::a16w4}};
        EXPECT_EQ(qnnRefusals(planOf(recipe)), "");
        const StoredMethod method = stored(recipe);
        EXPECT_EQ(method.instructions.size(), 1);
        EXPECT_EQ(static_cast<int>(specOf(method).soc_info()->soc_model()), chip.model);
    }
}

TEST_F(HtpProgram, EachPrecisionIsAsExactAsItsBitsAndAsTheSimulationSays) {
    for (const auto& [precision, tolerance] :
         std::map<QuantScheme, double>{{schemes::fp32, 0.002},
                                       {schemes::a8w8, 0.02},
                                       {schemes::a16w8, 0.008},
                                       {schemes::a16w4, 0.15},
                                       {schemes::a16w16, 0.003}}) {
        SCOPED_TRACE(toString(precision));
        const Recipe recipe = onHtp(precision);
        EXPECT_LE(errorWith(recipe), tolerance);
        const Plan plan = planOf(recipe);
        EXPECT_LE(worstError(execute(plan, recipe, inputs), interpret(plan.graph, inputs)),
                  precision == schemes::a8w8 ? 0.009 : 0.003);
    }
}

TEST_F(Htp, WhatAChipCannotDoIsRefusedWithTheReason) {
    const Case attention = loadCase("transformer");
    const auto planOn = [&](QuantScheme precision, const char* chip) {
        return planFor(attention.model, onHtp(precision, {}, chip), attention.inputs);
    };
    EXPECT_THAT(errorOf(planOn(schemes::a16w16, "sm8450")), HasSubstr("does not run 16a16w"));
    const Plan unquantized = must(planOn(schemes::fp32, "sm7675"));
    EXPECT_EQ(qnnPartitions(unquantized), 0);
    EXPECT_THAT(qnnRefusals(unquantized),
                HasSubstr("QNN does not run linear in float; quantize it"));
    EXPECT_THAT(qnnRefusals(must(planOn(schemes::a16w8, "qcm6490"))),
                HasSubstr("two 16-bit tensors, which needs HTP V73; QCM6490 has V68"));
    EXPECT_EQ(must(planOn(schemes::a16w8, "sm8450")).method.instructions.size(),
              1);  // those are in fp16
}

TEST_F(Htp, CalibratedValuesBeyondFp16StayOffIt) {
    const Model model = modelOf(
        "%x = input : float32[4,8]\n%y = mul %x %x from square\n%z = sqrt %y from root\nreturn %z "
        "%y");
    const Samples inputs{{randomTensor({4, 8}, 1, 1000)}};
    const Recipe recipe = onHtp(schemes::a8w8);
    const Plan plan = must(planFor(model, recipe, inputs));
    EXPECT_THAT(qnnRefusals(plan), HasSubstr("too far for fp16"));
    EXPECT_LE(worstError(execute(plan, recipe, inputs), interpret(model.graph, inputs)), 0.01);
}

TEST_F(HtpProgram, WeightsHaveOneScaleOnRequest) {
    const Recipe recipe = onHtp(schemes::a16w4, {{"per_channel_conv", "false"}});
    const auto distinctScales = [](const Plan& plan) {
        const Node& weights = plan.graph[plan.graph[nodeNamed(plan, "first")].inputs[1]];
        const std::vector<float>& scales = weights.type.quantization->scales;
        return std::set(scales.begin(), scales.end()).size();
    };
    const Plan plan = planOf(recipe);
    EXPECT_EQ(distinctScales(plan), 1);
    EXPECT_EQ(distinctScales(planOf(onHtp(schemes::a16w4, {{"per_channel_linear", "false"}}))), 8);
    EXPECT_LE(worstError(execute(plan, recipe, inputs), interpret(plan.graph, inputs)), 0.002);

    const Case linear = loadCase("linear");
    const Recipe whole = onHtp(schemes::a8w8, {{"per_channel_linear", "false"}});
    const Plan rows = must(planFor(linear.model, whole, linear.inputs));
    const Node& layer = rows.graph[nodeNamed(rows, "linear")];
    const std::vector<float>& scales = rows.graph[layer.inputs[1]].type.quantization->scales;
    EXPECT_THAT(scales, testing::Each(scales[0]));
    EXPECT_LE(worstError(execute(rows, whole, linear.inputs), linear.expected), 0.04);
}

TEST_F(HtpProgram, TheSpecHoldsTheOptions) {
    const StoredMethod plain = stored(onHtp(schemes::a8w8));
    const auto* usual = specOf(plain).backend_options()->htp_options();
    EXPECT_EQ(usual->performance_mode(), fb::QnnExecuTorchHtpPerformanceMode::kHtpBurst);
    EXPECT_EQ(usual->precision(), fb::QnnExecuTorchHtpPrecision::kHtpQuantized);
    EXPECT_EQ(specOf(plain).profile_level(), fb::QnnExecuTorchProfileLevel::kProfileOff);
    EXPECT_FALSE(specOf(plain).dump_intermediate_outputs());

    const Recipe recipe = onHtp(schemes::fp32, {{"performance_mode", "low_balanced"},
                                                {"profile_level", "detailed"},
                                                {"dump_intermediate_outputs", "true"}});
    const StoredMethod changed = stored(recipe);
    const auto* htp = specOf(changed).backend_options()->htp_options();
    EXPECT_EQ(htp->performance_mode(), fb::QnnExecuTorchHtpPerformanceMode::kHtpLowBalanced);
    EXPECT_EQ(htp->precision(), fb::QnnExecuTorchHtpPrecision::kHtpFp16);
    EXPECT_EQ(specOf(changed).profile_level(), fb::QnnExecuTorchProfileLevel::kProfileDetailed);
    EXPECT_TRUE(specOf(changed).dump_intermediate_outputs());
    // A binary names only the tensors that can be read from outside.
    EXPECT_THAT(std::string(changed.delegates[0].payload.text()), HasSubstr("_gate"));
    EXPECT_LE(errorWith(recipe), 0.002);
}

TEST_F(HtpProgram, OnlinePrepareKeepsPartitionsAndOutputsApart) {
    Recipe recipe = onHtp(schemes::a8w8, {{"online_prepare", "true"}});
    EXPECT_LE(errorWith(recipe), 0.02);
    recipe.rules = {{"gate", false}};
    EXPECT_EQ(qnnPartitions(planOf(recipe)), 2);
    EXPECT_LE(errorWith(recipe), 0.02);
    const StoredMethod method = stored(recipe);
    EXPECT_TRUE(specOf(method).online_prepare());
    EXPECT_THAT(method.delegates[0].contents->facts, Contains(Pair("Form", HasSubstr("DLC"))));
    EXPECT_THAT(method.delegates[0].contents->facts,
                Contains(Pair("Needs", HasSubstr("QAIRT 2."))));

    const Case heads = loadCase("trap_output_order");
    recipe.rules.clear();
    EXPECT_LE(
        worstError(execute(must(planFor(heads.model, recipe, heads.inputs)), recipe, heads.inputs),
                   heads.expected),
        0.06);
}

TEST_F(HtpProgram, SharedBuffersLeaveInputsAndOutputsUnplanned) {
    Recipe recipe = onHtp(schemes::a8w8, {{"shared_buffer", "true"}});
    recipe.dimOrder = DimOrder::ChannelsLast;
    const StoredMethod method = stored(recipe);
    EXPECT_TRUE(specOf(method).shared_buffer());
    EXPECT_EQ(method.instructions.size(), 1);
    EXPECT_EQ(method.arenaBytes, 0);
    EXPECT_LE(errorWith(recipe), 0.02);

    for (const char* name :
         {"trap_output_twice", "trap_constants_as_outputs", "state", "roll_flat"}) {
        SCOPED_TRACE(name);
        const Case other = loadCase(name);
        Recipe shared = onHtp(schemes::fp32, recipe.options);
        if (name == std::string("roll_flat")) shared.rules = {{"roll", false}};
        const Plan plan = must(planFor(other.model, shared));
        const StoredMethod lent = must(readProgram(bytesOf(finished(plan, shared)))).methods[0];
        for (const Operands& side : {lent.inputs, lent.outputs}) {
            for (const Operand value : side)
                EXPECT_EQ(lent[value].tensor->storage, StoredTensor::Storage::Unplanned);
        }
        EXPECT_LE(worstError(execute(plan, shared, other.inputs), other.expected), 0.005);
    }
}

TEST_F(HtpProgram, TheSameRecipeGivesTheSameBytes) {
    const Recipe online = onHtp(schemes::a8w8, {{"online_prepare", "true"}});
    const Bytes binary = compiledAfresh(onHtp(schemes::a8w8));
    const Bytes dlc = compiledAfresh(online);
    EXPECT_NE(compiledAfresh(onHtp(schemes::a16w8)), binary);
    std::this_thread::sleep_for(std::chrono::seconds(1));  // a DLC is dated to the second
    EXPECT_EQ(compiledAfresh(onHtp(schemes::a8w8)), binary);
    EXPECT_EQ(compiledAfresh(online), dlc);
}

TEST_F(HtpProgram, ThePayloadIsAlignedAndStatesItsFacts) {
    const Recipe recipe = onHtp(schemes::a8w8);
    const Bytes file = bytesOf(finished(planOf(recipe), recipe));
    const StoredDelegate delegate = must(readProgram(file)).methods[0].delegates.at(0);
    EXPECT_EQ(delegate.id, "QnnBackend");
    EXPECT_EQ(delegate.backend, "qnn");
    EXPECT_EQ(file.text().find(delegate.payload.text()) % 256, 0);
    EXPECT_THAT(delegate.contents->facts, Contains(Pair("Form", "context binary")));
    EXPECT_THAT(delegate.contents->facts, Contains(Pair("Needs", HasSubstr("QAIRT 2."))));
    EXPECT_EQ(errorOf(qnn::readPayload(delegate.payload.slice(0, 100), {})),
              "its header is cut short");
    EXPECT_THAT(errorOf(qnn::readPayload(delegate.payload.slice(0, 300), {})),
                HasSubstr("and 44 follow"));
}

}  // namespace
}  // namespace lowerdeck::test
