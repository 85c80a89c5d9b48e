#include <cmath>
#include <numeric>

#include "compiler_core/data/box_limits.h"
#include "compiler_core/data/boxes/box_set.h"
#include "compiler_core/data/image_loader.h"
#include "compiler_core/data/labels.h"
#include "compiler_core/data/words.h"

namespace lowerdeck {
namespace {

using Classes = std::vector<std::int64_t>;

Classes counted(std::size_t count, std::int64_t first) {
    Classes classes(count);
    std::iota(classes.begin(), classes.end(), first);
    return classes;
}

/// COCO's 80 classes, as the 91 of its first edition number them.
Classes cocoIds() {
    Classes ids = counted(90, 1);
    std::erase_if(ids, [](std::int64_t id) {
        return isAmong<std::int64_t>(id, {12, 26, 29, 30, 45, 66, 68, 69, 71, 83});
    });
    return ids;
}

/// For a model that names no classes: the numbering that its count of them implies.
Result<Classes> classesByCount(const BoxSet& set, const Detector& detector, bool usesFirst) {
    const std::int64_t count = std::ssize(set.classNames);
    const std::int64_t first = detector.head == DetectorHead::Ssd ? 1 : 0;
    const bool isNumbered = set.format == BoxSet::Format::Yolo;
    if (detector.classes == 91 && isNumbered &&
        (count == 80 || (count < 80 && !set.listsAllClasses))) {
        Classes ids = cocoIds();
        ids.resize(count);
        return ids;
    }
    if (detector.classes == first + count - 1 && !set.classIds.empty() && !usesFirst)
        return counted(count, first - 1);
    if (detector.classes == first + count || (isNumbered && !set.listsAllClasses))
        return counted(count, first);
    if (detector.selects())
        return detector.head == DetectorHead::EndToEnd || set.classIds.empty() ? counted(count, 0)
                                                                               : set.classIds;
    if (!set.classIds.empty() && set.classIds.back() == detector.classes - 1) return set.classIds;
    if (detector.classes == 91 && !set.classIds.empty() &&
        std::ranges::includes(cocoIds(), set.classIds) && count > 11)
        return set.classIds;
    return fail(
        "it has {} classes, {}, and the model's {} head has {}; list the model's classes in "
        "--classes FILE, or give --label-map or another --head",
        count, quotedList(set.classNames), detector.head, detector.classes - first);
}

/// The model's class for each of the set's.
Result<Classes> classesOf(const BoxSet& set, const Detector& detector, const DataRequest& request) {
    const DataSource& source = request.source;
    const std::int64_t count = std::ssize(set.classNames);
    if (source.firstLabel || !source.labelMap.empty()) {
        const Renumbering renumbering{source.firstLabel.value_or(0), source.labelMap};
        Classes classes = set.classIds.empty() ? counted(count, 0) : set.classIds;
        for (std::int64_t& number : classes) number = LD_TRY(renumbering.of(number));
        return classes;
    }
    // Some tools list a parent category first, which no box has.
    std::vector<bool> used(count);
    for (const AnnotatedImage& image : set.images) {
        for (const Annotation& each : image.annotations) used[each.object.label] = true;
    }
    if (!isAmong("", set.classNames)) {
        Classes named = LD_TRY(classesNamed(set.classNames, request));
        const bool fits = std::ranges::equal(
            named, used, [](std::int64_t number, bool isUsed) { return number >= 0 || !isUsed; });
        if (!source.classes.empty() || (fits && !request.hints.classNames.empty())) return named;
    }
    return classesByCount(set, detector, !used.empty() && used[0]);
}

/// For a head whose class numbers nothing has settled.
Classes otherClassesOf(const BoxSet& set, const Detector& detector, const DataRequest& request) {
    const DataSource& source = request.source;
    if (!detector.selects() || detector.head == DetectorHead::EndToEnd || source.firstLabel ||
        !source.labelMap.empty() || !source.classes.empty() || !request.hints.classNames.empty())
        return {};
    if (!set.classIds.empty() && set.classIds.front() != 0) return set.classIds;
    return counted(set.classNames.size() + 1, -1);
}

/// Whether the box reaches clearly beyond its image. Fails if none of it is inside.
Result<bool> sticksOut(const Box& box, ImageSize size) {
    constexpr float slack = 0.02F;
    const auto width = static_cast<float>(size.width);
    const auto height = static_cast<float>(size.height);
    if (!std::isfinite(box.area())) return fail("the box has a corner that is not a number");
    if (box.right < box.left || box.bottom < box.top) return fail("the box has a negative size");
    if (box.left > width || box.top > height || box.right < 0 || box.bottom < 0)
        return fail("the box lies outside its image");
    return box.left < -slack * width || box.top < -slack * height ||
           box.right > (1 + slack) * width || box.bottom > (1 + slack) * height;
}

/// Those of images whose size is not known yet are checked as they are read.
Result<void> checkBoxes(const BoxSet& set, Records& records) {
    std::size_t count = 0;
    std::optional<Error> first;
    for (const AnnotatedImage& image : set.images) {
        const ImageSize size = set.format == BoxSet::Format::Yolo ? ImageSize{1, 1} : image.size;
        if (size.width == 0) continue;
        for (const auto& [object, line] : image.annotations) {
            const auto place = [&, line = line] { return inLine(set.files[image.file], line); };
            if (LD_TRY_IN(place(), sticksOut(object.box, size)) && count++ == 0) first = place();
        }
    }
    if (first) {
        records.warnings.push_back(
            std::move(*first)
                .because(note("this box reaches beyond its image, as {} do in all", count))
                .as(Severity::Warning));
    }
    return {};
}

/// Gives the annotations the model's classes, and those their names.
Result<void> renumber(BoxSet& set, Records& records, const Detector& detector,
                      const DataRequest& request) {
    const Classes classes = LD_TRY(classesOf(set, detector, request));
    const std::int64_t limit = detector.selects() ? maxBoxClasses : detector.classes;
    for (AnnotatedImage& image : set.images) {
        for (auto& [object, line] : image.annotations) {
            const std::int64_t number = classes[object.label];
            if (number == -1 && !request.source.classes.empty())
                return inLine(set.files[image.file], line)
                    .because(fail("no class is named '{}'", set.classNames[object.label]));
            if (number < 0 || number >= limit) {
                return inLine(set.files[image.file], line)
                    .because(fail("the box has class {}, but the model's classes are 0 to {}",
                                  number, limit - 1));
            }
            object.label = static_cast<std::int32_t>(number);
        }
    }
    for (std::size_t i = 0; i < classes.size(); ++i) {
        if (classes[i] < 0 || classes[i] >= limit || set.classNames[i].empty()) continue;
        records.classNames.resize(std::max<std::size_t>(records.classNames.size(), classes[i] + 1));
        records.classNames[classes[i]] = set.classNames[i];
    }
    return {};
}

Result<Record> readAnnotated(const BoxSet& set, const ImageLoader& loader, std::size_t index) {
    const AnnotatedImage& image = set.images[index];
    Record record = LD_TRY(loader.load(set.folder / image.name, {.annotatedSize = image.size}));
    Scene& scene = record.scene.value();
    const bool inShares = set.format == BoxSet::Format::Yolo;
    const auto across = static_cast<float>(inShares ? scene.size.width : 1);
    const auto down = static_cast<float>(inShares ? scene.size.height : 1);
    for (auto [object, line] : image.annotations) {
        Box& box = object.box;
        box = {box.left * across, box.top * down, box.right * across, box.bottom * down};
        LD_TRY_IN(inLine(set.files[image.file], line), sticksOut(box, scene.size));
        scene.objects.push_back(object);
    }
    return record;
}

}  // namespace

Result<Records> openBoxSet(const DataRequest& request, BoxSet set) {
    Records records{.kind = RecordKind::Images,
                    .count = set.images.size(),
                    .names = transformed<std::string>(set.images, &AnnotatedImage::name)};
    records.classNames = LD_TRY(knownClassNames(request));
    LD_TRY(checkBoxes(set, records));
    DataFacts& facts = records.facts;
    facts.hasBoxes = true;
    const Result<Detector> detector =
        detectorOf(request.inputs, request.hints.outputs, request.source.head);
    const Result<void> numbered =
        detector ? renumber(set, records, *detector, request) : detector.error();
    if (!numbered) facts.doubt = numbered.error();
    if (detector) {
        facts.detector.emplace(*detector).nmsIou = request.source.nmsIou;
        facts.detector->otherClasses = otherClassesOf(set, *detector, request);
    }
    const ImageLoader loader =
        LD_TRY(ImageLoader::create(request, set.folder, records.names, facts.detector));
    facts.preprocessing = loader.steps();
    records.read = [loader, held = std::make_shared<const BoxSet>(std::move(set))](
                       std::size_t index) { return readAnnotated(*held, loader, index); };
    return records;
}

}  // namespace lowerdeck
