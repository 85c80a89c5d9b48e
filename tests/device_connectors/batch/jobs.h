#pragma once

#include <gmock/gmock.h>

#include <cstring>

#include "device_connectors/registry/connectors.h"
#include "tests/device_connectors/suite/tiny_program.h"
#include "tests/support/results.h"

namespace lowerdeck::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Floats = std::vector<float>;

/// Runs small programs on the device that `settings` describe.
class BatchJobs : public testing::Test {
protected:
    /// Sample i adds i to `addend` in each of `size` elements. Nothing is timed.
    Job sums(std::size_t samples = 3, std::int32_t size = 2, float addend = 10) {
        const Port port{.shape = {size}, .bytes = size * sizeof(float)};
        Job job{.program = {serialize({addMethod(size)})},
                .facts = {.inputs = {port, port}, .outputs = {port}, .kernels = {"aten::add.out"}},
                .sampleCount = samples,
                .timedRuns = 0};
        job.inputsOf = [=](std::size_t index) -> Result<std::vector<Bytes>> {
            return std::vector{Bytes::own(Floats(size, static_cast<float>(index))),
                               Bytes::own(Floats(size, addend))};
        };
        job.takeOutputs = [this](std::size_t index, const std::vector<Bytes>& outputs) {
            if (index == 0) answers.clear();
            EXPECT_EQ(index, answers.size());
            const Bytes& sum = outputs.at(0);
            std::memcpy(&answers.emplace_back(), sum.data() + sum.size() - sizeof(float),
                        sizeof(float));
            return Result<void>();
        };
        return job;
    }

    /// Its state is the sum of all first inputs so far.
    Job runningTotal(std::size_t samples) {
        Job job = sums(samples);
        job.program = {serialize({{.values = {TinyTensor{{2}, 0}, TinyTensor{{2}, 16},
                                              std::int64_t{1}, TinyTensor{{2}, 32}},
                                   .inputs = {0, 1},
                                   .outputs = {3},
                                   .calls = {{"aten::add", {3, 0, 2, 3}}}}})};
        job.facts.hasState = true;
        return job;
    }

    /// `sums`, as the second of two methods.
    Job secondMethod() {
        TinyMethod first = addMethod();
        first.calls[0].kernel = "aten::sub";
        TinyMethod second = addMethod();
        second.name = "it's $second";
        Job job = sums();
        job.program = {serialize({first, second})};
        job.method = second.name;
        job.facts.methodIndex = 1;
        return job;
    }

    [[nodiscard]] DeviceInfo probe() const {
        return must(must(openDeviceWith(settings))->probe({}));
    }
    [[nodiscard]] std::string probeFailure() const {
        return errorOf(must(openDeviceWith(settings))->probe({}));
    }
    [[nodiscard]] Result<JobReport> attempt(const Job& job) const {
        return must(openDeviceWith(settings))->run(job, {});
    }
    JobReport run(const Job& job) { return must(attempt(job)); }
    [[nodiscard]] std::string failureOf(const Job& job) const { return errorOf(attempt(job)); }

    DeviceSettings settings;
    Floats answers;  // the last element of each sample's first output
};

}  // namespace lowerdeck::test
