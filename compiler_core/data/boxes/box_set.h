#pragma once

#include "compiler_core/data/records.h"

// Images with boxes, as their files have them. docs/reference/data.md describes the formats.

namespace lowerdeck {

struct Annotation {
    LabelledBox object;  // its label indexes BoxSet::classNames
    std::size_t line = 0;
};

struct AnnotatedImage {
    std::string name;      // within BoxSet::folder
    ImageSize size;        // zero if the annotations do not say
    std::size_t file = 0;  // among BoxSet::files
    std::vector<Annotation> annotations;
};

struct BoxSet {
    enum class Format : std::uint8_t { Coco, Yolo, Voc };

    Format format = Format::Coco;  // YOLO's boxes are shares of the image, and the others' pixels
    Path folder;
    std::vector<Path> files;  // that the annotations come from
    std::vector<AnnotatedImage> images;
    std::vector<std::string> classNames;  // empty ones where YOLO has only numbers
    std::vector<std::int64_t> classIds;   // COCO's, ascending
    bool listsAllClasses = true;          // and not only those that occur

    [[nodiscard]] std::vector<Path> allFiles() const;
};

/// Nothing if the source is in none of the formats.
Result<std::optional<BoxSet>> findBoxSet(const DataSource& source, bool forCalibration);
Result<Records> openBoxSet(const DataRequest& request, BoxSet set);

/// With no `imageFolder`, the images are looked for around the file.
Result<BoxSet> readCoco(const Path& file, const Path& imageFolder);
Result<BoxSet> readYoloConfig(const Path& file, bool forCalibration);
/// Nothing unless `images` has a folder of labels beside it.
Result<std::optional<BoxSet>> readYoloFolder(const Path& images);
/// `annotations` are XML files.
Result<BoxSet> readVoc(std::vector<Path> annotations, const Path& imageFolder);

/// The context of a problem with an annotation.
Error inLine(const Path& file, std::size_t line);

}  // namespace lowerdeck
