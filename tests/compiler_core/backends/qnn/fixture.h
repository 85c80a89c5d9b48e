#pragma once

#include <gmock/gmock.h>

#include <optional>
#include <string>

#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {

/// Skips the running test without Qualcomm's libraries, except in CI.
void requireSdk();

class Htp : public testing::Test {
protected:
    void SetUp() override { requireSdk(); }
};

/// Whether LOWERDECK_THOROUGH asks for every chip and recipe rather than a sample.
bool isThorough();

Recipe onHtp(QuantScheme precision, std::map<std::string, std::string> options = {},
             std::string chip = "sm8650");

/// QNN's reasons alone, a line each.
std::string qnnRefusals(const Plan& plan);
std::size_t qnnPartitions(const Plan& plan);

/// Two convolutions with a sigmoid between them, whose results are both returned.
Model twoLayers();

/// Sets an environment variable for as long as it lives.
class ScopedVariable {
public:
    ScopedVariable(const char* name, const std::string& value);
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable();

private:
    const char* name_;
    std::optional<std::string> before_;
};

}  // namespace lowerdeck::test
