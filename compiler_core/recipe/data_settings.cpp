#include <algorithm>

#include "compiler_core/recipe/value_format.h"

namespace lowerdeck {
namespace {

using formats::Format;
using Reals = std::vector<double>;

Format<double> factorFormat() {
    return formats::plain<double>("S", "a number other than 0", [](std::string_view text) {
        const Reals numbers = formats::parsedReals(text).value_or(Reals{0});
        return numbers.size() == 1 && numbers[0] != 0 ? std::optional(numbers[0]) : std::nullopt;
    });
}

Format<Reals> meansFormat() {
    return formats::plain<Reals>("M[,M...]", "numbers with commas between them",
                                 formats::parsedReals);
}

Format<Reals> divisorsFormat() {
    return formats::plain<Reals>(
        "D[,D...]", "numbers other than 0, with commas between them", [](std::string_view text) {
            const std::optional<Reals> numbers = formats::parsedReals(text);
            return numbers && !isAmong(0.0, *numbers) ? numbers : std::nullopt;
        });
}

Format<Shape> imageSizeFormat() {
    return formats::plain<Shape>("N|H,W", "one positive size, or height and width",
                                 [](std::string_view text) {
                                     const std::optional<Shape> sizes = formats::parsedSizes(text);
                                     return sizes && sizes->size() <= 2 ? sizes : std::nullopt;
                                 });
}

Format<std::uint64_t> seedFormat() {
    return {"N",
            "a whole number from 0 up",
            parsed<std::uint64_t>,
            [](std::uint64_t seed) { return std::to_string(seed); },
            [](const Json& object, const std::string& key, const Path&,
               std::uint64_t& seed) -> Result<void> {
                if (!object[key].is_number_unsigned())
                    return fail("\"{}\" must be a whole number from 0 up", key);
                seed = object[key].get<std::uint64_t>();
                return {};
            },
            [](std::uint64_t seed, const Path&) { return Json(seed); }};
}

auto rangeFormat(std::int64_t low, std::int64_t high) {
    return formats::orNone(formats::number<std::int64_t>(
        "N", fmt::format("a whole number from {} to {}", low, high),
        [=](std::int64_t value) { return value >= low && value <= high; }));
}

Format<Shape> classListFormat() {
    return formats::plain<Shape>(
        "C,C,...", "class numbers with commas between them", [](std::string_view text) {
            Shape classes;
            for (const std::string_view part : split(text, ','))
                classes.push_back(parsed<std::int64_t>(part).value_or(-1));
            return std::ranges::min(classes) < 0 ? std::nullopt : std::optional(classes);
        });
}

/// The flag is named as the key is.
template <auto... Members, typename T>
Setting<DataSource> dataRow(const std::string& key, const Format<T>& format, std::string help) {
    std::string flag = "--" + key;
    std::ranges::replace(flag, '_', '-');
    return formats::single<DataSource, Members...>(key, flag, format, std::move(help));
}

}  // namespace

std::span<const Setting<DataSource>> dataSettings() {
    using formats::choice, formats::orNone, formats::path;
    constexpr auto steps = &DataSource::preprocessing;
    using enum Interpolation;
    using enum DataLayout;
    using enum ImageFit;
    using enum AudioFeatures;
    using enum DetectorHead;
    static const std::vector<Setting<DataSource>> table{
        dataRow<steps, &Preprocessing::scale>("scale", orNone(factorFormat()),
                                              "Values become (x * S - mean) / std; 1/255 is fine"),
        dataRow<steps, &Preprocessing::mean>("mean", meansFormat(), "One, or one a channel"),
        dataRow<steps, &Preprocessing::std>("std", divisorsFormat(), "One, or one a channel"),
        dataRow<steps, &Preprocessing::resize>("resize", imageSizeFormat(),
                                               "Resize image files: the shorter side, or both"),
        dataRow<steps, &Preprocessing::crop>("crop", imageSizeFormat(), "Then crop their centre"),
        dataRow<steps, &Preprocessing::interpolation>(
            "interpolation", orNone(choice<Interpolation>("NAME", {Bilinear, Bicubic, Nearest})),
            "How to resize"),
        dataRow<steps, &Preprocessing::fit>(
            "fit", orNone(choice<ImageFit>("HOW", {Crop, Letterbox, Stretch})),
            "For an image of other proportions"),
        dataRow<steps, &Preprocessing::channels>(
            "channels",
            orNone(choice<ChannelOrder>("ORDER", {ChannelOrder::Rgb, ChannelOrder::Bgr})),
            "As the model takes them"),
        dataRow<steps, &Preprocessing::white>(
            "white", rangeFormat(1, 65535),
            "The value of white in 16-bit images: 4095 for 12 bits"),
        dataRow<steps, &Preprocessing::sampleRate>("sample_rate", rangeFormat(1000, 384000),
                                                   "Resample audio files to N Hz"),
        dataRow<steps, &Preprocessing::features>(
            "features",
            orNone(choice<AudioFeatures>(
                "NAME", {AudioFeatures::None, LogMel, Mfcc, MlperfKws, MlperfAnomaly, Whisper})),
            "Of audio files"),
        dataRow<steps, &Preprocessing::fft>("fft", rangeFormat(4, 16384),
                                            "Samples in a window of log-mel or MFCC"),
        dataRow<steps, &Preprocessing::hop>("hop", rangeFormat(1, 16384),
                                            "Samples from one window to the next"),
        dataRow<steps, &Preprocessing::mels>("mels", rangeFormat(1, 1024), "Mel bands"),
        dataRow<&DataSource::head>("head",
                                   orNone(choice<DetectorHead>(
                                       "NAME", {Yolo, YoloV5, EndToEnd, Ssd, Detr, Plain, Tflite})),
                                   "Of a detector"),
        dataRow<&DataSource::nmsIou>(
            "nms_iou",
            orNone(formats::number<double>("IOU", "a number from 0 to 1",
                                           [](double iou) { return iou >= 0 && iou <= 1; })),
            "Drop a box that overlaps a better one by more"),
        dataRow<&DataSource::layout>("layout", choice<DataLayout>("NAME", {Auto, Nchw, Nhwc}),
                                     "Of stored images"),
        dataRow<&DataSource::limit>("limit", orNone(formats::count()), "Use at most N samples"),
        dataRow<&DataSource::seed>("seed", orNone(seedFormat()),
                                   "Seed random data, or draw the N samples at random"),
        dataRow<&DataSource::pick>("pick", orNone(choice<Pick>("HOW", {Pick::Spread, Pick::First})),
                                   "Which N samples"),
        dataRow<&DataSource::firstLabel>("first_label", rangeFormat(-1000, 1000),
                                         "The label of the model's class 0"),
        dataRow<&DataSource::labelMap>("label_map", classListFormat(),
                                       "The model's class for each label"),
        dataRow<&DataSource::labels>("labels", path("FILE"),
                                     "The samples' labels, as a CSV, .npy or COCO file"),
        dataRow<&DataSource::masks>("masks", path("FOLDER"), "A PNG mask for each image"),
        dataRow<&DataSource::targets>("targets", path("FOLDER"),
                                      "The wanted output for each image or clip"),
        dataRow<&DataSource::classes>("classes", path("FILE"),
                                      "The model's class names, one a line"),
    };
    return table;
}

}  // namespace lowerdeck
