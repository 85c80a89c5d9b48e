#pragma once

#include <cstdint>
#include <vector>

namespace lowerdeck {

struct ImageSize {
    std::int64_t height = 0;
    std::int64_t width = 0;

    bool operator==(const ImageSize&) const = default;
};

struct Box {
    float left = 0;
    float top = 0;
    float right = 0;
    float bottom = 0;

    [[nodiscard]] double area() const { return (double{right} - left) * (double{bottom} - top); }
    bool operator==(const Box&) const = default;
};

struct LabelledBox {
    /// A detector need not find COCO's crowds or VOC's difficult objects.
    enum class Kind : std::uint8_t { Counted, Crowd, Difficult };

    Box box;
    std::int32_t label = 0;
    Kind kind = Kind::Counted;

    bool operator==(const LabelledBox&) const = default;
};

/// A picture as its file has it. All boxes are in its pixels.
struct Scene {
    ImageSize size;
    Box input;  // what the model's input covers, borders included
    std::vector<LabelledBox> objects;
};

}  // namespace lowerdeck
