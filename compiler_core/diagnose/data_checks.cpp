#include "compiler_core/diagnose/data_checks.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "compiler_core/base/text.h"
#include "compiler_core/diagnose/samples.h"

namespace lowerdeck {
namespace {

constexpr std::size_t minSamples = 16;
constexpr std::size_t probedSamples = 6;
constexpr double notablePercent = 1;

std::string shortText(double number) {
    return fmt::format("{:.3g}", number);
}

double standardDeviation(const Histogram& histogram) {
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (std::size_t bin = 0; bin < histogram.counts().size(); ++bin) {
        const auto weight = static_cast<double>(histogram.counts()[bin]);
        const double value = histogram.binStart(bin) + histogram.binWidth() / 2;
        count += weight;
        sum += weight * value;
        squares += weight * value * value;
    }
    const double mean = sum / count;
    return std::sqrt(std::max(squares / count - mean * mean, 0.0));
}

/// Between each element and the one `stride` further on.
double correlationAt(std::span<const float> values, std::size_t stride) {
    const double mean =
        std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    double product = 0;
    double squares = 0;
    for (std::size_t i = stride; i < values.size(); ++i) {
        product += (values[i] - mean) * (values[i - stride] - mean);
        squares += (values[i] - mean) * (values[i] - mean);
    }
    return squares > 0 ? product / squares : 1;
}

/// In a picture or a spectrogram neighbours are alike. Other inputs cannot be tested this way.
bool isNoise(const Tensor& input) {
    constexpr std::int64_t shortestSide = 8;
    constexpr std::size_t maxElements = std::size_t{1} << 16;
    const Shape& shape = input.shape();
    if (shape.size() != 4 || input.dtype() != DType::Float32) return false;
    const auto values = input.elements<float>().first(std::min(input.size(), maxElements));
    const double chance = std::max(4 / std::sqrt(static_cast<double>(values.size())), 0.05);
    const Shape strides = contiguousStrides(shape);
    int sides = 0;
    for (std::size_t axis = 1; axis < shape.size(); ++axis) {
        if (shape[axis] < shortestSide || strides[axis] * 2 > std::ssize(values)) continue;
        if (std::abs(correlationAt(values, strides[axis])) > chance) return false;
        ++sides;
    }
    return sides >= 2;
}

/// Training leaves the first layer's result at a moderate size, and its bias no larger than what
/// the input adds. Data on another scale upsets one or the other.
std::optional<Message> scaleWarning(const Graph& graph, const Statistics& statistics) {
    const auto first = std::ranges::find_if(
        graph.nodes, [](const Node& node) { return node.has(OpTrait::Affine | OpTrait::Generic); });
    if (first == graph.nodes.end() || !first->is<Conv2d, Linear>()) return {};
    const Histogram* read = statistics.find(graph[first->input()].key);
    const Tensor* weights = graph.constant(first->weights());
    const Tensor* bias = graph.constant(first->bias());
    if (read == nullptr || read->empty() || weights == nullptr || bias == nullptr ||
        weights->dtype() != DType::Float32 || bias->dtype() != DType::Float32 || bias->size() == 0)
        return {};
    const auto perChannel = [&](const Tensor& tensor) {
        const std::span<const float> values = tensor.elements<float>();
        return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) /
                         static_cast<double>(bias->size()));
    };
    const double deviation = standardDeviation(*read);
    const double swing = deviation * perChannel(*weights);
    const Interval range = read->range();
    const std::string name = displayName(graph, *first);
    if (deviation > 10 && swing > 20 * std::max(perChannel(*bias), 1.0)) {
        return warning(
                   "the calibration data may be mis-scaled: '{}' reads values from {} to {}, but "
                   "its weights suit much smaller ones; check scale, mean and std",
                   name, shortText(range.low), shortText(range.high))
            .at(name);
    }
    if (deviation > 0 && swing < 0.02 * perChannel(*bias)) {
        return warning(
                   "the calibration data may be mis-scaled: '{}' reads values from {} to {}, but "
                   "its weights suit much larger ones; check scale, mean and std",
                   name, shortText(range.low), shortText(range.high))
            .at(name);
    }
    return {};
}

}  // namespace

Result<std::vector<Message>> calibrationWarnings(const Graph& floats, const Statistics& statistics,
                                                 DataSet& data, const DataSource& source) {
    std::vector<Message> warnings;
    if (data.size() < minSamples) {
        warnings.push_back(warning(
            "ranges from fewer than {} calibration samples are often too narrow; there are {}",
            minSamples, data.size()));
    }
    if (source.location == randomLocation) return warnings;  // which warns of itself

    const std::vector<Sample> samples = LD_TRY(readSamples(data, probedSamples, floats));
    std::set<Hash> distinct;
    for (const Sample& sample : samples) distinct.insert(hashOf(sample.inputs));
    if (samples.size() > 1 && distinct.size() == 1 && !floats.inputs.empty()) {
        warnings.push_back(warning(
            "the calibration data repeats itself: {} samples from it are equal", samples.size()));
    }
    for (std::size_t i = 0; i < floats.inputs.size() && !samples.empty(); ++i) {
        const auto isNoisy = [&](const Sample& sample) { return isNoise(sample.inputs[i]); };
        if (!std::ranges::all_of(samples, isNoisy)) continue;
        warnings.push_back(warning(
            "the calibration data for '{}' looks like random noise, whose ranges are not those "
            "of real inputs",
            displayName(floats, floats[floats.inputs[i]])));
    }
    if (std::optional<Message> misScaled = scaleWarning(floats, statistics))
        warnings.push_back(*std::move(misScaled));
    return warnings;
}

