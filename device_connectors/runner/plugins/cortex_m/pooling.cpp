// Pools. Their windows leave the padding out.

#include <functional>
#include <vector>

#include "device_connectors/runner/plugins/cortex_m/fixed_point.h"
#include "device_connectors/runner/plugins/cortex_m/kernels.h"

namespace lowerdeck::cortex_m {
namespace {

struct Pool {
    Image input, out;
    Pair kernel, stride, padding;

    static Pool read(Call& call, Layout layout) {
        const Pool pool{Image::of(call.tensor(), layout), Image::of(call.out(), layout),
                        Pair::of(call.integers(), 1), Pair::of(call.integers(), 1),
                        Pair::of(call.integers(), 0)};
        require(pool.input.batches == pool.out.batches && pool.input.channels == pool.out.channels,
                "the input and the output differ in batches or channels");
        return pool;
    }

    // Folds each window with `reduce`, and stores `finish(total, count)`.
    void run(int32_t initial, const auto& reduce, const auto& finish) const {
        std::vector<int32_t> totals(out.channels);
        out.forEachPixel([&](int64_t batch, int64_t outY, int64_t outX) {
            const Pair origin{outY * stride.y - padding.y, outX * stride.x - padding.x};
            const Pair begin{std::max<int64_t>(origin.y, 0), std::max<int64_t>(origin.x, 0)};
            const Pair end{std::min(origin.y + kernel.y, input.height),
                           std::min(origin.x + kernel.x, input.width)};
            require(begin.y < end.y && begin.x < end.x, "a window lies outside the input");
            std::ranges::fill(totals, initial);
            for (int64_t y = begin.y; y < end.y; ++y)
                for (int64_t x = begin.x; x < end.x; ++x)
                    std::transform(totals.begin(), totals.end(), input.pixel(batch, y, x),
                                   totals.begin(), reduce);
            const int64_t count = (end.y - begin.y) * (end.x - begin.x);
            std::ranges::transform(totals, out.pixel(batch, outY, outX),
                                   [&](int32_t total) { return finish(total, count); });
        });
    }
};

int64_t pooledSize(int64_t size, int64_t kernel, int64_t stride, int64_t padding, bool ceilMode) {
    const int64_t travel = size + 2 * padding - kernel;
    if (!ceilMode) return travel / stride + 1;
    const int64_t last = travel / stride + (travel % stride != 0 ? 1 : 0);
    return last * stride < size + padding ? last + 1 : last;
}

}  // namespace

// The input and the output share their quantization, so the arguments that give it are unused.
void averagePool(Call& call, Layout layout) {
    const auto pool = Pool::read(call, layout);
    if (!call.legacy()) {
        const bool ceilMode = call.flag();
        const auto& [input, out, kernel, stride, padding] = pool;
        require(out.height == pooledSize(input.height, kernel.y, stride.y, padding.y, ceilMode) &&
                    out.width == pooledSize(input.width, kernel.x, stride.x, padding.x, ceilMode),
                "the output does not have the pooled shape");
    }
    pool.run(0, std::plus(), [](int32_t sum, int64_t count) {
        return static_cast<int8_t>((sum > 0 ? sum + count / 2 : sum - count / 2) / count);
    });
}

void maxPool(Call& call, Layout layout) {
    const auto pool = Pool::read(call, layout);
    require(Pair::of(call.integers(), 1) == Pair{1, 1}, "the dilation is not 1");
    require(!call.flag(), "ceil_mode is not supported");
    const auto zeroPoint = call.integer<int8_t>();
    require(call.integer<int8_t>() == zeroPoint, "the zero points differ");
    const Clamp clamp{call.integer<int8_t>(), call.integer<int8_t>()};
    require(clamp.low <= clamp.high, "the activation's range is empty");
    pool.run(
        INT8_MIN, [](int32_t a, int32_t b) { return std::max(a, b); },
        [&](int32_t max, int64_t /*count*/) { return clamp.apply(max); });
}

}  // namespace lowerdeck::cortex_m
