#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

namespace lowerdeck::runner {

/// A piece of a program, or one input of a sample.
using Blob = std::shared_ptr<const std::vector<std::byte>>;

/// Keeps blobs under the host's keys.
class Store {
public:
    struct Entry {
        std::uint64_t key = 0;
        std::uint64_t size = 0;
    };

    virtual ~Store() = default;

    virtual void keep(std::uint64_t key, const Blob& blob) = 0;
    virtual Blob recall(std::uint64_t key) = 0;
    virtual void forget(std::uint64_t key) = 0;

    /// Throws if the store was removed under the runner, so that the host starts another.
    virtual void verify() const {}
    /// What earlier runners left, oldest first.
    [[nodiscard]] virtual std::vector<Entry> inherited() const { return {}; }
    /// How much disk it could fill in all, or -1 if it keeps things in memory.
    [[nodiscard]] virtual std::int64_t room() const { return -1; }
};

/// In `folder`, from one runner to the next. It is in memory if that is empty, cannot be made, or
/// is in use by another runner.
std::unique_ptr<Store> openStore(const std::filesystem::path& folder);

}  // namespace lowerdeck::runner
