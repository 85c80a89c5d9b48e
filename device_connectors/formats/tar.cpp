#include "device_connectors/formats/tar.h"

#include <archive.h>
#include <archive_entry.h>

namespace lowerdeck::batch {

Result<Bytes> writeTar(const Files& files) {
    std::string tar;
    const auto append = [](archive*, void* to, const void* block, std::size_t size) -> la_ssize_t {
        static_cast<std::string*>(to)->append(static_cast<const char*>(block), size);
        return size;
    };
    const std::unique_ptr<archive, int (*)(archive*)> writer(archive_write_new(), archive_free);
    archive_write_set_format_ustar(writer.get());
    archive_write_set_bytes_per_block(writer.get(), 0);
    archive_write_open(writer.get(), &tar, nullptr, append, nullptr);
    for (const auto& [name, content] : files) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.c_str());
        archive_entry_set_mode(entry, AE_IFREG | 0755);
        archive_entry_set_size(entry, content.size());
        const int status = archive_write_header(writer.get(), entry);
        archive_entry_free(entry);
        if (status != ARCHIVE_OK) return fail("'{}' is too large to send", name);
        archive_write_data(writer.get(), content.data(), content.size());
    }
    archive_write_close(writer.get());
    return Bytes::own(std::move(tar));
}

Result<Files> readTar(const Bytes& tar) {
    const std::unique_ptr<archive, int (*)(archive*)> reader(archive_read_new(), archive_free);
    archive_read_support_format_tar(reader.get());
    if (archive_read_open_memory(reader.get(), tar.data(), tar.size()) != ARCHIVE_OK)
        return fail("it is not a tar file");
    Files files;
    for (archive_entry* entry = nullptr;;) {
        const int status = archive_read_next_header(reader.get(), &entry);
        // libarchive also takes the end of the bytes for the mark at an archive's end.
        if (status == ARCHIVE_EOF &&
            std::cmp_less(archive_read_header_position(reader.get()), tar.size()))
            return files;
        if (status != ARCHIVE_OK || std::cmp_greater(archive_entry_size(entry), tar.size())) break;
        std::string content(archive_entry_size(entry), '\0');
        if (archive_read_data(reader.get(), content.data(), content.size()) != std::ssize(content))
            break;
        if (archive_entry_filetype(entry) == AE_IFREG)
            files.emplace(archive_entry_pathname(entry), Bytes::own(std::move(content)));
    }
    return fail("it is cut short");
}

std::string checksumLine(const Bytes& bytes) {
    std::string size;
    for (std::size_t left = bytes.size(); left > 0; left >>= 8) size += static_cast<char>(left);
    return fmt::format("{} {}", ~crc32MsbFirst(size, crc32MsbFirst(bytes.text(), 0)), bytes.size());
}

}  // namespace lowerdeck::batch
