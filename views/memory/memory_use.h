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
    QStringList instructions;  // what each is called
    std::size_t arenaBytes = 0;
    std::size_t npuBytes = 0;  // as the vendor's compiler estimates it

    /// The first instruction during which the most bytes are alive, and how many.
    [[nodiscard]] std::pair<std::size_t, std::size_t> peak() const;
    /// Indexes into `tensors`, the largest first.
    [[nodiscard]] std::vector<std::size_t> aliveAt(std::size_t instruction) const;
};

MemoryUse memoryOf(const PlanIndex& planIndex);
/// Of a finished program, whose tensors have no names.
MemoryUse memoryOf(const StoredMethod& method);

/// "Peak 98 KiB, during conv2d_3"
QString peakText(const MemoryUse& memory);
/// The tensors that make up the peak, in the order of `aliveAt`.
report::Table peakTable(const MemoryUse& memory);

}  // namespace lowerdeck::views
