#include "compiler_core/metrics/difference.h"

#include <algorithm>
#include <cmath>

namespace lowerdeck {

double snrDbOf(double signal, double noise) {
    if (noise == 0) return highestSnrDb;
    return std::clamp(10 * std::log10(signal / noise), -highestSnrDb, highestSnrDb);
}

void Difference::add(std::span<const float> actual, std::span<const float> reference) {
    Difference part;
    for (std::size_t i = 0; i < reference.size(); ++i) {
        if (!std::isfinite(reference[i])) continue;
        const bool finite = std::isfinite(actual[i]);
        const double wanted = reference[i];
        const double value = finite ? actual[i] : 0;
        const double error = std::abs(value - wanted);
        ++part.count;
        part.notFinite += finite ? 0 : 1;
        part.signal += wanted * wanted;
        part.noise += error * error;
        part.energy += value * value;
        part.product += value * wanted;
        part.absoluteError += error;
        part.maxAbsoluteError = std::max(part.maxAbsoluteError, error);
    }
    *this += part;
}

Result<void> Difference::add(const Tensor& actual, const Tensor& reference) {
    if (actual.size() != reference.size()) {
        return fail("a tensor of shape {} cannot be compared with one of shape {}", actual.shape(),
                    reference.shape());
    }
    const Tensor values = actual.cast(DType::Float32);
    const Tensor wanted = reference.cast(DType::Float32);
    add(values.elements<float>(), wanted.elements<float>());
    return {};
}

Difference& Difference::operator+=(const Difference& other) {
    count += other.count;
    notFinite += other.notFinite;
    signal += other.signal;
    noise += other.noise;
    energy += other.energy;
    product += other.product;
    absoluteError += other.absoluteError;
    maxAbsoluteError = std::max(maxAbsoluteError, other.maxAbsoluteError);
    return *this;
}

double Difference::cosine() const {
    if (signal == 0 || energy == 0) return signal == energy ? 1 : 0;
    return std::clamp(product / (std::sqrt(signal) * std::sqrt(energy)), -1.0, 1.0);
}

double Difference::meanAbsoluteError() const {
    return count == 0 ? 0 : absoluteError / static_cast<double>(count);
}

double logSumExp(std::span<const float> logits) {
    const float top = std::ranges::max(logits);
    double sum = 0;
    for (const float logit : logits) sum += std::exp(logit - top);
    return top + std::log(sum);
}

}  // namespace lowerdeck
