#include "device_connectors/runner/plugins/ethos_u/npu/activation.h"

#include <algorithm>

namespace lowerdeck::npu {

Activation::Activation(const State& state, const FeatureMap& output) {
    if (state.chip.isU85) {
        setUpU85(state, output);
    } else {
        setUpU55(state, output);
    }
}

void Activation::setUpU55(const State& state, const FeatureMap& output) {
    constexpr int firstTable = 16;
    constexpr int forcesUInt8 = 2;
    constexpr int forcesInt16 = 5;
    const int function = state.registers.bits(Register::Activation, 0, 5);
    const int forced = state.registers.bits(Register::Activation, 12, 3);
    const bool isSigned = forced == 0 ? output.isSigned : forced != forcesUInt8;
    if (forced != 0 || output.elementBytes <= 2) clampTo(state.registers, isSigned);
    if (function == 0) return;
    if (function < firstTable) throw Fault("the built-in tanh and sigmoid are not simulated");
    const bool isWide = forced == 0 ? output.elementBytes > 1 : forced == forcesInt16;
    kind_ = {isWide ? 16 : 8, isSigned, output.elementBytes};
    table_ = within<const std::byte>(
        state.internal, state.chip.internalBytes - 2048 + (function - firstTable) * 256L,
        tableBytes());
}

void Activation::setUpU85(const State& state, const FeatureMap& output) {
    switch (state.registers.bits(Register::Activation, 0, 5)) {
        case 0: kind_ = {0, output.isSigned}; break;
        case 1: kind_ = {8, false, 1}; break;
        case 4: kind_ = {8, true, 1}; break;
        case 5: kind_ = {8, true, 2}; break;
        case 7: kind_ = {8, true, 4}; break;
        case 8: kind_ = {16, true, 2}; break;
        case 9: kind_ = {16, true, 4}; break;
        default: throw Fault("the built-in tanh and sigmoid are not simulated");
    }
    if (!state.registers.flag(Register::Activation, 12)) clampTo(state.registers, kind_.isSigned);
    if (kind_.inputBits != 0)
        table_ = within<const std::byte>(
            state.internal, state.registers.bits(Register::Activation, 5, 3) * tableBytes(),
            tableBytes());
}

void Activation::clampTo(const Registers& registers, bool isSigned) {
    low = registers.number(Register::ActivationMin, isSigned);
    high = registers.number(Register::ActivationMax, isSigned);
}

std::int64_t Activation::tableBytes() const {
    return kind_.inputBits == 16 ? 2048 : 256 * kind_.outputBytes;
}

void Activation::lookUp(std::span<std::int64_t> values) const {
    if (kind_.inputBits == 0) return;
    const std::int64_t count = std::int64_t{1} << kind_.inputBits;
    for (std::int64_t& value : values) {
        const std::int64_t index = (value + (kind_.isSigned ? count / 2 : 0)) & (count - 1);
        if (kind_.inputBits == 16) {
            const auto [base, slope] =
                numberAt<std::array<std::int16_t, 2>>(table_, (index >> 7) * 4);
            const std::int64_t fine = base * 128L + slope * (index & 127);
            value = kind_.outputBytes > 2
                        ? fine
                        : std::clamp<std::int64_t>((fine + 64) >> 7, INT16_MIN, INT16_MAX);
        } else if (kind_.outputBytes == 1) {
            value = std::to_integer<std::int64_t>(table_[index]);
        } else {
            value = kind_.outputBytes == 2 ? numberAt<std::int16_t>(table_, 2 * index)
                                           : numberAt<std::int32_t>(table_, 4 * index);
        }
    }
}

}  // namespace lowerdeck::npu
