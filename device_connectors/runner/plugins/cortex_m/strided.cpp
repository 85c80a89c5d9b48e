// Kernels that index up to four dimensions. All but pad take a tensor's memory to be contiguous,
// whatever its dim order says.

#include <executorch/runtime/core/exec_aten/util/tensor_util.h>

#include <numeric>
#include <vector>

#include "device_connectors/runner/plugins/cortex_m/kernels.h"

namespace lowerdeck::cortex_m {
namespace {

constexpr int64_t maxRank = 4;
using Dims = std::array<int64_t, maxRank>;

// With leading ones.
Dims sizesOf(const Tensor& tensor) {
    require(tensor.dim() <= maxRank, "a tensor has more than four dimensions");
    Dims sizes{1, 1, 1, 1};
    std::ranges::copy(tensor.sizes(), sizes.end() - tensor.dim());
    return sizes;
}

// A dimension of size 1 gets the stride 0, so it broadcasts.
Dims stridesOf(const Dims& sizes) {
    Dims strides{};
    int64_t stride = 1;
    for (int64_t dim = maxRank - 1; dim >= 0; --dim) {
        strides[dim] = sizes[dim] == 1 ? 0 : stride;
        stride *= sizes[dim];
    }
    return strides;
}

int64_t offsetOf(const Dims& index, const Dims& strides) {
    return std::inner_product(index.begin(), index.end(), strides.begin(), int64_t{0});
}

// Calls `visit(element, index)` in memory order.
void forEachElement(std::span<int8_t> data, const Dims& sizes, const auto& visit) {
    Dims index{};
    for (int8_t& element : data) {
        visit(element, index);
        for (int64_t dim = maxRank - 1; dim >= 0 && ++index[dim] == sizes[dim]; --dim)
            index[dim] = 0;
    }
}

void broadcast(Call& call, const auto& operation) {
    const Tensor a = call.tensor();
    const Tensor b = call.tensor();
    const Dims sizesA = sizesOf(a);
    const Dims sizesB = sizesOf(b);
    Dims sizes{};
    std::ranges::transform(sizesA, sizesB, sizes.begin(), [](int64_t x, int64_t y) {
        require(x == y || x == 1 || y == 1, "the shapes do not broadcast");
        return x == 1 ? y : x;
    });
    const std::vector<Tensor::SizesType> shape(sizes.end() - std::max(a.dim(), b.dim()),
                                               sizes.end());
    require(executorch::runtime::resize_tensor(call.out(), {shape.data(), shape.size()}) ==
                executorch::runtime::Error::Ok,
            "the output does not have the broadcast shape");
    const auto left = elements<int8_t>(a);
    const auto right = elements<int8_t>(b);
    const Dims stridesA = stridesOf(sizesA);
    const Dims stridesB = stridesOf(sizesB);
    forEachElement(elements<int8_t>(call.out()), sizes, [&](int8_t& out, const Dims& index) {
        out = operation(left[offsetOf(index, stridesA)], right[offsetOf(index, stridesB)]);
    });
}

}  // namespace

void minimum(Call& call) {
    broadcast(call, std::ranges::min);
}

void maximum(Call& call) {
    broadcast(call, std::ranges::max);
}

void transpose(Call& call) {
    const Tensor tensor = call.tensor();
    const auto permutation = call.integers();
    const Dims inputSizes = sizesOf(tensor);
    const int64_t rank = tensor.dim();
    constexpr Dims identity{0, 1, 2, 3};
    require(rank > 0 && std::ranges::is_permutation(permutation, std::span(identity).first(rank)),
            "the dimensions are not a permutation");
    Dims order = identity;
    std::ranges::transform(permutation, order.end() - rank,
                           [&](int64_t dim) { return dim + maxRank - rank; });
    const auto permuted = [&](const Dims& dims) {
        return Dims{dims[order[0]], dims[order[1]], dims[order[2]], dims[order[3]]};
    };
    require(call.out().dim() == rank && sizesOf(call.out()) == permuted(inputSizes),
            "the output does not have the permuted shape");
    // CMSIS-NN mistakes these identities for a swap of the last two dimensions.
    if (order == identity && (rank == 2 || (rank == 4 && helium()))) order = {0, 1, 3, 2};

    const auto input = elements<int8_t>(tensor);
    const Dims strides = permuted(stridesOf(inputSizes));
    forEachElement(elements<int8_t>(call.out(), input.size()), permuted(inputSizes),
                   [&](int8_t& out, const Dims& index) { out = input[offsetOf(index, strides)]; });
}

// The amounts are in memory order.
void pad(Call& call) {
    const Tensor tensor = call.tensor();
    const auto before = call.integers();
    const auto after = call.integers();
    const auto value = static_cast<int8_t>(call.integer());
    require(tensor.dim() > 0, "the input has no dimensions");
    require(before.size() == maxRank && after.size() == maxRank,
            "the padding does not have four values");
    Dims sizes = sizesOf(tensor);
    if (isChannelsLast(tensor)) sizes = {sizes[0], sizes[2], sizes[3], sizes[1]};
    Dims padded{};
    int64_t count = 1;
    for (int64_t dim = 0; dim < maxRank; ++dim) {
        require(before[dim] >= 0 && after[dim] >= 0, "the padding is negative");
        padded[dim] =
            sizes[dim] + Call::narrow<int32_t>(before[dim]) + Call::narrow<int32_t>(after[dim]);
        count = Call::narrow<int32_t>(count * Call::narrow<int32_t>(padded[dim]));
    }

    const int8_t* input = elements<int8_t>(tensor).data();
    forEachElement(
        elements<int8_t>(call.out(), count), padded, [&](int8_t& out, const Dims& index) {
            bool inside = true;
            for (int64_t dim = 0; dim < maxRank; ++dim)
                inside =
                    inside && index[dim] >= before[dim] && index[dim] < before[dim] + sizes[dim];
            out = inside ? *input++ : value;
        });
}

}  // namespace lowerdeck::cortex_m
