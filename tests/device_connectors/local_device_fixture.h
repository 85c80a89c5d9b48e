#pragma once

#include <gmock/gmock.h>

#include <cstring>

#include "device_connectors/registry/connectors.h"
#include "device_connectors/resident/local_device.h"
#include "tests/device_connectors/suite/tiny_program.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

namespace lowerdeck::test {

using Floats = std::vector<float>;
using Sample = std::vector<Floats>;

inline Floats floatsOf(const Bytes& bytes) {
    Floats values(bytes.size() / sizeof(float));
    std::memcpy(values.data(), bytes.data(), values.size() * sizeof(float));
    return values;
}

class LocalDevice : public testing::Test {
protected:
    /// A job with no timing, whose outputs go to `outputs`.
    Job jobFor(const TinyMethod& method, const std::vector<Sample>& samples = {{{1, 2}}}) {
        Job job{.program = {serialize({method})},
                .sampleCount = samples.size(),
                .threads = 1,
                .timedRuns = 0};
        if (!method.calls.empty() && method.calls[0].kernel.starts_with("test::")) {
            job.kernelLibraries = {binaryDir() / "tests/libtest_kernels.so"};
        }
        job.inputsOf = [samples](std::size_t index) -> Result<std::vector<Bytes>> {
            std::vector<Bytes> inputs;
            for (const Floats& input : samples.at(index)) inputs.push_back(Bytes::own(input));
            return inputs;
        };
        job.takeOutputs = [this](std::size_t index, std::vector<Bytes> taken) -> Result<void> {
            if (index == 0) outputs.clear();
            EXPECT_EQ(index, outputs.size());
            outputs.push_back(std::move(taken));
            return {};
        };
        return job;
    }

    JobReport run(const Job& job) { return must(device->run(job, {})); }
    std::string failureOf(const Job& job) { return errorOf(device->run(job, {})); }

    void expectToWork() {
        run(jobFor(addMethod(), {{{1, 2}, {10, 20}}}));
        EXPECT_EQ(floatsOf(outputs.at(0).at(0)), Floats({11, 22}));
    }

    /// Of a runner that has the test kernels.
    int runnerId() {
        run(jobFor(unaryMethod("test::process_id")));
        return static_cast<int>(floatsOf(outputs.at(0).at(0)).at(0));
    }

    std::unique_ptr<Device> device = must(openDevice("local"));
    std::vector<std::vector<Bytes>> outputs;
};

}  // namespace lowerdeck::test
