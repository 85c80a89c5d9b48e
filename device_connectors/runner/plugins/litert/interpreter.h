#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "device_connectors/runner/plugins/litert/reshapes.h"

namespace lowerdeck::litert {

/// A .tflite file on LiteRT's reference kernels, from the library that LOWERDECK_LITERT names.
/// Failures throw std::runtime_error.
class Interpreter {
public:
    explicit Interpreter(std::span<const std::byte> file);

    /// The model's inputs, then its outputs. Each must have exactly its tensor's size.
    void run(std::span<const std::span<std::byte>> tensors);

private:
    using Handle = std::shared_ptr<void>;

    // In the order of their making: each needs those above it.
    GuardedFile file_;
    Handle model_;
    Handle options_;
    Handle compiled_;
    std::vector<Handle> buffers_;
    std::vector<void*> inputs_;
    std::vector<void*> outputs_;
};

}  // namespace lowerdeck::litert
