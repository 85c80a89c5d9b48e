#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "device_connectors/runner/store.h"

namespace lowerdeck::runner {

enum class Tracing : std::uint8_t { Off, On };

/// One method of a .pte, in its initial state, with all the memory that it needs.
class LoadedMethod {
public:
    LoadedMethod(std::vector<Blob> program, const std::string& name, Tracing tracing);
    ~LoadedMethod();

    /// One blob for each tensor input, in the program's own element type and dim order. Other
    /// inputs keep the values stored in the program. A run may overwrite its inputs.
    void setInputs(const std::vector<Blob>& inputs);
    void execute();
    /// Tensors as they lie in memory; numbers as int64, float64 or one byte; strings as their text.
    /// Valid until inputs are set again.
    std::vector<std::span<const std::byte>> outputs();

    /// These two need tracing.
    void discardTrace();
    std::vector<std::byte> finishTrace();

private:
    class State;  // keeps ExecuTorch's headers in one file
    std::unique_ptr<State> state_;
};

}  // namespace lowerdeck::runner
