#pragma once

#include "compiler_core/data/image.h"
#include "compiler_core/data/records.h"

namespace lowerdeck {

/// Turns image files into what a model's one input takes.
class ImageLoader {
public:
    /// `files` lie in `folder`. A few are read, if their 16 bits need telling apart from 12.
    static Result<ImageLoader> create(const DataRequest& request, const Path& folder,
                                      std::span<const std::string> files,
                                      const std::optional<Detector>& detector);

    /// What belongs to an image. All of it is optional.
    struct Companions {
        Path mask;
        Path target;
        ImageSize annotatedSize;
    };
    [[nodiscard]] Result<Record> load(const Path& file, const Companions& companions) const;
    /// With the defaults filled in.
    [[nodiscard]] const Preprocessing& steps() const { return steps_; }

private:
    /// A tensor's size, channels and order.
    struct Canvas {
        ImageSize size;
        std::int64_t channels = 0;
        bool channelsFirst = true;
    };
    static std::optional<Canvas> canvasOf(const Shape& shape);

    [[nodiscard]] Tensor drawn(Photo photo, ImageSize resized, const Canvas& canvas) const;
    [[nodiscard]] Result<Tensor> loadMask(const Path& file, const Photo& photo,
                                          ImageSize resized) const;
    [[nodiscard]] Result<Tensor> loadTarget(const Path& file, ImageSize resized) const;

    Preprocessing steps_;
    Canvas input_;
    std::optional<Canvas> output_;
    DType dtype_ = DType::Float32;
};

}  // namespace lowerdeck
