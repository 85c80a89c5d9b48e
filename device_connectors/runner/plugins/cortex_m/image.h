// What convolutions and pools share: tensors stored as NHWC, and their windows' arguments.

#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "device_connectors/runner/plugins/cortex_m/call.h"

namespace lowerdeck::cortex_m {

// The order of a tensor's sizes. Its memory is NHWC in both.
enum class Layout : uint8_t { Nchw, Nhwc };

// As ExecuTorch's kernels decide it: by the sizes alone where the dim order makes no difference.
inline bool isChannelsLast(const Tensor& tensor) {
    if (tensor.dim() != 4) return false;
    return tensor.size(1) == 1 || (tensor.size(2) == 1 && tensor.size(3) == 1) ||
           std::ranges::equal(tensor.dim_order(), std::array{0, 2, 3, 1});
}

inline bool isContiguous(const Tensor& tensor) {
    int last = -1;
    for (const int dim : tensor.dim_order()) {
        if (tensor.size(dim) > 1 && dim < std::exchange(last, dim)) return false;
    }
    return true;
}

struct Image {
    int8_t* data;
    int64_t batches, height, width, channels;

    static Image of(const Tensor& tensor, Layout layout) {
        require(tensor.dim() == 4 && tensor.numel() > 0, "a tensor is empty or not 4-D");
        int8_t* data = elements<int8_t>(tensor).data();
        if (layout == Layout::Nhwc) {
            require(isContiguous(tensor), "a tensor is not contiguous");
            return {data, tensor.size(0), tensor.size(1), tensor.size(2), tensor.size(3)};
        }
        require(isChannelsLast(tensor), "a tensor is not channels-last");
        return {data, tensor.size(0), tensor.size(2), tensor.size(3), tensor.size(1)};
    }

    [[nodiscard]] bool contains(int64_t y, int64_t x) const {
        return y >= 0 && y < height && x >= 0 && x < width;
    }

    [[nodiscard]] int8_t* pixel(int64_t batch, int64_t y, int64_t x) const {
        return data + ((batch * height + y) * width + x) * channels;
    }

    void forEachPixel(const auto& visit) const {
        for (int64_t batch = 0; batch < batches; ++batch)
            for (int64_t y = 0; y < height; ++y)
                for (int64_t x = 0; x < width; ++x) visit(batch, y, x);
    }
};

// A stride, padding, dilation or kernel size.
struct Pair {
    int64_t y, x;

    static Pair of(std::span<const int64_t> values, int64_t min) {
        require(values.size() == 2, "a window's argument does not have two values");
        require(values[0] >= min && values[1] >= min, "a window's argument is too small");
        return {Call::narrow<int32_t>(values[0]), Call::narrow<int32_t>(values[1])};
    }

    bool operator==(const Pair&) const = default;
};

}  // namespace lowerdeck::cortex_m
