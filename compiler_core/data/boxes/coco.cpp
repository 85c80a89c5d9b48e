#include <fmt/format.h>

#include <map>
#include <nlohmann/json.hpp>
#include <sstream>

#include "compiler_core/base/json_file.h"
#include "compiler_core/base/limits.h"
#include "compiler_core/base/text.h"
#include "compiler_core/data/boxes/box_set.h"
#include "compiler_core/data/words.h"

namespace lowerdeck {
namespace {

/// An image, a category or an annotation, with the fields that matter.
struct Item {
    std::size_t line = 0;
    std::string id;
    std::string imageId;
    std::string name;
    std::optional<double> category;
    double width = 0;
    double height = 0;
    bool isCrowd = false;
    bool isThing = true;
    std::vector<double> bbox;
    std::vector<Item> segments;  // of a panoptic annotation
};

/// Reads as it parses, so that outlines take no memory and each item has its line.
class ItemReader final : public nlohmann::json_sax<Json> {
public:
    explicit ItemReader(const std::string& text) : text_(text), stream_(text) {}

    Result<std::map<std::string, std::vector<Item>>> read() && {
        if (Json::sax_parse(stream_, this, Json::input_format_t::json, true,
                            /*ignore_comments=*/true))
            return std::move(lists_);
        return fail("it is not valid JSON at line {}", line());
    }

    bool null() override { return true; }
    bool boolean(bool value) override { return number(value ? 1 : 0); }
    bool number_integer(number_integer_t value) override { return anyNumber(value); }
    bool number_unsigned(number_unsigned_t value) override { return anyNumber(value); }
    bool number_float(double value, const string_t& /*text*/) override { return anyNumber(value); }
    bool string(string_t& value) override {
        const std::optional<double> figure = toNumber<double>(value);
        return word(value) && (!figure || number(*figure));
    }
    bool binary(binary_t& /*value*/) override { return true; }
    bool key(string_t& name) override {
        keys_.back() = name;
        return true;
    }
    bool start_array(std::size_t /*count*/) override { return true; }
    bool end_array() override { return true; }
    bool start_object(std::size_t /*count*/) override {
        keys_.emplace_back();
        if (keys_.size() == 2) lists_[keys_[0]].push_back({line()});
        if (isInSegment()) lists_[keys_[0]].back().segments.push_back({line()});
        return follow() && std::ssize(keys_) <= limits::jsonDepth;
    }
    bool end_object() override {
        keys_.pop_back();
        return follow();
    }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const Json::exception& /*error*/) override {
        return false;
    }

private:
    [[nodiscard]] bool isInSegment() const {
        return keys_.size() == 3 && keys_[1] == "segments_info";
    }

    bool follow() {
        item_ = keys_.size() == 2 || isInSegment() ? &lists_[keys_[0]].back() : nullptr;
        if (isInSegment()) item_ = &item_->segments.back();
        return true;
    }

    bool anyNumber(auto value) {
        const bool isId = item_ != nullptr && keys_.back().ends_with("id");
        return (!isId || word(fmt::to_string(value))) && number(static_cast<double>(value));
    }

    bool word(const std::string& value) {
        if (item_ == nullptr) return true;
        const std::string_view key = keys_.back();
        if (key == "id") item_->id = value;
        if (key == "image_id") item_->imageId = value;
        if (key == "name" || key == "file_name") item_->name = value;
        return true;
    }

    bool number(double value) {
        if (item_ == nullptr) return true;
        const std::string_view key = keys_.back();
        if (key == "bbox") item_->bbox.push_back(value);
        if (key == "category_id") item_->category = value;
        if (key == "width") item_->width = value;
        if (key == "height") item_->height = value;
        if (key == "iscrowd") item_->isCrowd = value != 0;
        if (key == "isthing") item_->isThing = value != 0;
        return true;
    }

    std::size_t line() {
        const std::streamoff at = stream_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in);
        line_ += std::count(text_.begin() + counted_, text_.begin() + std::max(at, counted_), '\n');
        counted_ = std::max(at, counted_);
        return line_;
    }

    const std::string& text_;
    std::istringstream stream_;
    std::streamoff counted_ = 0;
    std::size_t line_ = 1;
    std::vector<std::string> keys_;  // the latest of each open object
    std::map<std::string, std::vector<Item>> lists_;
    Item* item_ = nullptr;
};

