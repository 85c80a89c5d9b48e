#pragma once

#include <exception>

#include "compiler_core/base/result.h"

namespace lowerdeck::importing {

/// Import nests deeply and calls LibTorch, which throws. So inside this folder a failure is thrown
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

}  // namespace lowerdeck::importing
