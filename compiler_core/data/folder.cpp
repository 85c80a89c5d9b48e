#include "compiler_core/data/folder.h"

#include <algorithm>

#include "compiler_core/base/text.h"
#include "compiler_core/data/words.h"

namespace lowerdeck {
namespace {

namespace fs = std::filesystem;

bool isHidden(std::string_view name) {
    return name.starts_with('.') || name == "__MACOSX" || name == "__pycache__" || name == "@eaDir";
}

/// `ancestors` holds the folders being listed, so that a link back to one of them is passed over.
Result<void> collect(const Path& folder, const std::string& prefix, std::vector<Path>& ancestors,
                     Listing& listing) {
    std::error_code error;
    const Path real = fs::canonical(folder, error);
    if (isAmong(real, ancestors)) return {};
    if (ancestors.size() == 1) listing.subfolders.push_back(folder.filename());
    ancestors.push_back(real);
    for (fs::directory_iterator entry(folder, error), end; entry != end && !error;
         entry.increment(error)) {
        const std::string name = entry->path().filename();
        if (isHidden(name)) continue;
        std::error_code brokenLink;
        if (entry->is_directory(brokenLink)) {
            LD_TRY(collect(entry->path(), prefix + name + "/", ancestors, listing));
        } else {
            listing.files.push_back(prefix + name);
        }
    }
    ancestors.pop_back();
    if (error) return fail("cannot read '{}': {}", folder, error.message());
    return {};
}

}  // namespace

Result<Listing> listFolder(const Path& folder) {
    Listing listing;
    std::vector<Path> ancestors;
    LD_TRY(collect(folder, "", ancestors, listing));
    std::ranges::sort(listing.files, naturallyBefore);
    std::ranges::sort(listing.subfolders, naturallyBefore);
    return listing;
}

std::vector<std::string> withExtension(std::span<const std::string> files,
                                       std::initializer_list<std::string_view> extensions) {
    std::vector<std::string> matching;
    for (const std::string& file : files) {
        if (isAmong(extensionOf(file), extensions)) matching.push_back(file);
    }
    return matching;
}

std::vector<std::string> imagesAmong(std::span<const std::string> files) {
    return withExtension(
        files, {".jpg", ".jpeg", ".jpe", ".jfif", ".png", ".bmp", ".tif", ".tiff", ".webp"});
}

std::vector<std::string> clipsAmong(std::span<const std::string> files) {
    return withExtension(files, {".wav", ".flac"});
}

std::optional<std::string> subfolderNamed(const Listing& listing,
                                          std::initializer_list<std::string_view> names) {
    const auto found = std::ranges::find_first_of(listing.subfolders, names, {}, lowered);
    return found == listing.subfolders.end() ? std::nullopt : std::optional(*found);
}

std::string_view topFolderOf(std::string_view file) {
    const std::size_t slash = file.find('/');
    return file.substr(0, slash == std::string_view::npos ? 0 : slash);
}

}  // namespace lowerdeck
