#pragma once

#include <stdexcept>
#include <string>

#include "compiler_core/base/result.h"

namespace lowerdeck::test {

/// The value. A failure throws, which fails the test with the error's message.
template <typename T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message());
    return *std::move(result);
}

/// The error's message, or "no error".
template <typename T>
std::string errorOf(const Result<T>& result) {
    return result ? "no error" : result.error().message();
}

}  // namespace lowerdeck::test
