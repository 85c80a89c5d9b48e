// SPDX-License-Identifier: Apache-2.0
#pragma once

#include <cstddef>
#include <cstdint>

// Lets Lowerdeck run samples through a firmware's model. It needs C++17 and ExecuTorch's runtime,
// and uses no heap and no exceptions. Set up the board and its NPU, then call from `main`:
//
//   lowerdeck::harness::Board board;
//   board.read = readUartByte;
//   board.write = writeUart;
//   board.cycles = []() -> std::uint64_t { return DWT->CYCCNT; };
//   board.clockHz = SystemCoreClock;
//   lowerdeck::harness::serve(board, lowerdeck::harness::compiledModel());
//
// DWT->CYCCNT counts once TRCENA in DEMCR and CYCCNTENA in DWT->CTRL are set. On some chips it
// stops while the core sleeps, as it does while it waits for an NPU; use a timer there.

namespace lowerdeck::harness {

struct Board {
    /// Waits for the next byte. A negative result ends `serve`.
    int (*read)() = nullptr;
    /// Sends the bytes before it returns. The firmware's log may use the same stream.
    void (*write)(const std::uint8_t* bytes, std::size_t size) = nullptr;

    /// A free-running counter, `counterBits` wide. An inference must take less than one turn of it.
    std::uint64_t (*cycles)() = nullptr;
    unsigned counterBits = 32;
    std::uint32_t clockHz = 0;
    /// The rate of `et_pal_current_ticks`, which times the ETDump, if it is not `clockHz`.
    std::uint32_t traceClockHz = 0;
    /// Optional: the cycles that the NPU has worked so far.
    std::uint64_t (*npuCycles)() = nullptr;

    /// Optional. With these, Lowerdeck refuses a program for another NPU or a newer runtime.
    const char* target = "";   // "ethos-u55-256"
    const char* runtime = "";  // "1.6.0"
};

/// Aligned to 16 bytes.
struct Buffer {
    std::uint8_t* data = nullptr;
    std::size_t size = 0;
};

struct Model {
    const std::uint8_t* program = nullptr;
    std::size_t programSize = 0;
    Buffer methodPool;
    Buffer tempPool;
    Buffer trace;     // used where ET_EVENT_TRACER_ENABLED is defined
    Buffer slowPool;  // if there is one, it holds every arena but the first
};

/// The exported program and its pools, from lowerdeck_model.cpp.
Model compiledModel();

/// Answers Lowerdeck's requests until `board.read` fails.
void serve(const Board& board, const Model& model);

}  // namespace lowerdeck::harness
