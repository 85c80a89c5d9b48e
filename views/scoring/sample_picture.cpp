#include "views/scoring/sample_picture.h"

#include <QPainter>
#include <cmath>

#include "compiler_core/data/audio/features.h"
#include "views/style/theme.h"

namespace lowerdeck::views {
namespace {

template <typename Share>
QImage curveOf(std::size_t count, const Share& shareAt) {
    constexpr int side = 128;
    constexpr std::size_t maxPoints = 512;
    QImage image(side, side, QImage::Format_RGB32);
    image.fill(theme().chrome);
    QPolygonF points;
    for (std::size_t index = 0; index < count; index += count / maxPoints + 1) {
        points << QPointF(side * (static_cast<double>(index) + 0.5) / static_cast<double>(count),
                          side * (0.9 - 0.8 * shareAt(index)));
    }
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().accent, count == 1 ? 6 : 1.5, Qt::SolidLine, Qt::RoundCap));
    count == 1 ? painter.drawPoints(points) : painter.drawPolyline(points);
    return image;
}

}  // namespace

SamplePicture pictureOf(const Tensor& given) {
    const Shape& extents = given.shape();
    const bool channelsLast = extents.size() == 4 && extents[3] == 3 && extents[1] > 4;
    const Tensor tensor = channelsLast ? given.permuted({0, 3, 1, 2}) : given;
    const Tensor floats = tensor.cast(DType::Float32);
    const std::span<const float> values = floats.elements<float>();
    if (values.empty()) return {};
    SamplePicture picture{.low = HUGE_VALF, .high = -HUGE_VALF};
    for (const float value : values) {
        if (!std::isfinite(value)) continue;
        picture.low = std::min(picture.low, value);
        picture.high = std::max(picture.high, value);
    }
    const auto shareAt = [&](std::size_t index) {
        const float share = (values[index] - picture.low) / (picture.high - picture.low);
        return std::isfinite(share) ? share : 0.5F;
    };

    Shape shape = tensor.shape();
    std::erase(shape, 1);
    if (shape.size() < 2) {
        picture.image = curveOf(values.size(), shareAt);
        return picture;
    }
    const auto width = static_cast<std::size_t>(shape.back());
    const auto plane = width * static_cast<std::size_t>(shape[shape.size() - 2]);
    const std::size_t channelStep = shape.size() > 2 && shape[shape.size() - 3] == 3 ? plane : 0;
    picture.image =
        QImage(static_cast<int>(width), static_cast<int>(plane / width), QImage::Format_RGB32);
    for (std::size_t index = 0; index < plane; ++index) {
        const auto level = [&](std::size_t channel) {
            return qRound(255 * shareAt(index + channel * channelStep));
        };
        picture.image.setPixel(static_cast<int>(index % width), static_cast<int>(index / width),
                               qRgb(level(0), level(1), level(2)));
    }
    return picture;
}

SamplePicture pictureOfRow(const Tensor& batch, std::size_t row, std::size_t rows) {
    Shape shape = batch.shape();
    if (shape.empty() || std::cmp_not_equal(shape.front(), rows)) return pictureOf(batch);
    shape.front() = 1;
    const std::size_t bytes = batch.bytes().size() / rows;
    return pictureOf({batch.dtype(), shape, batch.bytes().slice(row * bytes, bytes)});
}

SamplePicture pictureOfSample(const Sample& sample, std::size_t row, std::size_t rows) {
    SamplePicture picture = pictureOfRow(sample.inputs.front(), row, rows);
    if (!sample.sound || row > 0) return picture;
    // From dark blue through red to yellow, as spectrograms are usually drawn.
    picture.image =
        pictureOf(spectrogramOf(*sample.sound)).image.convertToFormat(QImage::Format_Grayscale8);
    picture.image.reinterpretAsFormat(QImage::Format_Indexed8);
    for (int level = 0; level < 256; ++level) {
        const float share = std::pow(static_cast<float>(level) / 255, 3.0F);
        picture.image.setColor(level, QColor::fromHsvF(std::fmod(0.68F + 0.48F * share, 1.0F),
                                                       0.85F, std::min(0.1F + 1.4F * share, 1.0F))
                                          .rgb());
    }
    picture.image = picture.image.convertToFormat(QImage::Format_RGB32);
    return picture;
}

QImage thumbnailOf(const QImage& image, int side) {
    if (image.isNull()) return image;
    const bool shrinks = std::max(image.width(), image.height()) > side;
    return image.scaled(side, side, Qt::KeepAspectRatio,
                        shrinks ? Qt::SmoothTransformation : Qt::FastTransformation);
}

}  // namespace lowerdeck::views
