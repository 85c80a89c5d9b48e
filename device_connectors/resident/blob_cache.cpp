#include "device_connectors/resident/blob_cache.h"

#include "device_connectors/runner/palette.h"

namespace lowerdeck {

namespace {

/// A file takes at least a block, and tiny samples must be bounded too.
std::size_t costOf(std::size_t size) {
    constexpr std::size_t block = 4096;
    return alignUp(size + 1, block);
}

Bytes packed(const Bytes& blob) {
    std::optional<std::vector<std::byte>> smaller = palette::pack({blob.data(), blob.size()});
    return smaller ? Bytes::own(*std::move(smaller)) : blob;
}

}  // namespace

void BlobCache::inherit(Hash key, std::size_t size) {
    if ((key & 1) != static_cast<Hash>(kind_) || byKey_.contains(key)) return;
    used_ += costOf(size);
    byKey_[key] = entries_.insert(entries_.end(), {key, costOf(size), job_});
}

void BlobCache::beginJob() {
    ++job_;
    sent_ = 0;
}

BlobCache::Shipment BlobCache::ship(std::span<const Bytes> blobs) {
    std::vector<Hash> keys;
    keys.reserve(blobs.size());
    for (const Bytes& blob : blobs) {
        keys.push_back((hashOf(blob.size(), blob) << 1) | static_cast<Hash>(kind_));
        touch(keys.back());  // first, so that a new blob does not push out a later one
    }
    Shipment shipment;
    for (std::size_t i = 0; i < blobs.size(); ++i) {
        using protocol::Delivery;
        Delivery delivery = Delivery::Recalled;
        std::size_t sent = 0;
        if (!touch(keys[i])) {
            shipment.payload.push_back(packing_ == Packing::Never ? blobs[i] : packed(blobs[i]));
            sent = shipment.payload.back().size();
            delivery = admit(keys[i], sent, shipment.forget) ? Delivery::Keep : Delivery::Once;
        }
        sent_ += sent;
        shipment.items.emplace_back(keys[i], blobs[i].size(), sent, delivery);
    }
    return shipment;
}

bool BlobCache::touch(Hash key) {
    const auto found = byKey_.find(key);
    if (found == byKey_.end()) return false;
    found->second->job = job_;
    entries_.splice(entries_.end(), entries_, found->second);
    return true;
}

bool BlobCache::admit(Hash key, std::size_t size, std::vector<Hash>& forget) {
    const std::size_t cost = costOf(size);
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
