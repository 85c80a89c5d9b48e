#include "compiler_core/tune/sparsity.h"

namespace lowerdeck {

bool isTwoOfFour(const Tensor& weights) {
    const Shape& shape = weights.shape();
    if (shape.size() < 2 || shape[1] % 4 != 0 || weights.size() == 0) return false;
    const std::span<const float> values = weights.elements<float>();
    const std::size_t taps = values.size() / shape[0] / shape[1];
    for (std::size_t group = 0; group < values.size(); group += 4 * taps) {
        for (std::size_t tap = 0; tap < taps; ++tap) {
            int zeros = 0;
            for (std::size_t channel = 0; channel < 4; ++channel)
                zeros += values[group + channel * taps + tap] == 0 ? 1 : 0;
            if (zeros < 2) return false;
        }
    }
    return true;
}

}  // namespace lowerdeck
