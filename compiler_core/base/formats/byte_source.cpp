#include "compiler_core/base/formats/byte_source.h"

#include <fcntl.h>
#include <lzma.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <system_error>

#include "compiler_core/base/limits.h"

namespace lowerdeck {
namespace {

constexpr std::uint64_t blockSize = 1 << 16;

Error cutShort() {
    return fail("it is cut short");
}

class MemorySource final : public ByteSource {
public:
    explicit MemorySource(Bytes bytes) : bytes_(std::move(bytes)) {}

    [[nodiscard]] std::uint64_t size() const override { return bytes_.size(); }

private:
    Result<void> fill(std::uint64_t offset, std::span<std::byte> buffer) override {
        std::memcpy(buffer.data(), bytes_.data() + offset, buffer.size());
        return {};
    }

    Bytes bytes_;
};

class MemberSource final : public ByteSource {
public:
    MemberSource(ZipArchive archive, std::string name, ZipStream stream)
        : archive_(std::move(archive)), name_(std::move(name)), stream_(std::move(stream)) {}

    [[nodiscard]] std::uint64_t size() const override { return stream_.size(); }

private:
    Result<void> fill(std::uint64_t offset, std::span<std::byte> buffer) override {
        // Until this read succeeds the stream counts as spent, so that the next one starts afresh.
        LD_TRY(moveTo(std::exchange(position_, size()), offset));
        LD_TRY(stream_.read(buffer));
        position_ = offset + buffer.size();
        return position_ == size() ? stream_.finish() : Result<void>{};
    }

    Result<void> moveTo(std::uint64_t from, std::uint64_t to) {
        if (from == size() || (to < from && !stream_.seekable())) {
            stream_ = LD_TRY(archive_.stream(name_));
            from = 0;
        }
        if (from == to) return {};
        if (stream_.seekable()) return stream_.seek(to);
        std::vector<std::byte> skipped(std::min(to - from, blockSize));
        for (; from < to; from += blockSize) {
            LD_TRY(stream_.read(std::span(skipped).first(std::min(to - from, blockSize))));
        }
        return {};
    }

    ZipArchive archive_;
    std::string name_;
    ZipStream stream_;
    std::uint64_t position_ = 0;
};

}  // namespace

Result<void> ByteSource::readInto(std::uint64_t offset, std::span<std::byte> buffer) {
    if (offset > size() || buffer.size() > size() - offset) return cutShort();
    return buffer.empty() ? Result<void>{} : fill(offset, buffer);
}

Result<Bytes> ByteSource::read(std::uint64_t offset, std::uint64_t count) {
    if (count > size()) return cutShort();
    if (count > limits::pieceBytes)
        return fail("it has a tensor of {} bytes, and the limit is {}", count, limits::pieceBytes);
    std::vector<std::byte> buffer(count);
    LD_TRY(readInto(offset, buffer));
    return Bytes::own(std::move(buffer));
}

ByteSourcePtr memorySource(Bytes bytes) {
    return std::make_shared<MemorySource>(std::move(bytes));
}

Result<ByteSourcePtr> memberSource(const ZipArchive& archive, const std::string& name) {
    ZipStream stream = LD_TRY(archive.stream(name));
    return std::make_shared<MemberSource>(archive, name, std::move(stream));
}

Result<std::shared_ptr<FileSource>> FileSource::open(const Path& path) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0) return fail("it cannot be opened: {}", systemReason());
    struct stat status {};
    ::fstat(descriptor, &status);
    auto source = std::make_shared<FileSource>(Descriptor(descriptor), status.st_size);
    if (!S_ISREG(status.st_mode)) return fail("it is not a regular file");
    return source;
}

Result<std::shared_ptr<FileSource>> FileSource::scratch() {
    std::error_code error;
    const Path folder = std::filesystem::temp_directory_path(error);
    if (error) return fail("there is no folder for temporary files: {}", error.message());
    std::string name = folder / "lowerdeck-XXXXXX";
    const int descriptor = ::mkostemp(name.data(), O_CLOEXEC);
    if (descriptor < 0) return fail("cannot create a file in '{}': {}", folder, systemReason());
    ::unlink(name.c_str());
    return std::make_shared<FileSource>(Descriptor(descriptor), 0);
}

Result<void> FileSource::writeAt(std::uint64_t offset, std::span<const std::byte> bytes) {
    if (!file_.writeAt(offset, bytes))
        return fail("cannot write a temporary file: {}", systemReason());
    size_ = std::max(size_, offset + bytes.size());
    return {};
}

Result<void> FileSource::fill(std::uint64_t offset, std::span<std::byte> buffer) {
    while (!buffer.empty()) {
        const ssize_t count =
            ::pread(file_.number(), buffer.data(), buffer.size(), static_cast<off_t>(offset));
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) return fail("it cannot be read: {}", systemReason());
        if (count == 0) return cutShort();
        buffer = buffer.subspan(count);
        offset += count;
    }
    return {};
}

Result<ByteSourcePtr> unpackXz(ByteSource& packed) {
    lzma_stream stream{};
    const std::unique_ptr<lzma_stream, decltype(&lzma_end)> ending(&stream, lzma_end);
    constexpr std::uint64_t memoryLimit = std::uint64_t{1} << 30;
    lzma_ret status = lzma_auto_decoder(&stream, memoryLimit, LZMA_CONCATENATED);
    std::shared_ptr<FileSource> unpacked = LD_TRY(FileSource::scratch());
    Bytes input;
    std::vector<std::uint8_t> output(blockSize);
    for (std::uint64_t offset = 0; status == LZMA_OK;) {
        if (stream.avail_in == 0) {
            input = LD_TRY(packed.read(offset, std::min(blockSize, packed.size() - offset)));
            offset += input.size();
            stream.next_in = reinterpret_cast<const std::uint8_t*>(input.data());
            stream.avail_in = input.size();
        }
        if (unpacked->size() > limits::unpackedBytes(stream.total_in))
            return fail("it unpacks to far more than its size explains");
        stream.next_out = output.data();
        stream.avail_out = output.size();
        status = lzma_code(&stream, offset == packed.size() ? LZMA_FINISH : LZMA_RUN);
        LD_TRY(unpacked->append(std::as_bytes(std::span(output.data(), stream.next_out))));
    }
    if (status == LZMA_FORMAT_ERROR) return fail("it is not compressed with LZMA");
    if (status != LZMA_STREAM_END) return fail("it is damaged or cut short");
    return unpacked;
}

}  // namespace lowerdeck
