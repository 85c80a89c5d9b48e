#pragma once

#include <cstdint>

namespace lowerdeck::protocol {

/// Why a runner gave up; the host has the sentence for each. The comments give the arguments. It is
/// not in protocol.fbs because ExecuTorch's headers cannot be included with those of FlatBuffers.
enum class Problem : std::uint8_t {
    BadRequest,
    OutOfMemory,
    LibraryNotLoaded,  // path
    ProgramNotLoaded,
    NoSuchMethod,       // name, the names that exist
    MissingBackend,     // name, the names that exist
    MissingKernels,     // names
    MethodNotLoaded,    // name
    UnsupportedInput,   // position
    UnsupportedOutput,  // position
    WrongInputCount,    // expected, given
    WrongInputSize,     // position, bytes expected, bytes given
    ExecutionFailed,
    NoSuchCores,      // those asked for, how many there are
    StoreNotWritten,  // folder
    StoreDamaged,     // folder
    InputTooLarge,    // position, dimension, its bound, the size given
};

}  // namespace lowerdeck::protocol
