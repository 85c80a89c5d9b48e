"""The system's OpenOCD, which reaches our debug port by JTAG through its remote_bitbang driver."""

import re
import socket
import subprocess
import sys
import threading

from core import BusError

# Its work area is where the adder's program lies, as a chip's is at the start of its RAM.
SCRIPT = """
adapter driver remote_bitbang
remote_bitbang host 127.0.0.1
remote_bitbang port {port}
transport select jtag
jtag newtap chip cpu -irlen 4
dap create chip.dap -chain-position chip.cpu
target create chip.cpu cortex_m -dap chip.dap -ap-num 0
chip.cpu configure -work-area-phys 0x90000000 -work-area-size 0x4000
cortex_m reset_config sysresetreq
bindto 127.0.0.1
gdb_port 0
tcl_port disabled
telnet_port disabled
"""

# The next state of a test access port, for a low and a high TMS.
NEXT = {"reset": ("idle", "reset"), "idle": ("idle", "select d")}
for path, after in (("d", "select i"), ("i", "reset")):
    NEXT |= {
        f"select {path}": (f"capture {path}", after),
        f"capture {path}": (f"shift {path}", f"exit {path}"),
        f"shift {path}": (f"shift {path}", f"exit {path}"),
        f"exit {path}": (f"pause {path}", f"update {path}"),
        f"pause {path}": (f"pause {path}", f"exit2 {path}"),
        f"exit2 {path}": (f"shift {path}", f"update {path}"),
        f"update {path}": ("idle", "select d"),
    }
DPACC, APACC, IDCODE = 0xA, 0xB, 0xE


class Tap:
    def __init__(self, port):
        self.port = port
        self.state = "reset"
        self.instruction = IDCODE
        self.bits, self.width = 0, 1
        self.result = 0  # of the last read, which the next scan brings out

    def access(self):
        reads, register, word = self.bits & 1, (self.bits & 6) << 1, self.bits >> 3
        port = self.port
        try:
            if self.instruction == DPACC and reads:
                self.result = port.read_dp(register)
            elif self.instruction == DPACC:
                port.write_dp(register, word)
            elif reads:
                (self.result,) = port.read_ap(port.select & ~0xF | register)
            else:
                port.write_ap(port.select & ~0xF | register, [word])
        except BusError:
            port.faulted = True

    def clock(self, tms, tdi):
        if self.state.startswith("shift"):
            self.bits = self.bits >> 1 | tdi << self.width - 1
        self.state = NEXT[self.state][tms]
        accesses = self.instruction in (DPACC, APACC)
        if self.state == "reset":
            self.instruction = IDCODE
        elif self.state == "capture i":
            self.bits, self.width = 1, 4
        elif self.state == "update i":
            self.instruction = self.bits
        elif self.state == "capture d" and accesses:
            self.bits, self.width = self.result << 3 | 0b010, 35
        elif self.state == "capture d":
            self.bits, self.width = (self.port.IDCODE, 32) if self.instruction == IDCODE else (0, 1)
        elif self.state == "update d" and accesses:
            self.access()

    def answer(self, listener):
        link, _ = listener.accept()
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        tck = 0
        while letters := link.recv(65536):
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
            levels = bytearray()
            for letter in letters:
                if letter == ord("R"):
                    levels.append(ord("0") + (self.bits & 1))
                elif ord("0") <= letter <= ord("7"):
                    if letter & 4 and not tck:
                        self.clock(letter >> 1 & 1, letter & 1)
                    tck = letter & 4
            link.sendall(levels)


def serve(port):
    """Returns the TCP port of the GDB server."""
    listener = socket.create_server(("127.0.0.1", 0))
    threading.Thread(target=Tap(port).answer, args=[listener], daemon=True).start()
    script = SCRIPT.format(port=listener.getsockname()[1]) + "init\nchip.dap memaccess 0"
    openocd = subprocess.Popen(["openocd", "-c", script], stderr=subprocess.PIPE, text=True)
    for line in openocd.stderr:
        if found := re.search(r"Listening on port (\d+) for gdb", line):
            threading.Thread(target=sys.stderr.writelines, args=[openocd.stderr]).start()
            return int(found[1])
        sys.stderr.write(line)
    raise RuntimeError("OpenOCD did not start")
