#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lowerdeck {

enum class Interpolation : std::uint8_t { Bilinear, Bicubic, Nearest };

/// "bilinear", "bicubic" or "nearest".
std::string_view toString(Interpolation interpolation);
std::optional<Interpolation> interpolationNamed(std::string_view name);

/// Where the channels of stored images are. `Auto` tells from the shape, and refuses if it cannot.
enum class DataLayout : std::uint8_t { Auto, Nchw, Nhwc };

/// "auto", "nchw" or "nhwc".
std::string_view toString(DataLayout layout);

// Each of these has the names that its flag takes.
enum class ImageFit : std::uint8_t { Crop, Letterbox, Stretch };
enum class ChannelOrder : std::uint8_t { Rgb, Bgr };
enum class AudioFeatures : std::uint8_t { None, LogMel, Mfcc, MlperfKws, MlperfAnomaly, Whisper };
enum class DetectorHead : std::uint8_t { Yolo, YoloV5, EndToEnd, Ssd, Detr, Plain, Tflite };
enum class Pick : std::uint8_t { Spread, First };
std::string_view toString(ImageFit fit);
std::string_view toString(ChannelOrder order);
std::string_view toString(AudioFeatures features);
std::string_view toString(DetectorHead head);
std::string_view toString(Pick pick);

/// Image files are resized and cropped, and audio files resampled and turned into features. Then
/// the values of every float input become (x * scale - mean) / std. The default leaves them as they
/// are, so pixels stay 0 to 255. What is left empty follows the model.
struct Preprocessing {
    std::optional<double> scale;
    std::vector<double> mean;  // none, one, or one a channel
    std::vector<double> std;
    /// The shorter side, or height and width. With none, the image just covers the crop.
    std::vector<std::int64_t> resize;
    /// The side, or height and width, of the centre crop. With none, the model's input size.
    std::vector<std::int64_t> crop;
    std::optional<Interpolation> interpolation;  // with none, bilinear
    std::optional<ImageFit> fit;
    std::optional<ChannelOrder> channels;  // that the model takes
    std::optional<std::int64_t> white;     // as 16-bit images store it

    std::optional<std::int64_t> sampleRate;  // that the model takes
    std::optional<AudioFeatures> features;
    std::optional<std::int64_t> fft;
    std::optional<std::int64_t> hop;
    std::optional<std::int64_t> mels;

    bool operator==(const Preprocessing&) const = default;
};

/// The location of seeded random data.
inline constexpr std::string_view randomLocation = "random";

/// Stands for the .pt2 of the model at hand, and so for the inputs that it was exported with.
inline constexpr std::string_view exampleLocation = "example";

inline bool isKeyword(std::string_view location) {
    return location == randomLocation || location == exampleLocation;
}

/// Where samples come from, as a recipe or a project stores it.
struct DataSource {
    std::string location;  // a file, a folder or `randomLocation`
    Preprocessing preprocessing;
    std::optional<std::int64_t> limit;  // use at most this many samples
    std::string labels;                 // a file: a CSV of names and classes, or a .npy
    std::string masks;                  // a folder with a PNG mask for each image
    std::string classes;                // a file with the model's class names, one a line
    DataLayout layout = DataLayout::Auto;
    /// Seeds random data (0 with none). With a limit, draws that many samples from the whole set.
    std::optional<std::uint64_t> seed;
    std::optional<Pick> pick;  // which samples the limit leaves, if there is no seed
    std::string targets;       // a folder with the wanted output for each image or clip
    std::optional<std::int64_t> firstLabel;  // the label of the model's class 0
    std::vector<std::int64_t> labelMap;      // the model's class for each label
    std::optional<DetectorHead> head;
    std::optional<double> nmsIou;

    bool operator==(const DataSource&) const = default;
};

/// Other data for the same model: with the settings that are the model's, and not the data's.
DataSource preparedAlike(const DataSource& source, std::string location);

}  // namespace lowerdeck
