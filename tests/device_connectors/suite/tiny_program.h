#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "compiler_core/base/bytes.h"

namespace lowerdeck::test {

/// A float32 tensor.
struct TinyTensor {
    std::vector<std::int32_t> sizes;
    std::optional<std::uint32_t> offset;  // in the arena; without one, the caller gives the memory
    std::vector<std::uint8_t> dimOrder;   // contiguous, if empty
};

/// A list of integers, each given by its index in the method's values.
using TinyIndices = std::vector<std::int64_t>;
using TinyValue = std::variant<std::monostate, TinyTensor, std::int64_t, double, bool, TinyIndices>;

struct TinyCall {
    std::string kernel;  // "aten::add", of which the "out" overload is called
    std::vector<std::int32_t> arguments;
};

/// A method spelled out by hand, so that the runner can be shown what our compiler never writes.
/// The numbers are indices into `values`.
struct TinyMethod {
    std::string name = "forward";
    std::vector<TinyValue> values;
    std::vector<std::int32_t> inputs;
    std::vector<std::int32_t> outputs;
    std::vector<TinyCall> calls;
    std::vector<std::string> backends;
    std::int64_t arenaSize = 4096;
};

/// A .pte file.
Bytes serialize(const std::vector<TinyMethod>& methods);

/// The sum of two inputs of `size` elements. It overwrites the first.
TinyMethod addMethod(std::int32_t size = 2);
/// One call of a kernel from an input of two elements to an output of two.
TinyMethod unaryMethod(const std::string& kernel);

}  // namespace lowerdeck::test
