"""The Ethos-U benchmarks. docs/figures.md gives the method of each."""

import csv
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from figures import Figure, duration, number, speed_up
from watch import watching
from workspace import HERE, BenchmarkError, Words, Workspace, run, say

MOBILENET = "mobilenet_v2"
U55, U85 = "ethos-u55-128", "ethos-u85-256"
OUR_EDITS = 9


@dataclass(frozen=True)
class Cost:
    cycles: float
    sram_kib: float
    partitions: int

    @classmethod
    def of(cls, summaries: Sequence[Path]) -> "Cost":
        """From Vela's summary of each partition. They run one after another."""
        rows = [next(csv.DictReader(file.read_text().splitlines())) for file in summaries]
        if not rows:
            raise BenchmarkError("a flow left no summary of Vela's")
        cycles = sum(float(row["cycles_total"]) for row in rows)
        return cls(cycles, max(float(row["sram_memory_used"]) for row in rows), len(rows))


def flags_for(space: Workspace, name: str, target: str) -> Words:
    return [*space.recipe_flags(name, True), "--target", target]


def run_peer(space: Workspace, name: str, folder: Path, *flags: str) -> list[float]:
    say(f"ExecuTorch builds {name} for Ethos-U")
    files = [space.model(name), space.data(name), folder]
    return run(space.peer_python, "-B", HERE / "ethos_u_peer.py", *files, *flags).json()


def our_cost(space: Workspace, name: str, target: str) -> tuple[Cost, Path]:
    folder = space.folder / f"{name}.arm.lowerdeck" / target
    shutil.rmtree(folder, ignore_errors=True)
    space.build_ours(name, [*flags_for(space, name, target), "--intermediates", folder])
    summaries = sorted(folder.glob("*_summary.csv"))
    return Cost.of(summaries), summaries[0]


def their_cost(space: Workspace, name: str, target: str, our_summary: Path) -> Cost:
    """Vela's files overwrite each other in their flow, so it runs again on each TOSA file."""
    folder = space.folder / f"{name}.arm.executorch" / target
    if not (folder / "program.pte").exists():
        run_peer(space, name, folder.parent, "--targets", target)
    ours = next(csv.DictReader(our_summary.read_text().splitlines()))
    flags = [
        f"--accelerator-config={target}",
        "--config=Arm/vela.ini",
        f"--system-config={ours['system_config']}",
        f"--memory-mode={ours['memory_mode']}",
        "--output-format=raw",
        f"--output-dir={folder / 'each'}",
    ]
    for file in folder.glob("output_tag*.tosa"):
        if not list(folder.glob(f"each/{file.stem}_summary_*.csv")):
            run(space.peer_python, "-m", "ethosu.vela", file, *flags)
    return Cost.of(list(folder.glob("each/*_summary_*.csv")))


def arm_cost(space: Workspace) -> Iterator[Figure]:
    """Vela's estimates for both flows' int8 programs"""
    for name in space.trained_models():
        for target in (U55, U85):
            ours, summary = our_cost(space, name, target)
            theirs = their_cost(space, name, target, summary)
            label = f"{name}, {target}"
            basis = (
                f"estimated: Lowerdeck {ours.cycles:,.0f}; ExecuTorch {theirs.cycles:,.0f};"
                f" partitions {ours.partitions} and {theirs.partitions}"
            )
            must = 0.9 if (name, target) == ("resnet8", U85) else 1
            yield Figure(
                f"{label}: cycles over theirs", ours.cycles / theirs.cycles, "", basis, must
            )
            basis = (
                f"estimated: Lowerdeck {number(ours.sram_kib)} KiB;"
                f" ExecuTorch {number(theirs.sram_kib)} KiB"
            )
            yield Figure(
                f"{label}: SRAM over theirs", ours.sram_kib / theirs.sram_kib, "", basis, 1
            )


def arm_edit(space: Workspace) -> Iterator[Figure]:
    """int8 MobileNetV2 on Ethos-U55: a warm edit, and its undoing"""
    nodes = [f"conv2d_{5 * index}" for index in range(1, OUR_EDITS + 1)]
    edits, undoings = [], []
    with watching(space, space.model(MOBILENET), flags_for(space, MOBILENET, U55)) as watch:
        for node in nodes:
            edits.append(watch.edit(node))
            undoings.append(watch.edit(None).finished)
    spread_out = nodes[:: max(1, len(nodes) // space.repeats)][: space.repeats]
    folder = space.folder / "edit.arm.executorch"
    theirs = run_peer(space, MOBILENET, folder, "--targets", U55, "--edit", *spread_out)
    placements, programs = [edit.placement for edit in edits], [edit.finished for edit in edits]
    yield speed_up("one edit to its placement, times faster", placements, theirs, 500, None)
    yield speed_up("one edit to a finished .pte, times faster", programs, theirs, 15, None)
    yield Figure("undoing it, to a finished .pte", median(undoings) * 1e3, "ms", duration(undoings))


SECTIONS = [arm_cost, arm_edit]
