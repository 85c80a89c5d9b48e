#include "compiler_core/tune/equalize.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "compiler_core/tune/channel_statistics.h"

namespace lowerdeck {
namespace {

using Factors = std::vector<float>;

constexpr double tiny = 1e-30;

/// A layer's weights, summarized for each pair of an output and an input channel.
struct WeightTable {
    std::int64_t outputs;
    std::int64_t inputs;  // of one group
    std::int64_t groups;
    double taps;
    std::vector<float> maxAbs;     // [outputs, inputs]
    std::vector<double> energies;  // the sum of the squares that read each input channel

    WeightTable(const Graph& graph, ValueId layer) : groups(groupCount(graph[layer].op)) {
        const Tensor& weights = *graph.constant(graph[layer].weights());
        outputs = weights.shape()[0];
        inputs = weights.shape()[1];
        const std::size_t run = weights.size() / (outputs * inputs);
        taps = static_cast<double>(run);
        maxAbs.resize(outputs * inputs);
        energies.resize(inputs * groups);
        const float* next = weights.elements<float>().data();
        for (std::int64_t out = 0; out < outputs; ++out) {
            for (std::int64_t in = 0; in < inputs; ++in) {
                for (std::size_t tap = 0; tap < run; ++tap, ++next) {
                    maxAbs[out * inputs + in] =
                        std::max(maxAbs[out * inputs + in], std::abs(*next));
                    energies[firstInput(out) + in] += double{*next} * *next;
                }
            }
        }
    }

    [[nodiscard]] std::int64_t firstInput(std::int64_t out) const {
        return out / (outputs / groups) * inputs;
    }
};

/// The variance of rounding to steps of that size.
double noiseOf(double step) {
    return step * step / 12;
}

struct Reader {
    WeightTable table;
    WeightFormat format;
    std::span<const ChannelStatistics> input;
    double activationSteps;
};

/// A layer with one scale for all its output channels.
struct Writer {
    Factors maxAbs;
    double quantMax;
    double inputEnergy;  // the expected sum of squares of what one output reads
};

/// Estimates what a choice of factors does to the results of a group's readers.
class GroupModel {
public:
    GroupModel(const TuningContext& context, const ChannelGroup& group,
               const StatisticsByChannel& statistics, double maxFactor)
        : maxFactor_(maxFactor),
          saturates_(group.saturates),
          isGated_(!group.gates.empty()),
          usage_(group.channels) {
        const Graph& graph = context.reference;
        for (const auto& member : group.members) noteUsage(statistics.at(member.id));
        for (const auto& [id, planned] : context.layers) {
            const WeightFormat format = context.formats.at(id);
            const ValueId input = graph[id].input();
            if (isAmong(id, group.readers)) {
                const auto [lowest, highest] = integerRange(context.plan.graph[planned].type.dtype);
                readers_.push_back({WeightTable(graph, id), format, statistics.at(input),
                                    static_cast<double>(highest - lowest)});
            }
            if (isAmong(id, group.writers) && !format.perChannel)
                noteWriter(WeightTable(graph, id), format, statistics.at(input));
        }
    }

