#pragma once

#include <cstddef>
#include <memory>
#include <vector>

namespace lowerdeck::runner {

/// A piece of a program, or one input of a sample.
using Blob = std::shared_ptr<const std::vector<std::byte>>;

}  // namespace lowerdeck::runner
