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

/// One method of a .pte, in its initial state, with all the memory that it needs. It is an
/// interface because ExecuTorch's headers cannot be included with those of FlatBuffers.
class LoadedMethod {
public:
    static std::unique_ptr<LoadedMethod> load(std::vector<Blob> program, std::vector<Blob> weights,
                                              const std::string& name, Tracing tracing);
    virtual ~LoadedMethod() = default;

    /// One blob for each tensor input, in the program's own element type and dim order. Other
    /// inputs keep the values stored in the program. A run may overwrite its inputs. `sizes` holds
    /// their shapes, or nothing for those in the program.
    virtual void setInputs(const std::vector<Blob>& inputs,
                           std::span<const std::int32_t> sizes) = 0;
    virtual void execute() = 0;
    /// Tensors as they lie in memory; numbers as int64, float64 or one byte; strings as their text.
    /// Valid until inputs are set again.
    virtual std::vector<std::span<const std::byte>> outputs() = 0;
    /// Of the tensors among them, one after the other.
    virtual std::vector<std::int32_t> outputShapes() = 0;

    /// These two need tracing.
    virtual void discardTrace() = 0;
    virtual std::vector<std::byte> finishTrace() = 0;
};

}  // namespace lowerdeck::runner
