#include "compiler_core/base/formats/zip.h"

#include <zip.h>

#include <array>
#include <fstream>

#include "compiler_core/base/limits.h"

namespace lowerdeck {
namespace {

bool startsLikeZip(const Path& path) {
    std::array<char, 2> magic{};
    std::ifstream(path, std::ios::binary).read(magic.data(), magic.size());
    return magic == std::array{'P', 'K'};
}

}  // namespace

Error ZipStream::damaged() const {
    return fail("its member '{}' is damaged or cut short", name_);
}

Result<void> ZipStream::read(std::span<std::byte> buffer) {
    // libzip cannot inflate more than 4 GB in one call.
    constexpr std::size_t maxAtOnce = std::size_t{1} << 30;
    while (!buffer.empty()) {
        const zip_int64_t count =
            zip_fread(member_.get(), buffer.data(), std::min(buffer.size(), maxAtOnce));
        if (count <= 0) return damaged();
        buffer = buffer.subspan(count);
    }
    return {};
}

Result<void> ZipStream::finish() {
    std::byte extra{};
    if (zip_fread(member_.get(), &extra, 1) != 0) return damaged();
    return {};
}

Result<void> ZipStream::seek(std::uint64_t offset) {
    if (zip_fseek(member_.get(), static_cast<zip_int64_t>(offset), SEEK_SET) != 0) return damaged();
    return {};
}

Result<ZipArchive> ZipArchive::fromBytes(const Bytes& bytes) {
    zip_source_t* source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
    zip* opened = source == nullptr ? nullptr : zip_open_from_source(source, ZIP_RDONLY, nullptr);
    if (opened == nullptr) {
        zip_source_free(source);
        return fail("it is not a zip archive, or a damaged one");
    }
    ZipArchive archive;
    archive.fileSize_ = bytes.size();
    archive.archive_.reset(opened, [keepAlive = bytes](zip* closing) { zip_discard(closing); });
    return archive;
}

Result<ZipArchive> ZipArchive::open(const Path& path) {
    std::error_code noSize;
    ZipArchive archive;
    archive.fileSize_ = std::filesystem::file_size(path, noSize);
    if (archive.fileSize_ == 0) return fail("the file is empty");
    zip* opened = zip_open(path.c_str(), ZIP_RDONLY, nullptr);
    if (opened == nullptr) {
        if (startsLikeZip(path)) return fail("the file is truncated or damaged");
        return fail("it is not a zip archive, as files of this kind are");
    }
    archive.archive_.reset(opened, zip_discard);
    return archive;
}

std::vector<std::string> ZipArchive::names() const {
    std::vector<std::string> names;
    for (zip_int64_t i = 0; i < zip_get_num_entries(archive_.get(), 0); ++i) {
        if (const char* name = zip_get_name(archive_.get(), i, 0)) names.emplace_back(name);
    }
    return names;
}

bool ZipArchive::contains(const std::string& name) const {
    return zip_name_locate(archive_.get(), name.c_str(), 0) >= 0;
}

Result<ZipStream> ZipArchive::stream(const std::string& name) const {
    zip_stat_t status;
    if (zip_stat(archive_.get(), name.c_str(), 0, &status) != 0) {
        return fail("it has no member '{}'", name);
    }
    constexpr std::uint64_t bestDeflateRatio = 1032;
    const std::uint64_t ratio = status.comp_method == ZIP_CM_STORE ? 1 : bestDeflateRatio;
    if (status.comp_size > fileSize_ || status.size / ratio > status.comp_size) {
        return fail("its member '{}' claims {} bytes, more than the file holds", name, status.size);
    }
    zip_file* member = zip_fopen_index(archive_.get(), status.index, 0);
    if (member == nullptr) {
        return fail("its member '{}' cannot be read: {}", name, zip_strerror(archive_.get()));
    }
    ZipStream stream;
    stream.archive_ = archive_;
    stream.member_.reset(member, zip_fclose);
    stream.name_ = name;
    stream.size_ = status.size;
    stream.seekable_ = status.comp_method == ZIP_CM_STORE;
    return stream;
}

Result<Bytes> ZipArchive::read(const std::string& name) const {
    ZipStream member = LD_TRY(stream(name));
    // Members can share their packed bytes, so it is the sum that counts.
    if (unpacked_->names.insert(name).second) unpacked_->bytes += member.size();
    if (unpacked_->bytes > limits::unpackedBytes(fileSize_)) {
        return fail("with its member '{}' it unpacks to {} bytes, too many for a file of {}", name,
                    unpacked_->bytes, fileSize_);
    }
    const std::shared_ptr<void> memory(::operator new(member.size()),
                                       [](void* block) { ::operator delete(block); });
    const std::span buffer(static_cast<std::byte*>(memory.get()), member.size());
    LD_TRY(member.read(buffer));
    LD_TRY(member.finish());
    return Bytes(memory, buffer);
}

}  // namespace lowerdeck
