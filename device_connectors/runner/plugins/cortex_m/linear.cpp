// Products of matrices whose rows both run along the summed dimension.

#include "device_connectors/runner/plugins/cortex_m/kernels.h"
#include "device_connectors/runner/plugins/cortex_m/matrix.h"

namespace lowerdeck::cortex_m {
namespace {

void multiplyRows(std::span<const int8_t> input, size_t depth, int32_t offset, const Matrix& matrix,
                  const Requantization& requantization, int8_t* out) {
    std::vector<int16_t> row(matrix.pitch());
    std::vector<int32_t> sums(requantization.rescales.size());
    for (size_t start = 0; start < input.size(); start += depth, out += sums.size()) {
        widen(&input[start], depth, offset, row.data());
        matrix.multiply(row.data(), sums.data());
        requantization.store(sums.data(), out);
    }
}

}  // namespace

void linear(Call& call) {
    const Tensor tensor = call.tensor();
    const Tensor out = call.out();
    require(tensor.dim() > 0 && out.dim() > 0 && tensor.numel() > 0 && out.numel() > 0,
            "a tensor has no rows");
    const size_t depth = tensor.sizes().back();
    const size_t features = out.sizes().back();
    const auto input = elements<int8_t>(tensor);
    const auto weights = elements<int8_t>(call.tensor(), features * depth);
    const auto bias = call.optionalInt32s(features);
    const auto kernelSum = call.optionalInt32s(features);
    const int32_t inputOffset = call.offset();
    const Matrix matrix(weights.data(), features, depth, call.offset());
    const int32_t zeroPoint = call.integer();
    const auto multipliers = call.integers();
    const auto shifts = call.integers();
    require(!multipliers.empty() && !shifts.empty(), "the multiplier or the shift is missing");
    const int32_t high = call.integer();
    const int32_t low = call.integer();

    // Helium reads only the kernel sum, which holds the bias and the input offset's share, and
    // other cores only the bias. A program that has just one of them was written for the core that
    // reads it.
    const bool summed = !kernelSum.empty() && (helium() || bias.empty());
    const Requantization requantization{summed ? kernelSum : bias,
                                        std::vector(features, Rescale(multipliers[0], shifts[0])),
                                        zeroPoint,
                                        {low, high}};
    multiplyRows(input, depth, summed ? 0 : inputOffset, matrix, requantization,
                 elements<int8_t>(out, input.size() / depth * features).data());
}

// What the schema calls the operands' zero points are offsets.
void batchMatmul(Call& call) {
    const Tensor a = call.tensor();
    const int32_t offsetA = call.offset();
    const Tensor b = call.tensor();
    const int32_t offsetB = call.offset();
    const int32_t zeroPoint = call.integer();
    const auto rescale = Rescale::read(call);
    const Tensor out = call.out();
    require(a.dim() == 3 && b.dim() == 3 && a.numel() > 0 && b.numel() > 0,
            "a tensor is empty or not 3-D");
    const int64_t rows = a.size(1);
    const int64_t columns = b.size(1);
    const int64_t depth = a.size(2);
    require(a.size(0) == b.size(0) && b.size(2) == depth &&
                std::ranges::equal(out.sizes(), std::array<int64_t, 3>{a.size(0), rows, columns}),
            "the shapes do not fit each other");

    const Requantization requantization{{}, std::vector(columns, rescale), zeroPoint, {}};
    for (int64_t batch = 0; batch < a.size(0); ++batch) {
        const Matrix matrix(&elements<int8_t>(b)[batch * columns * depth], columns, depth, offsetB);
        multiplyRows(elements<int8_t>(a).subspan(batch * rows * depth, rows * depth), depth,
                     offsetA, matrix, requantization,
                     &elements<int8_t>(out)[batch * rows * columns]);
    }
}

}  // namespace lowerdeck::cortex_m
