"""The benchmark of the sensitivity ranking. docs/figures.md gives the method."""

from collections.abc import Callable, Iterator
from statistics import median

from figures import Figure, duration
from workspace import CALIBRATION_SAMPLES, BenchmarkError, Workspace, run

MOBILENET = "mobilenet_v2"


def sensitivity(space: Workspace) -> Iterator[Figure]:
    """int8 MobileNetV2: ranking every layer, from the command's start to its exit"""
    command = ["sensitivity", space.model(MOBILENET), *space.recipe_flags(MOBILENET, True)]
    runs = [run(space.cli, *command, "--json") for _ in range(space.repeats)]
    report = runs[0].json()
    if report["samples"] != CALIBRATION_SAMPLES or any(each.json() != report for each in runs):
        raise BenchmarkError("the rankings differ from run to run, or left samples out")
    seconds = [each.seconds for each in runs]
    work = f"{len(report['layers'])} layers on {report['samples']} samples"
    basis = f"{duration(seconds)}; {work}; {max(each.peak_mb for each in runs):.0f} MB at most"
    yield Figure("time to the whole ranking", median(seconds), "s", basis, must=20)


SECTIONS: list[Callable[[Workspace], Iterator[Figure]]] = [sensitivity]
