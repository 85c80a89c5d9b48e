#include "compiler_core/ir/constant_cache.h"

namespace lowerdeck {

Tensor ConstantCache::derive(Hash key, const std::function<Tensor()>& make) {
    {
        const std::scoped_lock lock(mutex_);
        if (const auto found = entries_.find(key); found != entries_.end()) {
            found->second.lastUse = now_;
            return found->second.tensor;
        }
    }
    Tensor made = make();
    const std::scoped_lock lock(mutex_);
    return entries_.try_emplace(key, Entry{std::move(made), now_}).first->second.tensor;
}

Tensor ConstantCache::permuted(const Tensor& tensor, const Shape& order) {
    return derive(hashOf("permuted", tensor, order), [&] { return tensor.permuted(order); });
}

void ConstantCache::age() {
    // Long enough that switching precision or target and back again stays warm.
    constexpr std::uint64_t compilesRemembered = 64;
    const std::scoped_lock lock(mutex_);
    ++now_;
    std::erase_if(entries_, [&](const auto& entry) {
        return entry.second.lastUse + compilesRemembered < now_;
    });
}

}  // namespace lowerdeck
