#include "device_connectors/runner/plugins/ethos_u/npu/output_stage.h"

#include <algorithm>

namespace lowerdeck::npu {
namespace {

enum class AccumulatorSource : std::uint8_t { Reset, Kept, SecondInput };

AccumulatorSource accumulatorSource(const State& state) {
    return state.chip.isU85 ? static_cast<AccumulatorSource>(
                                  state.registers.bits(Register::AccumulatorFormat, 4, 2))
                            : AccumulatorSource::Reset;
}

std::int64_t littleEndian(ConstMemory bytes, bool isSigned) {
    std::int64_t number = 0;
    std::memcpy(&number, bytes.data(), bytes.size());
    const std::size_t spare = 64 - 8 * bytes.size();
    return isSigned ? number << spare >> spare : number;
}

}  // namespace

Rounding outputRounding(const State& state) {
    return state.chip.isU85 ? static_cast<Rounding>(state.registers.bits(Register::OfmScale, 13, 3))
                            : roundingOfU55(state.registers.bits(Register::OfmPrecision, 14, 2));
}

Scale globalScale(const State& state) {
    const Registers& registers = state.registers;
    return {registers.word(Register::OfmScale), registers.bits(Register::OfmScale, 0, 6),
            outputRounding(state), state.chip.isU85 ? registers.bits(Register::OfmScale, 6, 5) : 0};
}

OutputStage::OutputStage(State& state, std::optional<Scale> scale)
    : height(state.registers.size(Register::OfmHeight)),
      width(state.registers.size(Register::OfmWidth)),
      depth(state.registers.size(Register::OfmDepth)),
      row(volume(height, width, depth) / height),
      state_(state),
      carriedInput_(!scale && accumulatorSource(state) == AccumulatorSource::SecondInput
                        ? std::optional(FeatureMap::secondInput(state))
                        : std::nullopt),
      carriesAccumulators_(!scale && accumulatorSource(state) == AccumulatorSource::Kept),
      keepsAccumulators_(!scale && state.chip.isU85 &&
                         state.registers.flag(Register::AccumulatorFormat, 6)),
      output_(FeatureMap::output(state)),
      activation_(state, output_),
      biases_(depth),
      multipliers_(depth),
      shifts_(depth),
      positiveTerms_(depth),
      negativeTerms_(depth) {
    if (carriesAccumulators_ && state.accumulators.size() != row.size() * height)
        throw Fault("an operation goes on from accumulators of another size");
    if (keepsAccumulators_) {
        state.accumulators.resize(row.size() * height);
    } else if (scale || state.registers.flag(Register::OfmPrecision, 8)) {
        const Scale only = scale.value_or(globalScale(state));
        for (std::int64_t channel = 0; channel < depth; ++channel) setChannel(channel, 0, only);
    } else {
        readScales();
    }
}

void OutputStage::setChannel(std::int64_t channel, std::int64_t bias, const Scale& scale) {
    biases_[channel] = bias;
    multipliers_[channel] = scale.multiplier;
    shifts_[channel] = scale.shift;
    positiveTerms_[channel] = scale.terms.positive;
    negativeTerms_[channel] = scale.terms.negative;
}

/// Ten bytes a channel: the bias, the multiplier and the shift. A U65's two cores take turns.
void OutputStage::readScales() {
    const Registers& registers = state_.registers;
    const bool isU85 = state_.chip.isU85;
    const bool isWide = isU85 && registers.flag(Register::AccumulatorFormat, 0);
    const std::size_t biasBytesOfU85 = isWide ? 6 : 4;
    const std::size_t biasBytes = isU85 ? biasBytesOfU85 : 5;
    const std::size_t multiplierBytes = isWide ? 2 : 4;
    const std::int64_t cores = !isU85 && registers.flag(Register::ParallelMode, 0) ? 2 : 1;
    const ConstMemory region = state_.regions.readable(registers.region(Register::ScaleRegion));
    const Rounding rounding = outputRounding(state_);
    for (std::int64_t channel = 0; channel < depth; ++channel) {
        const Register stream = channel % cores == 0 ? Register::Scales : Register::SecondScales;
        const ConstMemory entry =
            within(within(region, registers.word(stream), registers.word(stream + 1)),
                   channel / cores * 10, 10);
        const int shift = std::to_integer<int>(entry[biasBytes + multiplierBytes]) & 63;
        setChannel(
            channel, littleEndian(entry.first(biasBytes), true),
            {littleEndian(entry.subspan(biasBytes, multiplierBytes), false), shift, rounding});
    }
}

std::span<const std::int64_t> OutputStage::carried(std::int64_t y) {
    if (carriesAccumulators_)
        return std::span(state_.accumulators).subspan(y * row.size(), row.size());
    if (!carriedInput_) return {};
    carried_.resize(row.size());
    carriedInput_->read(y, width, depth, carried_.data(), depth);
    return carried_;
}

void OutputStage::addCarried(std::int64_t y) {
    const std::span<const std::int64_t> before = carried(y);
    for (std::size_t i = 0; i < before.size(); ++i) row[i] += before[i];
}

LOWERDECK_VECTORIZED void OutputStage::scaleRow() {
    const std::int64_t low = activation_.low;
    const std::int64_t high = activation_.high;
    const std::int64_t zeroPoint = output_.zeroPoint;
    const std::int64_t channels = depth;
    for (std::int64_t x = 0; x < width; ++x) {
        std::int64_t* pixel = row.data() + x * channels;
#pragma omp simd
        for (std::int64_t c = 0; c < channels; ++c) {
            const std::int64_t sum = pixel[c] + biases_[c];
            const std::int64_t ifPositive = positiveTerms_[c];
            const std::int64_t ifNegative = negativeTerms_[c];
            std::int64_t value =
                ((sum * multipliers_[c] + (sum < 0 ? ifNegative : ifPositive)) >> shifts_[c]) +
                zeroPoint;
            value = value < low ? low : value;
            pixel[c] = value > high ? high : value;
        }
    }
}

void OutputStage::finish(std::int64_t y) {
    if (keepsAccumulators_) {
        std::ranges::copy(row, state_.accumulators.begin() + y * std::ssize(row));
        return;
    }
    scaleRow();
    activation_.lookUp(row);
    store(y);
}

/// A U85 can reverse or transpose on the way out.
void OutputStage::store(std::int64_t y) {
    const int reversed =
        state_.chip.isU85 ? state_.registers.bits(Register::OfmPrecision, 9, 2) : 0;
    const int transposed =
        state_.chip.isU85 ? state_.registers.bits(Register::OfmPrecision, 11, 3) : 0;
    if (reversed == 0 && transposed == 0) {
        output_.write(y, 0, width, depth, row.data());
        return;
    }
    constexpr std::array<std::array<int, 3>, 8> orders{
        {{0, 1, 2}, {1, 0, 2}, {0, 2, 1}, {1, 2, 0}, {}, {}, {2, 0, 1}, {2, 1, 0}}};
    const std::array sizes{height, width, depth};
    const auto [first, second, third] = orders.at(transposed);
    for (std::int64_t x = 0; x < width; ++x) {
        for (std::int64_t channel = 0; channel < depth; ++channel) {
            std::array at{y, x, channel};
            if (reversed != 0) at[reversed - 1] = sizes[reversed - 1] - 1 - at[reversed - 1];
            output_.writeOne(at[first], at[second], at[third], row[x * depth + channel]);
        }
    }
}

}  // namespace lowerdeck::npu
