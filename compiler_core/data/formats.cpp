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

std::vector<std::string> rawFilesAmong(std::span<const std::string> files) {
    return withExtension(files, {".bin", ".raw"});
}

std::vector<std::string> textsAmong(std::span<const std::string> files) {
    std::vector<std::string> texts = withExtension(files, {".txt", ".md"});
    std::erase(texts, inputListName);
    return texts;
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

Result<Records> openPaired(const DataRequest& request, const Path& folder,
                           const PairedFolders& paired) {
    std::vector<std::string> files = LD_TRY(listFolder(folder)).files;
    std::error_code unknown;
    const std::string partnersWithin =
        std::filesystem::relative(paired.masks.empty() ? paired.targets : paired.masks, folder,
                                  unknown) /
        "";
    std::erase_if(files, [&](const std::string& file) { return file.starts_with(partnersWithin); });
    if (!imagesAmong(files).empty()) return openImages(request, folder, imagesAmong(files), paired);
    if (!paired.masks.empty()) return fail("it holds no images");
    if (clipsAmong(files).empty()) return fail("it holds neither images nor WAV or FLAC files");
    return openAudio(request, folder, clipsAmong(files), paired.targets);
}

/// Whether the model gives a picture or a sound, so that "noisy" and "clean" are not its classes.
bool givesMedia(const DataRequest& request) {
    constexpr std::int64_t fewestValues = 32;
    const std::vector<TensorSpec>& outputs = request.hints.outputs;
    return !outputs.empty() && elementCount(outputs[0].shape) >= fewestValues;
}

/// Nothing unless the source or the subfolders' names pair each sample with a mask or a target.
std::optional<std::pair<Path, PairedFolders>> findPairs(const DataRequest& request,
                                                        const Path& folder,
                                                        const Listing& listing) {
    const DataSource& source = request.source;
    const auto images = subfolderNamed(listing, {"images", "jpegimages"});
    if (!source.masks.empty() || !source.targets.empty())
        return {{folder / images.value_or(""), {source.masks, source.targets}}};
    if (!source.labels.empty()) return {};
    if (const auto masks = subfolderNamed(listing, {"masks", "segmentationclass"}); images && masks)
        return {{folder / *images, {.masks = folder / *masks}}};
    const auto given = subfolderNamed(listing, {"noisy", "input", "inputs", "lr", "low"});
    const auto wanted = subfolderNamed(listing, {"clean", "target", "targets", "hr", "high"});
    if (given && wanted && givesMedia(request))
        return {{folder / *given, {.targets = folder / *wanted}}};
    return {};
}

Error nothingUsableIn(const Listing& listing) {
    const std::vector<std::string> whole = withExtension(listing.files, {".npz", ".npy", ".xz"});
    if (whole.empty()) return fail("it holds no images, WAV, FLAC, .bin or .raw files");
    return fail(
        "it holds no images, WAV, FLAC, .bin or .raw files; name a file in it, such as '{}'",
        whole.front());
}

void warnOfUnread(Records& records, const Listing& listing) {
    const std::vector<std::string> unread =
        records.kind == RecordKind::Images
            ? withExtension(listing.files, {".gif", ".ppm", ".pgm", ".heic", ".avif"})
            : withExtension(listing.files, {".mp3", ".ogg", ".opus", ".m4a", ".aac", ".aiff"});
    if (!unread.empty() && records.kind != RecordKind::Inputs)
        records.warnings.push_back(
            warning("files in other formats were left out: {}", quotedList(unread)));
}

Result<Records> openFolder(const DataRequest& request, const Path& folder) {
    const Listing listing = LD_TRY(listFolder(folder));
    if (isAmong(inputListName, listing.files))
        return openInputList(request, folder / inputListName);
    if (const auto texts = textsAmong(listing.files); takesText(request) && !texts.empty())
        return openText(request, folder, texts);
    if (const auto pairs = findPairs(request, folder, listing))
        return openPaired(request, pairs->first, pairs->second);

    const std::vector<std::string> images = imagesAmong(listing.files);
    const std::vector<std::string> clips = clipsAmong(listing.files);
    const std::vector<std::string> raw = rawFilesAmong(listing.files);
    const std::size_t most = std::max({images.size(), clips.size(), raw.size()});
    if (most == 0) {
        std::vector<std::string> calls = withExtension(listing.files, {".pt", ".pth"});
        if (calls.empty()) return nothingUsableIn(listing);
        return openSavedCalls(request, folder, std::move(calls));
    }
    const auto openMost = [&] {
        if (raw.size() == most) return openRawFiles(request, folder, raw);
        if (clips.size() == most) return openAudio(request, folder, clips, {});
        return openImages(request, folder, images, {});
    };
    Records records = LD_TRY(openMost());
    warnOfUnread(records, listing);
    if (request.source.labels.empty() && !request.hints.text)
        LD_TRY(labelFromFolder(records, folder, listing, request));
    return records;
}

Result<Records> openFile(const DataRequest& request, const Path& file) {
    const std::string extension = extensionOf(file);
    if (extension == ".npz") return openNpz(request);
    if (extension == ".npy") return openNpy(request);
    if (extension == ".pt2") return openExampleInputs(request);
    const std::vector<std::string> names{file.filename()};
    if (takesText(request) && !textsAmong(names).empty())
        return openText(request, file.parent_path(), names);
    if (extension == ".txt") return openInputList(request, file);
    constexpr std::array pickles{".pt", ".pth", ".xz", ".lzma", ".pkl", ".pickle"};
    if (isAmong(extension, pickles)) return openTensorList(request);
    if (!imagesAmong(names).empty()) {
        return openImages(request, file.parent_path(), names,
                          {request.source.masks, request.source.targets});
    }
    if (!clipsAmong(names).empty())
        return openAudio(request, file.parent_path(), names, request.source.targets);
    if (!rawFilesAmong(names).empty()) return openRawFiles(request, file.parent_path(), names);
    if (extension == ".csv") return fail("it is a table; name the folder of images that it labels");
    return fail(
        "it is not an .npz, .npy, .pt, .xz, .bin, image, audio, COCO or YOLO file, an input list "
        "or a folder");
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
    appendRange(files, filesOfBoxSet(location));
    return files;
}

Result<Records> openRecords(const DataRequest& request) {
    const DataSource& source = request.source;
    if (source.location == randomLocation) return randomRecords(request);
    // A VOC folder serves segmenters too.
    const bool mayDetect = !isDirectory(source.location) || !source.labels.empty() ||
                           detectorOf(request.inputs, request.hints.outputs, source.head);
    if (mayDetect && source.masks.empty()) {
        if (auto boxes = LD_TRY(openBoxes(request))) return *std::move(boxes);
    }
    Records records = LD_TRY(isDirectory(source.location) ? openFolder(request, source.location)
                                                          : openFile(request, source.location));
    records.facts.detector = LD_TRY(detectorFor(request));
    if (records.facts.detector) records.facts.detector->nmsIou = source.nmsIou;
    const bool images = records.kind == RecordKind::Images;
    if (!images && records.kind != RecordKind::Audio && !source.targets.empty())
        return fail("a folder of targets needs a folder of images or audio files");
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
