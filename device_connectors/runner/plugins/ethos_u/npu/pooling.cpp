#include <numeric>

#include "device_connectors/runner/plugins/ethos_u/npu/output_stage.h"
#include "device_connectors/runner/plugins/ethos_u/npu/window.h"

namespace lowerdeck::npu {
namespace {

using Index = std::int64_t;

/// A U55 has the first three.
enum class Pooling : std::uint8_t { Max, Average, SumOfChannels, Sum, None, Min, ArgMaxX, ArgMaxY };

class Pool {
public:
    Pool(const State& state, Pooling mode)
        : mode_(mode),
          window_(state.registers),
          depth_(state.registers.size(mode == Pooling::SumOfChannels ? Register::IfmDepth
                                                                     : Register::OfmDepth)),
          // Without padding, a U55 leaves the division to the output's scale.
          divides_(mode == Pooling::Average && (state.chip.isU85 || window_.isPadded())) {
        if (mode != Pooling::None) window_.read(state, depth_, identity(), image_);
    }

    void computeRow(Index y, OutputStage& output) const {
        const std::span<const std::int64_t> carried = output.carried(y);
        if (carried.empty()) {
            std::ranges::fill(output.row, identity());
        } else {
            std::ranges::copy(carried, output.row.begin());
        }
        for (Index x = 0; mode_ != Pooling::None && x < output.width; ++x) {
            const std::span<std::int64_t> pixel =
                std::span(output.row).subspan(x * output.depth, output.depth);
            if (mode_ >= Pooling::ArgMaxX) {
                findMax(y, x, pixel);
                continue;
            }
            forEachTap(y, x,
                       [&](const std::int64_t* values, Index /*tap*/) { combine(values, pixel); });
            if (divides_) divide(pixel, window_.y.tapsInside(y) * window_.x.tapsInside(x));
        }
    }

private:
    [[nodiscard]] std::int64_t identity() const {
        if (mode_ == Pooling::Max || mode_ >= Pooling::ArgMaxX) return INT32_MIN;
        return mode_ == Pooling::Min ? INT32_MAX : 0;
    }

    template <typename Visit>
    void forEachTap(Index y, Index x, Visit visit) const {
        for (Index down = 0; down < window_.y.reach; ++down) {
            const Index start =
                (y * window_.y.stride + down) * window_.x.padded() + x * window_.x.stride;
            for (Index across = 0; across < window_.x.reach; ++across)
                visit(image_.data() + (start + across) * depth_,
                      mode_ == Pooling::ArgMaxY ? down : across);
        }
    }

    void combine(const std::int64_t* values, std::span<std::int64_t> pixel) const {
        const auto with = [&](auto function) {
            std::transform(pixel.begin(), pixel.end(), values, pixel.begin(), function);
        };
        if (mode_ == Pooling::SumOfChannels) {
            pixel[0] = std::reduce(values, values + depth_, pixel[0]);
        } else if (mode_ == Pooling::Max) {
            with(std::ranges::max);
        } else if (mode_ == Pooling::Min) {
            with(std::ranges::min);
        } else {
            with(std::plus());
        }
    }

    static void divide(std::span<std::int64_t> pixel, Index count) {
        if (count <= 0) throw Fault("an average has nothing but padding");
        for (std::int64_t& sum : pixel) sum = (2 * sum + (sum < 0 ? -count : count)) / (2 * count);
    }

    /// The accumulator has the first largest value in its low 16 bits, and its place above them.
    void findMax(Index y, Index x, std::span<std::int64_t> pixel) const {
        for (Index channel = 0; channel < depth_; ++channel) {
            std::int64_t largest = INT64_MIN;
            forEachTap(y, x, [&](const std::int64_t* values, Index tap) {
                if (values[channel] <= largest) return;
                largest = values[channel];
                pixel[channel] = tap << 16 | (largest & 0xffff);
            });
        }
    }

    Pooling mode_;
    Window window_;
    Index depth_;
    bool divides_;
    std::vector<std::int64_t> image_;
};

}  // namespace

void pool(State& state, int mode) {
    if (!state.chip.isU85 && mode > 2) throw Fault("the chip has no such pooling");
    const Pool pool(state, static_cast<Pooling>(mode));
    OutputStage output(state);
    for (Index y = 0; y < output.height; ++y) {
        pool.computeRow(y, output);
        output.finish(y);
    }
}

}  // namespace lowerdeck::npu
