"""What the functions return."""

import base64
import dataclasses
import functools
import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from . import charts, connection
from .call import Call, options_of, output_flag
from .errors import UsageError, error_of
from .scratch import Scratch


def figures_of(page: str) -> str:
    """A page's body. Its style sheet would change the whole notebook."""
    return page.partition("<body>")[2].partition("</body>")[0]


class Result:
    """`json` has the fields that the command prints with --json, and so does `result["name"]`."""

    def __init__(self, call: Call, reply: connection.Reply) -> None:
        self._call = call
        self._reply = reply
        self.json = reply.result

    def __getitem__(self, field: str) -> Any:
        return self.json[field]

    def __repr__(self) -> str:
        return self._reply.text

    def _repr_html_(self) -> str:
        return figures_of(self._reply.html) + self._pictures()

    def _pictures(self) -> str:
        return ""


class Run(Result):
    """How a program did on data."""

    @property
    def accuracy(self) -> dict[str, Any]:
        return self.json["accuracy"]

    @property
    def latency(self) -> dict[str, Any] | None:
        return self.json["latency"]

    @property
    def verdict(self) -> dict[str, Any] | None:
        return self.json["build"]["verdict"]

    def _pictures(self) -> str:
        rows = self.json["profile"] or []
        source = (self.latency or {}).get("provenance", "simulated")
        return charts.bars(
            f"The slowest operators, in ms ({source})",
            [(each["name"], each["ms"]) for each in rows],
        )


class Program(Result):
    """An ExecuTorch program, and the model and settings that made it."""

    def __init__(self, call: Call) -> None:
        self._file = Scratch("program.pte")
        super().__init__(call, call.ask("compile", output_flag(self._file)))

    @property
    def verdict(self) -> dict[str, Any] | None:
        """Whether it agrees with the float model. A build in float has none."""
        return self.json["verdict"]

    def __bytes__(self) -> bytes:
        return self._file.path.read_bytes()

    def save(self, path: str | os.PathLike[str]) -> "Program":
        """Replaces only an earlier program, and that whole or not at all."""
        target = Path(path).resolve()
        if not target.parent.is_dir():
            raise UsageError(f"cannot write '{path}': its folder does not exist")
        if target.is_file() and target.stat().st_size > 0:
            with target.open("rb") as old:
                if old.read(8)[4:6] != b"ET":
                    raise UsageError(f"'{path}' is not a program, and stays as it is")
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            os.replace(shutil.copy(self._file.path, folder), target)
        return self

    def edit(self, **settings: Any) -> "Program":
        """The same with other settings, in milliseconds. None takes a setting back."""
        return Program(self._call.changed("compile", settings))

    def evaluate(self, data: Any, **settings: Any) -> Run:
        call = self._call.only(*options_of("evaluate")).changed(
            "evaluate", {"data": data, **settings}
        )
        return Run(call, call.ask("evaluate"))

    @functools.cached_property
    def graph(self) -> str:
        """The partitioned graph as SVG. Drawing it takes a process of its own."""
        file = Scratch("graph.svg")
        call = self._call.only(*options_of("report"))
        words = [*call.flags("report"), output_flag(file), "--json", "--", call.model.location]
        done = subprocess.run(
            [connection.cli_path(), "report", *words],
            cwd=call.folder,
            capture_output=True,
            text=True,
            check=False,
        )
        if done.returncode != 0:
            failure = {"message": done.stderr, "kind": "failure", "origin": None}
            raise error_of(json.loads(done.stdout)["error"] if done.stdout else failure)
        return file.path.read_text()

    def _pictures(self) -> str:
        picture = base64.b64encode(self.graph.encode()).decode()
        nodes = (self.json["estimate"] or {}).get("nodes") or []
        return (
            charts.bars(
                "The slowest operators, in cycles (estimated)",
                [(each["name"], each["cycles"]) for each in nodes],
            )
            + '<h4>The graph</h4><div style="max-height: 40em; overflow: auto">'
            + f'<img alt="The graph" src="data:image/svg+xml;base64,{picture}"></div>'
        )


class Search(Result):
    """The recipes that a search has tried."""

    @property
    def candidates(self) -> list[dict[str, Any]]:
        return self.json["candidates"]

    @functools.cached_property
    def winner(self) -> Program:
        call = self._call.only("weights", "python", "op_library", "kernel_library")
        recipe = self._call.settings["save_recipe"]
        # The recipe names the calibration data, which must stay.
        kept = dataclasses.replace(call, needs=self._call)
        return Program(kept.changed("compile", {"recipe": recipe}))

    def _pictures(self) -> str:
        timed = [(index, each, time_of(each)) for index, each in enumerate(self.candidates, 1)]
        points = [(str(index), time[0], each["loss"]) for index, each, time in timed if time]
        sources = " or ".join(sorted({time[1] for _, _, time in timed if time}))
        return charts.scatter("The candidates", points, f"Latency in ms ({sources})", "Points lost")


def time_of(candidate: dict[str, Any]) -> tuple[float, str] | None:
    latency = (candidate["result"] or {}).get("latency")
    if latency and latency["provenance"] == "measured":
        return latency["median_ms"], "measured"
    return (candidate["estimate"]["ms"], "estimated") if candidate["estimate"] else None
