#include "compiler_core/data/boxes/box_set.h"

#include "compiler_core/base/text.h"
#include "compiler_core/data/folder.h"
#include "compiler_core/data/table.h"
#include "compiler_core/data/words.h"

namespace lowerdeck {
namespace {

using Found = Result<std::optional<BoxSet>>;

bool isCocoFile(const Path& file) {
    const Result<std::string> text = readTextFile(file);
    return text && contains(*text, "\"categories\"") && contains(*text, "\"images\"");
}

/// A list in VOC's ImageSets/Main.
Found readVocList(const Path& list) {
    const Path root = list.parent_path() / ".." / "..";
    std::vector<Path> annotations;
    for (const TableRow& row : parseTable(LD_TRY(readTextFile(list)), ' '))
        annotations.push_back((root / "Annotations" / (row.cells[0] + ".xml")).lexically_normal());
    return LD_TRY(readVoc(std::move(annotations), (root / "JPEGImages").lexically_normal()));
}

/// The subfolder for scoring or for calibration, or else the folder itself.
Path splitIn(const Path& folder, std::vector<std::string> subfolders, bool forCalibration) {
    std::erase_if(subfolders, [](const std::string& name) { return !isSplitName(name); });
    for (const char* start : {forCalibration ? "train" : "val", "val", "test", "train"}) {
        for (const std::string& name : subfolders) {
            if (lowered(name).starts_with(start)) return folder / name;
        }
    }
    return folder;
}

Found findInFolder(const Path& folder, bool forCalibration) {
    const Listing listing = LD_TRY(listFolder(folder));
    const auto atTheTop = [&](std::initializer_list<std::string_view> extensions) {
        std::vector<std::string> files = withExtension(listing.files, extensions);
        std::erase_if(files, [](const std::string& file) {
            return !topFolderOf(file).empty() && lowered(topFolderOf(file)) != "annotations";
        });
        return files;
    };
    for (const std::string& file : atTheTop({".yaml", ".yml"})) {
        if (const auto text = readTextFile(folder / file);
            text && contains(*text, "names") && contains(*text, "val"))
            return LD_TRY(readYoloConfig(folder / file, forCalibration));
    }
    std::vector<std::string> coco = atTheTop({".json"});
    std::erase_if(coco, [&](const std::string& file) { return !isCocoFile(folder / file); });
    if (coco.size() > 1)
        return fail("each of {} could hold its boxes; name one of them", quotedList(coco));
    if (coco.size() == 1) return LD_TRY(readCoco(folder / coco[0], {}));

    const std::optional<std::string> images = subfolderNamed(listing, {"images", "jpegimages"});
    if (const std::vector<std::string> xml = atTheTop({".xml"}); !xml.empty()) {
        const auto text = readTextFile(folder / xml[0]);
        const auto paths =
            transformed<Path>(xml, [&](const std::string& file) { return folder / file; });
        if (text && contains(*text, "<annotation"))
            return LD_TRY(readVoc(paths, folder / images.value_or("")));
    }
    if (!images) return readYoloFolder(folder);
    const Path within = folder / *images;
    return readYoloFolder(splitIn(within, LD_TRY(listFolder(within)).subfolders, forCalibration));
}

}  // namespace

Error inLine(const Path& file, std::size_t line) {
    return fail("'{}', line {}", file, line);
}

std::vector<Path> BoxSet::allFiles() const {
    std::vector<Path> all = files;
    for (const AnnotatedImage& image : images) all.push_back(folder / image.name);
    return all;
}

Found findBoxSet(const DataSource& source, bool forCalibration) {
    const Path location = source.location;
    const std::string extension = extensionOf(location);
    if (isDirectory(location)) {
        if (source.labels.empty()) return findInFolder(location, forCalibration);
        if (extensionOf(source.labels) == ".json") return LD_TRY(readCoco(source.labels, location));
    } else if (extension == ".json") {
        return LD_TRY(readCoco(location, {}));
    } else if (extension == ".yaml" || extension == ".yml") {
        return LD_TRY(readYoloConfig(location, forCalibration));
    } else if (extension == ".txt" && location.parent_path().filename() == "Main") {
        return readVocList(location);
    }
    return std::nullopt;
}

Result<std::optional<Records>> openBoxes(const DataRequest& request) {
    std::optional<BoxSet> set = LD_TRY(findBoxSet(request.source, request.hints.calibrates));
    if (!set) return std::optional<Records>();
    return std::optional(LD_TRY(openBoxSet(request, *std::move(set))));
}

std::vector<Path> filesOfBoxSet(const Path& location) {
    const Found found = findBoxSet({.location = location}, /*forCalibration=*/false);
    if (!found) return {};
    const std::optional<BoxSet>& set = *found;
    return set ? set->allFiles() : std::vector<Path>();
}

}  // namespace lowerdeck
