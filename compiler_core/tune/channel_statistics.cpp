#include "compiler_core/tune/channel_statistics.h"

#include <algorithm>

#include "compiler_core/execute/interpreter.h"
#include "compiler_core/execute/parallel.h"

namespace lowerdeck {
namespace {

std::vector<ChannelStatistics> statisticsOf(const Tensor& tensor, std::int64_t axis) {
    const Shape& shape = tensor.shape();
    const std::size_t run = elementCount({shape.begin() + axis + 1, shape.end()});
    std::vector<ChannelStatistics> channels(shape[axis]);
    const double share = static_cast<double>(channels.size()) / static_cast<double>(tensor.size());
    for (std::span<const float> rest = tensor.elements<float>(); !rest.empty();) {
        for (ChannelStatistics& channel : channels) {
            float low = 0;
            float high = 0;
            float squares = 0;
            int active = 0;
            for (const float value : rest.first(run)) {
                low = std::min(low, value);
                high = std::max(high, value);
                squares += value * value;
                active += value != 0 ? 1 : 0;
            }
            channel.merge({low, high, squares, static_cast<double>(active)}, share);
            rest = rest.subspan(run);
        }
    }
    return channels;
}

}  // namespace

void ChannelStatistics::merge(const ChannelStatistics& other, double weight) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
    meanSquare += weight * other.meanSquare;
    active += weight * other.active;
}

Result<StatisticsByChannel> measureChannels(Graph graph,
                                            std::span<const ChannelGroup::Member> values,
                                            std::span<const Tensors> samples,
                                            const Progress& progress) {
    graph.outputs.clear();
    for (const auto& value : values) graph.outputs.push_back(value.id);
    const Interpreter interpreter = LD_TRY(Interpreter::create(graph));
    std::vector<std::vector<std::vector<ChannelStatistics>>> bySample(samples.size());
    const auto measure = [&](std::size_t sample) -> Result<void> {
        const Tensors tensors = LD_TRY(interpreter.fork().run(samples[sample]));
        for (std::size_t i = 0; i < values.size(); ++i)
            bySample[sample].push_back(statisticsOf(tensors[i], values[i].axis));
        return {};
    };
    LD_TRY(forEachWithTorch(samples.size(), measure, progress, "Measuring channels"));

    StatisticsByChannel all;
    const double weight = 1 / static_cast<double>(samples.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        std::vector<ChannelStatistics>& channels = all[values[i].id];
        channels.resize(bySample[0][i].size());
        for (const auto& sample : bySample) {
            for (std::size_t channel = 0; channel < channels.size(); ++channel)
                channels[channel].merge(sample[i][channel], weight);
        }
    }
    return all;
}

}  // namespace lowerdeck
