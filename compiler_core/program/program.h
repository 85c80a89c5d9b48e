#pragma once

#include <vector>

#include "compiler_core/base/bytes.h"
#include "compiler_core/base/result.h"
#include "compiler_core/boards/memory_account.h"

namespace lowerdeck {

struct Plan;

/// A .pte file, in pieces that share their memory with the weights. Join or write them in order.
struct Program {
    std::vector<Bytes> pieces;
    std::vector<Bytes> weightsFile;  // a .ptd, if it has one

    [[nodiscard]] std::size_t size() const {
        std::size_t total = 0;
        for (const Bytes& piece : pieces) total += piece.size();
        return total;
    }
};

/// The same plan gives the same bytes. It fails while a partition awaits its vendor's compiler.
Result<Program> link(const Plan& plan);

/// The same, with the constants and XNNPACK's weights in a file of their own.
Result<Program> linkWithWeightsFile(const Plan& plan);

/// The program to run on this computer: a partition that a simulator takes as it was written for
/// its vendor's compiler goes to that simulator. It is of no use on a board.
Result<Program> linkForSimulation(const Plan& plan);

/// Of its own method, also while a partition awaits its vendor's compiler.
RuntimeBytes runtimeBytesOf(const Plan& plan);

}  // namespace lowerdeck
