"""Drives `lowerdeck-cli compile --watch` from outside, as an editor would."""

import json
import select
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from workspace import BenchmarkError, Words, Workspace, run

PATIENCE_SECONDS = 120
PAUSE_SECONDS = 0.1  # between changes, so that none waits on the one before


class Watch:
    def __init__(self, folder: Path, results: IO[bytes], log: Path) -> None:
        self.folder = folder
        self.results = results
        self.log = log
        self.recipe = json.loads((folder / "recipe.json").read_text())
        self.latest: Any = json.loads(self.next_line())

    def keep_on_cpu(self, node: str) -> float:
        """Seconds from the recipe's change until the new program is in place."""
        before = (self.folder / "out.pte").read_bytes()
        recipe = self.recipe | {"rules": [{"match": node, "delegate": False}]}
        (self.folder / "next").write_text(json.dumps(recipe))
        seconds = self.replace("recipe.json")
        if (self.folder / "out.pte").read_bytes() == before:
            raise BenchmarkError(f"keeping {node} on the CPU did not change the program")
        return seconds

    def switch_to(self, model: Path) -> float:
        """The same for another model, which has to be imported."""
        (self.folder / "next").write_bytes(model.read_bytes())
        return self.replace("model.pt2")

    def replace(self, name: str) -> float:
        time.sleep(PAUSE_SECONDS)
        start = time.perf_counter()
        (self.folder / "next").replace(self.folder / name)
        line = self.next_line()
        seconds = time.perf_counter() - start
        self.latest = json.loads(line)
        if "nodes" not in self.latest:
            raise BenchmarkError(f"the build failed: {line.decode()}")
        return seconds

    def next_line(self) -> bytes:
        ready, _, _ = select.select([self.results], [], [], PATIENCE_SECONDS)
        if not ready or not (line := self.results.readline()):
            raise BenchmarkError(f"compile --watch gave no result:\n{self.log.read_text()[-2000:]}")
        return line


@contextmanager
def watching(space: Workspace, model: Path, flags: Words = ()) -> Iterator[Watch]:
    with tempfile.TemporaryDirectory(dir=space.folder) as name:
        folder = Path(name)
        (folder / "model.pt2").write_bytes(model.read_bytes())
        compile_it: list[str | Path] = [space.cli, "compile", folder / "model.pt2"]
        compile_it += ["-o", folder / "out.pte"]
        run(*compile_it, *flags, "--save-recipe", folder / "recipe.json")
        command = [*compile_it, "--recipe", folder / "recipe.json", "--watch", "--json"]
        with (
            (folder / "log").open("w") as log,
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log) as child,
        ):
            try:
                assert child.stdout
                yield Watch(folder, child.stdout, folder / "log")
            finally:
                child.terminate()
