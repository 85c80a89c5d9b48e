"""Drives `lowerdeck-cli compile --watch` from outside, as an editor would."""

import json
import math
import os
import select
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from workspace import BenchmarkError, Words, Workspace, run

TIMEOUT_SECONDS = 120
PAUSE_SECONDS = 0.1  # between changes, so that none waits on the one before


@dataclass(frozen=True)
class EditTimes:
    """Seconds from a file's change."""

    placement: float  # until the new placement is printed, and any --intermediates are in place
    finished: float  # until the new program is in place; NaN for a watch that makes none


class Watch:
    def __init__(self, folder: Path, results: IO[bytes], log: Path, finishes: bool) -> None:
        self.folder = folder
        self.results = results
        self.log = log
        self.finishes = finishes
        self.recipe = json.loads((folder / "recipe.json").read_text())
        self.unread = b""
        self.latest: Any = None
        self.await_build(time.perf_counter())

    def edit(self, node: str | None) -> EditTimes:
        """Keeps one node on the CPU. None goes back to the first recipe."""
        rules = [{"match": node, "delegate": False}] if node else []
        before = self.outcome()
        recipe = self.recipe | {"rules": self.recipe["rules"] + rules}
        (self.folder / "next").write_text(json.dumps(recipe))
        times = self.replace("recipe.json")
        if self.outcome() == before:
            raise BenchmarkError(f"the edit of {node} changed nothing")
        return times

    def keep_on_cpu(self, node: str) -> float:
        """Seconds from the recipe's change until the new program is in place."""
        return self.edit(node).finished

    def switch_to(self, model: Path) -> float:
        """The same for another model, which has to be imported."""
        (self.folder / "next").write_bytes(model.read_bytes())
        return self.replace("model.pt2").finished

    def outcome(self) -> object:
        return (self.folder / "out.pte").read_bytes() if self.finishes else self.latest["nodes"]

    def replace(self, name: str) -> EditTimes:
        time.sleep(PAUSE_SECONDS)
        start = time.perf_counter()
        (self.folder / "next").replace(self.folder / name)
        return self.await_build(start)

    def await_build(self, start: float) -> EditTimes:
        line = self.next_line()
        placement = time.perf_counter() - start
        finished = placement if self.finishes else math.nan
        if self.finishes and b'"early":true' in line:
            line = self.next_line()
            finished = time.perf_counter() - start
        self.latest = json.loads(line)
        return EditTimes(placement, finished)

    def next_line(self) -> bytes:
        while b"\n" not in self.unread:
            ready, _, _ = select.select([self.results], [], [], TIMEOUT_SECONDS)
            if not ready or not (more := os.read(self.results.fileno(), 1 << 20)):
                log = self.log.read_text()[-2000:]
                raise BenchmarkError(f"compile --watch gave no result:\n{log}")
            self.unread += more
        line, _, self.unread = self.unread.partition(b"\n")
        return line


@contextmanager
def watching(
    space: Workspace,
    model: Path | str,
    flags: Words = (),
    watch_flags: Words = (),
    finishes: bool = True,
) -> Iterator[Watch]:
    """`flags` make the recipe. A watch cannot finish if its vendor's compiler is not installed."""
    with tempfile.TemporaryDirectory(dir=space.folder) as name:
        folder = Path(name)
        recipe = folder / "recipe.json"
        copy = shutil.copyfile(model, folder / "model.pt2") if isinstance(model, Path) else model
        placed = run(space.cli, "inspect", copy, *flags, "--save-recipe", recipe, "--json").json()
        command = [space.cli, "compile", copy, "-o", folder / "out.pte", "--recipe", recipe]
        # With no vendor's compiler to wait for, the finished file is the first news.
        early = ["--early-placement"] if placed["vendor_ms"] or not finishes else []
        words = [str(word) for word in (*command, "--watch", *early, *watch_flags)]
        with (
            (folder / "log").open("w") as log,
            subprocess.Popen(words, stdout=subprocess.PIPE, stderr=log) as child,
        ):
            try:
                assert child.stdout
                yield Watch(folder, child.stdout, folder / "log", finishes)
            finally:
                child.terminate()
