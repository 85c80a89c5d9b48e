#include "compiler_core/data/audio/features.h"

#include <bit>
#include <cmath>
#include <complex>
#include <kissfft/kissfft.hh>
#include <limits>
#include <numbers>
#include <numeric>

#include "compiler_core/base/ranges.h"

namespace lowerdeck {
namespace {

using std::numbers::pi;

double real(std::int64_t count) {
    return static_cast<double>(count);
}

/// HTK's scale; or Slaney's, which is linear up to 1 kHz.
struct MelScale {
    static constexpr double knee = 15;
    static constexpr double hertzPerMel = 200.0 / 3;

    bool slaney = false;

    [[nodiscard]] static double logStep() { return std::log(6.4) / 27; }
    [[nodiscard]] double melOf(double hertz) const {
        if (!slaney) return std::log1p(hertz / 700);
        return hertz < 1000 ? hertz / hertzPerMel : knee + std::log(hertz / 1000) / logStep();
    }
    [[nodiscard]] double hertzOf(double mel) const {
        if (!slaney) return 700 * std::expm1(mel);
        return mel < knee ? mel * hertzPerMel : 1000 * std::exp((mel - knee) * logStep());
    }
};

/// Beyond its ends the sound is mirrored, or silent.
double sampleAt(std::span<const float> sound, std::int64_t index, bool mirrors) {
    const std::int64_t last = std::ssize(sound) - 1;
    if (mirrors) index = last - std::abs(last - std::abs(index));
    return index >= 0 && index <= last ? sound[index] : 0;
}

}  // namespace

FeatureExtractor::FeatureExtractor(AudioFeatures kind, Sizes sizes)
    : kind_(kind),
      sizes_(sizes),
      fft_(kind == AudioFeatures::MlperfKws
               ? static_cast<std::int64_t>(std::bit_ceil<std::uint64_t>(sizes.window))
               : sizes.window) {
    makeBands();
}

void FeatureExtractor::makeBands() {
    const MelScale scale{kind_ == AudioFeatures::Whisper || kind_ == AudioFeatures::MlperfAnomaly};
    const double low = scale.melOf(kind_ == AudioFeatures::MlperfKws ? 20 : 0);
    const double high =
        scale.melOf(kind_ == AudioFeatures::MlperfKws ? 4000 : real(sizes_.rate) / 2);
    // TensorFlow's triangles are straight in mels, and the others' in hertz.
    const auto place = [&](double mel) {
        return kind_ == AudioFeatures::MlperfKws ? mel : scale.hertzOf(mel);
    };
    const auto edge = [&](std::int64_t index) {
        return place(std::lerp(low, high, real(index) / real(sizes_.mels + 1)));
    };
    for (std::int64_t mel = 0; mel < sizes_.mels; ++mel) {
        const std::array corners{edge(mel), edge(mel + 1), edge(mel + 2)};
        const double height = scale.slaney ? 2 / (corners[2] - corners[0]) : 1;
        Band& band = bands_.emplace_back();
        for (std::int64_t bin = 0; bin <= fft_ / 2; ++bin) {
            const double at = place(scale.melOf(real(bin * sizes_.rate) / real(fft_)));
            const double weight = std::min((at - corners[0]) / (corners[1] - corners[0]),
                                           (corners[2] - at) / (corners[2] - corners[1]));
            if (weight <= 0) continue;
            if (band.weights.empty()) band.first = bin;
            band.weights.push_back(height * weight);
        }
    }
}

std::int64_t FeatureExtractor::width() const {
    return sizes_.coefficients > 0 ? sizes_.coefficients : sizes_.mels;
}

std::int64_t FeatureExtractor::framesOf(std::int64_t samples) const {
    if (isCentred()) return samples / sizes_.hop + (kind_ == AudioFeatures::Whisper ? 0 : 1);
    return samples < sizes_.window ? 0 : (samples - sizes_.window) / sizes_.hop + 1;
}

std::int64_t FeatureExtractor::samplesFor(std::int64_t frames) const {
    const std::int64_t beyond = (frames + (kind_ == AudioFeatures::Whisper ? 1 : 0)) * sizes_.hop +
                                (isCentred() ? 0 : sizes_.window);
    // Models are trained on round lengths, such as a second.
    const std::int64_t tenth = sizes_.rate / 10;
    const std::int64_t round = (beyond - 1) / tenth * tenth;
    return round > 0 && framesOf(round) == frames ? round : beyond - 1;
}

std::vector<double> FeatureExtractor::melEnergies(std::span<const float> sound) const {
    const float peak = std::ranges::max(sound);
    const double gain = kind_ == AudioFeatures::MlperfKws && peak > 0 ? 1 / double{peak} : 1;
    std::vector<double> window(sizes_.window);
    for (std::int64_t i = 0; i < sizes_.window; ++i)
        window[i] = gain * (1 - std::cos(2 * pi * real(i) / real(sizes_.window))) / 2;
    const kissfft<double> fft(fft_, /*inverse=*/false);
    std::vector<std::complex<double>> samples(fft_);
    std::vector<std::complex<double>> spectrum(fft_);
    std::vector<double> bins(fft_ / 2 + 1);
    std::vector<double> energies;
    for (std::int64_t frame = 0; frame < framesOf(std::ssize(sound)); ++frame) {
        const std::int64_t start = frame * sizes_.hop - (isCentred() ? sizes_.window / 2 : 0);
        bool isSilent = true;  // as most of Whisper's half minute often is
        for (std::int64_t i = 0; i < sizes_.window; ++i) {
            samples[i] =
                window[i] * sampleAt(sound, start + i, kind_ != AudioFeatures::MlperfAnomaly);
            isSilent &= samples[i].real() == 0;
        }
        if (!isSilent) fft.transform(samples.data(), spectrum.data());
        for (std::size_t bin = 0; bin < bins.size(); ++bin) {
            const double power = isSilent ? 0 : std::norm(spectrum[bin]);
            bins[bin] = kind_ == AudioFeatures::MlperfKws ? std::sqrt(power) : power;
        }
        for (const Band& band : bands_)
            energies.push_back(std::inner_product(band.weights.begin(), band.weights.end(),
                                                  &bins[band.first], 0.0));
    }
    return energies;
}

void FeatureExtractor::takeLogarithms(std::vector<double>& energies) const {
    constexpr double rangeDb = 80;
    const double floor = std::max(std::ranges::max(energies) * std::pow(10, -rangeDb / 10), 1e-10);
    for (double& value : energies) {
        switch (kind_) {
            case AudioFeatures::Mfcc: value = 10 * std::log10(std::max(value, floor)); break;
            case AudioFeatures::Whisper: value = std::log10(std::max(value, floor)) / 4 + 1; break;
            case AudioFeatures::MlperfAnomaly:
                value = 10 * std::log10(value + std::numeric_limits<double>::epsilon());
                break;
            default: value = std::log(value + 1e-6);
        }
    }
}

/// The orthonormal DCT-II, except that TensorFlow does not scale the first coefficient down.
std::vector<double> FeatureExtractor::cepstrumOf(std::span<const double> levels) const {
    const std::int64_t mels = sizes_.mels;
    std::vector<double> cosines;
    for (std::int64_t k = 0; k < sizes_.coefficients; ++k) {
        const double scale =
            std::sqrt((k == 0 && kind_ != AudioFeatures::MlperfKws ? 1 : 2) / real(mels));
        for (std::int64_t mel = 0; mel < mels; ++mel)
            cosines.push_back(scale * std::cos(pi / real(mels) * (real(mel) + 0.5) * real(k)));
    }
    std::vector<double> cepstrum;
    for (auto frame = levels.begin(); frame != levels.end(); frame += mels) {
        for (auto row = cosines.begin(); row != cosines.end(); row += mels)
            cepstrum.push_back(std::inner_product(frame, frame + mels, row, 0.0));
    }
    return cepstrum;
}

Tensor FeatureExtractor::of(std::span<const float> sound) const {
    std::vector<double> values = melEnergies(sound);
    takeLogarithms(values);
    if (sizes_.coefficients > 0) values = cepstrumOf(values);
    const Shape shape{std::ssize(values) / width(), width()};
    return Tensor::of(shape, std::move(values)).cast(DType::Float32);
}

Tensor spectrogramOf(const Tensor& sound) {
    constexpr std::int64_t mels = 64;
    constexpr std::int64_t columns = 96;
    const std::int64_t hop = std::max<std::int64_t>(elementCount(sound.shape()) / columns, 1);
    const Tensor levels =
        FeatureExtractor(AudioFeatures::Mfcc, {.window = 512, .hop = hop, .mels = mels})
            .of(sound.elements<float>());
    const std::int64_t frames = levels.shape()[0];
    std::vector<float> picture(levels.size());
    for (std::int64_t i = 0; i < std::ssize(picture); ++i)
        picture[(mels - 1 - i % mels) * frames + i / mels] = levels.elements<float>()[i];
    return Tensor::of({mels, frames}, std::move(picture));
}

}  // namespace lowerdeck
