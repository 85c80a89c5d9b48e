#pragma once

#include "compiler_core/program/contents.h"
#include "views/common/plan_index.h"
#include "views/widgets/table.h"

namespace lowerdeck::views {

/// The tensors that pass between a program's instructions.
struct MemoryUse {
    struct Lifetime {
        QString name;
        QString type;
        Selection target;
        std::size_t offset = 0;
        std::size_t size = 0;
        std::size_t first = 0;  // instructions, inclusive
        std::size_t last = 0;
    };

    std::vector<Lifetime> tensors;
    /// What an NPU holds during each of its layers. Offsets count from its scratch.
    std::vector<Lifetime> scratch;
    QStringList instructions;  // what each is called; an NPU's call counts once for each layer
    std::size_t arenaBytes = 0;

    /// The tensors, and then the scratch.
    [[nodiscard]] std::size_t blockCount() const { return tensors.size() + scratch.size(); }
    [[nodiscard]] const Lifetime& block(std::size_t index) const {
        return index < tensors.size() ? tensors[index] : scratch[index - tensors.size()];
    }

    /// The first instruction during which the most bytes are alive, and how many.
    [[nodiscard]] std::pair<std::size_t, std::size_t> peak() const;
    /// Indexes for `block`, the largest first.
    [[nodiscard]] std::vector<std::size_t> aliveAt(std::size_t instruction) const;
};

MemoryUse memoryOf(const PlanIndex& planIndex);
/// Of a finished program, whose tensors have no names.
MemoryUse memoryOf(const StoredMethod& method);

/// "Peak during conv2d_3, with 98 KiB of live tensors"
QString peakText(const MemoryUse& memory);
/// The tensors that make up the peak, in the order of `aliveAt`.
report::Table peakTable(const MemoryUse& memory);

}  // namespace lowerdeck::views
