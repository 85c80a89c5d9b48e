#pragma once

#include <string>
#include <vector>

#include "compiler_core/base/tensor.h"
#include "tests/support/paths.h"

namespace lowerdeck::test {

/// A file of resources/sample.
std::string sampleFile(const std::string& name);
/// A file of tests/fixtures.
std::string fixtureFile(const std::string& name);

/// Axis 0 counts samples.
void writeNpy(const Path& path, const Tensor& array);
/// The float elements of one array of an .npz file.
std::vector<float> readFloats(const Path& archive, const std::string& array);

/// Whether a vendor's tool is installed. In CI it counts as there, so that its absence fails tests.
bool hasTool(const std::string& name);

}  // namespace lowerdeck::test
