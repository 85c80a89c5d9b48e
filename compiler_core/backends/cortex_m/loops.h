#pragma once

#include <array>
#include <map>
#include <string_view>

#include "compiler_core/program/method.h"

// A kernel's instructions are linear in how often each of its loops runs.
namespace lowerdeck::cortex_m {

inline constexpr std::size_t maxLoops = 8;

struct Loops {
    std::string_view path;  // through the kernel; it names a row of rates
    std::array<std::int64_t, maxLoops> trips{};
};

/// `path` may point into the instruction.
Loops loopsOf(const Method& method, const Instruction& instruction, bool helium);

/// One kernel call, with its shapes as they lie in memory.
class CallView {
public:
    CallView(const Method& method, const Instruction& instruction, bool helium);

    const KernelCall& call;
    const bool helium;
    const Shape result;
    const std::int64_t elements;      // of the result
    const std::int64_t elementBytes;  // of the result

    [[nodiscard]] Shape shapeOf(Operand operand) const;
    [[nodiscard]] Shape shape(std::size_t index) const { return shapeOf(get<Operand>(index)); }
    template <typename T>
    [[nodiscard]] const T& get(std::size_t index) const {
        return std::get<T>(call.arguments.at(index));
    }
    /// A window's height and width, from a list that may give one number for both, or none.
    [[nodiscard]] Pair pair(std::size_t index, Pair otherwise = {}) const;

private:
    const Method& method_;
};

/// How much of its windows a kernel finds inside the image, summed over one channel's result.
struct Coverage {
    std::int64_t rows = 0;
    std::int64_t taps = 0;
};

struct Sliding {
    Pair kernel;
    Pair stride;
    Pair padding;
    Pair dilation{1, 1};

    [[nodiscard]] Coverage over(Pair from, Pair to) const;
};

constexpr std::int64_t chunksOf(std::int64_t count, std::int64_t size) {
    return (count + size - 1) / size;
}

/// The channels that Helium's depthwise convolution takes at a time.
inline constexpr std::int64_t depthwiseBlock = 124;

/// With many channels a transposed convolution convolves with mirrored weights. Otherwise it keeps
/// rows of sums.
constexpr bool mirrorsWeights(std::int64_t stride, std::int64_t inputChannels) {
    return stride <= 2 && inputChannels > 16;
}

/// The product of the dimensions before `dim`, which counts from the end if it is negative.
std::int64_t countBefore(const Shape& shape, std::int64_t dim);

using LoopTable = std::map<std::string_view, Loops (*)(const CallView& view)>;
LoopTable cmsisNnLoops();
LoopTable portableLoops();

}  // namespace lowerdeck::cortex_m
