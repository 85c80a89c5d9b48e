"""A phone on the loopback interface, and an adb server of its own that is connected to it.

It speaks the device's end of adb's wire protocol, with the services `shell,v2` and `sync`, and
runs commands as Android does: in mksh, with toybox's tools. Its files are this computer's.

Usage: phone.py FOLDER ADB. It prints the server's port and its own, and ends with its input.
Tests steer it through files in FOLDER:

    properties  what getprop prints
    fault       "KIND N": the Nth service from now drops, hangs, garbles or finds the disk full
    services    gets a line for each service that is opened
"""

import contextlib
import os
import queue
import shutil
import signal
import socket
import struct
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import IO

VERSION = 0x01000001  # the first with no checksums
LARGEST_PAYLOAD = 1 << 20
SYNC_BLOCK = 1 << 16
BANNER = b"device::ro.product.name=loop;ro.product.model=Loopback Phone;features=shell_v2,cmd"
STDIN, STDOUT, STDERR, EXIT, CLOSE_STDIN = range(5)


def in_background(work: Callable[[], object]) -> threading.Thread:
    def quietly() -> None:
        with contextlib.suppress(EOFError, OSError):
            work()

    thread = threading.Thread(target=quietly, daemon=True)
    thread.start()
    return thread


def garbled(data: bytes) -> bytes:
    """Every seventh byte changed, and the length kept."""
    changed = bytearray(data)
    changed[::7] = bytes(byte ^ 0x15 for byte in changed[::7])
    return bytes(changed)


class Stream:
    """One service's bytes, in both directions."""

    def __init__(self, link: "Link", ours: int, theirs: int, fault: str) -> None:
        self.link, self.ours, self.theirs, self.fault = link, ours, theirs, fault
        self.arrived: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self.may_write = threading.Semaphore()
        self.writing = threading.Lock()
        self.unread = bytearray()
        self.closed = False

    def read(self, size: int) -> bytes:
        while len(self.unread) < size:
            if not (more := self.arrived.get()):
                self.arrived.put(b"")
                raise EOFError
            self.unread += more
        data = bytes(self.unread[:size])
        del self.unread[:size]
        return data

    def write(self, data: bytes) -> None:
        if self.fault == "drop":
            self.link.drop()
        if self.fault == "hang":
            return
        with self.writing:
            if not self.closed:
                self.may_write.acquire()
            if self.closed:
                raise EOFError
            self.link.send(b"WRTE", self.ours, self.theirs, data)

    def content(self, data: bytes) -> bytes:
        return garbled(data) if self.fault == "garbage" else data

    def end(self) -> None:
        self.closed = True
        self.arrived.put(b"")
        self.may_write.release()


