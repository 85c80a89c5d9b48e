#include "device_connectors/bare_metal/emulated_npu.h"

#include <algorithm>
#include <array>

#include "device_connectors/runner/plugins/ethos_u/npu/npu.h"

namespace lowerdeck::bare_metal {
namespace {

/// ethosu_invoke_v3(driver, commands, their size, base addresses, their sizes, their count, …)
Result<void> invoke(GdbClient& gdb) {
    const Bytes commands =
        LD_TRY(gdb.read(LD_TRY(gdb.get(Register::R1)), LD_TRY(gdb.get(Register::R2))));
    const std::uint32_t bases = LD_TRY(gdb.get(Register::R3));
    const std::uint32_t stack = LD_TRY(gdb.get(Register::Sp));
    const std::uint32_t sizes = LD_TRY(gdb.readWord(stack));
    const std::uint32_t count =
        std::min<std::uint32_t>(LD_TRY(gdb.readWord(stack + 4)), npu::Regions::Count);

    std::vector<std::uint32_t> addresses;
    std::vector<std::vector<std::byte>> memory(count);
    npu::Regions regions;
    for (std::uint32_t region = 0; region < count; ++region) {
        addresses.push_back(LD_TRY(gdb.readWord(bases + 8 * region)));  // each has 64 bits
        const Bytes held =
            LD_TRY(gdb.read(addresses.back(), LD_TRY(gdb.readWord(sizes + 4 * region))));
        memory[region].assign(held.data(), held.data() + held.size());
        if (region == npu::Regions::Constants) {
            regions.constants = memory[region];
        } else {
            regions.writable.at(region) = memory[region];
        }
    }
    try {
        npu::Npu().run({commands.data(), commands.size()}, regions);
    } catch (const npu::Fault& fault) {
        return fail("the Ethos-U simulator stopped: {}", fault.what());
    }
    for (std::uint32_t region = npu::Regions::Scratch; region < count; ++region)
        LD_TRY(gdb.write({addresses[region], Bytes::own(std::move(memory[region]))}));
    return {};
}

}  // namespace

EmulatedNpu::EmulatedNpu(const ElfFile& firmware, const DebugLayout& layout)
    : driver_(firmware.addressOf("ethosu_drv").value_or(0)), layout_(layout) {
    if (driver_ == 0) return;
    for (const auto& [name, call] : {std::pair("arm_ethosu_npu_init", Call::Start),
                                     std::pair("ethosu_reserve_driver", Call::Reserve),
                                     std::pair("ethosu_release_driver", Call::Release),
                                     std::pair("ethosu_invoke_v3", Call::Invoke)}) {
        if (const auto address = firmware.addressOf(name)) calls_[*address] = call;
    }
}

std::vector<std::uint32_t> EmulatedNpu::places() const {
    return transformed<std::uint32_t>(calls_, [](const auto& call) { return call.first; });
}

Result<bool> EmulatedNpu::answer(GdbClient& gdb, std::uint32_t place) const {
    const auto found = calls_.find(place);
    if (found == calls_.end()) return false;
    const Call call = found->second;
    if (call == Call::Start) {
        // The firmware still sets up the NPU's counters. With a null pointer to its registers, that
        // would overwrite code, so they get the far end of the outputs' memory.
        constexpr std::uint32_t registerBytes = 0x2000;
        const std::array registers{layout_.outputs.address + layout_.outputs.size - registerBytes};
        LD_TRY(gdb.write({driver_, Bytes::own(registers)}));
    }
    if (call == Call::Invoke) LD_TRY(invoke(gdb));
    LD_TRY(gdb.set(Register::R0, call == Call::Reserve ? driver_ : 0));
    LD_TRY(gdb.set(Register::Pc, LD_TRY(gdb.get(Register::Lr)) & ~1U));
    return true;
}

}  // namespace lowerdeck::bare_metal
