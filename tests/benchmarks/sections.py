"""The benchmarks. docs/figures.md gives the method of each."""

import itertools
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from statistics import geometric_mean, median

import boards
import cortex_m
import ethos_u
import experiments
import fitting
import formats
import instructions
import language
import layers
import neutron
import npu_simulator
import partitions
import qnn
import quantization
import repairs
import tasks
import wide
import window
from figures import Figure, duration, number, speed_up
from timing import program_latency_ratio
from watch import watching
from workspace import (
    CALIBRATION_SAMPLES,
    HERE,
    BenchmarkError,
    Finished,
    Words,
    Workspace,
    run,
    say,
)

MOBILENET = "mobilenet_v2"
DEIT = "deit_tiny_patch16_224"
VIT = "vit_base_patch16_224"
HEADLINE_MODELS = (MOBILENET, "resnet8", "vww_mobilenet")
OUR_EDITS = 25
OUR_BUILDS = 5


def edit_speed_up(space: Workspace, name: str, int8: bool, kind: str, goal: float | None) -> Figure:
    """Each edit takes another node, so that no earlier result can answer it."""
    nodes = [f"{kind}_{index}" for index in range(1, OUR_EDITS + 1)]
    with watching(space, space.model(name), space.default_flags(name) if int8 else []) as watch:
        ours = [watch.keep_on_cpu(node) for node in nodes]
    spread_out = nodes[4 :: max(1, len(nodes) // space.repeats)][: space.repeats]
    theirs = space.build_theirs(name, int8, spread_out).json()
    return speed_up("one delegation edit to a new .pte, times faster", ours, theirs, 500, goal)


def latency_ratio(space: Workspace, name: str, int8: bool, must: float) -> Figure:
    ours, _ = space.build_ours(name, space.recipe_flags(name, int8))
    theirs = space.their_program(name, int8)
    ratio, basis = program_latency_ratio(space, ours, theirs, space.data(name))
    return Figure(f"{name}: our latency over theirs", ratio, "", basis, must)


def edit(space: Workspace) -> Iterator[Figure]:
    """int8 MobileNetV2: a warm edit"""
    yield edit_speed_up(space, MOBILENET, True, "conv2d", goal=2000)


def cold_build(space: Workspace, name: str, count: int = CALIBRATION_SAMPLES) -> Finished:
    flags = [*space.default_flags(name, count), "-o", space.folder / "cold.pte", "--json"]
    return space.cold("compile", space.model(name), *flags)


def cold(space: Workspace) -> Iterator[Figure]:
    """default int8 builds: from process start to .pte, with 32 calibration images"""
    for name in (*(HEADLINE_MODELS[1:] if space.zoo else ()), MOBILENET):
        repaired = cold_build(space, name).json()["repairs"]  # and the libraries are paged in
        ours = [cold_build(space, name) for _ in range(OUR_BUILDS)]
        theirs = [space.build_theirs(name, True) for _ in range(space.repeats)]
        our_times, their_times = ([build.seconds for build in each] for each in (ours, theirs))
        must, goal = (1, 4) if repaired else (20, 40)
        title = f"{name}, {'repaired' if repaired else 'checked'}, times faster"
        yield speed_up(title, our_times, their_times, must, goal)

    peak = max(build.peak_mb for build in ours)
    their_peak = max(build.peak_mb for build in theirs)
    yield Figure("peak memory", peak, "MB", f"ExecuTorch {number(their_peak)} MB", must=700)
    many = 16 * CALIBRATION_SAMPLES
    larger = cold_build(space, MOBILENET, many).peak_mb
    yield Figure(f"peak memory with {many} images", larger, "MB", must=2000)


def latency(space: Workspace) -> Iterator[Figure]:
    """int8 programs of both flows on the same runner"""
    ratios = {}
    for name in sorted({MOBILENET, *space.trained_models()}):
        figure = latency_ratio(space, name, True, must=1.05)
        ratios[name] = figure.value
        yield figure
    if space.zoo:
        mean = geometric_mean(ratios[name] for name in HEADLINE_MODELS)
        yield Figure("geometric mean", mean, "", f"of {', '.join(HEADLINE_MODELS)}", 0.90, 0.70)


def convolutions(space: Workspace) -> Iterator[Figure]:
    """what our int8 programs spend beside their convolutions"""
    for name in HEADLINE_MODELS if space.zoo else (MOBILENET,):
        flags: Words = [*space.recipe_flags(name, True), "--data", space.data(name), "--limit", 1]
        report = run(space.cli, "evaluate", space.model(name), *flags, "--threads", 1, "--json")
        times: defaultdict[str, float] = defaultdict(float)
        for row in report.json()["profile"]:
            times[row["op"]] += row["ms"]
        del times["overhead"]  # the tracer's own
        total = sum(times.values())
        useful = times.pop("conv2d") + times.pop("linear", 0)
        largest = sorted(times, key=lambda op: -times[op])[:3]
        basis = "; ".join(f"{op} {times[op] / useful:.1%}" for op in largest)
        yield Figure(
            f"{name}: all operators over convolutions", total / useful, "", basis, None, 1.05
        )


def accuracy(space: Workspace) -> Iterator[Figure]:
    """top-1 of int8 programs, scored on the runner's outputs"""
    name, data = space.labelled()

    def top1(int8: bool) -> float:
        program, _ = space.build_ours(name, space.recipe_flags(name, int8))
        return space.deploy(program, data)["accuracy"]["top1"]

    theirs = space.deploy(space.their_program(name, True), data)["accuracy"]
    basis = (
        f"ExecuTorch {theirs['top1']:.2f}%; float {top1(False):.2f}%; {theirs['samples']} samples"
    )
    must = 87.3 if space.zoo else None
    yield Figure(name, top1(True), "%", basis, must, higher_is_better=True)


def deit(space: Workspace) -> Iterator[Figure]:
    """float DeiT-tiny"""
    yield edit_speed_up(space, DEIT, False, "linear", goal=None)
    yield latency_ratio(space, DEIT, False, must=1.0)


def scaling(space: Workspace) -> Iterator[Figure]:
    """a chain of residual blocks, from 1,000 to 10,000 exported nodes"""
    sizes = (1000, 10_000)
    models = {size: space.model(f"chain_{size}") for size in sizes}
    opening: dict[int, list[float]] = {size: [] for size in sizes}
    editing: dict[int, list[float]] = {size: [] for size in sizes}
    fresh = itertools.count(1)
    with watching(space, models[sizes[-1]]) as watch:
        for _ in range(OUR_BUILDS):
            for size in sizes:
                opening[size].append(watch.switch_to(models[size]))
                editing[size].append(watch.keep_on_cpu(f"conv2d_{next(fresh)}"))
    for what, times in (("import and compile", opening), ("compile", editing)):
        small, large = (median(times[size]) / size for size in sizes)
        basis = "; ".join(f"{size:,} nodes {duration(times[size])}" for size in sizes)
        yield Figure(f"{what}: growth of the time per node", large / small, "", basis, must=1.5)


def vit(space: Workspace) -> Iterator[Figure]:
    """opening ViT-B/16"""
    model = space.model(VIT)
    size_mb = model.stat().st_size / 1e6
    runs = [run(space.cli, "inspect", model, "--json") for _ in range(OUR_BUILDS)]
    times = [finished.seconds for finished in runs]
    yield Figure("process start to placed graph", median(times), "s", duration(times), must=3)
    peak = max(finished.peak_mb for finished in runs)
    basis = f"{number(peak)} MB for a file of {number(size_mb)} MB"
    yield Figure("peak memory over the file's size", peak / size_mb, "", basis, must=2)


def sweep(space: Workspace) -> Iterator[Figure]:
    """every timm and torchvision family against PyTorch (20 minutes and 5 GB; only on request)"""
    for stage in ("export", "check"):
        say(f"sweep.py {stage}")
        script = [sys.executable, str(HERE / "sweep.py"), stage, str(space.sweep)]
        if subprocess.run([*script, "--cli", space.cli], check=False).returncode != 0:
            raise BenchmarkError(f"the sweep's {stage} stage failed")
    yield from ()


Section = Callable[[Workspace], Iterator[Figure]]
USUAL: list[Section] = [
    edit,
    cold,
    latency,
    convolutions,
    accuracy,
    deit,
    scaling,
    vit,
    *ethos_u.SECTIONS,
    *cortex_m.SECTIONS,
    fitting.fitting,
    npu_simulator.simulator,
    *neutron.SECTIONS,
    *qnn.SECTIONS,
    *boards.SECTIONS,
    *window.SECTIONS,
    *quantization.SECTIONS,
    *layers.SECTIONS,
    *experiments.SECTIONS,
    formats.python_edit,
    *wide.SECTIONS,
]
ON_REQUEST: list[Section] = [
    sweep,
    fitting.compression,
    formats.tflite,
    formats.onnx,
    formats.wide_formats,
    *partitions.SECTIONS,
    *instructions.SECTIONS,
    *language.SECTIONS,
    *repairs.SECTIONS,
    *tasks.SECTIONS,
]
ALL = {section.__name__: section for section in (*USUAL, *ON_REQUEST)}
