// The numbers and bit fields are those of Arm's interface definitions for the U65 and the U85.

#pragma once

#include <array>
#include <cstdint>

namespace lowerdeck::npu {

enum class Opcode : std::uint8_t {
    Stop = 0x00,
    Interrupt = 0x01,
    Convolution = 0x02,
    Depthwise = 0x03,
    Pool = 0x05,
    Elementwise = 0x06,
    Resize = 0x07,
    StartDma = 0x10,
    WaitForDma = 0x11,
    WaitForKernel = 0x12,
    MaskCounters = 0x13,
};

/// Those from 0x200 on are set by a command with a second word.
enum class Register : std::uint16_t {
    PadTop = 0x100,
    PadLeft = 0x101,
    PadRight = 0x102,
    PadBottom = 0x103,
    IfmDepth = 0x104,
    IfmPrecision = 0x105,
    IfmUpscale = 0x107,
    IfmBroadcast = 0x108,
    IfmZeroPoint = 0x109,
    IfmTileSizes = 0x10a,  // the first tile's width and height, and the second one's height
    IfmRegion = 0x10f,
    OfmWidth = 0x111,
    OfmHeight = 0x112,
    OfmDepth = 0x113,
    OfmPrecision = 0x114,
    OfmBlockDepth = 0x117,
    OfmZeroPoint = 0x118,
    OfmTileSizes = 0x11a,
    OfmRegion = 0x11f,
    KernelWidth = 0x120,
    KernelHeight = 0x121,
    KernelStride = 0x122,
    ParallelMode = 0x123,
    AccumulatorFormat = 0x124,
    Activation = 0x125,
    ActivationMin = 0x126,
    ActivationMax = 0x127,
    WeightRegion = 0x128,
    ScaleRegion = 0x129,
    ResizeXScale = 0x12a,
    ResizeYScale = 0x12b,
    ResizeXOffset = 0x12c,
    ResizeYOffset = 0x12d,
    WeightFormat = 0x12e,
    DmaSourceRegion = 0x130,
    DmaTargetRegion = 0x131,
    DmaRows = 0x132,
    DmaPlanes = 0x133,
    DmaIndexRegion = 0x134,
    Ifm2Broadcast = 0x180,
    Ifm2Scalar = 0x181,
    Ifm2Precision = 0x185,
    Ifm2ZeroPoint = 0x189,
    Ifm2TileSizes = 0x18a,
    Ifm2Region = 0x18f,

    IfmAddresses = 0x200,  // four tiles, then the strides of x, y and the bricks of channels
    OfmAddresses = 0x210,
    Weights = 0x220,  // an address, then a length
    Scales = 0x222,
    OfmScale = 0x224,
    IfmScale = 0x225,
    Ifm2Scale = 0x226,
    Scalar = 0x227,
    DmaSource = 0x230,
    DmaTarget = 0x231,
    DmaLength = 0x232,
    DmaSourceStrides = 0x233,  // of rows, then of planes; on a U65, the gaps on the strided side
    DmaTargetStrides = 0x235,
    DmaIndices = 0x237,
    DmaMaxIndex = 0x238,
    DmaIndexGap = 0x239,
    Ifm2Addresses = 0x280,
    MoreWeights = 0x290,   // of the other cores or decoders
    SecondScales = 0x292,  // on a U65
    ResizeXStep = 0x296,
    ResizeYStep = 0x297,
};

constexpr Register operator+(Register first, int offset) {
    return static_cast<Register>(static_cast<int>(first) + offset);
}

class Registers {
public:
    static constexpr unsigned twoWords = 0x200;

    void set(unsigned number, std::uint16_t parameter, std::uint32_t word) {
        parameters_.at(number) = parameter;
        words_.at(number) = word;
    }

    [[nodiscard]] int bits(Register name, int first, int count) const {
        return (parameters_[static_cast<unsigned>(name)] >> first) & ((1 << count) - 1);
    }
    [[nodiscard]] bool flag(Register name, int bit) const { return bits(name, bit, 1) != 0; }
    [[nodiscard]] int number(Register name, bool isSigned = false) const {
        const int stored = bits(name, 0, 16);
        return isSigned ? static_cast<std::int16_t>(stored) : stored;
    }
    /// Sizes are stored less one.
    [[nodiscard]] std::int64_t size(Register name) const { return number(name) + 1; }
    [[nodiscard]] int region(Register name) const { return bits(name, 0, 3); }
    [[nodiscard]] std::int64_t word(Register name) const {
        return words_[static_cast<unsigned>(name)];
    }
    [[nodiscard]] std::int64_t signedWord(Register name) const {
        return static_cast<std::int32_t>(word(name));
    }

private:
    std::array<std::uint16_t, 0x300> parameters_{};
    std::array<std::uint32_t, 0x300> words_{};
};

}  // namespace lowerdeck::npu
