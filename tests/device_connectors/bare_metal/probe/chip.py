"""The debug hardware that QEMU lacks: a Cortex-M's debug registers behind an ADIv5 debug port."""

import struct

from core import BusError, Core

AIRCR, DFSR = 0xE000ED0C, 0xE000ED30
DHCSR, DCRSR, DCRDR, DEMCR = range(0xE000EDF0, 0xE000EE00, 4)
SCS, DWT, FPB, ROM_TABLE = 0xE000E000, 0xE0001000, 0xE0002000, 0xE00FF000
COMPARATORS = range(FPB + 8, FPB + 40, 4)
C_DEBUGEN, C_HALT, C_STEP = 1, 2, 4
S_REGRDY, S_HALT, S_RETIRE_ST, S_RESET_ST = (1 << bit for bit in (16, 17, 24, 25))
BY_REQUEST, BY_BREAKPOINT, BY_VECTOR_CATCH = 1, 2, 8
BKPT = 0xBE00


def identity(base, component_class, architecture=0):
    """The registers by which a debugger knows one of Arm's components."""
    octets = [0x04, 0, 0, 0, 0x22, 0xBD, 0x0B, 0, 0x0D, component_class << 4, 0x05, 0xB1]
    registers = {base + 0xFD0 + 4 * at: octet for at, octet in enumerate(octets)}
    return registers | {base + 0xFBC: 0x47700000 | architecture, base + 0xFCC: 0}


class Chip:
    """What a debugger finds on the bus. Only the core can write to `flash`."""

    def __init__(self, core, flash):
        self.core = core
        self.flash = flash
        self.halted = True
        self.was_reset = False
        self.bkpts = set()  # QEMU would take a fault at one, so it gets a breakpoint there
        self.other_registers = {}
        self.words = {DHCSR: 0, DFSR: 0, DEMCR: 0, DCRDR: 0, FPB: 0}
        self.words |= identity(ROM_TABLE, 1) | identity(SCS, 9, 0x2A04)
        self.words |= identity(DWT, 9, 0x1A02) | identity(FPB, 9, 0x1A03)
        for at, base in enumerate((SCS, DWT, FPB)):
            self.words[ROM_TABLE + 4 * at] = (base - ROM_TABLE) & 0xFFFFFFFF | 3

    def stopped(self, cause):
        self.halted = True
        self.words[DFSR] |= cause
        self.words[DHCSR] |= C_HALT

    def resume(self):
        enabled = [self.words.get(each, 0) for each in COMPARATORS if self.words[FPB] & 1]
        self.core.resume(self.bkpts | {word - 1 for word in enabled if word & 1})
        self.halted = False

    def status(self):
        if not self.halted and not self.core.is_running():
            self.stopped(BY_BREAKPOINT)
        flags = (S_HALT if self.halted else S_RETIRE_ST) | (S_RESET_ST if self.was_reset else 0)
        self.was_reset = False
        return self.words[DHCSR] | S_REGRDY | flags

    def control(self, bits):
        self.words[DHCSR] = bits
        if bits & C_HALT:
            if not self.halted:
                self.stopped(BY_REQUEST if self.core.halt() else BY_BREAKPOINT)
        elif self.halted and bits & C_STEP:
            self.core.step()
            self.stopped(BY_REQUEST)
        elif self.halted:
            self.resume()

    def reset(self):
        self.core.reset()
        self.was_reset = True
        self.words[DHCSR] &= ~C_HALT
        if self.words[DEMCR] & 1:
            self.stopped(BY_VECTOR_CATCH)
        else:
            self.resume()

    def transfer_register(self, selector, writes):
        main_stack = 17
        number = {16: Core.XPSR, main_stack: 13}.get(selector, selector if selector < 16 else None)
        if not self.halted:
            return
        if number is None and writes:
            self.other_registers[selector] = self.words[DCRDR]
        elif number is None:
            self.words[DCRDR] = self.other_registers.get(selector, 0)
        elif writes:
            self.core.set_register(number, self.words[DCRDR])
        else:
            self.words[DCRDR] = self.core.register(number)

    def read_word(self, address):
        if address == DHCSR:
            return self.status()
        if address == FPB:
            return 0x10000000 | len(COMPARATORS) << 4 | self.words[FPB] & 1
        if 0xE000ED00 <= address < 0xE000ED80 and address not in self.words:  # what the core is
            return int.from_bytes(self.core.read(address, 4), "little")
        return self.words.get(address, 0)

    def write_word(self, address, word):
        if address == DHCSR:
            self.control(word & 0xF)
        elif address == DCRSR:
            self.transfer_register(word & 0x7F, word & 0x10000)
        elif address == DFSR:
            self.words[DFSR] &= ~word
        elif address != AIRCR:
            self.words[address] = word
        elif word & 4:
            self.reset()

    def read(self, address, size):
        if address >> 20 != 0xE00:
            return self.core.read(address, size)
        words = [self.read_word(at) for at in range(address & ~3, address + size, 4)]
        return struct.pack(f"<{len(words)}I", *words)[address & 3 :][:size]

    def write(self, address, data):
        if any(address in region for region in self.flash):
            raise BusError
        if address >> 20 == 0xE00:
            for at in range(0, len(data), 4):
                self.write_word(address + at, int.from_bytes(data[at : at + 4], "little"))
            return
        self.core.write(address, data)
        halves = struct.unpack_from(f"<{len(data) // 2}H", data)
        self.bkpts = {at for at in self.bkpts if not address <= at < address + len(data)}
        self.bkpts |= {address + 2 * at for at, half in enumerate(halves) if half == BKPT}


