#include "device_connectors/devices/kept_blobs.h"

namespace lowerdeck {

void KeptBlobs::beginJob() {
    ++job_;
    sent_ = 0;
}

KeptBlobs::Shipment KeptBlobs::ship(std::span<const Bytes> blobs) {
    std::vector<Hash> keys;
    keys.reserve(blobs.size());
    for (const Bytes& blob : blobs) {
        keys.push_back(hashOf(salt_, blob.size(), blob));
        touch(keys.back());  // first, so that a new blob does not push out a later one
    }
    Shipment shipment;
    for (std::size_t i = 0; i < blobs.size(); ++i) {
        using protocol::Delivery;
        Delivery delivery = Delivery::Recalled;
        if (!touch(keys[i])) {
            const bool kept = admit(keys[i], blobs[i].size(), shipment.forget);
            delivery = kept ? Delivery::Keep : Delivery::Once;
            shipment.payload.push_back(blobs[i]);
            sent_ += blobs[i].size();
        }
        shipment.items.emplace_back(keys[i], blobs[i].size(), delivery);
    }
    return shipment;
}

bool KeptBlobs::touch(Hash key) {
    const auto found = byKey_.find(key);
    if (found == byKey_.end()) return false;
    found->second->job = job_;
    entries_.splice(entries_.end(), entries_, found->second);
    return true;
}

bool KeptBlobs::admit(Hash key, std::size_t size, std::vector<Hash>& forget) {
    constexpr std::size_t bookkeeping = 256;  // so that tiny samples are bounded too
    const std::size_t cost = size + bookkeeping;
    if (cost > budget_) return false;
    while (used_ + cost > budget_) {
        const Entry oldest = entries_.front();
        if (oldest.job == job_) return false;
        forget.push_back(oldest.key);
        used_ -= oldest.cost;
        byKey_.erase(oldest.key);
        entries_.pop_front();
    }
    used_ += cost;
    byKey_[key] = entries_.insert(entries_.end(), {key, cost, job_});
    return true;
}

}  // namespace lowerdeck
