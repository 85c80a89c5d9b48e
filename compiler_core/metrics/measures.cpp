#include "compiler_core/metrics/measures.h"

#include <cmath>
#include <numeric>

#include "compiler_core/base/parallel.h"

namespace lowerdeck {
namespace {

/// A value that is not finite counts as 0, as in a Difference.
double finite(float value) {
    return std::isfinite(value) ? value : 0;
}

struct Plane {
    std::int64_t height = 0;
    std::int64_t width = 0;
    std::vector<double> values;
};

/// Where the window fits whole.
Plane blurred(const Plane& plane, std::span<const double> window) {
    const std::int64_t lost = std::ssize(window) - 1;
    const std::int64_t width = plane.width - lost;
    std::vector<double> across(plane.height * width);
    Plane result{plane.height - lost, width, std::vector<double>((plane.height - lost) * width)};
    for (std::int64_t y = 0; y < plane.height; ++y) {
        for (std::int64_t tap = 0; tap <= lost; ++tap) {
            for (std::int64_t x = 0; x < width; ++x)
                across[y * width + x] += window[tap] * plane.values[y * plane.width + x + tap];
        }
    }
    for (std::int64_t y = 0; y < result.height; ++y) {
        for (std::int64_t tap = 0; tap <= lost; ++tap) {
            for (std::int64_t x = 0; x < width; ++x)
                result.values[y * width + x] += window[tap] * across[(y + tap) * width + x];
        }
    }
    return result;
}

/// Wang and others' SSIM, with their Gaussian window of 11 pixels, averaged over the channels.
double ssimOf(std::span<const float> first, std::span<const float> second, const Shape& shape,
              double range) {
    const std::size_t rank = shape.size();
    const bool channelsLast = rank == 4 && shape[3] <= 3 && shape[1] > 3;
    const std::int64_t height = shape[rank - (channelsLast ? 3 : 2)];
    const std::int64_t width = shape[rank - (channelsLast ? 2 : 1)];
    const std::int64_t channels = std::ssize(first) / height / width;
    const std::int64_t radius = std::min<std::int64_t>((std::min(height, width) - 1) / 2, 5);
    std::vector<double> window;
    for (std::int64_t i = -radius; i <= radius; ++i)
        window.push_back(std::exp(static_cast<double>(-i * i) / (2 * 1.5 * 1.5)));
    const double total = std::reduce(window.begin(), window.end());
    for (double& weight : window) weight /= total;

    double ssim = 0;
    for (std::int64_t channel = 0; channel < channels; ++channel) {
        const auto localMean = [&](const auto& of) {
            Plane plane{height, width, std::vector<double>(height * width)};
            for (std::int64_t i = 0; i < height * width; ++i) {
                const std::int64_t at =
                    channelsLast ? i * channels + channel : channel * height * width + i;
                plane.values[i] = of(finite(first[at]) / range, finite(second[at]) / range);
            }
            return blurred(plane, window).values;
        };
        const auto x = localMean([](double one, double) { return one; });
        const auto y = localMean([](double, double other) { return other; });
        const auto squares =
            localMean([](double one, double other) { return one * one + other * other; });
        const auto products = localMean(std::multiplies());
        for (std::size_t i = 0; i < x.size(); ++i) {
            const double means = x[i] * x[i] + y[i] * y[i];
            ssim += (2 * x[i] * y[i] + 1e-4) * (2 * (products[i] - x[i] * y[i]) + 9e-4) /
                    ((means + 1e-4) * (squares[i] - means + 9e-4)) / static_cast<double>(x.size());
        }
    }
    return ssim / static_cast<double>(channels);
}

void normalize(Embedding& embedding) {
    for (float& value : embedding) value = static_cast<float>(finite(value));
    const double length =
        std::sqrt(std::inner_product(embedding.begin(), embedding.end(), embedding.begin(), 1e-30,
                                     std::plus(), [](double a, double b) { return a * b; }));
    for (float& value : embedding) value = static_cast<float>(value / length);
}

}  // namespace

double pictureRangeOf(std::span<const float> values) {
    const auto [low, high] = std::ranges::minmax(values, {}, finite);
    const double span = finite(high) - std::min(finite(low), 0.0);
    if (span > 20 && span < 400) return 255;
    if (span > 2.5) return span;
    return low < -0.25F ? 2 : 1;
}

void RowMeasure::add(Task task, std::span<const float> actual, std::span<const float> reference,
                     const Shape& shape, double range) {
    difference_.add(actual, reference);
    for (std::size_t i = 0; i < actual.size(); ++i) {
        sum_ += finite(actual[i]);
        referenceSum_ += finite(reference[i]);
    }
    if (task == Task::Picture) ssim_ = ssimOf(actual, reference, shape, range);
}

std::array<float, 2> RowMeasure::measures(Task task, double range) const {
    const auto count = static_cast<double>(std::max<std::size_t>(difference_.count, 1));
    std::array both{difference_.meanAbsoluteError(), difference_.noise / count};
    if (task == Task::Picture) both = {snrDbOf(range * range, both[1]), ssim_};
    if (task == Task::Waveform) {
        // Of Le Roux and others, with the means taken out.
        const double product = difference_.product - sum_ * referenceSum_ / count;
        const double signal = difference_.signal - referenceSum_ * referenceSum_ / count;
        const double energy = difference_.energy - sum_ * sum_ / count;
        const double aligned = signal > 0 ? product * product / signal : 0;
        const bool isDead = energy <= 0 && signal > 0;
        both = {isDead ? -highestSnrDb : snrDbOf(aligned, std::max(energy - aligned, 0.0)), 0};
    }
    const auto single = [](double value) { return static_cast<float>(std::min(value, 1e38)); };
    return {single(both[0]), single(both[1])};
}

std::vector<std::vector<std::size_t>> nearestNeighbours(std::vector<Embedding> embeddings) {
    const std::size_t count = embeddings.size();
    const std::size_t searched = std::min<std::size_t>(count, 1000);
    std::vector<std::vector<std::size_t>> nearest(count);
    if (count < 2) return nearest;
    const auto wanted = static_cast<std::ptrdiff_t>(std::clamp<std::size_t>(searched / 4, 1, 10));
    std::ranges::for_each(embeddings, normalize);
    const auto search = [&](std::size_t index, std::size_t /*worker*/) -> Result<void> {
        const Embedding& own = embeddings[index];
        std::vector<std::pair<float, std::size_t>> others;
        for (std::size_t i = 0; i < searched; ++i) {
            const std::size_t other = i * count / searched;
            if (other != index)
                others.emplace_back(
                    -std::transform_reduce(own.begin(), own.end(), embeddings[other].begin(), 0.0F),
                    other);
        }
        std::ranges::partial_sort(others, others.begin() + wanted);
        for (const auto& [distance, other] : std::span(others).first(wanted))
            nearest[index].push_back(other);
        return {};
    };
    static_cast<void>(forEachIndex(count, search));  // which cannot fail
    return nearest;
}

}  // namespace lowerdeck
