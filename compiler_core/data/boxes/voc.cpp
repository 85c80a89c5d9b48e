#include <map>
#include <pugixml.hpp>

#include "compiler_core/base/text.h"
#include "compiler_core/data/boxes/box_set.h"
#include "compiler_core/data/folder.h"
#include "compiler_core/data/words.h"

namespace lowerdeck {
namespace {

Result<Box> boxOf(const pugi::xml_node& object) {
    std::vector<float> sides;
    for (const char* name : {"xmin", "ymin", "xmax", "ymax"}) {
        const auto side = toNumber<float>(trimmed(object.child("bndbox").child_value(name)));
        if (!side) return fail("the object's bndbox needs a number as its {}", name);
        sides.push_back(*side);
    }
    return Box{sides[0], sides[1], sides[2], sides[3]};
}

/// Classes are numbered as they first occur.
Result<AnnotatedImage> readImage(const Path& file, std::map<std::string, std::int32_t>& labels) {
    const std::string text = LD_TRY(readTextFile(file));
    std::ptrdiff_t counted = 0;
    std::size_t line = 1;
    const auto lineAt = [&](std::ptrdiff_t offset) {
        offset = std::clamp(offset, counted, std::ssize(text));
        return line += std::count(text.begin() + std::exchange(counted, offset),
                                  text.begin() + offset, '\n');
    };
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed)
        return inLine(file, lineAt(parsed.offset)).because(fail("it cannot be read as XML"));
    const pugi::xml_node root = document.child("annotation");
    if (!root) return fail("'{}' is no VOC annotation", file);
    const pugi::xml_node size = root.child("size");
    AnnotatedImage image{
        std::string(trimmed(root.child_value("filename"))),
        {size.child("height").text().as_uint(), size.child("width").text().as_uint()}};
    for (const pugi::xml_node& object : root.children("object")) {
        const std::size_t at = lineAt(object.offset_debug());
        const std::string name = withPlainBlanks(object.child_value("name"));
        if (name.empty()) return inLine(file, at).because(fail("the object has no name"));
        const Box box = LD_TRY_IN(inLine(file, at), boxOf(object));
        const bool isDifficult = object.child("difficult").text().as_bool();
        image.annotations.push_back(
            {{box, labels.emplace(name, labels.size()).first->second,
              isDifficult ? LabelledBox::Kind::Difficult : LabelledBox::Kind::Counted},
             at});
    }
    return image;
}

}  // namespace

Result<BoxSet> readVoc(std::vector<Path> annotations, const Path& imageFolder) {
    BoxSet set{.format = BoxSet::Format::Voc,
               .folder = imageFolder,
               .files = std::move(annotations),
               .listsAllClasses = false};
    // Files are renamed more often than the names inside them.
    std::map<Path, std::string> byStem;
    for (const std::string& name : imagesAmong(LD_TRY(listFolder(imageFolder)).files))
        byStem.emplace(Path(name).stem(), name);
    std::map<std::string, std::int32_t> labels;
    for (const Path& file : set.files) {
        AnnotatedImage image = LD_TRY(readImage(file, labels));
        auto found = byStem.find(file.stem());
        if (found == byStem.end()) found = byStem.find(Path(image.name).stem());
        if (found == byStem.end()) return fail("'{}' has no image in '{}'", file, imageFolder);
        image.name = found->second;
        image.file = set.images.size();
        set.images.push_back(std::move(image));
    }
    std::vector<std::int32_t> alphabetical(labels.size());
    for (const auto& [name, label] : labels) {
        alphabetical[label] = static_cast<std::int32_t>(set.classNames.size());
        set.classNames.push_back(name);
    }
    for (AnnotatedImage& image : set.images) {
        for (Annotation& each : image.annotations)
            each.object.label = alphabetical[each.object.label];
    }
    return set;
}

}  // namespace lowerdeck
