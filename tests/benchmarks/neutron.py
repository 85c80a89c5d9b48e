"""The benchmarks of the Neutron target. docs/figures.md gives the method. None needs NXP's SDK."""

from collections.abc import Callable, Iterator
from statistics import median

from figures import Figure, duration
from watch import watching
from workspace import BenchmarkError, Workspace, run

TARGET = ("--target", "imxrt700")
MOBILENET = "mobilenet_v2"
EDITS = 25
CALIBRATION_IMAGES = 200  # all that the zoo has


def neutron_edit(space: Workspace) -> Iterator[Figure]:
    """int8 MobileNetV2 for the i.MX RT700: a warm edit, beside the same edit for XNNPACK"""
    model, flags = space.model(MOBILENET), space.recipe_flags(MOBILENET, True)
    folder = space.folder / "neutron"
    writes = ["--intermediates", str(folder)]
    ours, xnnpack = [], []
    with (
        watching(space, model, [*flags, *TARGET], writes, finishes=False) as neutron,
        watching(space, model, flags) as baseline,
    ):
        # In turns, so that a drift in the machine's speed cancels.
        for index in range(1, EDITS + 1):
            before = (folder / "partition_1.tflite").read_bytes()
            ours.append(neutron.edit(f"conv2d_{index}").placement)
            if (folder / "partition_1.tflite").read_bytes() == before:
                raise BenchmarkError(f"keeping conv2d_{index} on the CPU wrote no new .tflite file")
            xnnpack.append(baseline.keep_on_cpu(f"conv2d_{index}"))
    basis = f"Neutron {duration(ours)}; XNNPACK {duration(xnnpack)}"
    name = "time to new .tflite files over XNNPACK's"
    yield Figure(name, median(ours) / median(xnnpack), "", basis, must=2)


def neutron_accuracy(space: Workspace) -> Iterator[Figure]:
    """top-1 for the i.MX RT700, simulated by LiteRT's reference kernels"""
    name, data = space.labelled()
    flags = [*space.recipe_flags(name, True, CALIBRATION_IMAGES), *TARGET]
    scored = run(space.cli, "evaluate", space.model(name), *flags, "--data", data, "--json")
    accuracy = scored.json()["accuracy"]
    must = 87.3 if space.zoo else None
    basis = f"{accuracy['samples']} samples"
    yield Figure(name, accuracy["top1"], "%", basis, must, higher_is_better=True)


SECTIONS: list[Callable[[Workspace], Iterator[Figure]]] = [neutron_edit, neutron_accuracy]
