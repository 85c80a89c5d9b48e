#include "device_connectors/shared_samples.h"

#include <thread>

#include "tests/device_connectors/local_device_fixture.h"

namespace lowerdeck::test {
namespace {

using testing::HasSubstr;

/// Answers with the inputs, and fails at its sample number `failsAt`.
JobRunner echo(std::size_t failsAt = SIZE_MAX) {
    return [failsAt](const Job& job, const Progress& /*progress*/) -> Result<JobReport> {
        for (std::size_t i = 0; i < job.sampleCount; ++i) {
            if (i == failsAt) return fail("it broke");
            LD_TRY(job.takeOutputs(i, LD_TRY(job.inputsOf(i))));
        }
        return JobReport();
    };
}

TEST_F(LocalDevice, SharesSamplesAmongRunnersAndAnswersInOrder) {
    Job job = jobFor(addMethod());
    job.sampleCount = 3001;
    job.runners = 3;
    job.inputsOf = [&, caller = std::this_thread::get_id()](std::size_t index) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        EXPECT_LE(index, outputs.size() + 3 * (128 + 8 + 1));
        return std::vector{Bytes::own(Floats{static_cast<float>(index), 1}),
                           Bytes::own(Floats{0.5, 2})};
    };
    run(job);
    ASSERT_EQ(outputs.size(), 3001);
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        ASSERT_EQ(floatsOf(outputs[i].at(0)), Floats({static_cast<float>(i) + 0.5F, 3}));
    }
}

TEST_F(LocalDevice, SharesSamplesAmongProcessesOfTheirOwn) {
    Job job = jobFor(unaryMethod("test::process_id"), std::vector<Sample>(2, {{1, 2}}));
    job.runners = 5;
    run(job);
    EXPECT_NE(floatsOf(outputs.at(0).at(0)).at(0), floatsOf(outputs.at(1).at(0)).at(0));
    expectToWork();
}

TEST_F(LocalDevice, StopsAllRunnersAtTheFirstFailure) {
    Job job = jobFor(addMethod(), std::vector<Sample>(500, {{1, 2}}));
    EXPECT_EQ(errorOf(shareSamples(job, std::vector{echo(), echo(7)}, {})), "it broke");
    EXPECT_LE(outputs.size(), 15);

    job.runners = 2;
    EXPECT_THAT(failureOf(job), HasSubstr("a sample has 1"));
    expectToWork();

    job.takeOutputs = [](std::size_t, const std::vector<Bytes>&) { return fail("unscorable"); };
    EXPECT_EQ(errorOf(shareSamples(job, std::vector{echo(), echo()}, {})), "unscorable");
}

TEST_F(LocalDevice, CancelsRunnersThatShareSamples) {
    std::stop_source stop;
    Job job = jobFor(addMethod());
    job.sampleCount = SIZE_MAX / 4;
    job.inputsOf = [&](std::size_t index) {
        if (index == 20) stop.request_stop();
        return std::vector<Bytes>();
    };
    EXPECT_EQ(shareSamples(job, std::vector{echo(), echo()}, {stop.get_token()}).error().kind,
              ErrorKind::Cancelled);
}

}  // namespace
}  // namespace lowerdeck::test
