#pragma once

// Trained models. They need ../shared/zoo, which only the maintainers' checkouts and CI have.

#include <gtest/gtest.h>

#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {

Path zoo();

/// Skips without the zoo, except in CI.
class Zoo : public testing::TestWithParam<const char*> {
protected:
    void SetUp() override;

    /// One of the zoo's models, or "resnet18".
    static Case load(const char* name);
};

struct Labelled {
    Samples inputs;
    std::vector<std::int64_t> labels;

    Labelled(const Path& file, const Model& model, std::optional<std::int64_t> limit = {});

    /// In percent.
    [[nodiscard]] double top1(const Plan& plan, const Recipe& recipe = {}) const;
};

}  // namespace lowerdeck::test
