#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "compiler_core/base/files.h"
#include "compiler_core/ir/types/tensor_type.h"

namespace lowerdeck {

enum class OutputFormat : std::uint8_t {
    Npz,         // arrays out0, out1, ...: axis 0 counts samples; dequantized, in logical order
    RawFiles,    // a folder with 0000.bin for each sample, or 0000_00.bin, 0000_01.bin, ...
    RawFolders,  // a folder with 0000/0000.bin, 0000/0001.bin, ... for each sample
};

/// "npz", "raw-files" or "raw-folders".
std::string_view toString(OutputFormat format);

/// Saves a program's outputs a sample at a time, so that memory does not grow with their number.
/// The destination changes only on `finish`.
class OutputWriter {
public:
    virtual ~OutputWriter() = default;

    /// One sample's outputs, dequantized and in logical order, as `fromStorage` gives them.
    virtual Result<void> append(std::span<const Tensor> outputs) = 0;
    virtual Result<void> finish() = 0;
};

/// `outputs` are the program's; raw files get their physical order and type. Fails at once if the
/// destination cannot be written, or is a folder that holds anything but earlier results.
Result<std::unique_ptr<OutputWriter>> createOutputWriter(const Path& destination,
                                                         std::span<const TensorType> outputs,
                                                         OutputFormat format = OutputFormat::Npz,
                                                         bool sizesDiffer = false);

}  // namespace lowerdeck
