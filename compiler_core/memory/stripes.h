#pragma once

#include "compiler_core/memory/uses.h"

namespace lowerdeck {

/// The instructions from `begin` up to `end`, fed with their inputs in `stripes` turns.
struct StripedRun {
    std::size_t begin = 0;
    std::size_t end = 0;
    std::int64_t stripes = 1;

    bool operator==(const StripedRun&) const = default;
};

/// An instruction that can make its image a few rows at a time. Tensors go by the slots that own
/// them.
struct RowKernel {
    KernelAccess access;
    std::int64_t inputRows = 0;
    std::int64_t rows = 0;
    std::vector<std::size_t> reads;  // one or two
    std::size_t writes = 0;
    std::size_t scratchBytes = 0;
};

/// Some rows of a tensor, within one of a schedule's buffers or within the whole tensor.
struct RowSpan {
    std::size_t tensor = 0;
    std::optional<std::size_t> buffer;
    std::int64_t offset = 0;  // in rows
    std::int64_t rows = 0;
    std::size_t rowBytes = 0;

    [[nodiscard]] std::size_t bytes() const { return rowBytes * rows; }
};

/// A kernel's call on one stripe, or a copy of the rows that two stripes share.
struct StripeStep {
    std::size_t instruction = 0;
    bool isCopy = false;
    std::array<RowSpan, 2> reads;  // as the kernel's
    RowSpan writes;
    std::int64_t top = 0;  // rows of padding
    std::int64_t bottom = 0;
};

struct StripeSchedule {
    std::vector<StripeStep> steps;
    std::vector<std::size_t> buffers;  // their sizes
};

/// Lays runs of kernels out in stripes. Each kernel makes all the rows that its inputs so far
/// allow, and the rows that a later stripe needs again are kept, so nothing is computed twice.
class Striper {
public:
    /// The method must outlive it, and must not share memory yet.
    Striper(const Method& method, const AccessOf& accessOf);

    [[nodiscard]] const Method& method() const { return method_; }
    [[nodiscard]] const std::vector<SlotUse>& uses() const { return uses_; }
    /// None for an instruction that no run may hold.
    [[nodiscard]] const std::optional<RowKernel>& kernel(std::size_t index) const {
        return kernels_[index];
    }
    /// Whether the tensor is made and used up within the run, and so is never whole.
    [[nodiscard]] bool isStreamed(std::size_t tensor, const StripedRun& run) const;

    [[nodiscard]] StripeSchedule schedule(const StripedRun& run) const;
    /// The runs lie in order, and do not overlap.
    [[nodiscard]] Method striped(std::span<const StripedRun> runs) const;

private:
    const Method& method_;
    std::vector<SlotUse> uses_;
    std::vector<std::optional<RowKernel>> kernels_;
};

}  // namespace lowerdeck
