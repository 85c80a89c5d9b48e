#include "compiler_core/recipe/data_source.h"

#include <algorithm>
#include <array>

namespace lowerdeck {

constexpr std::array<std::string_view, 3> interpolationNames{"bilinear", "bicubic", "nearest"};

std::string_view toString(Interpolation interpolation) {
    return interpolationNames.at(static_cast<std::size_t>(interpolation));
}

std::optional<Interpolation> interpolationNamed(std::string_view name) {
    const auto* found = std::ranges::find(interpolationNames, name);
    if (found == interpolationNames.end()) return std::nullopt;
    return static_cast<Interpolation>(found - interpolationNames.begin());
}

std::string_view toString(DataLayout layout) {
    return std::array{"auto", "nchw", "nhwc"}.at(static_cast<std::size_t>(layout));
}

std::string_view toString(ImageFit fit) {
    return std::array{"crop", "letterbox", "stretch"}.at(static_cast<std::size_t>(fit));
}

std::string_view toString(ChannelOrder order) {
    return order == ChannelOrder::Rgb ? "rgb" : "bgr";
}

std::string_view toString(AudioFeatures features) {
    constexpr std::array names{"none",       "log-mel",        "mfcc",
                               "mlperf-kws", "mlperf-anomaly", "whisper"};
    return names.at(static_cast<std::size_t>(features));
}

std::string_view toString(DetectorHead head) {
    constexpr std::array names{"yolo", "yolov5", "end-to-end", "ssd", "detr", "plain", "tflite"};
    return names.at(static_cast<std::size_t>(head));
}

std::string_view toString(Pick pick) {
    return pick == Pick::Spread ? "spread" : "first";
}

DataSource preparedAlike(const DataSource& source, std::string location) {
    return {.location = std::move(location),
            .preprocessing = source.preprocessing,
            .head = source.head,
            .nmsIou = source.nmsIou};
}

}  // namespace lowerdeck
