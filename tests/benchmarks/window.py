"""The benchmarks of the graph, in the real window under Xvfb. docs/figures.md gives the method."""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from figures import Figure, duration
from workspace import BenchmarkError, Finished, Words, Workspace, run

MOBILENET = "mobilenet_v2"


def on_a_display(*command: str | Path | int) -> Finished:
    with tempfile.TemporaryDirectory() as folder:
        display = ["xvfb-run", "-a", "-s", "-screen 0 1366x768x24"]
        return run("env", f"XDG_CONFIG_HOME={folder}", *display, *command)


def drive(
    space: Workspace, name: str, flags: Words, driver: str = "time_graph"
) -> tuple[dict[str, list[float]], float]:
    """Each figure's values, and the peak memory."""
    done = on_a_display(space.cli.parent / driver, space.model(name), *flags)
    values = defaultdict(list)
    for line in done.output.splitlines():
        figure, value = line.split()
        values[figure].append(float(value))
    return values, done.peak_mb


def large_graph(space: Workspace) -> Iterator[Figure]:
    """models of 10,000 nodes in the window, from the end of import"""
    for kind, name in (("modules", "chain_10000"), ("flat", "tangle_10000")):
        values, peak_mb = drive(space, name, [])
        basis = f"{values['exported'][0]:,.0f} exported nodes, drawn as {values['drawn'][0]:,.0f}"
        yield Figure(f"{kind}: first picture", values["first"][0], "s", must=1)
        yield Figure(f"{kind}: laid out and expanded", values["whole"][0], "s", basis, must=5)
        yield Figure(f"{kind}: longest wait for input meanwhile", values["stall"][0] * 1e3, "ms")
        frames = values["frame"]
        yield Figure(f"{kind}: slowest frame", max(frames) * 1e3, "ms", duration(frames), must=16)
        yield Figure(f"{kind}: peak memory", peak_mb, "MB", must=1000)


def toggle(space: Workspace) -> Iterator[Figure]:
    """MobileNetV2: from a click on Delegate to the repainted clusters"""
    for int8 in (True, False):
        values, _ = drive(space, MOBILENET, space.recipe_flags(MOBILENET, int8))
        if not any(values["reframed"]):
            raise BenchmarkError("no click changed the clusters")
        kind, clicks = "int8" if int8 else "float", values["click"]
        yield Figure(f"{kind}: click", median(clicks) * 1e3, "ms", duration(clicks), must=50)
        yield Figure(f"{kind}: furthest that any node moved", max(values["jump"]), "px", must=0)


def stalls(space: Workspace) -> Iterator[Figure]:
    """MobileNetV2 on a U55 with 1 MiB: the longest wait for input, from opening to comparing"""
    board: Words = ["--target", "ethos-u55-128", "--max-ram", 2**20]
    data: Words = ["--data", "random", "--limit", 20]
    flags = [*space.recipe_flags(MOBILENET, True), *board, *data]
    for step, waits in drive(space, MOBILENET, flags, "time_steps")[0].items():
        yield Figure(step, max(waits) * 1e3, "ms", must=100)


def launch(space: Workspace) -> Iterator[Figure]:
    """from process start until the window has drawn the sample, saved a picture and exited"""
    window: Words = [space.cli.parent / "lowerdeck", "--screenshot", space.folder / "launch.png"]
    # The shell's clock leaves out the start of the display. The first run fills the page cache.
    script = 'TIMEFORMAT=%3R; for _ in {0..5}; do { time "$@" &>/dev/null || exit; } 2>&1; done'
    done = on_a_display("env", "LC_NUMERIC=C", "bash", "-c", script, "launch", *window)
    times = [float(line) for line in done.output.split()[1:]]
    yield Figure("launch", median(times), "s", duration(times), must=1.5)


SECTIONS: list[Callable[[Workspace], Iterator[Figure]]] = [launch, large_graph, toggle, stalls]
