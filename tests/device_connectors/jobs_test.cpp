#include <thread>

#include "device_connectors/resident/blob_cache.h"
#include "tests/device_connectors/local_device_fixture.h"
#include "tiny_program/etdump_schema_flatcc_generated.h"

namespace lowerdeck::test {
namespace {

using namespace std::chrono_literals;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(LocalDevice, SaysWhatItCanRun) {
    const DeviceInfo info = must(device->probe({}));
    EXPECT_EQ(info.name, "this computer");
    EXPECT_EQ(info.runtime, "1.6.0");
    EXPECT_GE(info.cores, 1);
    EXPECT_THAT(info.backends, Contains("XnnpackBackend"));
    EXPECT_THAT(info.kernels, Contains("aten::add.out"));
    EXPECT_THAT(info.kernels, Contains("quantized_decomposed::quantize_per_tensor.out"));
}

TEST_F(LocalDevice, CanUseTheOldestSupportedRuntime) {
    device = openLocalDevice(binaryDir() / "tests/runtime-1.5.1/lowerdeck-runner");
    EXPECT_EQ(must(device->probe({})).runtime, "1.5.1");
    expectToWork();
}

TEST_F(LocalDevice, AnswersManySamplesInOrderWithoutReadingFarAhead) {
    Job job = jobFor(addMethod());
    job.sampleCount = 5000;
    job.inputsOf = [&](std::size_t index) -> Result<std::vector<Bytes>> {
        EXPECT_LE(index, outputs.size() + 128);
        return std::vector{Bytes::own(Floats{static_cast<float>(index), 1}),
                           Bytes::own(Floats{0.5, 2})};
    };
    run(job);
    ASSERT_EQ(outputs.size(), 5000);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        ASSERT_EQ(floatsOf(outputs[i].at(0)), Floats({static_cast<float>(i) + 0.5F, 3}));
    }
}

TEST_F(LocalDevice, TakesSamplesLargerThanAnyPipe) {
    constexpr int size = 2'000'000;
    run(jobFor(addMethod(size), {{Floats(size, 1), Floats(size, 2)},
                                 {Floats(size, 3), Floats(size, 4)},
                                 {Floats(size, 5), Floats(size, 6)}}));
    EXPECT_TRUE(outputs.at(2).at(0) == Bytes::own(Floats(size, 11)));
}

TEST_F(LocalDevice, GivesMemoryToUnplannedInputsAndOutputs) {
    const TinyMethod method{.values = {TinyTensor{{2}}, TinyTensor{{2}}},
                            .inputs = {0},
                            .outputs = {1, 0},
                            .calls = {{"aten::neg", {0, 1}}}};
    run(jobFor(method, {{{1, 2}}, {{3, 4}}}));
    EXPECT_EQ(floatsOf(outputs.at(1).at(0)), Floats({-3, -4}));
    EXPECT_EQ(floatsOf(outputs.at(1).at(1)), Floats({3, 4}));
}

TEST_F(LocalDevice, ReadsInputsInTheProgramsDimOrder) {
    TinyMethod method{.values = {TinyTensor{{1, 2, 1, 3}, 0, {0, 2, 3, 1}}, false,
                                 TinyIndices{4, 5, 6, 7}, TinyTensor{{1, 2, 1, 3}, 64}},
                      .inputs = {0},
                      .outputs = {3},
                      .calls = {{"dim_order_ops::_to_dim_order_copy", {0, 1, 2, 3}}}};
    for (std::int64_t dim = 0; dim < 4; ++dim) method.values.emplace_back(dim);
    run(jobFor(method, {{{0, 3, 1, 4, 2, 5}}}));
    EXPECT_EQ(floatsOf(outputs.at(0).at(0)), Floats({0, 1, 2, 3, 4, 5}));
}

TEST_F(LocalDevice, KeepsStoredScalarInputsAndReturnsScalarOutputs) {
    const TinyMethod method{.values = {std::int64_t{3}, TinyTensor{{2}, 0}, TinyTensor{{2}, 16},
                                       0.25, true, std::monostate()},
                            .inputs = {0, 1},
                            .outputs = {2, 0, 3, 4, 5},
                            .calls = {{"aten::add", {1, 1, 0, 2}}}};
    run(jobFor(method));
    EXPECT_THAT(
        outputs.at(0),
        ElementsAre(Bytes::own(Floats{4, 8}), Bytes::own(std::vector<std::int64_t>{3}),
                    Bytes::own(std::vector{0.25}), Bytes::own(std::vector<char>{1}), Bytes()));
}

TEST_F(LocalDevice, RunsTheMethodThatIsNamed) {
    TinyMethod negate = unaryMethod("aten::neg");
    negate.name = "negate";
    Job job = jobFor(negate);
    job.program = {serialize({addMethod(), negate})};
    job.method = "negate";
    run(job);
    EXPECT_EQ(floatsOf(outputs.at(0).at(0)), Floats({-1, -2}));
    job.method = "encode";
    EXPECT_EQ(failureOf(job), "the program has no method 'encode'; it has forward, negate");
}

TEST_F(LocalDevice, StartsStateAfreshForEachJob) {
    TinyMethod runningTotal = addMethod();
    runningTotal.inputs = {1};
    Job job = jobFor(runningTotal, {{{1, 2}}, {{10, 20}}});
    job.timedRuns = 5;
    for (int round = 0; round < 2; ++round) {
        run(job);
        EXPECT_EQ(floatsOf(outputs.at(0).at(0)), Floats({1, 2}));
        EXPECT_EQ(floatsOf(outputs.at(1).at(0)), Floats({11, 22}));
    }
}

TEST_F(LocalDevice, TimesAndTracesTheFirstSampleAsAsked) {
    Job job = jobFor(unaryMethod("test::consume"), {{{7, 0}}, {{8, 0}}});
    job.threads = 3;
    job.warmUpRuns = 1;
    job.timedRuns = 4;
    job.tracedRuns = 2;
    job.timingBudget = 1h;
    const JobReport report = run(job);
    EXPECT_EQ(report.threads, 3);
    EXPECT_EQ(report.warmUpRuns, 1);
    EXPECT_EQ(report.latencies.size(), 4);
    EXPECT_EQ(report.log, "<7><8><7><7><7><7><7><7><7><7><7>");

    flatbuffers::Verifier verifier(reinterpret_cast<const std::uint8_t*>(report.etdump.data()),
                                   report.etdump.size());
    ASSERT_TRUE(etdump::VerifySizePrefixedETDumpBuffer(verifier));
    const auto& blocks = *etdump::GetSizePrefixedETDump(report.etdump.data())->run_data();
    EXPECT_EQ(blocks.size(), 2);
    for (const etdump::RunData* block : blocks) EXPECT_EQ(block->name()->str(), "Execute");
}

TEST_F(LocalDevice, StopsTimingAtTheBudget) {
    Job job = jobFor(unaryMethod("test::nap"));
    job.sampleCount = 0;
    job.timedRuns = 1000;
    job.timingBudget = 1ms;
    const JobReport report = run(job);
    EXPECT_EQ(report.warmUpRuns, 1);
    EXPECT_EQ(report.latencies.size(), 3);
    EXPECT_THAT(report.latencies, Each(testing::Ge(20ms)));
    EXPECT_TRUE(outputs.empty());
}

TEST_F(LocalDevice, ReceivesOnlyWhatChanged) {
    Job job = jobFor(addMethod(), {{{1, 2}, {3, 4}}});
    const Bytes whole = job.program[0];
    job.program = {whole.slice(0, 21), Bytes(), whole.slice(21, whole.size() - 21),
                   Bytes::zeros(9)};
    const JobReport first = run(job);
    EXPECT_EQ(first.programBytesSent, whole.size() + 9);
    EXPECT_EQ(first.dataBytesSent, 16);

    job.program.back() = Bytes::zeros(5);
    const JobReport second = run(job);
    EXPECT_EQ(second.programBytesSent, 5);
    EXPECT_EQ(second.dataBytesSent, 0);
    EXPECT_EQ(floatsOf(outputs.at(0).at(0)), Floats({4, 6}));
}

TEST_F(LocalDevice, LoadsCustomKernelsOnlyForTheJobsThatNameThem) {
    Job job = jobFor(unaryMethod("test::swap_loudly"));
    EXPECT_THAT(run(job).log, HasSubstr("swapping, on standard output"));
    EXPECT_EQ(floatsOf(outputs.at(0).at(0)), Floats({2, 1}));
    job.kernelLibraries.clear();
    EXPECT_EQ(failureOf(job), "the device has no kernel for test::swap_loudly.out");
}

TEST_F(LocalDevice, KeepsItsRunnerAfterTheThreadThatStartedItEnds) {
    int first = 0;
    std::thread([&] { first = runnerId(); }).join();
    EXPECT_EQ(runnerId(), first);
}

std::vector<protocol::Delivery> shipEach(BlobCache& kept, const std::string& letters,
                                         std::size_t& forgotten) {
    kept.beginJob();
    std::vector<protocol::Delivery> deliveries;
    for (const char letter : letters) {
        const auto shipment = kept.ship(std::vector{Bytes::own(std::string(10'000, letter))});
        deliveries.push_back(shipment.items.at(0).delivery());
        forgotten += shipment.forget.size();
    }
    return deliveries;
}

TEST(BlobCache, KeepsTheBeginningOfTooLargeASetUntilAnotherNeedsTheRoom) {
    using enum protocol::Delivery;
    BlobCache kept(BlobCache::Kind::Sample, 25'000);
    std::size_t forgotten = 0;
    EXPECT_THAT(shipEach(kept, "abca", forgotten), ElementsAre(Keep, Keep, Once, Recalled));
    EXPECT_THAT(shipEach(kept, "abc", forgotten), ElementsAre(Recalled, Recalled, Once));
    EXPECT_EQ(forgotten, 0);
    EXPECT_THAT(shipEach(kept, "xba", forgotten), ElementsAre(Keep, Recalled, Once));
    EXPECT_EQ(forgotten, 1);
}

}  // namespace
}  // namespace lowerdeck::test
