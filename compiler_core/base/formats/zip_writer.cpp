#include "compiler_core/base/formats/zip_writer.h"

#include <zip.h>

#include <cerrno>
#include <ctime>
#include <deque>

namespace lowerdeck {
namespace {

/// The state behind one of libzip's callback sources: a member to read, or the file to write.
struct Cursor {
    ByteSource* member = nullptr;
    AtomicFile* file = nullptr;
    std::optional<Error>* failure = nullptr;
    std::uint64_t position = 0;
    std::uint64_t end = 0;

    zip_int64_t advance(const Result<void>& done, std::uint64_t count) {
        if (!done) {
            *failure = done.error();
            return -1;
        }
        position += count;
        end = std::max(end, position);
        return static_cast<zip_int64_t>(count);
    }
};

zip_int64_t reportError(void* data, int code, int systemCode) {
    zip_error_t error{.zip_err = code, .sys_err = systemCode};
    return zip_error_to_data(&error, data, 2 * sizeof(int));
}

zip_int64_t readMember(void* state, void* data, zip_uint64_t size, zip_source_cmd_t command) {
    Cursor& cursor = *static_cast<Cursor*>(state);
    switch (command) {
        case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_READABLE;
        case ZIP_SOURCE_ERROR: return reportError(data, ZIP_ER_READ, EIO);
        case ZIP_SOURCE_STAT: {
            auto* status = static_cast<zip_stat_t*>(data);
            status->size = cursor.member->size();
            status->valid |= ZIP_STAT_SIZE;
            return sizeof(zip_stat_t);
        }
        case ZIP_SOURCE_READ: {
            const std::span buffer(static_cast<std::byte*>(data),
                                   std::min(size, cursor.member->size() - cursor.position));
            return cursor.advance(cursor.member->readInto(cursor.position, buffer), buffer.size());
        }
        default: return 0;
    }
}

zip_int64_t writeArchive(void* state, void* data, zip_uint64_t size, zip_source_cmd_t command) {
    Cursor& cursor = *static_cast<Cursor*>(state);
    switch (command) {
        case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_WRITABLE;
        // Together these two tell libzip that there is no archive yet.
        case ZIP_SOURCE_STAT: return -1;
        case ZIP_SOURCE_ERROR: return reportError(data, ZIP_ER_READ, ENOENT);
        case ZIP_SOURCE_TELL_WRITE: return static_cast<zip_int64_t>(cursor.position);
        case ZIP_SOURCE_SEEK_WRITE:
            cursor.position =
                zip_source_seek_compute_offset(cursor.position, cursor.end, data, size, nullptr);
            return 0;
        case ZIP_SOURCE_WRITE:
            return cursor.advance(
                cursor.file->writeAt(cursor.position, {static_cast<std::byte*>(data), size}), size);
        default: return 0;
    }
}

/// Zip files keep local time, so this is the same date in every zone.
std::time_t fixedDate() {
    std::tm date{.tm_hour = 12, .tm_mday = 1, .tm_year = 80};
    return std::mktime(&date);
}

}  // namespace

Result<void> writeZip(AtomicFile& file, std::span<const ZipMember> members) {
    std::optional<Error> failure;
    std::deque<Cursor> cursors{Cursor{.file = &file, .failure = &failure}};
    zip_source_t* output = zip_source_function_create(writeArchive, &cursors.back(), nullptr);
    zip* archive = zip_open_from_source(output, ZIP_CREATE, nullptr);
    if (archive == nullptr) {
        zip_source_free(output);
        return fail("cannot start a zip archive");
    }
    bool added = true;
    for (const ZipMember& member : members) {
        cursors.push_back({.member = member.content.get(), .failure = &failure});
        zip_source_t* input = zip_source_function(archive, readMember, &cursors.back());
        const zip_int64_t index = zip_file_add(archive, member.name.c_str(), input, 0);
        if (index < 0) zip_source_free(input);
        added = added && index >= 0 &&
                zip_set_file_compression(archive, index, ZIP_CM_STORE, 0) == 0 &&
                zip_file_set_mtime(archive, index, fixedDate(), 0) == 0;
    }
    if (added && zip_close(archive) == 0) return {};
    Error error = failure.value_or(fail("cannot write a zip archive: {}", zip_strerror(archive)));
    zip_discard(archive);
    return error;
}

}  // namespace lowerdeck
