"""How each command's cost grows with its input. docs/figures.md gives the method."""

import re
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from figures import Figure, number
from workspace import BenchmarkError, Finished, Workspace, run

MAX_RATIO = 15  # ten times the work, and room for noise and for caches that stop fitting
TIMEOUT_SECONDS = 120
WITHOUT_MODEL = {"boards", "devices", "doctor", "install", "list-targets", "serve"}


@dataclass(frozen=True)
class Size:
    nodes: int = 100
    samples: int = 8
    side: int = 24


USUAL = Size()
TENFOLD = {
    "nodes": replace(USUAL, nodes=1000),
    "samples": replace(USUAL, samples=80),
    "pixels": replace(USUAL, side=76),
}

INT8 = "{model} --quantize int8 --calibration {data}"
SCORED = INT8 + " --data {data} --limit {samples}"
ON_CPU = INT8 + " --target cpu"
ON_NPU = SCORED + " --target ethos-u55-128"


@dataclass(frozen=True)
class Case:
    name: str  # its first word is the command
    arguments: str
    action: str | None = None  # the twin in the window; "" only opens the file
    twin_arguments: str = SCORED
    uses_vendor: bool = False

    @property
    def command(self) -> str:
        return self.name.split()[0].rstrip(",")


CASES = [
    Case("compile", INT8 + " -o out.pte", "Export &Program…", INT8),
    Case("compile --refine", INT8 + " --refine -o out.pte"),
    Case("compile --qat", INT8 + " --qat --qat-steps 2 -o out.pte"),
    Case("evaluate", SCORED, "Deploy"),
    Case("run", "{program} --data {data}", "Deploy", "{program} --data {data}"),
    Case("inspect", INT8, "", INT8),
    Case("inspect a program", "{program}", "", "{program}"),
    Case("inspect a trace", "{trace} --program {program}", "", "{trace}"),
    Case("layers", SCORED, "Measure Layer &Errors"),
    Case("sensitivity", SCORED, "Rank &Layers by Sensitivity"),
    Case("compare", SCORED + " --min-snr 0", "Co&mpare with Reference"),
    Case("remedies", ON_NPU, "Find &Remedies", ON_NPU),
    Case("search", SCORED + " --max-loss 1", "&Search for a Recipe"),
    Case("search, 25 builds", SCORED + " --score snr_db --max-loss 0.1 --max-builds 25"),
    Case("bisect", SCORED, "&Bisect a Fault"),
    Case("targets", SCORED, "Compare &Targets"),
    Case("report", SCORED + " -o out.html", "Report as HTML…"),
    Case("firmware", ON_CPU + " -o out", "Export &Firmware Sources…", ON_CPU),
    Case("arm", "-m {model} -d -q -t TOSA --calibration_data {data} -i out -o out"),
    Case("nxp", "-m {model} -q -t -dst {data} -o out"),
    Case("qualcomm", "{model} -m SM8650 --quantize 8a8w -d {data} -c -a out", uses_vendor=True),
]


def require_every_command(cli: Path) -> None:
    listed = set(re.findall(r"^  ([a-z][a-z-]*) {2,}\S", run(cli, "--help").output, re.M))
    if differing := listed ^ ({case.command for case in CASES} | WITHOUT_MODEL):
        names = ", ".join(sorted(differing))
        raise BenchmarkError(f"the cases in wide.py and the program's --help differ in: {names}")


@contextmanager
def virtual_display() -> Iterator[str]:
    """One for all runs, so that none of them is charged with its start."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


def files_for(space: Workspace, size: Size) -> dict[str, str]:
    """What the cases' arguments name, quoted."""
    model = space.model(f"wide_{size.nodes}_{size.side}")
    data = space.made(
        f"wide_{size.side}.{size.samples}.npz",
        lambda to: space.make_input("pictures", size.side, size.samples, to),
    )
    program, trace = (space.folder / f"{model.stem}.{suffix}" for suffix in ("pte", "etdp"))
    run(
        space.cli,
        "compile",
        model,
        "--quantize",
        "int8",
        "--calibration",
        data,
        "--accept-loss",
        "-o",
        program,
    )
    run(space.cli, "run", program, "--data", data, "--limit", 1, "--save-trace", trace)
    files = {"model": model, "data": data, "program": program, "trace": trace}
    quoted = {name: shlex.quote(str(path)) for name, path in files.items()}
    return quoted | {"samples": str(size.samples)}


def measure(
    space: Workspace, case: Case, files: dict[str, str], display: str | None = None
) -> Finished:
    """Runs the command, or with a display its twin, with empty caches and no settings."""
    with tempfile.TemporaryDirectory(dir=space.folder) as scratch:
        folders = ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"]
        if not case.uses_vendor:
            folders.append("XDG_DATA_HOME")  # hides the vendors' compilers, whose time is not ours
        start: list[str | Path | int] = ["env", "-C", scratch]
        start += [f"{name}={scratch}" for name in folders]
        if display:
            start += [f"DISPLAY={display}", "QT_QPA_PLATFORM=xcb", f"ACTION={case.action}"]
        start += ["timeout", TIMEOUT_SECONDS]
        start += [space.cli.parent / "run_action"] if display else [space.cli, case.command]
        arguments = case.twin_arguments if display else case.arguments
        return run(*start, *shlex.split(arguments.format(**files)))


def growth(name: str, usual: Finished, large: Finished) -> Figure:
    parts = [
        f"{kind} {number(before)} to {number(after)} {unit} ({after / before:.1f}x)"
        for kind, before, after, unit in (
            ("CPU", usual.cpu_seconds, large.cpu_seconds, "s"),
            ("wall", usual.seconds, large.seconds, "s"),
            ("memory", usual.peak_mb, large.peak_mb, "MB"),
        )
    ]
    ratio = max(large.cpu_seconds / usual.cpu_seconds, large.peak_mb / usual.peak_mb)
    return Figure(name, ratio, "x", "; ".join(parts), must=MAX_RATIO)


def wide(space: Workspace) -> Iterator[Figure]:
    """every command and its twin in the window, at ten times the nodes, samples and pixels"""
    require_every_command(space.cli)
    if unknown := set(space.only) - {case.command for case in CASES} - {"cli", "window"}:
        raise BenchmarkError(f"--only names no command that takes a model: {', '.join(unknown)}")
    commands = set(space.only) - {"cli", "window"}
    sides = (set(space.only) - commands) or {"cli", "window"}
    files = {size: files_for(space, size) for size in (USUAL, *TENFOLD.values())}
    failures = []

    def attempt(case: Case, size: Size, screen: str | None) -> Finished | None:
        try:
            return measure(space, case, files[size], screen)
        except BenchmarkError as error:
            failures.append(str(error))
            return None

    with virtual_display() as display:
        for case in CASES:
            if commands and case.command not in commands:
                continue
            runs: list[tuple[str, str | None]] = [(case.name, None)] if "cli" in sides else []
            if "window" in sides and case.action is not None:
                runs.append((f"{case.name}, in the window", display))
            for name, screen in runs:
                usual = attempt(case, USUAL, screen)
                for axis, size in TENFOLD.items():
                    if usual and (large := attempt(case, size, screen)):
                        yield growth(f"{name}: {axis}", usual, large)
    if failures:
        raise BenchmarkError("\n  ".join(failures))


SECTIONS: list[Callable[[Workspace], Iterator[Figure]]] = [wide]
