#include <gtest/gtest.h>

#include "tests/compiler_core/harness/random_check.h"

namespace lowerdeck::test {
namespace {

TEST(RandomGraphs, AgreeWithLibTorchOnTheRuntime) {
    checkRandomGraphs({});
}

}  // namespace
}  // namespace lowerdeck::test
