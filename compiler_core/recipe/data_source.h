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

/// Image files are resized and cropped. Then the values of every float input become
/// (x * scale - mean) / std. The default leaves them as they are, so pixels stay 0 to 255.
struct Preprocessing {
    double scale = 1;
    std::vector<double> mean;  // none, one, or one a channel
    std::vector<double> std;
    /// The shorter side, or height and width. With none, the image just covers the crop.
    std::vector<std::int64_t> resize;
    /// The side, or height and width, of the centre crop. With none, the model's input size.
    std::vector<std::int64_t> crop;
    std::optional<Interpolation> interpolation;  // with none, bilinear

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

    bool operator==(const DataSource&) const = default;
};

}  // namespace lowerdeck
