"""The one `lowerdeck-cli serve` of this process."""

import atexit
import contextlib
import dataclasses
import json
import logging
import os
import queue
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from .errors import Error, MissingToolError, error_of

Progress = Callable[[str, int, int], None]
"""Takes the step, how much of it is done, and its total, which is 0 if that is not known."""

SECONDS_TO_STOP = 5
log = logging.getLogger("lowerdeck")


@dataclasses.dataclass
class Reply:
    result: dict[str, Any] = dataclasses.field(default_factory=dict)
    text: str = ""
    html: str = ""


class Connection:
    def __init__(self, cli: Path) -> None:
        self.owner = os.getpid()
        self.stderr = tempfile.TemporaryFile()  # noqa: SIM115
        # In a session of its own, Ctrl-C reaches it only as a request to cancel.
        self.process = subprocess.Popen(
            [cli, "serve"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.stderr,
            start_new_session=True,
        )
        # An interrupt in the middle of a read would lose a part of the line.
        self.events: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self.listen, args=(self.process.stdout,), daemon=True).start()

    def listen(self, lines: IO[bytes]) -> None:
        with lines:
            for line in lines:
                self.events.put(line)
        self.events.put(b"")

    def is_usable(self) -> bool:
        return self.owner == os.getpid() and self.process.poll() is None

    def send(self, request: dict[str, Any]) -> None:
        assert self.process.stdin is not None
        with contextlib.suppress(BrokenPipeError):  # its last words say why
            self.process.stdin.write(json.dumps(request).encode() + b"\n")
            self.process.stdin.flush()

    def ask(self, request: dict[str, Any], progress: Progress) -> Reply:
        reply = Reply()
        try:
            self.send(request)
            while (event := self.next_event())["event"] != "done":
                match event["event"]:
                    case "progress":
                        progress(event["step"], event["done"], event["total"])
                    case "result":
                        reply.result = event["result"]
                    case "text":
                        reply.text, reply.html = event["text"], event.get("html", "")
                    case kind:
                        log.log(logging.INFO if kind == "note" else logging.WARNING, event["text"])
        except BaseException:
            self.cancel()
            raise
        if event["error"]:
            raise error_of(event["error"], reply.result or None)
        return reply

    def next_event(self, timeout: float | None = None) -> dict[str, Any]:
        if line := self.events.get(timeout=timeout):
            return json.loads(line)
        self.stderr.seek(0)
        last_words = self.stderr.read()[-1000:].decode(errors="replace").strip()
        raise Error(f"lowerdeck-cli ended with status {self.process.wait()}: {last_words}")

    def cancel(self) -> None:
        """Keeps the process, and so its imported models, if it stops in time."""
        if self.process.poll() is not None:
            return
        try:
            self.send({"cancel": True})
            while self.next_event(SECONDS_TO_STOP)["event"] != "done":
                pass
        except (queue.Empty, Error, KeyboardInterrupt):
            self.close()

    def close(self) -> None:
        if self.owner == os.getpid():
            self.process.terminate()  # it cleans up, and ends within seconds whatever it does
            self.process.wait()
            assert self.process.stdin is not None
            with contextlib.suppress(BrokenPipeError):
                self.process.stdin.close()
            self.stderr.close()


@dataclasses.dataclass
class Session:
    cli: str | None = None
    progress: Progress | None = None
    connection: Connection | None = None
    lock: threading.Lock = dataclasses.field(default_factory=threading.Lock)


session = Session()


@atexit.register
def disconnect() -> None:
    if session.connection:
        session.connection.close()
        session.connection = None


def use(cli: str | os.PathLike[str] | None = None, progress: Progress | None = None) -> None:
    """Names the lowerdeck-cli to run, and what gets the progress in place of a bar."""
    with session.lock:
        if cli is not None:
            disconnect()
            session.cli = os.fspath(cli)
        session.progress = progress


def cli_path() -> Path:
    name = session.cli or os.environ.get("LOWERDECK_CLI") or "lowerdeck-cli"
    if found := shutil.which(name):
        return Path(found).resolve()
    raise MissingToolError(
        f"there is no program '{name}'; put Lowerdeck's bin folder on the PATH, "
        "set LOWERDECK_CLI, or call lowerdeck.use(cli=...)"
    )


@contextlib.contextmanager
def progress_bar() -> Iterator[Progress]:
    """It appears only for work that takes a second."""
    started = time.monotonic()
    with contextlib.ExitStack() as stack:
        bar = None

        def show(step: str, done: int, total: int) -> None:
            nonlocal bar
            if time.monotonic() - started < 1:
                return
            if bar is None:
                from tqdm.auto import tqdm  # it takes longer to import than an edit does

                bar = stack.enter_context(tqdm(leave=False))
            if step != bar.desc:
                bar.set_description_str(step, refresh=False)
                bar.reset()
            bar.total, bar.n = total or None, done
            bar.refresh()

        yield show


def ask(request: dict[str, Any]) -> Reply:
    with session.lock, progress_bar() as bar:
        if session.connection is None or not session.connection.is_usable():
            disconnect()
            session.connection = Connection(cli_path())
        return session.connection.ask(request, session.progress or bar)
