// The two halves of every kernel with weights: products into int32, and the way back to int8.

#pragma once

#include <array>
#include <vector>

#include "device_connectors/runner/plugins/cortex_m/fixed_point.h"

namespace lowerdeck::cortex_m {

inline void widen(const int8_t* from, int64_t count, int32_t offset, int16_t* to) {
    for (int64_t i = 0; i < count; ++i) to[i] = static_cast<int16_t>(from[i] + offset);
}

// Weights as int16, padded with zeros to whole vectors and whole blocks of rows.
class Matrix {
public:
    Matrix(const int8_t* weights, int64_t rows, int64_t columns, int32_t offset)
        : rows_(rows),
          pitch_((columns + lanes - 1) / lanes * lanes),
          weights_((rows + blockRows - 1) * pitch_) {
        for (int64_t row = 0; row < rows; ++row)
            widen(weights + row * columns, columns, offset, weights_.data() + row * pitch_);
    }

    // The length of a vector to multiply.
    [[nodiscard]] int64_t pitch() const { return pitch_; }

    void multiply(const int16_t* vector, int32_t* sums) const {
        for (int64_t first = 0; first < rows_; first += blockRows) {
            const int16_t* block = weights_.data() + first * pitch_;
            std::array<int32_t, blockRows> partial{};
            for (int64_t i = 0; i < pitch_; ++i)
                for (int64_t row = 0; row < blockRows; ++row)
                    partial[row] += vector[i] * block[row * pitch_ + i];
            std::copy_n(partial.begin(), std::min(blockRows, rows_ - first), sums + first);
        }
    }

private:
    static constexpr int64_t lanes = 8;
    static constexpr int64_t blockRows = 4;

    int64_t rows_;
    int64_t pitch_;
    std::vector<int16_t> weights_;
};

struct Requantization {
    std::span<const int32_t> bias;  // Empty for none.
    std::vector<Rescale> rescales;  // One for each channel.
    int32_t zeroPoint;
    Clamp clamp;

    void store(const int32_t* sums, int8_t* __restrict out) const {
        for (size_t i = 0; i < rescales.size(); ++i)
            out[i] = clamp.apply(rescales[i](sums[i] + (bias.empty() ? 0 : bias[i])) + zeroPoint);
    }
};

}  // namespace lowerdeck::cortex_m
