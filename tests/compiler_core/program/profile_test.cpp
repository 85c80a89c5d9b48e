#include "compiler_core/inspect/profile.h"

#include <etdump/etdump_schema_flatcc_generated.h>
#include <gmock/gmock.h>

#include "compiler_core/base/files.h"
#include "compiler_core/inspect/presentation.h"
#include "compiler_core/targets/families.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {
namespace {

using testing::DoubleEq;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

/// A delegate with two steps, then a kernel, in `slowness` times 1,000 ticks.
TraceBlock inference(double slowness = 1) {
    return {{"Convert (NC) #1", 0, true, 100 * slowness},
            {"Fully Connected (NC, F32) #1", 0, true, 400 * slowness},
            {"DELEGATE_CALL", 0, false, 600 * slowness},
            {"native_call_topk.values", 1, false, 290 * slowness},
            {"OPERATOR_CALL", 1, false, 300 * slowness},
            {"Method::execute", std::nullopt, false, 1000 * slowness}};
}

Bytes serialized(const TraceBlock& block) {
    flatbuffers::FlatBufferBuilder builder;
    std::vector<flatbuffers::Offset<etdump::Event>> events;
    for (const TraceEvent& event : block) {
        const char* name = event.name.c_str();
        const auto timed = etdump::CreateProfileEventDirect(
            builder, event.insideDelegate ? nullptr : name, event.instruction ? 0 : -1,
            event.instruction ? static_cast<int>(*event.instruction) : 0, -1,
            event.insideDelegate ? name : nullptr, nullptr, 5000,
            5000 + static_cast<std::uint64_t>(event.ticks));
        events.push_back(etdump::CreateEvent(builder, timed));
    }
    const std::vector runs{etdump::CreateRunDataDirect(builder, "Execute", -1, nullptr, &events)};
    etdump::FinishSizePrefixedETDumpBuffer(builder, etdump::CreateETDumpDirect(builder, 0, &runs));
    return Bytes::copyOf(std::as_bytes(std::span(builder.GetBufferPointer(), builder.GetSize())));
}

std::vector<std::pair<std::string, double>> timesOf(const std::vector<OperatorTime>& rows) {
    std::vector<std::pair<std::string, double>> times;
    times.reserve(rows.size());
    for (const OperatorTime& row : rows) times.emplace_back(row.name, row.milliseconds);
    return times;
}

TEST(Trace, CountsNestedEventsOnceAndKeepsOneUnit) {
    const TraceSummary trace = must(summarize(must(readTrace(serialized(inference())))));
    const std::vector<OperatorTime> rows = profileOf(trace, /*clockHz=*/1000);
    EXPECT_THAT(timesOf(rows),
                ElementsAre(Pair("Convert (NC) #1", 100), Pair("Fully Connected (NC, F32) #1", 400),
                            Pair("instruction 0 overhead", 100), Pair("instruction 1", 300),
                            Pair("runtime overhead", 100)));
    EXPECT_EQ(rows.at(3).op, "topk.values");
    EXPECT_THAT(profileOf(trace).at(1).milliseconds, DoubleEq(0.0004));
}

TEST(Trace, IgnoresLoadingAndOutliers) {
    const TraceBlock loading{{"Method::init", std::nullopt, false, 1e9}};
    const TraceSummary trace =
        must(summarize({loading, inference(500), inference(2), inference(4), inference(1)}));
    EXPECT_EQ(trace.runs, 4);
    EXPECT_EQ(trace.ticks, 3000);
    EXPECT_EQ(trace.instructions.at(0).steps.at(1).ticks, 1200);
    EXPECT_EQ(errorOf(summarize({loading})), "it holds no timed inference");
}

TEST(Trace, NeverLetsADelegatesStepsExceedItsCall) {
    TraceBlock block = inference();
    block[1].ticks = 525;
    const TimedInstruction rounded = must(summarize({block})).instructions.at(0);
    EXPECT_DOUBLE_EQ(rounded.steps.at(0).ticks + rounded.steps.at(1).ticks, 600);

    block[1].ticks = 400'000;
    const TraceSummary cycles = must(summarize({block}));
    EXPECT_TRUE(cycles.instructions.at(0).steps.empty());
    EXPECT_THAT(cycles.warnings.at(0).message(), HasSubstr("another unit"));
}

TEST(Trace, SaysSoWhenADelegatesStepsExplainLittle) {
    TraceBlock block = inference();
    EXPECT_TRUE(must(summarize({block})).warnings.empty());
    block[0].ticks = block[1].ticks = 0;
    EXPECT_THAT(must(summarize({block})).warnings.at(0).message(), HasSubstr("too short"));
}

/// As QNN reports a call of 5 ms, of which the accelerator ran 2 ms.
TraceBlock onHtp(const std::string& first, const std::string& second) {
    return {{"Number of HVX threads used (count)", 0, true, 4},
            {"RPC (execute) time (us)", 0, true, 4000},
            {"Accelerator (execute) time (cycles)", 0, true, 8e6},
            {first + ":OpId_17 (cycles)", 0, true, 6e6},
            {second + ":OpId_23 (cycles)", 0, true, 2e6},
            {"Accelerator (execute) time (us)", 0, true, 2000},
            {"DELEGATE_CALL", 0, false, 5e6}};
}

TEST(Trace, KeepsTheHtpsCyclesAndSharesItsTimeAmongThem) {
    TraceBlock cold = onHtp("a.0", "b.1");
    cold.insert(cold.begin(), {"Time for HVX + HMX power on and acquire (us)", 0, true, 29'000});
    const TraceSummary trace = must(summarize({cold, onHtp("a.0", "b.1")}));
    const std::vector<OperatorTime> rows = profileOf(trace);
    EXPECT_THAT(timesOf(rows), ElementsAre(Pair("a.0:OpId_17 (cycles)", DoubleEq(1.5)),
                                           Pair("b.1:OpId_23 (cycles)", DoubleEq(0.5)),
                                           Pair("instruction 0 overhead", DoubleEq(3))));
    EXPECT_EQ(rows.at(0).cycles, 6e6);
    EXPECT_THAT(trace.warnings.at(0).message(), HasSubstr("estimated"));

    TraceBlock totalsOnly = onHtp("a.0", "b.1");
    totalsOnly.erase(totalsOnly.begin() + 2, totalsOnly.begin() + 5);
    EXPECT_THAT(timesOf(profileOf(must(summarize({totalsOnly})))),
                ElementsAre(Pair("instruction 0", DoubleEq(5))));
}

TEST(Trace, RefusesEveryTruncation) {
    const Bytes file = serialized(inference());
    for (std::size_t size = 0; size < file.size(); ++size) {
        EXPECT_FALSE(readTrace(file.slice(0, size))) << size;
    }
    EXPECT_EQ(errorOf(readTrace(Bytes::zeros(64))), "it is not an ETDump trace");
}

TEST(Profile, AlignsAcrossFusedInsertedAndRenamedOperators) {
    const std::vector<DelegateOperator> operators{{0, {"Constant Pad"}},
                                                  {1, {"Convolution", "Fully Connected"}},
                                                  {2, {"Convolution", "Fully Connected"}},
                                                  {3, {"Add"}},
                                                  {4, {"Copy"}}};
    // Pairing the first step with the last operator would lose all the others.
    const std::vector<TimedStep> steps{
        {"Copy #1"}, {"Convolution #1"}, {"Pack LH #1"}, {"Fully Connected #1"}, {"Add #1"}};
    EXPECT_THAT(alignSteps(steps, operators), ElementsAre(std::nullopt, 1, std::nullopt, 2, 3));
    EXPECT_THAT(alignSteps(std::span(steps).first(1), {}), ElementsAre(std::nullopt));
}

TEST(Profile, PutsTimesOnNodesAndTheRestInRowsOfItsOwn) {
    const ProgramContents program =
        must(readProgram(must(readFile(sourceDir() / "tests/fixtures/two_methods.pte"))));
    const Plan plan = presentMethod(*must(program.method("forward")));
    const TraceSummary trace = must(summarize({inference()}));
    ASSERT_TRUE(isTraceOf(trace, plan.method));
    EXPECT_FALSE(isTraceOf(trace, presentMethod(*must(program.method("times"))).method));

    const std::vector<OperatorTime> rows = profileOf(trace, plan, /*clockHz=*/1000);
    EXPECT_THAT(timesOf(rows),
                ElementsAre(Pair("Convert (NC) #1", 100), Pair("FullyConnected", 400),
                            Pair("XNNPACK #1 overhead", 100), Pair("topk", 300),
                            Pair("runtime overhead", 100)));
    EXPECT_EQ(rows.at(0).op, "unattributed");
    EXPECT_EQ(rows.at(0).node, std::nullopt);
    EXPECT_EQ(plan.graph[rows.at(3).node.value()].origins.at(0)->target, "aten::topk.values");
}

}  // namespace
}  // namespace lowerdeck::test
