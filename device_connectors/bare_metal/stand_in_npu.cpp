#include "device_connectors/bare_metal/stand_in_npu.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace lowerdeck::bare_metal {
namespace {

struct ScratchRange {
    std::uint32_t offset = 0;
    std::size_t size = 0;
};

template <typename Number>
Number numberAt(std::string_view bytes, std::size_t at) {
    Number number = 0;
    if (at + sizeof number <= bytes.size()) std::memcpy(&number, bytes.data() + at, sizeof number);
    return number;
}

/// The tensors in the block called `name` of the Vela stream whose commands start at `commands`.
Result<std::vector<ScratchRange>> tensorsOf(std::string_view program, std::size_t commands,
                                            std::string_view name) {
    constexpr std::size_t headSize = 32;
    constexpr std::size_t nameSize = 16;
    constexpr std::size_t entrySize = 36;  // six extents, element size, offset and region
    for (std::size_t data = commands; data >= headSize && data <= program.size();) {
        const std::string_view title = program.substr(data - headSize, nameSize);
        const auto size = numberAt<std::uint32_t>(program, data - nameSize);
        if (title.substr(0, title.find('\0')) != name) {
            data += alignUp(size, 16) + headSize;
            continue;
        }
        const std::string_view list = program.substr(data, size);
        std::vector<ScratchRange> tensors;
        for (std::size_t at = 4; at + entrySize <= list.size(); at += entrySize) {
            std::size_t bytes = 1;
            for (std::size_t field = 0; field < 7; ++field) {
                bytes *= numberAt<std::uint32_t>(list, at + 4 * field);
            }
            tensors.push_back({numberAt<std::uint32_t>(list, at + 28), bytes});
        }
        return tensors;
    }
    return fail("the firmware gave its NPU commands that are not the program's");
}

}  // namespace

StandInNpu::StandInNpu(const ElfFile& firmware, const DebugLayout& layout, Bytes program,
                       const Job& job)
    : driver_(firmware.addressOf("ethosu_drv").value_or(0)),
      layout_(layout),
      program_(std::move(program)),
      job_(job) {
    if (driver_ == 0) return;
    for (const auto& [name, call] : {std::pair("arm_ethosu_npu_init", Call::Start),
                                     std::pair("ethosu_reserve_driver", Call::Reserve),
                                     std::pair("ethosu_release_driver", Call::Release),
                                     std::pair("ethosu_invoke_v3", Call::Invoke)}) {
        if (const auto address = firmware.addressOf(name)) calls_[*address] = call;
    }
}

std::vector<std::uint32_t> StandInNpu::places() const {
    return transformed<std::uint32_t>(calls_, [](const auto& call) { return call.first; });
}

Result<bool> StandInNpu::answer(GdbClient& gdb, std::uint32_t place, const Progress& progress) {
    const auto found = calls_.find(place);
    if (found == calls_.end()) return false;
    const Call call = found->second;
    if (call == Call::Start) {
        invocations_ = 0;
        // The firmware still sets up the NPU's counters. With a null pointer to its registers, that
        // would overwrite code, so they get the far end of the outputs' memory.
        constexpr std::uint32_t registerBytes = 0x2000;
        const std::array registers{layout_.outputs.address + layout_.outputs.size - registerBytes};
        LD_TRY(gdb.write({driver_, Bytes::own(registers)}));
    }
    if (call == Call::Invoke && job_.computeNpuCall) LD_TRY(invoke(gdb, progress));
    LD_TRY(gdb.set(Register::R0, call == Call::Reserve ? driver_ : 0));
    LD_TRY(gdb.set(Register::Pc, LD_TRY(gdb.get(Register::Lr)) & ~1U));
    return true;
}

Result<void> StandInNpu::invoke(GdbClient& gdb, const Progress& progress) {
    const std::uint32_t commands = LD_TRY(gdb.get(Register::R1)) - layout_.program.address;
    // The base addresses have 64 bits each: the weights', then the scratch's.
    const std::uint32_t scratch = LD_TRY(gdb.readWord(LD_TRY(gdb.get(Register::R3)) + 8));

    std::vector<Bytes> inputs;
    for (const ScratchRange& input : LD_TRY(tensorsOf(program_.text(), commands, "inputs"))) {
        inputs.push_back(LD_TRY(gdb.read(scratch + input.offset, input.size)));
    }
    const auto ranges = LD_TRY(tensorsOf(program_.text(), commands, "outputs"));
    const auto outputs = LD_TRY(job_.computeNpuCall(invocations_++, std::move(inputs), progress));
    if (!std::ranges::equal(ranges, outputs, {}, &ScratchRange::size, &Bytes::size)) {
        return fail("the stand-in NPU's outputs have other sizes than the command stream's");
    }
    for (std::size_t index = 0; index < ranges.size(); ++index) {
        LD_TRY(gdb.write({scratch + ranges[index].offset, outputs[index]}));
    }
    return {};
}

}  // namespace lowerdeck::bare_metal
