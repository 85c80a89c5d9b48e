#include <algorithm>
#include <array>

#include "compiler_core/base/text.h"
#include "compiler_core/data/data_files.h"
#include "compiler_core/data/folder.h"
#include "compiler_core/data/labels.h"
#include "compiler_core/data/saved_calls.h"
#include "compiler_core/data/words.h"

namespace lowerdeck {
namespace {

constexpr std::string_view inputListName = "input_list.txt";

std::vector<std::string> imagesAmong(std::span<const std::string> files) {
    return withExtension(files, {".jpg", ".jpeg", ".jpe", ".jfif", ".png"});
}

std::vector<std::string> rawFilesAmong(std::span<const std::string> files) {
    return withExtension(files, {".bin", ".raw"});
}

std::optional<std::string> subfolderNamed(const Listing& listing,
                                          std::initializer_list<std::string_view> names) {
    const auto found = std::ranges::find_first_of(listing.subfolders, names, {}, lowered);
    return found == listing.subfolders.end() ? std::nullopt : std::optional(*found);
}

/// By the one table in the folder that names its files, or else by subfolder.
Result<void> labelFromFolder(Records& records, const Path& folder, const Listing& listing,
                             const DataRequest& request) {
    std::vector<std::string> tables;
    for (const std::string& file : withExtension(listing.files, {".csv", ".tsv", ".txt"})) {
        const bool candidate = extensionOf(file) != ".txt" || lowered(file) == "labels.txt";
        if (!candidate || !topFolderOf(file).empty()) continue;
        if (lowered(Path(file).stem().native()) == "labels" && extensionOf(file) != ".txt") {
            return labelFromFile(records, folder / file, request);
        }
        if (namesRecords(folder / file, records)) tables.push_back(file);
    }
    if (tables.size() > 1) {
        return fail("each of {} could hold its labels; name one as the labels file",
                    quotedList(tables));
    }
    if (tables.empty()) return labelByFolder(records, listing.subfolders, request);
    return labelFromFile(records, folder / tables.front(), request);
}

Result<Records> openMaskedImages(const DataRequest& request, const Path& folder,
                                 const Path& masks) {
    std::vector<std::string> images = imagesAmong(LD_TRY(listFolder(folder)).files);
    std::error_code unknown;
    const std::string masksWithin = std::filesystem::relative(masks, folder, unknown) / "";
    std::erase_if(images, [&](const std::string& image) { return image.starts_with(masksWithin); });
    if (images.empty()) return fail("it holds no JPEG or PNG images");
    return openImages(request, folder, std::move(images), masks);
}

Error nothingUsableIn(const Listing& listing) {
    const std::vector<std::string> whole = withExtension(listing.files, {".npz", ".npy", ".xz"});
    if (whole.empty()) return fail("it holds no JPEG, PNG, .bin or .raw files");
    return fail("it holds no JPEG, PNG, .bin or .raw files; name a file in it, such as '{}'",
                whole.front());
}

Result<Records> openFolder(const DataRequest& request, const Path& folder) {
    const Listing listing = LD_TRY(listFolder(folder));
    if (isAmong(inputListName, listing.files))
        return openInputList(request, folder / inputListName);
    const auto imageFolder = subfolderNamed(listing, {"images", "jpegimages"});
    const auto maskFolder = subfolderNamed(listing, {"masks", "segmentationclass"});
    if (!request.source.masks.empty()) {
        return openMaskedImages(request, folder / imageFolder.value_or(""), request.source.masks);
    }
    if (imageFolder && maskFolder && request.source.labels.empty()) {
        return openMaskedImages(request, folder / *imageFolder, folder / *maskFolder);
    }

    const std::vector<std::string> images = imagesAmong(listing.files);
    const std::vector<std::string> raw = rawFilesAmong(listing.files);
    if (images.empty() && raw.empty()) {
        std::vector<std::string> calls = withExtension(listing.files, {".pt", ".pth"});
        if (calls.empty()) return nothingUsableIn(listing);
        return openSavedCalls(request, folder, std::move(calls));
    }
    Records records = LD_TRY(images.size() > raw.size() ? openImages(request, folder, images, {})
                                                        : openRawFiles(request, folder, raw));
    const std::vector<std::string> unread =
        withExtension(listing.files,
                      {".bmp", ".gif", ".webp", ".tif", ".tiff", ".ppm", ".pgm", ".heic", ".avif"});
    if (!unread.empty() && records.kind == RecordKind::Images) {
        records.warnings.push_back(
            warning("images that are neither JPEG nor PNG were left out: {}", quotedList(unread)));
    }
    if (request.source.labels.empty()) LD_TRY(labelFromFolder(records, folder, listing, request));
    return records;
}

Result<Records> openFile(const DataRequest& request, const Path& file) {
    const std::string extension = extensionOf(file);
    if (extension == ".npz") return openNpz(request);
    if (extension == ".npy") return openNpy(request);
    if (extension == ".pt2") return openExampleInputs(request);
    if (extension == ".txt") return openInputList(request, file);
    constexpr std::array pickles{".pt", ".pth", ".xz", ".lzma", ".pkl", ".pickle"};
    if (isAmong(extension, pickles)) return openTensorList(request);
    const std::vector<std::string> names{file.filename()};
    if (!imagesAmong(names).empty()) {
        return openImages(request, file.parent_path(), names, request.source.masks);
    }
    if (!rawFilesAmong(names).empty()) return openRawFiles(request, file.parent_path(), names);
    if (extension == ".csv") return fail("it is a table; name the folder of images that it labels");
    return fail("it is not an .npz, .npy, .pt, .xz, .bin or image file, an input list or a folder");
}

}  // namespace

std::vector<Path> filesOfDataSet(const Path& location) {
    const bool isFolder = isDirectory(location);
    const Path list = isFolder ? location / inputListName : location;
    std::vector<Path> files{location};
    if (extensionOf(list) == ".txt" && isRegularFile(list))
        appendRange(files, filesInInputList(list));
    if (const Result<Listing> listing = isFolder ? listFolder(location) : Listing()) {
        for (const std::string& file : listing->files) files.push_back(location / file);
        for (const std::string& folder : listing->subfolders) files.push_back(location / folder);
    }
    return files;
}

Result<Records> openRecords(const DataRequest& request) {
    const DataSource& source = request.source;
    if (source.location == randomLocation) return randomRecords(request);
    Records records = LD_TRY(isDirectory(source.location) ? openFolder(request, source.location)
                                                          : openFile(request, source.location));
    const bool images = records.kind == RecordKind::Images;
    if (!images && !source.masks.empty()) return fail("a folder of masks needs a folder of images");
    if (!images && !(source.preprocessing.resize.empty() && source.preprocessing.crop.empty())) {
        records.warnings.push_back(
            warning("resize and crop apply to image files only, and were not used"));
    }
    if (!source.labels.empty()) LD_TRY(labelFromFile(records, source.labels, request));
    if (records.classNames.empty()) records.classNames = LD_TRY(knownClassNames(request));
    return records;
}

}  // namespace lowerdeck
