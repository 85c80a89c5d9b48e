#include "device_connectors/runner/plugins/ethos_u/npu/feature_map.h"

#include <algorithm>

#include "device_connectors/runner/plugins/ethos_u/npu/state.h"

namespace lowerdeck::npu {
namespace {

constexpr std::int64_t brickDepth = 16;

enum class Storage : std::uint8_t { Tiles, TilesInRow, Chained, None };

Storage storageOf(const State& state, Register precision) {
    return state.chip.isU85 ? static_cast<Storage>(state.registers.bits(precision, 14, 2))
                            : Storage::Tiles;
}

template <typename Stored, typename Value>
void widen(const std::byte* __restrict from, std::int64_t count, Value zeroPoint,
           Value* __restrict to) {
    for (std::int64_t i = 0; i < count; ++i) {
        Stored stored{};
        std::memcpy(&stored, from + i * sizeof stored, sizeof stored);
        to[i] = static_cast<Value>(stored - zeroPoint);
    }
}

template <typename Stored>
void narrow(const std::int64_t* __restrict from, std::int64_t count, std::byte* __restrict to) {
    for (std::int64_t i = 0; i < count; ++i) {
        const auto stored = static_cast<Stored>(from[i]);
        std::memcpy(to + i * sizeof stored, &stored, sizeof stored);
    }
}

template <typename Visit>
void withType(std::int64_t bytes, bool isSigned, Visit visit) {
    if (bytes == 1) return isSigned ? visit(std::int8_t{}) : visit(std::uint8_t{});
    if (bytes == 2) return isSigned ? visit(std::int16_t{}) : visit(std::uint16_t{});
    if (bytes == 4) return isSigned ? visit(std::int32_t{}) : visit(std::uint32_t{});
    return visit(std::int64_t{});
}

}  // namespace

struct FeatureMap::Names {
    Register precision;
    int widthBit;
    Register zeroPoint;
    Register tileSizes;
    Register region;
    Register addresses;
};

FeatureMap FeatureMap::stored(const State& state, const Names& names) {
    const Registers& registers = state.registers;
    if (storageOf(state, names.precision) == Storage::TilesInRow)
        throw Fault("tiles in a row of three are not simulated");
    FeatureMap map;
    map.elementBytes = 1 << registers.bits(names.precision, names.widthBit, 2);
    map.isSigned = registers.flag(names.precision, 0);
    map.zeroPoint = registers.number(names.zeroPoint, map.isSigned);
    map.source_ = state.regions.readable(registers.region(names.region));
    map.target_ = state.regions.writable.at(registers.region(names.region));
    map.inBricks_ = registers.flag(names.precision, 6);
    for (int tile = 0; tile < 4; ++tile) map.tiles_[tile] = registers.word(names.addresses + tile);
    map.leftWidth_ = registers.size(names.tileSizes);
    map.leftHeight_ = registers.size(names.tileSizes + 1);
    map.rightHeight_ = registers.size(names.tileSizes + 2);
    map.strideX_ = registers.signedWord(names.addresses + 4);
    map.strideY_ = registers.signedWord(names.addresses + 5);
    map.strideBrick_ = registers.signedWord(names.addresses + 6);
    return map;
}

FeatureMap FeatureMap::readFrom(const State& state, const Names& names) {
    FeatureMap map = stored(state, names);
    if (storageOf(state, names.precision) != Storage::Chained) return map;
    std::optional<FeatureMap> chained = state.chained.at(state.registers.region(names.region));
    if (!chained || chained->elementBytes != map.elementBytes)
        throw Fault("a chained operation reads what the one before it did not write");
    chained->isSigned = map.isSigned;
    chained->zeroPoint = map.zeroPoint;
    return *chained;
}

FeatureMap FeatureMap::input(const State& state) {
    using enum Register;
    return readFrom(state, {IfmPrecision, 2, IfmZeroPoint, IfmTileSizes, IfmRegion, IfmAddresses});
}

FeatureMap FeatureMap::secondInput(const State& state) {
    using enum Register;
    return readFrom(state,
                    {Ifm2Precision, 2, Ifm2ZeroPoint, Ifm2TileSizes, Ifm2Region, Ifm2Addresses});
}

FeatureMap FeatureMap::output(State& state) {
    using enum Register;
    FeatureMap map =
        stored(state, {OfmPrecision, 1, OfmZeroPoint, OfmTileSizes, OfmRegion, OfmAddresses});
    if (storageOf(state, OfmPrecision) != Storage::Chained) return map;
    map.inBricks_ = false;
    map.tiles_ = {};
    map.leftHeight_ = state.registers.size(OfmHeight);
    map.leftWidth_ = state.registers.size(OfmWidth);
    map.strideX_ = state.registers.size(OfmDepth) * map.elementBytes;
    map.strideY_ = map.leftWidth_ * map.strideX_;
    map.chainBuffer_ = std::make_shared<std::vector<std::byte>>(
        volume(map.leftHeight_, map.leftWidth_, map.strideX_));
    map.source_ = map.target_ = *map.chainBuffer_;
    state.chained.at(state.registers.region(OfmRegion)) = map;
    return map;
}

std::int64_t FeatureMap::addressOf(std::int64_t y, std::int64_t x) const {
    const bool right = x >= leftWidth_;
    const std::int64_t height = right ? rightHeight_ : leftHeight_;
    const bool below = y >= height;
    return tiles_[(below ? 2 : 0) + (right ? 1 : 0)] + (below ? y - height : y) * strideY_ +
           (right ? x - leftWidth_ : x) * strideX_;
}

template <typename Visit>
void FeatureMap::forEachRun(std::int64_t y, std::int64_t x, std::int64_t depth, Visit visit) const {
    std::int64_t address = addressOf(y, x);
    std::int64_t first = 0;
    for (; inBricks_ && first + brickDepth <= depth; first += brickDepth, address += strideBrick_)
        visit(address, first, brickDepth);
    if (first < depth) visit(address, first, depth - first);
}

template <typename Value>
void FeatureMap::readAs(std::int64_t y, std::int64_t width, std::int64_t depth, Value* to,
                        std::int64_t pitch) const {
    withType(elementBytes, isSigned, [&]<typename Stored>(Stored) {
        for (std::int64_t x = 0; x < width; ++x) {
            forEachRun(
                y, x, depth, [&](std::int64_t address, std::int64_t first, std::int64_t count) {
                    widen<Stored>(within(source_, address, count * elementBytes).data(), count,
                                  static_cast<Value>(zeroPoint), to + x * pitch + first);
                });
        }
    });
}

LOWERDECK_VECTORIZED void FeatureMap::read(std::int64_t y, std::int64_t width, std::int64_t depth,
                                           std::int16_t* to, std::int64_t pitch) const {
    readAs(y, width, depth, to, pitch);
}

LOWERDECK_VECTORIZED void FeatureMap::read(std::int64_t y, std::int64_t width, std::int64_t depth,
                                           std::int64_t* to, std::int64_t pitch) const {
    readAs(y, width, depth, to, pitch);
}

LOWERDECK_VECTORIZED void FeatureMap::write(std::int64_t y, std::int64_t x, std::int64_t width,
                                            std::int64_t depth, const std::int64_t* from) const {
    withType(elementBytes, true, [&]<typename Stored>(Stored) {
        for (std::int64_t pixel = 0; pixel < width; ++pixel) {
            forEachRun(y, x + pixel, depth,
                       [&](std::int64_t address, std::int64_t first, std::int64_t count) {
                           narrow<Stored>(from + pixel * depth + first, count,
                                          within(target_, address, count * elementBytes).data());
                       });
        }
    });
}

void FeatureMap::writeOne(std::int64_t y, std::int64_t x, std::int64_t channel,
                          std::int64_t value) const {
    const std::int64_t offset =
        inBricks_ ? channel / brickDepth * strideBrick_ + channel % brickDepth * elementBytes
                  : channel * elementBytes;
    std::memcpy(within(target_, addressOf(y, x) + offset, elementBytes).data(), &value,
                elementBytes);
}

}  // namespace lowerdeck::npu
