#pragma once

#include <exception>

#include "compiler_core/base/limits.h"
#include "compiler_core/base/result.h"
#include "compiler_core/base/tensor.h"

namespace lowerdeck::importing {

/// Import nests deeply and calls LibTorch, which throws. So inside import/ a failure is thrown
/// too, and caught once, where the exported node that caused it is known.
struct Refused : std::exception {
    explicit Refused(Error why) : error(std::move(why)) {}
    [[nodiscard]] const char* what() const noexcept override { return "import refused"; }

    Error error;
};

template <typename T>
T orRefuse(Result<T> result) {
    if (!result) throw Refused(result.error());
    return *std::move(result);
}

/// Refuses a tensor that is past the limits on rank and size.
inline void requireWithinLimits(DType dtype, const Shape& shape) {
    if (shape.size() > limits::rank) {
        throw Refused(fail("it has a tensor of {} dimensions, and the limit is {}", shape.size(),
                           limits::rank));
    }
    const std::optional<std::size_t> bytes = checkedByteSize(dtype, shape);
    if (!bytes) throw Refused(fail("{} is not a shape", shape));
    if (*bytes > limits::tensorBytes) {
        throw Refused(
            fail("it has a tensor of {} bytes, and the limit is {}", *bytes, limits::tensorBytes));
    }
}

}  // namespace lowerdeck::importing