class DebugPort:
    """A debug port with one memory access port."""

    IDCODE = 0x4BA00477
    CSW, TAR, DRW, BANKED = 0, 4, 0xC, range(0x10, 0x20)

    def __init__(self, chip):
        self.chip = chip
        self.powered = True
        self.control = 0
        self.select = 0
        self.faulted = False
        self.ap = {self.CSW: 0x42, self.TAR: 0, 0xF8: ROM_TABLE | 3, 0xFC: 0x24770011}

    def read_dp(self, register):
        acknowledged = (self.control & 0x50000000) << 1
        status = self.control | acknowledged | self.faulted << 5
        return {0: 0x2BA01477, 4: status, 8: self.select}.get(register, 0)

    def write_dp(self, register, word):
        if register == 8:
            self.select = word
        elif register == 4:
            self.control = word & 0x50000F0D
            self.faulted &= not word & 0x20

    def advance(self, register, count):
        """The address and width of a transfer through a data register."""
        address, width = self.ap[self.TAR], 1 << (self.ap[self.CSW] & 7)
        if not self.powered:
            raise BusError
        if register in self.BANKED:
            return address & ~0xF | register & 0xC, 4
        if self.ap[self.CSW] & 0x30:
            self.ap[self.TAR] += width * count
        return address, width

    def read_ap(self, register, count=1):
        if register != self.DRW and register not in self.BANKED:
            return [self.ap.get(register, 0)] * count
        address, width = self.advance(register, count)
        data = self.chip.read(address, width * count)
        return [
            int.from_bytes(data[at : at + width], "little") << 8 * ((address + at) & 3)
            for at in range(0, len(data), width)
        ]

    def write_ap(self, register, words):
        if register == self.CSW:
            self.ap[register] = words[-1] & ~0x20 | 0x40  # enabled, and with no packed transfers
        elif register == self.TAR:
            self.ap[register] = words[-1]
        elif register == self.DRW or register in self.BANKED:
            address, width = self.advance(register, len(words))
            lanes = [
                struct.pack("<I", word)[(address + at * width) & 3 :][:width]
                for at, word in enumerate(words)
            ]
            self.chip.write(address, b"".join(lanes))
