#include "device_connectors/runner/plugins/ethos_u/npu/weight_order.h"

#include <algorithm>

#include "device_connectors/runner/plugins/ethos_u/npu/state.h"
#include "device_connectors/runner/plugins/ethos_u/npu/weight_codec.h"

namespace lowerdeck::npu {
namespace {

using Index = std::int64_t;

Index roundedUp(Index value, Index multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

/// Up to 8×8 taps of a kernel, which the NPU takes in one pass.
struct Subkernel {
    Index top;
    Index left;
    Index height;
    Index width;
};

std::vector<Subkernel> subkernelsOf(const WeightLayout& layout) {
    std::vector<Subkernel> parts;
    for (Index top = 0; top < layout.height; top += layout.subkernelHeight) {
        for (Index left = 0; left < layout.width; left += layout.subkernelWidth)
            parts.push_back({top, left, std::min(layout.subkernelHeight, layout.height - top),
                             std::min(layout.subkernelWidth, layout.width - left)});
    }
    if (layout.isU85) std::ranges::stable_sort(parts, {}, &Subkernel::left);
    return parts;
}

/// Moves one stream's weights to their places.
class Unpacker {
public:
    Unpacker(const WeightLayout& layout, std::span<const std::int16_t> stream, Weights& weights)
        : layout_(layout), stream_(stream), weights_(weights) {}

    /// A U65's cores have every other output channel each.
    void unpackForU55(int core) {
        const Index outputs = (layout_.outputs + layout_.streams - 1 - core) / layout_.streams;
        const Index blockDepth =
            std::max<Index>(1, (layout_.blockDepth + layout_.streams - 1 - core) / layout_.streams);
        const Index inputBlock = layout_.isKernelFirst || layout_.isWide ? 16 : 32;
        const std::vector<Subkernel> subkernels = subkernelsOf(layout_);
        for (Index block = 0; block < outputs; block += blockDepth) {
            const Index end = std::min(block + blockDepth, outputs);
            for (Index input = 0; input < layout_.inputs; input += inputBlock) {
                const Index passes =
                    layout_.isKernelFirst ? std::min(inputBlock, layout_.inputs - input) : 1;
                for (const Subkernel& part : subkernels) {
                    for (Index pass = 0; pass < passes; pass += 8) {
                        for (Index first = block; first < end; first += layout_.microblockDepth)
                            microblockOfU55(part, first * layout_.streams + core, input + pass,
                                            inputBlock);
                    }
                }
            }
        }
    }

    /// Every other block of outputs takes the blocks of inputs backwards.
    void unpackForU85(int decoder) {
        const std::vector<Subkernel> subkernels = subkernelsOf(layout_);
        const Index inputBlock = inputBlockOfU85(layout_);
        const Index passDepth = passDepthOfU85(layout_);
        const Index inputBlocks = (layout_.inputs + inputBlock - 1) / inputBlock;
        for (Index block = 0; block < layout_.outputs; block += layout_.blockDepth) {
            const Index end = std::min(block + layout_.blockDepth, layout_.outputs);
            for (Index turn = 0; turn < inputBlocks; ++turn) {
                const Index input =
                    inputBlock *
                    (block / layout_.blockDepth % 2 == 0 ? turn : inputBlocks - 1 - turn);
                for (const Subkernel& part : subkernels) {
                    for (Index pass = input; pass < std::min(input + inputBlock, layout_.inputs);
                         pass += passDepth) {
                        for (Index first = block; first < end; first += layout_.microblockDepth)
                            microblockOfU85(part, first, decoder, pass);
                    }
                }
            }
        }
    }

    static Index inputBlockOfU85(const WeightLayout& layout) {
        if (layout.isDepthwise) return 1;
        if (layout.isKernelFirst) return 16;
        if (layout.isSparse) return layout.isWide ? 64 : 128;
        return layout.macs <= 256 && layout.microblockDepth == 16 ? 32 : 64;
    }

    static Index passDepthOfU85(const WeightLayout& layout) {
        return layout.isKernelFirst && layout.isWide && !layout.isSparse ? 8
                                                                         : inputBlockOfU85(layout);
    }

    /// Taps come in groups of so many, and the last one is padded.
    static Index tapGroupOfU85(const WeightLayout& layout) {
        if (layout.isDepthwise) return 10;
        if (!layout.isKernelFirst) return 1;
        return layout.isWide || layout.isSparse ? 10 : 5;
    }

private:
    void microblockOfU55(const Subkernel& part, Index firstOutput, Index firstInput,
                         Index inputBlock) {
        const Index run = layout_.isDepthwise ? 1 : 8;
        const Index depth = layout_.isDepthwise || layout_.isKernelFirst ? run : inputBlock;
        const Index taps = part.height * part.width;
        for (Index tap = 0; tap < taps; ++tap) {
            for (Index input = 0; input < depth; input += run) {
                for (Index output = 0; output < layout_.microblockDepth; ++output)
                    place(firstOutput + output * layout_.streams, part.top + tap / part.width,
                          part.left + tap % part.width, firstInput + input, run);
            }
        }
        Index group = layout_.isDepthwise ? 4 : 1;
        if (layout_.isKernelFirst) group = layout_.isWide ? 2 : 4;
        next_ += (roundedUp(taps, group) - taps) * depth * layout_.microblockDepth;
    }

    /// The taps of each phase of the stride come together, in a winding line.
    void microblockOfU85(const Subkernel& part, Index firstOutput, int decoder, Index firstInput) {
        const bool isStrided = layout_.isDepthwise || layout_.isKernelFirst;
        const Index strideY = isStrided ? layout_.strideY : 1;
        const Index strideX = isStrided ? layout_.strideX : 1;
        const Index group = tapGroupOfU85(layout_);
        const Index perTap = passDepthOfU85(layout_) * layout_.microblockDepth / layout_.streams;
        const bool hasGaps = layout_.isDepthwise && (layout_.isWide || layout_.macs > 256);
        Index gap = 0;
        if (hasGaps) gap = layout_.macs <= 512 ? 2 : 6;
        Index taps = 0;
        for (Index phase = 0; phase < strideY * strideX; ++phase) {
            const Index top = phase / strideX;
            const Index left = phase % strideX;
            const Index columns = (part.width - left + strideX - 1) / strideX;
            for (Index line = 0; top + line * strideY < part.height; ++line) {
                for (Index step = 0; step < columns; ++step) {
                    const Index column = line % 2 == 0 ? step : columns - 1 - step;
                    tapOfU85(part.top + top + line * strideY, part.left + left + column * strideX,
                             firstOutput, decoder, firstInput);
                    if (++taps % group == 0) next_ += gap * perTap;
                }
            }
        }
        if (taps % group != 0) next_ += (roundedUp(taps, group) - taps + gap) * perTap;
    }

    /// The decoders take turns at four outputs each.
    void tapOfU85(Index y, Index x, Index firstOutput, int decoder, Index firstInput) {
        const Index fullRun = layout_.isSparse ? 16 : 8;
        const Index run = layout_.isDepthwise ? 1 : fullRun;
        const Index depth = passDepthOfU85(layout_);
        for (Index input = 0; input < depth; input += run) {
            for (Index four = 4L * decoder; four < layout_.microblockDepth;
                 four += 4L * layout_.streams) {
                for (Index output = four; output < four + 4; ++output)
                    place(firstOutput + output, y, x, firstInput + input, run);
            }
        }
    }

    void place(Index output, Index y, Index x, Index input, Index run) {
        const Index count = std::min(run, layout_.inputs - input);
        if (output < layout_.outputs && count > 0) {
            if (next_ + count > std::ssize(stream_))
                throw Fault("an operation has too few weights");
            const Index tap = y * layout_.width + x;
            const Index at = layout_.isDepthwise
                                 ? tap * weights_.pitch + output
                                 : output * weights_.pitch + tap * layout_.inputs + input;
            std::copy_n(stream_.begin() + next_, count, weights_.values.begin() + at);
        }
        next_ += run;
    }

    const WeightLayout& layout_;
    std::span<const std::int16_t> stream_;
    Weights& weights_;
    Index next_ = 0;
};

/// The one fast stream holds the decoders' streams, a group of taps from each in turn.
std::vector<std::int16_t> shareOf(const std::vector<std::int16_t>& all, const WeightLayout& layout,
                                  int decoder) {
    const Index piece = layout.microblockDepth * Unpacker::passDepthOfU85(layout) *
                        Unpacker::tapGroupOfU85(layout) / layout.streams;
    std::vector<std::int16_t> share;
    for (Index at = decoder * piece; at + piece <= std::ssize(all); at += piece * layout.streams)
        share.insert(share.end(), all.begin() + at, all.begin() + at + piece);
    return share;
}

}  // namespace

Weights::Weights(std::int64_t rows, std::int64_t columns)
    : pitch(roundedUp(columns, lanes)), values(volume(1, roundedUp(rows, rowsAtOnce), pitch)) {}

Weights unpackWeights(const WeightLayout& layout, std::span<const ConstMemory> streams) {
    if (layout.microblockDepth < 4L * (layout.isU85 ? layout.streams : 1))
        throw Fault("the chip has no such microblock");
    const Index taps = layout.height * layout.width;
    Weights weights = layout.isDepthwise ? Weights(taps, layout.outputs)
                                         : Weights(layout.outputs, taps * layout.inputs);
    const std::vector<std::int16_t> fast =
        layout.isFast ? decodeFastWeights(streams[0]) : std::vector<std::int16_t>();
    // No order pads a weight to more than a microblock of a block of inputs.
    const std::size_t limit = volume(taps + 16, layout.outputs + 64, layout.inputs + 127);
    for (int stream = 0; stream < layout.streams; ++stream) {
        const std::vector<std::int16_t> decoded = layout.isFast
                                                      ? shareOf(fast, layout, stream)
                                                      : decodeWeights(streams[stream], 4 * limit);
        Unpacker unpacker(layout, decoded, weights);
        if (layout.isU85) {
            unpacker.unpackForU85(stream);
        } else {
            unpacker.unpackForU55(stream);
        }
    }
    return weights;
}

}  // namespace lowerdeck::npu
