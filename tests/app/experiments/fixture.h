#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "compiler_core/builder/builder.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {

/// A folder that make_models.py wrote.
inline Path modelFolder(const std::string& name) {
    return binaryDir() / "tests/experiment_models" / name;
}

/// A test model, and plain int8 with its own inputs for calibration.
struct Workload {
    explicit Workload(const Path& folder, const std::string& target = "xnnpack")
        : builder({folder / "model.pt2"}),
          data{.location = folder / "inputs.npz"},
          recipe{
              .target = target, .precision = schemes::a8w8, .calibration = data, .repair = false} {}

    BuildPtr build() { return must(builder.build(recipe)); }

    Builder builder;
    DataSource data;
    Recipe recipe;
};

/// This computer, except that each job goes through `handle`, which is to pass it on to `runtime`.
class RiggedDevice final : public Device {
public:
    using Handler = std::function<Result<JobReport>(Job job, const Progress& progress)>;

    explicit RiggedDevice(Handler handle) : handle_(std::move(handle)) {}

    Result<DeviceInfo> probe(const Progress& progress) override {
        if (unplugged) return fail("the cable is out");
        return runtime().probe(progress);
    }
    Result<JobReport> run(const Job& job, const Progress& progress) override {
        if (unplugged) return fail("the cable is out");
        ++runs;
        return handle_(job, progress);
    }

    bool unplugged = false;
    std::size_t runs = 0;

private:
    Handler handle_;
};

}  // namespace lowerdeck::test