std::optional<Interval> unclippedRange(const TensorType& type, Interval useful) {
    const std::optional<Interval> held = representableRange(type);
    if (!held) return {};
    const float margin = 1.01F * type.quantization->scale();
    Interval range;
    if (held->low - margin > useful.low) range.low = held->low - margin;
    if (held->high + margin < useful.high) range.high = held->high + margin;
    return range;
}

double percentOutside(const Histogram& histogram, Interval range) {
    if (histogram.range().low >= range.low && histogram.range().high <= range.high) return 0;
    const double width = histogram.binWidth();
    const double first = histogram.binStart(0);
    double outside = 0;
    double total = 0;
    for (std::size_t bin = 0; bin < histogram.counts().size(); ++bin) {
        const auto count = static_cast<double>(histogram.counts()[bin]);
        const double start = first + width * static_cast<double>(bin);
        total += count;
        if (start + width <= range.low || start > range.high) outside += count;
    }
    return total > 0 ? 100 * outside / total : 0;
}

std::vector<Message> saturationWarnings(std::vector<Saturation> layers, std::string_view samples) {
    constexpr std::size_t maxNamed = 3;
    std::erase_if(layers, [](const Saturation& it) { return it.clippedPercent < notablePercent; });
    std::ranges::stable_sort(layers, std::greater{}, &Saturation::clippedPercent);
    std::vector<Message> warnings;
    for (const auto& [layer, percent] :
         std::span(layers).first(std::min(layers.size(), maxNamed))) {
        warnings.push_back(warning("'{}' is saturated: its range clips {}% of its values on {}",
                                   layer.name, shortText(percent), samples)
                               .at(layer.origins.empty() ? "" : layer.origins.front()));
    }
    if (layers.size() > maxNamed) {
        warnings.push_back(warning("{} tensors in all clip over {}% of their values on {}",
                                   layers.size(), notablePercent, samples));
    }
    return warnings;
}

std::vector<Message> saturationWarnings(const Plan& plan, const Statistics& statistics,
                                        const std::map<std::string, Interval>& repaired) {
    const Graph& graph = plan.graph;
    const std::vector<Interval> useful = usefulRanges(graph);
    std::vector<Saturation> layers;
    for (const ValueId id : computedValues(graph)) {
        const Node& node = graph[id];
        const std::optional<Interval> unclipped = unclippedRange(node.type, useful[id]);
        const Histogram* histogram = unclipped ? statistics.find(node.key) : nullptr;
        if (histogram == nullptr || histogram->empty()) continue;
        if (node.has(OpTrait::Rearrangement)) continue;  // their input is the one that clips
        if (const double percent = percentOutside(*histogram, *unclipped);
            percent >= notablePercent)
            layers.push_back({layerAt(plan, id), percent});
    }
    std::erase_if(layers, [&](const Saturation& each) {
        return std::ranges::any_of(repaired, [&](const auto& clip) {
            // A conversion is called "quantize x".
            return split(each.layer.name, ' ').back() == split(clip.first, ':').front();
        });
    });
    return saturationWarnings(std::move(layers), "the calibration data");
}

Result<std::vector<Message>> mismatchWarnings(const Graph& floats, const Statistics& statistics,
                                              DataSet& data) {
    constexpr double widestRatio = 8;
    const std::vector<Sample> samples = LD_TRY(readSamples(data, probedSamples, floats));
    std::vector<Message> warnings;
    for (std::size_t i = 0; i < floats.inputs.size(); ++i) {
        const Node& input = floats[floats.inputs[i]];
        const Histogram* calibrated = statistics.find(input.key);
        if (calibrated == nullptr || calibrated->empty()) continue;
        Histogram seen;
        for (const Sample& sample : samples) seen.add(sample.inputs[i].elements<float>());
        if (seen.empty()) continue;
        const double now = standardDeviation(seen);
        const double then = standardDeviation(*calibrated);
        if (now <= widestRatio * then && then <= widestRatio * now) continue;
        warnings.push_back(warning(
            "the samples and the calibration data are scaled differently: '{}' goes from {} to {} "
            "here, and went from {} to {} there",
            displayName(floats, input), shortText(seen.range().low), shortText(seen.range().high),
            shortText(calibrated->range().low), shortText(calibrated->range().high)));
    }
    return warnings;
}

}  // namespace lowerdeck