/// COCO has "annotations/instances_val2017.json" and "val2017/", and tools have their own ways.
Result<Path> findImageFolder(const Path& file, const Path& given, const std::string& image) {
    const std::string part(split(file.stem().native(), '_').back());
    const Path beside = file.parent_path();
    for (const Path& base : given.empty() ? std::vector{beside, beside / "..", beside / "../.."}
                                          : std::vector{given}) {
        for (const Path& within :
             {Path(), Path("images"), Path("data"), Path(part), Path("images") / part}) {
            if (isRegularFile(base / within / image)) return base / within;
        }
    }
    if (!given.empty()) return fail("'{}' names '{}', which is not in the folder", file, image);
    return fail(
        "its image '{}' is not nearby; name the folder of images, and this file as --labels",
        image);
}

class CocoSet {
public:
    explicit CocoSet(const Path& file) : set_{.files = {file}} {}

    Result<void> addCategories(const std::vector<Item>& categories) {
        std::map<std::int64_t, const Item*> byId;
        for (const Item& category : categories) {
            const std::optional<std::int64_t> id = wholeNumber(category.id);
            if (!id || !byId.emplace(*id, &category).second)
                return at(category, fail("a category needs a number of its own as its id"));
        }
        for (const auto& [id, category] : byId) {
            std::optional<std::int32_t>& label = labels_[static_cast<double>(id)];
            if (!category->isThing) continue;
            label = set_.classIds.size();
            set_.classIds.push_back(id);
            set_.classNames.push_back(withPlainBlanks(category->name));
        }
        return {};
    }

    /// By id, since that is how pycocotools breaks ties.
    Result<void> addImages(std::vector<Item> images) {
        constexpr double longestSide = 1 << 28;
        std::ranges::stable_sort(images, naturallyBefore, &Item::id);
        for (Item& image : images) {
            if (image.name.empty() || !images_.emplace(image.id, set_.images.size()).second)
                return at(image, fail("an image needs a file_name, and an id of its own"));
            std::ranges::replace(image.name, '\\', '/');
            const auto side = [&](double pixels) {
                return static_cast<std::int64_t>(std::clamp(pixels, 0.0, longestSide));
            };
            set_.images.push_back({image.name, {side(image.height), side(image.width)}});
        }
        return {};
    }

    Result<void> addBox(const Item& item, const std::string& imageId) {
        const auto image = images_.find(imageId);
        const auto label = item.category ? labels_.find(*item.category) : labels_.end();
        if (image == images_.end())
            return at(item, fail("there is no image with the id '{}'", imageId));
        if (label == labels_.end())
            return at(item, fail("annotation {} has a category_id that is not among the categories",
                                 item.id));
        if (!label->second) return {};
        const std::vector<double>& box = item.bbox;
        if (box.size() != 4)
            return at(item, fail("annotation {} needs a bbox of four numbers", item.id));
        const auto single = [](double value) { return static_cast<float>(value); };
        set_.images[image->second].annotations.push_back(
            {{{single(box[0]), single(box[1]), single(box[0] + box[2]), single(box[1] + box[3])},
              *label->second,
              item.isCrowd ? LabelledBox::Kind::Crowd : LabelledBox::Kind::Counted},
             item.line});
        return {};
    }

    BoxSet finish() && { return std::move(set_); }

private:
    [[nodiscard]] Error at(const Item& item, Error problem) const {
        return inLine(set_.files[0], item.line).because(std::move(problem));
    }

    BoxSet set_;
    std::map<double, std::optional<std::int32_t>> labels_;  // none for a panoptic set's stuff
    std::map<std::string, std::size_t> images_;
};

}  // namespace

Result<BoxSet> readCoco(const Path& file, const Path& imageFolder) {
    const std::string text = LD_TRY(readJsonText(file));
    auto lists = LD_TRY_IN(fail("'{}'", file), ItemReader(text).read());
    if (lists["images"].empty() || lists["categories"].empty())
        return fail("'{}' is no COCO file, which lists images and categories", file);
    CocoSet coco(file);
    LD_TRY(coco.addCategories(lists["categories"]));
    LD_TRY(coco.addImages(std::move(lists["images"])));
    for (const Item& annotation : lists["annotations"]) {
        const bool isPanoptic = !annotation.name.empty() && !annotation.category;
        if (!isPanoptic) LD_TRY(coco.addBox(annotation, annotation.imageId));
        for (const Item& segment : annotation.segments)
            LD_TRY(coco.addBox(segment, annotation.imageId));
    }
    BoxSet set = std::move(coco).finish();
    set.folder = LD_TRY(findImageFolder(file, imageFolder, set.images.front().name));
    return set;
}

}  // namespace lowerdeck