    /// None if no candidate is clearly better than leaving the group alone.
    [[nodiscard]] std::optional<Factors> best() const {
        if (readers_.empty()) return {};
        // The powers of the activations' range, of the readers' weights and of the writers'.
        constexpr std::array<std::array<double, 3>, 11> candidates{{{0.25, 0, 0},
                                                                    {0.5, 0, 0},
                                                                    {0.75, 0, 0},
                                                                    {1, 0, 0},
                                                                    {0.25, 0.25, 0},
                                                                    {0.5, 0.25, 0},
                                                                    {0.5, 0.5, 0},
                                                                    {0.75, 0.25, 0},
                                                                    {0, 0.5, 0},
                                                                    {0, 0.5, 0.5},
                                                                    {0.25, 0.25, 0.5}}};
        constexpr double maxNoiseRatio = 0.9;
        double least = maxNoiseRatio * noiseWith(Factors(usage_.size(), 1));
        std::optional<Factors> chosen;
        for (const auto& powers : candidates) {
            Factors factors = factorsFor(powers);
            if (const double noise = noiseWith(factors); noise < least) {
                least = noise;
                chosen = std::move(factors);
            }
        }
        return chosen;
    }

private:
    void noteUsage(std::span<const ChannelStatistics> channels) {
        ChannelStatistics all;
        for (const ChannelStatistics& channel : channels) all.merge(channel, 0);
        // Behind a gate every channel reaches the same floor, which would leave none room to grow.
        if (isGated_) all.low = std::min(all.low, -all.high);
        for (std::size_t i = 0; i < channels.size(); ++i) {
            usage_[i] = std::max({usage_[i], channels[i].high / (all.high + tiny),
                                  channels[i].low / (all.low - tiny)});
        }
    }

    void noteWriter(const WeightTable& table, WeightFormat format,
                    std::span<const ChannelStatistics> input) {
        Writer writer{{}, static_cast<double>(format.quantMax()), 0};
        for (std::int64_t out = 0; out < table.outputs; ++out) {
            writer.maxAbs.push_back(std::ranges::max(
                std::span(table.maxAbs).subspan(out * table.inputs, table.inputs)));
        }
        for (const ChannelStatistics& channel : input)
            writer.inputEnergy +=
                channel.meanSquare * table.taps / static_cast<double>(table.groups);
        writers_.push_back(std::move(writer));
    }

    /// They leave the range of every value of the group as it is.
    [[nodiscard]] Factors factorsFor(const std::array<double, 3>& powers) const {
        // Other samples take a single channel further than these did.
        constexpr double headroom = 1.25;
        std::vector<double> raw(usage_.size());
        double widest = tiny;
        for (std::size_t i = 0; i < raw.size(); ++i) {
            double energy = tiny;
            for (const Reader& reader : readers_) energy += reader.table.energies[i];
            double maxAbs = tiny;
            for (const Writer& writer : writers_)
                maxAbs = std::max<double>(maxAbs, writer.maxAbs[i]);
            raw[i] = std::pow(std::max(usage_[i], 1 / maxFactor_), -powers[0]) *
                     std::pow(energy, powers[1] / 2) * std::pow(maxAbs, -powers[2]);
            widest = std::max(widest, raw[i] * usage_[i]);
        }
        Factors factors(raw.size());
        for (std::size_t i = 0; i < raw.size(); ++i) {
            const double limit = std::clamp(1 / (headroom * usage_[i] + tiny), 1.0, maxFactor_);
            factors[i] = static_cast<float>(
                std::clamp(raw[i] / widest, saturates_ ? 1 : 1 / maxFactor_, limit));
        }
        return factors;
    }

    [[nodiscard]] static double weightNoise(const Reader& reader, const Factors& factors) {
        const WeightTable& table = reader.table;
        std::vector<double> steps(table.outputs);
        std::vector<double> energies(table.outputs);
        for (std::int64_t out = 0; out < table.outputs; ++out) {
            for (std::int64_t in = 0; in < table.inputs; ++in) {
                const std::int64_t channel = table.firstInput(out) + in;
                const double factor = factors[channel];
                steps[out] = std::max(steps[out], table.maxAbs[out * table.inputs + in] / factor);
                energies[out] += factor * factor * reader.input[channel].meanSquare * table.taps;
            }
        }
        if (!reader.format.perChannel) std::ranges::fill(steps, std::ranges::max(steps));
        double noise = 0;
        for (std::size_t out = 0; out < steps.size(); ++out)
            noise += noiseOf(steps[out] / reader.format.quantMax()) * energies[out];
        return noise;
    }

