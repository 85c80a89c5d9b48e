"""Starts a Cortex-M55 in QEMU, and a GDB server for it: pyocd, openocd, or qemu for QEMU's own.

It prints the loopback ports of that server and of the console, five digits each. Then a 0 on its
input cuts the board's power and a 1 restores it; it echoes each. It ends with its input.
"""

import contextlib
import importlib
import os
import select
import signal
import socket
import struct
import subprocess
import sys
import threading

from chip import Chip, DebugPort
from core import Core


def start_qemu(link, link_options=""):
    command = "qemu-system-arm -M mps3-an547 -nic none -display none -monitor none -serial stdio -S"
    chardev = f"socket,id=gdb,fd={link.fileno()}{link_options}"
    return subprocess.Popen(
        [*command.split(), "-chardev", chardev, "-gdb", "chardev:gdb"],
        pass_fds=[link.fileno()],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
    )


def serve_console(listener, uart):
    """The latest client gets the text."""
    client = None
    while True:
        if listener in select.select([listener, uart], [], [])[0]:
            client, _ = listener.accept()
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        elif not (text := os.read(uart.fileno(), 4096)):
            return
        elif client:
            with contextlib.suppress(OSError):
                client.sendall(text)


def sleeping_core(link):
    """Each vector leads to "wfi" in a loop. QEMU would abort on a core that locks up."""
    core = Core(link)
    core.write(0, struct.pack("<16I2H", 0x20008000, *[65] * 15, 0xBF30, 0xE7FD))
    core.reset()
    return core


def main(server):
    if server == "qemu":
        listener = socket.create_server(("127.0.0.1", 0))
        qemu = start_qemu(listener, ",server=on,wait=off,nodelay=on")
        gdb_port = listener.getsockname()[1]
        with socket.create_connection(("127.0.0.1", gdb_port)) as link:
            sleeping_core(link)
    else:
        ours, theirs = socket.socketpair()
        qemu = start_qemu(theirs)
        theirs.close()
        port = DebugPort(Chip(sleeping_core(ours), flash=()))
        gdb_port = importlib.import_module("through_" + server).serve(port)
    console = socket.create_server(("127.0.0.1", 0))
    threading.Thread(target=serve_console, args=[console, qemu.stdout], daemon=True).start()
    os.write(1, b"%05d%05d" % (gdb_port, console.getsockname()[1]))
    while letter := os.read(0, 1):
        port.powered = letter == b"1"
        os.write(1, letter)


if __name__ == "__main__":
    if os.getpgid(0) != os.getpid():
        os.setpgid(0, 0)
    try:
        main(sys.argv[1])
    except Exception:
        sys.excepthook(*sys.exc_info())
    os.killpg(0, signal.SIGKILL)  # this process, and those that it started
