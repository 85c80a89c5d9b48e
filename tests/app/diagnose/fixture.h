#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "app/workbench/diagnosis/compare.h"
#include "tests/app/sample.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {

/// This computer, except that `tamper` sees each job first, and may change or refuse it.
class TamperedDevice final : public Device {
public:
    explicit TamperedDevice(std::function<Result<void>(Job&)> tamper)
        : tamper_(std::move(tamper)) {}

    Result<DeviceInfo> probe(const Progress& progress) override {
        return runtime().probe(progress);
    }
    Result<JobReport> run(const Job& job, const Progress& progress) override {
        Job tampered = job;
        LD_TRY(tamper_(tampered));
        return runtime().run(tampered, progress);
    }

private:
    std::function<Result<void>(Job&)> tamper_;
};

/// Makes the layer's first channels come out about 20 steps too high, by changing its bias wherever
/// the program holds it. The error then spreads as a chip's would.
Result<void> plantFault(Job& job, const Plan& plan, ValueId layer);

std::string messagesOf(const std::vector<Message>& errors);

/// A build that no Builder made.
BuildPtr buildOf(const Model& model, const Recipe& recipe, const Samples& calibration);

class OnTheSample : public testing::Test {
protected:
    BuildPtr int8On(const std::string& target) {
        recipe.target = target;
        return must(builder.build(recipe));
    }

    Builder builder{{sampleFile("fashion.pt2")}};
    Recipe recipe{
        .precision = schemes::a8w8,
        .calibration = DataSource{.location = sampleFile("calibration.npz"), .limit = 32}};
    DataSource data{.location = sampleFile("test.npz"), .limit = 4};
};

}  // namespace lowerdeck::test
