"""A Cortex-M55 in QEMU, driven through QEMU's GDB stub."""

import contextlib
import select
import struct


class BusError(Exception):
    pass


class Core:
    XPSR = 25  # the stub's number for it

    def __init__(self, link):
        self.link = link
        self.received = b""
        self.breakpoints = set()
        self.running = False
        self.ask("qXfer:features:read:target.xml:0,800")  # it gives no registers before that

    def send(self, payload):
        self.link.sendall(b"$%s#%02x" % (payload.encode(), sum(payload.encode()) % 256))

    def reply(self, wait=None):
        while (end := self.received.find(b"#")) < 0 or len(self.received) < end + 3:
            if not select.select([self.link], [], [], wait)[0]:
                return None
            more = self.link.recv(65536)
            if not more:
                raise EOFError("QEMU has ended")
            self.received += more
        packet, self.received = self.received[:end], self.received[end + 3 :]
        return packet[packet.index(b"$") + 1 :].decode()

    def ask(self, payload):
        self.send(payload)
        return self.reply()

    def is_running(self):
        self.running = self.running and self.reply(wait=0) is None
        return self.running

    def halt(self):
        """Whether it was still running, and had not come to a breakpoint."""
        if not self.is_running():
            return False
        self.link.sendall(b"\x03")
        self.running = False
        return self.reply().startswith("T02")

    def resume(self, breakpoints):
        for address in self.breakpoints ^ breakpoints:
            self.ask(f"{'Z' if address in breakpoints else 'z'}1,{address:x},2")
        self.breakpoints = breakpoints
        self.send("c")
        self.running = True

    def step(self):
        self.ask("s")

    def reset(self):
        self.halt()
        self.ask("qRcmd," + b"system_reset".hex())

    @contextlib.contextmanager
    def paused(self):
        """A debug port reaches memory while the core runs, and the stub does not."""
        interrupted = self.halt()
        try:
            yield
        finally:
            if interrupted:
                self.resume(self.breakpoints)

    def read(self, address, size):
        with self.paused():
            digits = self.ask(f"m{address:x},{size:x}")
        if len(digits) != 2 * size:
            raise BusError
        return bytes.fromhex(digits)

    def write(self, address, data):
        with self.paused():
            if self.ask(f"M{address:x},{len(data):x}:{data.hex()}") != "OK":
                raise BusError

    def register(self, number):
        return int.from_bytes(bytes.fromhex(self.ask(f"p{number:x}")), "little")

    def set_register(self, number, value):
        self.ask(f"P{number:x}={struct.pack('<I', value).hex()}")
