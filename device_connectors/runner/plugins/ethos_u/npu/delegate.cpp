#include "device_connectors/runner/plugins/ethos_u/npu/delegate.h"

#include <algorithm>
#include <map>
#include <string>

namespace lowerdeck::npu {
namespace {

std::map<std::string, ConstMemory> blocksOf(ConstMemory payload,
                                            const Delegate::NamedData& namedData) {
    std::map<std::string, ConstMemory> blocks;
    for (std::int64_t at = 0; !blocks.contains("vela_end_stream");) {
        const auto name = numberAt<std::array<char, 16>>(payload, at);
        ConstMemory data = within(payload, at + 32, numberAt<std::uint32_t>(payload, at + 16));
        const bool isKey = numberAt<std::uint8_t>(payload, at + 20) != 0;
        at += 32 + (std::ssize(data) + 15) / 16 * 16;
        if (isKey && !namedData) throw Fault("a block of the payload is in a separate file");
        if (isKey) data = namedData({reinterpret_cast<const char*>(data.data()), data.size()});
        blocks[{name.begin(), std::ranges::find(name, '\0')}] = data;
    }
    return blocks;
}

struct Place {
    int region;
    std::int64_t offset;
    std::int64_t bytes;
};

std::vector<Place> placesOf(ConstMemory list) {
    std::vector<Place> places;
    for (std::int64_t index = 0; index < numberAt<std::int32_t>(list, 0); ++index) {
        // Six extents, the size of an element, the offset and the region.
        const auto fields = numberAt<std::array<std::uint32_t, 9>>(list, 4 + 36 * index);
        std::int64_t bytes = 1;
        for (const std::uint32_t factor : std::span(fields).first(7))
            bytes = std::min<std::int64_t>(bytes * factor, INT32_MAX);
        if (fields[8] == Regions::Constants || fields[8] >= Regions::Count)
            throw Fault("a tensor is in no region that can be written");
        places.push_back({static_cast<int>(fields[8]), fields[7], bytes});
    }
    return places;
}

}  // namespace

Delegate::Delegate(ConstMemory payload, std::optional<std::size_t> fastScratchBytes,
                   const NamedData& namedData) {
    constexpr std::size_t ampleFastScratch = 4 << 20;
    std::map<std::string, ConstMemory> blocks = blocksOf(payload, namedData);
    commands_ = blocks["cmd_data"];
    regions_.constants = blocks["weight_data"];
    allocate(Regions::Scratch, numberAt<std::uint32_t>(blocks["scratch_size"], 0));
    allocate(Regions::FastScratch, fastScratchBytes.value_or(ampleFastScratch));
    const std::array sides{std::pair(&inputs, placesOf(blocks["inputs"])),
                           std::pair(&outputs, placesOf(blocks["outputs"]))};
    // Under Linux, the inputs and the outputs have regions of their own.
    for (const auto& [tensors, places] : sides) {
        for (const Place& place : places) {
            if (place.region > Regions::FastScratch)
                allocate(place.region, place.offset + place.bytes + 15);
        }
    }
    for (const auto& [tensors, places] : sides) {
        for (const Place& place : places)
            tensors->push_back(
                within(regions_.writable.at(place.region), place.offset, place.bytes));
    }
}

/// Not zeros, on which a read of what was never written could pass.
void Delegate::allocate(int region, std::size_t bytes) {
    if (bytes > std::size_t{1} << 30) throw Fault("the program asks for over 1 GiB of scratch");
    std::vector<std::byte>& memory = memory_.at(region);
    memory.resize(std::max(memory.size(), bytes), std::byte{0xa5});
    regions_.writable.at(region) = memory;
}

}  // namespace lowerdeck::npu
