#pragma once

#include <cstddef>
#include <cstdint>
#include <list>
#include <span>
#include <unordered_map>
#include <vector>

#include "compiler_core/base/bytes.h"
#include "runner/protocol_generated.h"

namespace lowerdeck {

/// The host's record of what a runner keeps, within a budget. Room is made by dropping what earlier
/// jobs used longest ago, never what the current job uses: a data set that is too large then keeps
/// its beginning, instead of pushing itself out on every pass.
class BlobCache {
public:
    struct Shipment {
        std::vector<Hash> forget;
        std::vector<protocol::Blob> items;
        std::vector<Bytes> payload;  // the items that the runner lacks
    };

    /// The lowest bit of a key, so that blobs on disk find their record again.
    enum class Kind : std::uint8_t { Program, Sample };
    enum class Packing : std::uint8_t { Never, WhereItPays };

    BlobCache(Kind kind, std::size_t budget, Packing packing = Packing::Never)
        : kind_(kind), packing_(packing), budget_(budget) {}

    /// Takes note of what an earlier runner left, oldest first, unless it is of the other kind.
    void inherit(Hash key, std::size_t size);
    void beginJob();
    /// The record is right only if the result is really sent.
    Shipment ship(std::span<const Bytes> blobs);
    [[nodiscard]] std::size_t bytesSentThisJob() const { return sent_; }

private:
    struct Entry {
        Hash key;
        std::size_t cost;
        std::uint64_t job;
    };

    /// Marks a blob as used by this job, if the runner has it.
    bool touch(Hash key);
    bool admit(Hash key, std::size_t size, std::vector<Hash>& forget);

    Kind kind_;
    Packing packing_;
    std::size_t budget_;
    std::size_t used_ = 0;
    std::size_t sent_ = 0;
    std::uint64_t job_ = 0;
    std::list<Entry> entries_;  // least recently used first
    std::unordered_map<Hash, std::list<Entry>::iterator> byKey_;
};

}  // namespace lowerdeck
