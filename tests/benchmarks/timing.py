"""Times two programs in turns on our runner."""

from pathlib import Path
from statistics import median
from typing import Any

from figures import side_by_side
from workspace import Workspace

ROUND_MS = 300
FEWEST_RUNS = 10


def program_latency_ratio(
    space: Workspace, ours: Path, theirs: Path, data: Path
) -> tuple[float, str]:
    def measure(program: Path, runs: int) -> Any:
        flags = ["--limit", "1", "--warm-up", str(runs // 5), "--runs", str(runs)]
        return space.deploy(program, data, *flags)["latency"]

    pilot = measure(theirs, FEWEST_RUNS)
    runs = max(FEWEST_RUNS, round(ROUND_MS / pilot["median_ms"]))
    times: dict[Path, list[float]] = {ours: [], theirs: []}
    for round_number in range(space.rounds):
        for program in (ours, theirs) if round_number % 2 == 0 else (theirs, ours):
            times[program].append(measure(program, runs)["median_ms"] / 1e3)
    basis = f"{side_by_side(times[ours], times[theirs])}; threads: {pilot['threads']}"
    # Round by round, so that a drift in the machine's speed cancels.
    ratio = median(a / b for a, b in zip(times[ours], times[theirs], strict=True))
    return ratio, basis