    /// The variance that the writers' one scale adds to each channel.
    [[nodiscard]] double writerNoise(const Factors& factors) const {
        double noise = 0;
        for (const Writer& writer : writers_) {
            float maxAbs = 0;
            for (std::size_t i = 0; i < factors.size(); ++i)
                maxAbs = std::max(maxAbs, writer.maxAbs[i] * factors[i]);
            noise += noiseOf(maxAbs / writer.quantMax) * writer.inputEnergy;
        }
        return noise;
    }

    /// The sum over the readers, each relative to its signal.
    [[nodiscard]] double noiseWith(const Factors& factors) const {
        // Error-compensating rounding comes later, and removes much of the weights' share.
        constexpr double weightShare = 0.3;
        const double written = weightShare * writerNoise(factors);
        double total = 0;
        for (const Reader& reader : readers_) {
            double low = 0;
            double high = 0;
            double gain = 0;
            double signal = tiny;
            for (std::size_t i = 0; i < factors.size(); ++i) {
                const ChannelStatistics& channel = reader.input[i];
                low = std::min<double>(low, channel.low * factors[i]);
                high = std::max<double>(high, channel.high * factors[i]);
                gain += reader.table.energies[i] * channel.active / (factors[i] * factors[i]);
                signal += reader.table.energies[i] * channel.meanSquare;
            }
            const double read = gain * (noiseOf((high - low) / reader.activationSteps) + written);
            total += (read + weightShare * weightNoise(reader, factors)) / signal;
        }
        return total;
    }

    double maxFactor_;
    bool saturates_;
    bool isGated_;
    std::vector<double> usage_;  // the largest share of any member's range that a channel reaches
    std::vector<Reader> readers_;
    std::vector<Writer> writers_;
};

/// The groups' members, and what the layers with one scale read.
std::vector<ChannelGroup::Member> valuesToMeasure(const TuningContext& context,
                                                  std::span<const ChannelGroup> groups) {
    std::map<ValueId, std::int64_t> axes;
    for (const auto& [id, format] : context.formats) {
        const Node& layer = context.reference[id];
        if (!format.perChannel) axes[layer.input()] = layer.channelAxis();
    }
    for (const ChannelGroup& group : groups) {
        for (const auto& member : group.members) axes[member.id] = member.axis;
    }
    std::vector<ChannelGroup::Member> values;
    values.reserve(axes.size());
    for (const auto& [id, axis] : axes) values.push_back({id, axis});
    return values;
}

}  // namespace

Result<Rescalings> equalize(const TuningContext& context, std::span<const Tensors> samples,
                            const Progress& progress, const std::set<Hash>& gates,
                            double maxFactor) {
    const Graph& graph = context.reference;
    std::vector<ChannelGroup> groups = channelGroups(graph, gates);
    std::erase_if(groups, [&](const ChannelGroup& group) {
        return std::ranges::any_of(
            group.members, [&](auto member) { return context.clips[member.id].has_value(); });
    });
    Rescalings rescalings;
    if (groups.empty()) return rescalings;
    StatisticsByChannel statistics =
        LD_TRY(measureChannels(graph, valuesToMeasure(context, groups), samples, progress));
    for (std::size_t i = 0; i < groups.size(); ++i) {
        LD_TRY(progress.report("Equalizing", i, groups.size()));
        for (const ValueId id : groups[i].gates) {
            const float floor = graph[id].as<Unary>()->responsiveRange().low;
            for (ChannelStatistics& channel : statistics.at(graph[id].input()))
                channel.low = std::max(channel.low, floor);
        }
        const std::optional<Factors> factors =
            GroupModel(context, groups[i], statistics, maxFactor).best();
        if (!factors) continue;
        for (const ValueId id : groups[i].writers) rescalings[graph[id].key].output = *factors;
        for (const ValueId id : groups[i].gates) rescalings[graph[id].key].output = *factors;
        for (const ValueId id : groups[i].readers) rescalings[graph[id].key].input = *factors;
    }
    return rescalings;
}

}  // namespace lowerdeck
