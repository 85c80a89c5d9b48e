#include "device_connectors/runner/plugins/ethos_u/npu/npu.h"

#include <string>

#include "device_connectors/runner/plugins/ethos_u/npu/state.h"

namespace lowerdeck::npu {
namespace {

void execute(State& state, Opcode opcode, int parameter) {
    switch (opcode) {
        case Opcode::Convolution:
            if (state.chip.isU85 && (parameter & 1) != 0) {
                multiplyMatrices(state);
            } else {
                convolve(state, false);
            }
            break;
        case Opcode::Depthwise: convolve(state, true); break;
        case Opcode::Pool: pool(state, parameter & 7); break;
        case Opcode::Elementwise: computeElementwise(state, parameter & 63); break;
        case Opcode::Resize: resize(state, parameter & 3); break;
        case Opcode::StartDma: transfer(state); break;
        case Opcode::Stop:
        case Opcode::Interrupt:
        case Opcode::WaitForDma:
        case Opcode::WaitForKernel:
        case Opcode::MaskCounters: break;
        default: throw Fault("a command is unknown");
    }
}

}  // namespace

Npu::Npu() : state_(std::make_unique<State>()) {}
Npu::~Npu() = default;

void Npu::run(ConstMemory payload, const Regions& regions) {
    const auto [chip, commands] = readDriverPayload(payload);
    State& state = *state_;
    state.chip = chip;
    state.regions = regions;
    state.registers = {};
    state.chained = {};
    state.internal.assign(chip.internalBytes, {});
    for (std::int64_t at = 0;; at += 4) try {
            const auto [code, parameter] = numberAt<std::array<std::uint16_t, 2>>(commands, at);
            const unsigned number = code & 0x3ff;
            if (code >> 14 != 0) {
                if (number >= 0x100) throw Fault("branches are not simulated");
                at += 4;
                state.registers.set(Registers::twoWords + number, parameter,
                                    numberAt<std::uint32_t>(commands, at));
            } else if (number >= 0x100) {
                state.registers.set(number, parameter, 0);
            } else if (static_cast<Opcode>(number) == Opcode::Stop) {
                return;
            } else {
                execute(state, static_cast<Opcode>(number), parameter);
            }
        } catch (const Fault& fault) {
            throw Fault(std::string(fault.what()) + ", at byte " + std::to_string(at) +
                        " of the commands");
        }
}

}  // namespace lowerdeck::npu
