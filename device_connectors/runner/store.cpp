#include "device_connectors/runner/store.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cinttypes>
#include <cstdio>
#include <cstring>
#include <string_view>

#include "device_connectors/runner/failure.h"

namespace lowerdeck::runner {
namespace {

namespace fs = std::filesystem;
using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

class MemoryStore : public Store {
public:
    void keep(std::uint64_t key, const Blob& blob) override { blobs_[key] = blob; }
    Blob recall(std::uint64_t key) override {
        const auto found = blobs_.find(key);
        if (found == blobs_.end()) throw Failure(Problem::BadRequest);
        return found->second;
    }
    void forget(std::uint64_t key) override { blobs_.erase(key); }

private:
    std::unordered_map<std::uint64_t, Blob> blobs_;
};

std::uint64_t checksumOf(const std::vector<std::byte>& bytes) {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

/// A file a blob. Its name holds the key, the size and a checksum, so that neither a power cut nor
/// a worn card can pass other bytes off as the program.
class DiskStore : public Store {
public:
    DiskStore(fs::path folder, int lock) : folder_(std::move(folder)), lock_(lock) {
        std::vector<std::pair<fs::file_time_type, std::uint64_t>> ages;
        std::error_code error;
        for (const fs::directory_entry& file : fs::directory_iterator(folder_, error)) {
            std::uint64_t key = 0;
            Record record;
            const std::string name = file.path().filename();
            // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): checked below
            const int fields = std::sscanf(name.c_str(), "%" SCNx64 "-%" SCNx64 "-%" SCNx64, &key,
                                           &record.size, &record.checksum);
            if (fields == 3 && file.path() == pathOf(key, record) &&
                file.file_size(error) == record.size && records_.emplace(key, record).second) {
                ages.emplace_back(file.last_write_time(error), key);
            } else {
                fs::remove(file.path(), error);  // what a killed runner was writing
            }
        }
        std::ranges::sort(ages);
        for (const auto& [time, key] : ages) inherited_.push_back({key, records_[key].size});
    }
    DiskStore(const DiskStore&) = delete;
    DiskStore& operator=(const DiskStore&) = delete;
    ~DiskStore() override { ::close(lock_); }

    void keep(std::uint64_t key, const Blob& blob) override {
        const Record record{blob->size(), checksumOf(*blob)};
        const fs::path path = pathOf(key, record);
        const File file(std::fopen(path.c_str(), "wbe"), std::fclose);
        if (!file || std::fwrite(blob->data(), 1, blob->size(), file.get()) != blob->size() ||
            std::fflush(file.get()) != 0) {
            const std::string reason = std::strerror(errno);
            ::unlink(path.c_str());
            throw Failure(Problem::StoreNotWritten, {folder_}, reason);
        }
        records_[key] = record;
    }

    Blob recall(std::uint64_t key) override {
        const auto found = records_.find(key);
        if (found == records_.end()) throw Failure(Problem::BadRequest);
        auto bytes = std::make_shared<std::vector<std::byte>>(found->second.size);
        const File file(std::fopen(pathOf(key, found->second).c_str(), "rbe"), std::fclose);
        if (file) std::setvbuf(file.get(), nullptr, _IONBF, 0);
        if (file && std::fread(bytes->data(), 1, bytes->size(), file.get()) == bytes->size() &&
            checksumOf(*bytes) == found->second.checksum) {
            return bytes;
        }
        while (!records_.empty()) forget(records_.begin()->first);
        throw Failure(Problem::StoreDamaged, {folder_});
    }

    void forget(std::uint64_t key) override {
        if (const auto entry = records_.extract(key)) ::unlink(pathOf(key, entry.mapped()).c_str());
    }

    void verify() const override {
        struct stat locked {};
        struct stat named {};
        ::fstat(lock_, &locked);
        if (::stat(folder_.c_str(), &named) != 0 || named.st_ino != locked.st_ino)
            throw Failure(Problem::StoreDamaged, {folder_});
    }

    [[nodiscard]] std::vector<Entry> inherited() const override { return inherited_; }

    [[nodiscard]] std::int64_t room() const override {
        std::error_code error;
        const fs::space_info space = fs::space(folder_, error);
        std::uint64_t bytes = error ? 0 : space.available;
        for (const auto& [key, record] : records_) bytes += record.size;
        return static_cast<std::int64_t>(bytes);
    }

private:
    struct Record {
        std::uint64_t size = 0;
        std::uint64_t checksum = 0;
    };

    [[nodiscard]] fs::path pathOf(std::uint64_t key, const Record& record) const {
        std::array<char, 64> name{};
        std::snprintf(name.data(), name.size(), "%" PRIx64 "-%" PRIx64 "-%" PRIx64, key,
                      record.size, record.checksum);
        return folder_ / name.data();
    }

    fs::path folder_;
    int lock_;
    std::unordered_map<std::uint64_t, Record> records_;
    std::vector<Entry> inherited_;
};

/// A runner whose host has just gone holds the lock a moment longer.
bool takeLock(int folder) {
    constexpr int attempts = 25;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        if (::flock(folder, LOCK_EX | LOCK_NB) == 0) return true;
        ::usleep(20'000);
    }
    return false;
}

}  // namespace

std::unique_ptr<Store> openStore(const fs::path& folder) {
    if (folder.empty()) return std::make_unique<MemoryStore>();
    std::error_code seenByTheOpen;
    fs::create_directory(folder, seenByTheOpen);
    const int lock = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (lock < 0) return std::make_unique<MemoryStore>();
    if (takeLock(lock)) return std::make_unique<DiskStore>(folder, lock);
    ::close(lock);
    return std::make_unique<MemoryStore>();
}

}  // namespace lowerdeck::runner
