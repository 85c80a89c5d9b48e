#include "compiler_core/tune/layer_rows.h"

#include <algorithm>

namespace lowerdeck {

LayerRows::LayerRows(const Graph& graph, ValueId layer)
    : op_(graph[layer].op),
      input_(graph[graph[layer].input()].type.shape),
      output_(graph[layer].type.shape),
      weights_(graph[graph[layer].weights()].type.shape),
      groups_(groupCount(graph[layer].op)),
      width_(elementCount(weights_) / weights_[0]),
      positions_(elementCount(output_) / weights_[0]) {}

std::int64_t LayerRows::source(std::size_t axis, std::int64_t output, std::int64_t tap) const {
    std::int64_t coordinate = 0;
    if (const auto* op = std::get_if<Conv2d>(&op_)) {
        coordinate = output * op->stride[axis] - op->padding[axis] + tap * op->dilation[axis];
    } else {
        const auto& back = std::get<ConvTranspose2d>(op_);
        const std::int64_t spread = output + back.padding[axis] - tap * back.dilation[axis];
        coordinate = spread % back.stride[axis] == 0 ? spread / back.stride[axis] : -1;
    }
    return coordinate < input_[axis + 2] ? coordinate : -1;
}

void LayerRows::gather(const Tensor& input, std::int64_t position, std::span<float> rows) const {
    const std::span<const float> values = input.elements<float>();
    if (std::holds_alternative<Linear>(op_)) {
        std::ranges::copy(values.subspan(position * width_, width_), rows.begin());
        return;
    }
    const std::int64_t plane = input_[2] * input_[3];
    const std::int64_t taps = weights_[2] * weights_[3];
    const float* image = &values[position / (output_[2] * output_[3]) * input_[1] * plane];
    for (std::int64_t tap = 0; tap < taps; ++tap) {
        const std::int64_t y = source(0, position / output_[3] % output_[2], tap / weights_[3]);
        const std::int64_t x = source(1, position % output_[3], tap % weights_[3]);
        for (std::int64_t channel = 0; channel < input_[1]; ++channel) {
            rows[channel * taps + tap] =
                y < 0 || x < 0 ? 0 : image[channel * plane + y * input_[3] + x];
        }
    }
}

void LayerRows::gatherChannels(const Tensor& tensor, std::int64_t position,
                               std::span<float> row) const {
    const std::int64_t plane = std::holds_alternative<Linear>(op_) ? 1 : output_[2] * output_[3];
    const std::int64_t first = position / plane * outputs() * plane + position % plane;
    const std::span<const float> values = tensor.elements<float>();
    for (std::int64_t channel = 0; channel < outputs(); ++channel)
        row[channel] = values[first + channel * plane];
}

}  // namespace lowerdeck
