#pragma once

#include <functional>
#include <mutex>
#include <unordered_map>

#include "compiler_core/base/tensor.h"

namespace lowerdeck {

/// Remembers folded, quantized and rearranged constants, so that an edit recomputes only its own.
/// Safe to share between threads. Results never depend on what it holds.
class ConstantCache {
public:
    /// `key` must cover the transform and everything that `make` reads.
    Tensor derive(Hash key, const std::function<Tensor()>& make);
    Tensor permuted(const Tensor& tensor, const Shape& order);

    /// Marks the start of a compile, and evicts what no recent compile has used.
    void age();

private:
    struct Entry {
        Tensor tensor;
        std::uint64_t lastUse;
    };

    std::mutex mutex_;
    std::unordered_map<Hash, Entry> entries_;
    std::uint64_t now_ = 0;
};

}  // namespace lowerdeck