def serve_shell(stream: Stream, command: str, home: Path) -> None:
    if stream.fault == "full":
        command = f"trap '' XFSZ; ulimit -f 0; {command}"
    process = subprocess.Popen(
        [home / "bin/sh", "-c", command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        bufsize=0,
        cwd="/",
        env={"PATH": str(home / "bin"), "STAND_IN_HOME": str(home), "TMPDIR": str(home)},
        start_new_session=True,
    )

    def forward(pipe: IO[bytes] | None, kind: int) -> None:
        assert pipe
        with pipe:
            while data := pipe.read(SYNC_BLOCK):
                stream.write(struct.pack("<BI", kind, len(data)) + stream.content(data))

    def feed() -> None:
        assert process.stdin
        try:
            while True:
                kind, size = struct.unpack("<BI", stream.read(5))
                data = memoryview(stream.read(size))
                with contextlib.suppress(OSError, ValueError):
                    while kind == STDIN and data:
                        data = data[process.stdin.write(data) :]
                    if kind == CLOSE_STDIN:
                        process.stdin.close()
        finally:
            process.send_signal(signal.SIGHUP)  # as adbd does: to the shell alone
            process.stdin.close()

    in_background(feed)
    errors = in_background(lambda: forward(process.stderr, STDERR))
    in_background(lambda: forward(process.stdout, STDOUT)).join()
    errors.join()
    code = process.wait()
    stream.write(struct.pack("<BIB", EXIT, 1, code if code >= 0 else 128 - code))


def receive_file(stream: Stream, request: bytes) -> None:
    name, _, mode = request.rpartition(b",")
    blocks = []
    while (head := struct.unpack("<4sI", stream.read(8)))[0] == b"DATA":
        blocks.append(stream.content(stream.read(head[1])))
    if stream.fault == "full":
        raise OSError(28, "No space left on device")
    path = Path(os.fsdecode(name))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(b"".join(blocks))
    path.chmod(int(mode) & 0o777)
    stream.write(b"OKAY" + bytes(4))


def send_file(stream: Stream, name: bytes) -> None:
    reply = b""
    with Path(os.fsdecode(name)).open("rb") as file:
        while block := file.read(SYNC_BLOCK):
            if len(reply) > LARGEST_PAYLOAD // 2:
                stream.write(reply)
                reply = b""
            reply += struct.pack("<4sI", b"DATA", len(block)) + stream.content(block)
    stream.write(reply + b"DONE" + bytes(4))


def send_status(stream: Stream, name: bytes) -> None:
    fields = (0, 0, 0)
    with contextlib.suppress(OSError):
        status = os.lstat(name)
        fields = (status.st_mode, status.st_size, int(status.st_mtime))
    stream.write(struct.pack("<4s3I", b"STAT", *fields))


def serve_sync(stream: Stream) -> None:
    handlers = {b"SEND": receive_file, b"RECV": send_file, b"STAT": send_status}
    while (head := struct.unpack("<4sI", stream.read(8)))[0] in handlers:
        try:
            handlers[head[0]](stream, stream.read(head[1]))
        except OSError as error:
            reason = str(error.strerror).encode()
            stream.write(struct.pack("<4sI", b"FAIL", len(reason)) + reason)
            return


class Link:
    """The connection to an adb server."""

    def __init__(self, connection: socket.socket, home: Path) -> None:
        self.connection, self.home = connection, home
        self.streams: dict[int, Stream] = {}
        self.sending = threading.Lock()
        self.opened = 0

    def send(self, command: bytes, first: int, second: int, data: bytes = b"") -> None:
        magic = int.from_bytes(command, "little") ^ 0xFFFFFFFF
        with self.sending:
            self.connection.sendall(
                struct.pack("<4s5I", command, first, second, len(data), 0, magic) + data
            )

    def drop(self) -> None:
        self.connection.shutdown(socket.SHUT_RDWR)

    def serve(self) -> None:
        try:
            with self.connection, self.connection.makefile("rb") as wire:
                while len(header := wire.read(24)) == 24:
                    command, theirs, ours, size, _, _ = struct.unpack("<4s5I", header)
                    self.handle(command, theirs, ours, wire.read(size))
        finally:
            for stream in list(self.streams.values()):
                stream.end()

    def handle(self, command: bytes, theirs: int, ours: int, data: bytes) -> None:
        if command == b"CNXN":
            self.send(b"CNXN", VERSION, LARGEST_PAYLOAD, BANNER)
        elif command == b"OPEN":
            self.open(theirs, os.fsdecode(data.rstrip(b"\0")))
        elif stream := self.streams.get(ours):
            if command == b"WRTE":
                stream.arrived.put(data)
                self.send(b"OKAY", ours, theirs)
            elif command == b"OKAY":
                stream.may_write.release()
            elif command == b"CLSE":
                self.streams.pop(ours).end()

    def next_fault(self) -> str:
        file = self.home / "fault"
        if not file.exists():
            return ""
        kind, count = file.read_text().split()
        if int(count) > 0:
            file.write_text(f"{kind} {int(count) - 1}")
            return ""
        file.unlink()
        return kind

    def open(self, theirs: int, service: str) -> None:
        kind, _, argument = service.partition(":")
        if kind != "sync" and not (kind.startswith("shell,v2,") and kind.endswith(",raw")):
            self.send(b"CLSE", 0, theirs)
            return
        with (self.home / "services").open("a") as log:
            print(ascii(service), file=log)
        self.opened += 1
        stream = self.streams[self.opened] = Stream(self, self.opened, theirs, self.next_fault())
        self.send(b"OKAY", stream.ours, theirs)

        def work() -> None:
            if kind == "sync":
                serve_sync(stream)
            else:
                serve_shell(stream, argument, self.home)
            if stream.fault != "hang":
                with stream.may_write:  # the last write has arrived
                    self.send(b"CLSE", stream.ours, theirs)

        in_background(work)


def install_tools(folder: Path) -> None:
    toybox, shell = shutil.which("toybox"), shutil.which("mksh")
    if not toybox or not shell:
        sys.exit("the phone needs toybox and mksh")
    folder.mkdir()
    (folder / "sh").symlink_to(shell)
    for name in subprocess.check_output([toybox], text=True).split():
        if name != "sh":
            (folder / name).symlink_to(toybox)
    scripts = {
        "getprop": 'sed -n "s/^$1=//p" "$STAND_IN_HOME/properties"',
        "logcat": 'for w; do case $w in --pid=*) cat "$STAND_IN_HOME/log-${w#*=}";; esac; done',
    }
    for name, script in scripts.items():
        (folder / name).write_text(f"#!{shell}\n{script}\n")
        (folder / name).chmod(0o755)


def start_server(adb: str, home: Path) -> tuple[subprocess.Popen[bytes], int]:
    """On a free port, and looking for no device by itself."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    environment = {"HOME": str(home), "ADB_MDNS": "0", "ADB_EMU": "0", "ADB_USB": "0"}
    server = subprocess.Popen(
        [adb, "-P", str(port), "server", "nodaemon"],
        env=environment,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )
    while server.poll() is None:
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return server, port
        time.sleep(0.02)
    sys.exit("the adb server did not start")


def accept_links(listener: socket.socket, home: Path) -> None:
    while True:
        connection, _ = listener.accept()
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        in_background(Link(connection, home).serve)


def main() -> None:
    home, adb = Path(sys.argv[1]), sys.argv[2]
    install_tools(home / "bin")
    listener = socket.create_server(("127.0.0.1", 0))
    in_background(lambda: accept_links(listener, home))
    server, port = start_server(adb, home)
    try:
        print(f"{port:05} {listener.getsockname()[1]:05}", flush=True)
        sys.stdin.read()
    finally:
        server.kill()
        server.wait()


if __name__ == "__main__":
    main()
