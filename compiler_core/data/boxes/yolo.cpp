#include <yaml-cpp/yaml.h>

#include <cmath>

#include "compiler_core/base/text.h"
#include "compiler_core/data/box_limits.h"
#include "compiler_core/data/boxes/box_set.h"
#include "compiler_core/data/folder.h"
#include "compiler_core/data/table.h"
#include "compiler_core/data/words.h"

namespace lowerdeck {
namespace {

/// The path with "labels" for its last "images".
Path labelsPathOf(const Path& images) {
    std::vector<Path> parts(images.begin(), images.end());
    const auto found = std::ranges::find(parts.rbegin(), parts.rend(), Path("images"));
    if (found != parts.rend()) *found = "labels";
    Path path;
    for (const Path& part : parts) path /= part;
    return path;
}

/// "class x y width height", or a class and the corners of an outline.
Result<LabelledBox> boxIn(const TableRow& row, const BoxSet& set) {
    std::vector<float> numbers;
    for (std::string cell : std::span(row.cells).subspan(1)) {
        std::ranges::replace(cell, ',', '.');
        const std::optional<float> number = toNumber<float>(cell);
        if (!number || !std::isfinite(*number)) return fail("'{}' is not a number", cell);
        numbers.push_back(*number);
    }
    const std::optional<std::int64_t> label = wholeNumber(row[0]);
    const bool isOutline = numbers.size() >= 6 && numbers.size() % 2 == 0;
    if (!label || (!isOutline && numbers.size() != 4 && numbers.size() != 5))
        return fail(
            "a line needs a class number, and a box's centre, width and height, with spaces "
            "between");
    const std::int64_t classes = set.listsAllClasses ? std::ssize(set.classNames) : maxBoxClasses;
    if (*label < 0 || *label >= classes)
        return fail("class {} is unknown; there are 0 to {}", *label, classes - 1);
    if (std::ranges::max(numbers) > 2)
        return fail("the box lies outside its image, whose sides count as 1");
    Box box{numbers[0] - numbers[2] / 2, numbers[1] - numbers[3] / 2, numbers[0] + numbers[2] / 2,
            numbers[1] + numbers[3] / 2};
    if (isOutline) box = {numbers[0], numbers[1], numbers[0], numbers[1]};
    for (std::size_t i = 0; isOutline && i < numbers.size(); i += 2) {
        box = {std::min(box.left, numbers[i]), std::min(box.top, numbers[i + 1]),
               std::max(box.right, numbers[i]), std::max(box.bottom, numbers[i + 1])};
    }
    return LabelledBox{box, static_cast<std::int32_t>(*label)};
}

/// An image with no file of labels shows nothing. Returns how many have one.
Result<std::size_t> addImages(BoxSet& set, std::span<const std::string> names) {
    std::size_t labelled = 0;
    for (const std::string& name : names) {
        AnnotatedImage& image = set.images.emplace_back(AnnotatedImage{name, {}, set.files.size()});
        Path file = (set.folder / name).replace_extension(".txt");
        if (!isRegularFile(file)) file = labelsPathOf(file);
        set.files.push_back(file);
        if (!isRegularFile(file)) continue;
        ++labelled;
        for (const TableRow& row : parseTable(LD_TRY(readTextFile(file)), ' ')) {
            const LabelledBox object = LD_TRY_IN(inLine(file, row.line), boxIn(row, set));
            image.annotations.push_back({object, row.line});
            set.classNames.resize(std::max<std::size_t>(set.classNames.size(), object.label + 1));
        }
    }
    return labelled;
}

Result<std::vector<std::string>> linesOf(const Path& file) {
    const std::string text = LD_TRY(readTextFile(file));
    auto lines = transformed<std::string>(split(text, '\n'), withPlainBlanks);
    std::erase(lines, "");
    return lines;
}

/// As a list, or by number.
Result<std::vector<std::string>> namesIn(const YAML::Node& config, const Path& file) {
    const YAML::Node listed = config["names"];
    if (!listed || (!listed.IsSequence() && !listed.IsMap()))
        return fail("'{}' has no list of 'names'", file);
    std::vector<std::string> names(listed.size());
    std::size_t position = 0;
    for (const auto& item : listed) {
        const YAML::Node name = listed.IsMap() ? item.second : item;
        const std::size_t number = listed.IsMap() ? item.first.as<std::size_t>() : position++;
        if (number >= names.size() || !names[number].empty())
            return inLine(file, name.Mark().line + 1)
                .because(fail("the names must be numbered from 0, once each"));
        names[number] = withPlainBlanks(name.as<std::string>());
    }
    return names;
}

/// Such files often keep the paths of the computer that they were written on.
Result<Path> findPart(const Path& file, const std::string& root, std::string part) {
    std::ranges::replace(part, '\\', '/');
    const Path beside = file.parent_path();
    for (const Path& path : {beside / root / part, beside / part,
                             beside / (part.starts_with("../") ? part.substr(3) : part)}) {
        if (pathExists(path)) return path.lexically_normal();
    }
    return fail("'{}' names '{}', which is not there", file, part);
}

Result<BoxSet> readConfig(const YAML::Node& config, const Path& file, bool forCalibration) {
    if (!config.IsMap()) return fail("'{}' is no YOLO data set, which has 'names' and 'val'", file);
    BoxSet set{.format = BoxSet::Format::Yolo, .files = {file}};
    set.classNames = LD_TRY(namesIn(config, file));
    const std::array keys{forCalibration ? "train" : "val", "val", "test", "train"};
    const auto* key = std::ranges::find_if(
        keys, [&](const char* name) { return config[name] && !config[name].IsNull(); });
    if (key == keys.end())
        return fail("'{}' is no YOLO data set, which has 'names' and 'val'", file);
    const YAML::Node parts = config[*key];
    std::vector<std::string> images;
    for (const std::string& part : parts.IsSequence() ? parts.as<std::vector<std::string>>()
                                                      : std::vector{parts.as<std::string>()}) {
        const Path path = LD_TRY(findPart(file, config["path"].as<std::string>("."), part));
        const bool isFolder = isDirectory(path);
        const Path folder = isFolder ? path : path.parent_path();
        if (set.folder.empty()) set.folder = folder;
        if (!isFolder) set.files.push_back(path);
        for (const std::string& name :
             isFolder ? imagesAmong(LD_TRY(listFolder(path)).files) : LD_TRY(linesOf(path)))
            images.push_back((folder / name).lexically_normal().lexically_proximate(set.folder));
    }
    if (LD_TRY(addImages(set, images)) == 0 && !forCalibration)
        return fail("no image of '{}' has labels in '{}'", set.folder, labelsPathOf(set.folder));
    return set;
}

}  // namespace

Result<BoxSet> readYoloConfig(const Path& file, bool forCalibration) try {
    return readConfig(YAML::Load(LD_TRY(readTextFile(file))), file, forCalibration);
} catch (const YAML::Exception& error) {
    return inLine(file, error.mark.line + 1)
        .because(fail("it cannot be read as YAML ({})", error.msg));
}

Result<std::optional<BoxSet>> readYoloFolder(const Path& images) {
    const Listing listing = LD_TRY(listFolder(images));
    BoxSet set{.format = BoxSet::Format::Yolo,
               .folder = std::filesystem::absolute(images).lexically_normal(),
               .listsAllClasses = false};
    const Path labels = labelsPathOf(set.folder);
    if (!isDirectory(labels)) return std::nullopt;
    for (const Path& list : {labels / "classes.txt", labels / "../classes.txt"}) {
        if (set.listsAllClasses || !isRegularFile(list)) continue;
        set.classNames = LD_TRY(linesOf(list));
        set.files.push_back(list);
        set.listsAllClasses = true;
    }
    if (LD_TRY(addImages(set, imagesAmong(listing.files))) == 0) return std::nullopt;
    return set;
}

}  // namespace lowerdeck
