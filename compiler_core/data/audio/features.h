#pragma once

#include <span>
#include <vector>

#include "compiler_core/base/tensor.h"
#include "compiler_core/recipe/data_source.h"

namespace lowerdeck {

/// Mel features of a sound. docs/reference/data.md defines each kind.
class FeatureExtractor {
public:
    struct Sizes {
        std::int64_t rate = 16000;
        std::int64_t window = 400;
        std::int64_t hop = 160;
        std::int64_t mels = 40;
        std::int64_t coefficients = 0;  // none without a DCT
    };

    FeatureExtractor(AudioFeatures kind, Sizes sizes);

    /// Values a frame.
    [[nodiscard]] std::int64_t width() const;
    [[nodiscard]] std::int64_t framesOf(std::int64_t samples) const;
    /// The longest sound that gives so many frames.
    [[nodiscard]] std::int64_t samplesFor(std::int64_t frames) const;
    /// [frames, width]. The sound must give a frame at least.
    [[nodiscard]] Tensor of(std::span<const float> sound) const;

private:
    /// A triangle over consecutive bins of the spectrum.
    struct Band {
        std::size_t first = 0;
        std::vector<double> weights;
    };

    void makeBands();
    [[nodiscard]] bool isCentred() const { return kind_ != AudioFeatures::MlperfKws; }
    [[nodiscard]] std::vector<double> melEnergies(std::span<const float> sound) const;
    void takeLogarithms(std::vector<double>& energies) const;
    [[nodiscard]] std::vector<double> cepstrumOf(std::span<const double> levels) const;

    AudioFeatures kind_;
    Sizes sizes_;
    std::int64_t fft_;
    std::vector<Band> bands_;
};

/// A picture of a sound: [mels, frames] in decibels, with the high bands first.
Tensor spectrogramOf(const Tensor& sound);

}  // namespace lowerdeck
