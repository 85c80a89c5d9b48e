#pragma once

#include <gmock/gmock.h>

#include "compiler_core/backends/neutron/tflite_reader.h"
#include "tests/compiler_core/harness/harness.h"

namespace lowerdeck::test {

Recipe rt700(DimOrder order = DimOrder::Contiguous, bool integerIo = false);
Recipe with(Recipe recipe, Rule rule);

/// A graph's text, in which `%w = weights [4,2,3,3]` stands for a random constant.
Model modelWithWeights(std::string_view text);

/// The reasons for refusals, a line each, without those of conversions to and from float.
std::string refusalsOfOperators(const Plan& plan);

std::vector<const DelegateCall*> callsOf(const Plan& plan);
neutron::TfliteFile tfliteOf(const DelegateCall& call);
/// The TFLite operators of all partitions, in order.
std::vector<std::string> operatorsOf(const Plan& plan);

}  // namespace lowerdeck::test
