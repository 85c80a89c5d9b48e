#include <algorithm>

#include "device_connectors/runner/plugins/ethos_u/npu/state.h"

namespace lowerdeck::npu {
namespace {

using Index = std::int64_t;

/// The source or the target of a transfer, whose rows lie in planes.
struct Side {
    Index address;
    Index rowStride = 0;
    Index planeStride = 0;
    bool isIndexed = false;

    [[nodiscard]] Index addressOf(Index plane, Index row, Index index) const {
        return address + plane * planeStride + (isIndexed ? index : row) * rowStride;
    }
};

}  // namespace

void transfer(State& state) {
    using enum Register;
    const Registers& registers = state.registers;
    const Index length = registers.word(DmaLength);
    const int sourceMode = registers.bits(DmaSourceRegion, 9, 2);
    const int mode =
        state.chip.isU85 ? sourceMode : std::max(sourceMode, registers.bits(DmaTargetRegion, 9, 2));
    const Index rows = mode > 0 ? registers.number(DmaRows) : 1;
    const Index planes = mode > 1 ? registers.number(DmaPlanes) : 1;
    volume(planes, rows, std::max<Index>(length / 16, 1));

    const auto sideOf = [&](Register region, Register address, Register strides) -> Side {
        if (state.chip.isU85)
            return {registers.word(address), registers.signedWord(strides),
                    registers.signedWord(strides + 1), registers.flag(region, 11)};
        if (registers.bits(region, 9, 2) == 0)
            return {registers.word(address), length, rows * length};
        return {registers.word(address), length + registers.signedWord(DmaSourceStrides),
                rows * length + registers.signedWord(DmaSourceStrides + 1)};
    };
    const Side from = sideOf(DmaSourceRegion, DmaSource, DmaSourceStrides);
    const Side to = sideOf(DmaTargetRegion, DmaTarget, DmaTargetStrides);
    const ConstMemory source = registers.flag(DmaSourceRegion, 8)
                                   ? state.internal
                                   : state.regions.readable(registers.region(DmaSourceRegion));
    const Memory target = registers.flag(DmaTargetRegion, 8)
                              ? state.internal
                              : state.regions.writable.at(registers.region(DmaTargetRegion));

    Index nextIndex = registers.word(DmaIndices);
    for (Index plane = 0; plane < planes; ++plane, nextIndex += registers.word(DmaIndexGap)) {
        for (Index row = 0; row < rows; ++row, nextIndex += 4) {
            Index index = 0;
            if (from.isIndexed || to.isIndexed) {
                index = numberAt<std::uint32_t>(
                    state.regions.readable(registers.region(DmaIndexRegion)), nextIndex);
                if (index > registers.word(DmaMaxIndex))
                    throw Fault("an index lies outside its table");
            }
            const ConstMemory bytes = within(source, from.addressOf(plane, row, index), length);
            std::memmove(within(target, to.addressOf(plane, row, index), length).data(),
                         bytes.data(), length);
        }
    }
}

}  // namespace lowerdeck::npu
