#pragma once

#include <QImage>

#include "compiler_core/data/data_set.h"

namespace lowerdeck::views {

/// A tensor to look at, stretched from its smallest value to its largest.
struct SamplePicture {
    /// In colour if it has three channels, as a curve if it has one long dimension, and otherwise
    /// its first plane in grey.
    QImage image;
    float low = 0;
    float high = 0;
};

SamplePicture pictureOf(const Tensor& given);
/// Of one row, if the tensor's first dimension counts `rows` of them.
SamplePicture pictureOfRow(const Tensor& batch, std::size_t row, std::size_t rows);
/// Of the first input, or for sound its spectrogram. The sample must have an input.
SamplePicture pictureOfSample(const Sample& sample, std::size_t row = 0, std::size_t rows = 1);
/// Within a square of that side. Small images keep their pixels sharp.
QImage thumbnailOf(const QImage& image, int side);

}  // namespace lowerdeck::views
