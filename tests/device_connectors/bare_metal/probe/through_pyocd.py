"""pyOCD's own session, flash loader and GDB server, with our debug port for a probe."""

import struct

from core import BusError
from pyocd.core.exceptions import TransferFaultError
from pyocd.core.memory_map import FlashRegion, MemoryMap, RamRegion
from pyocd.core.session import Session
from pyocd.coresight.coresight_target import CoreSightTarget
from pyocd.gdbserver.gdbserver import GDBServer
from pyocd.probe.debug_probe import DebugProbe
from pyocd.target import TARGET

FLASH = (range(0x10000), range(0x90000000, 0x92000000))
ALGORITHM = 0x20020000
THUMB = [
    *(0xBE00, 0xBF00),  # where each call returns to: bkpt
    *(0x2000, 0x4770),  # succeed: movs r0, #0; bx lr
    *(0x2101, 0x0289, 0x23FF),  # erase 1 KiB at r0: movs r1, #1; lsls r1, #10; movs r3, #255
    *(0x3901, 0x5443, 0xD1FC, 0xE7F6),  # subs r1, #1; strb r3, [r0, r1]; bne; b succeed
    *(0x3901, 0x5C53, 0x5443, 0xD1FB, 0xE7F1),  # the same, with r1 bytes from r2
]


class Target(CoreSightTarget):
    def __init__(self, session):
        algorithm = {
            "load_address": ALGORITHM,
            "instructions": struct.unpack("<8I", struct.pack("<16H", *THUMB)),
            "pc_init": ALGORITHM + 5,
            "pc_erase_sector": ALGORITHM + 9,
            "pc_program_page": ALGORITHM + 23,
            "static_base": ALGORITHM + 0x100,
            "begin_stack": ALGORITHM + 0x400,
            "page_buffers": [0x20040080],  # on top of the adder's table
            "analyzer_supported": False,
        }
        regions = [
            FlashRegion(start=each.start, length=len(each), blocksize=0x400, algo=algorithm)
            for each in FLASH
        ]
        regions += [
            RamRegion(start=0x20000000, length=0x80000),
            RamRegion(start=0x92000000, length=0x2000000),
        ]
        super().__init__(session, MemoryMap(*regions))


class Probe(DebugProbe):
    vendor_name = product_name = unique_id = "QEMU"
    wire_protocol = DebugProbe.Protocol.SWD
    supported_wire_protocols = (DebugProbe.Protocol.DEFAULT, wire_protocol)
    capabilities = frozenset([DebugProbe.Capability.MANAGED_AP_SELECTION])
    is_open = True

    def __init__(self, port):
        super().__init__()
        self.port = port

    def nothing(self, *_):
        pass

    open = close = connect = disconnect = set_clock = assert_reset = nothing

    def read_dp(self, addr, now=True):
        word = self.port.read_dp(addr)
        return word if now else lambda: word

    def write_dp(self, addr, data):
        self.port.write_dp(addr, data)

    def read_ap_multiple(self, addr, count=1, now=True):
        try:
            words = self.port.read_ap(addr, count)
        except BusError as error:
            raise TransferFaultError from error
        return words if now else lambda: words

    def write_ap_multiple(self, addr, values):
        try:
            self.port.write_ap(addr, values)
        except BusError as error:
            raise TransferFaultError from error

    def read_ap(self, addr, now=True):
        (word,) = self.read_ap_multiple(addr)
        return word if now else lambda: word

    def write_ap(self, addr, data):
        self.write_ap_multiple(addr, [data])


def serve(port):
    """Returns the TCP port of the GDB server."""
    port.chip.flash = FLASH
    TARGET["qemu"] = Target
    options = {
        "target_override": "qemu",
        "no_config": True,
        "persist": True,
        "gdbserver_port": 0,
        "semihost_console_type": "off",
        "hide_programming_progress": True,
        "reset.post_delay": 0.0,
    }
    session = Session(Probe(port), options=options)
    session.open()
    server = GDBServer(session, core=0)
    server.start()
    return server.port
