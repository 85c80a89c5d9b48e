"""The benchmarks of the Qualcomm targets. docs/figures.md gives the method of each."""

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from statistics import median

from figures import Figure, duration, speed_up
from watch import watching
from workspace import CALIBRATION_SAMPLES, HERE, BenchmarkError, Words, Workspace, run, say

TARGET = ["--target", "sm8650"]
MOBILENET = "mobilenet_v2"
DEIT = "deit_tiny_patch16_224"
OUR_EDITS = 15
SNR_IMAGES = 16
RESNET_CALIBRATION = 200
EMULATED = "simulated by Qualcomm's HTP emulator"


def our_flags(space: Workspace, name: str, samples: int = CALIBRATION_SAMPLES) -> Words:
    return [*TARGET, *space.recipe_flags(name, True, samples)]


def sdk_root(space: Workspace) -> Path:
    """The Python flow gets the libraries that Lowerdeck uses, laid out as an SDK."""
    if given := os.environ.get("QNN_SDK_ROOT"):
        return Path(given)
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
    libraries = data / "lowerdeck" / "tools" / "qnn" / "onnxruntime_qnn"
    if not libraries.exists():
        raise BenchmarkError("the QNN libraries are not installed; see `lowerdeck-cli install qnn`")
    link = space.folder / "qairt" / "lib" / "x86_64-linux-clang"
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(libraries)
    return link.parents[1]


def their_python(space: Workspace) -> Words:
    root = sdk_root(space)
    libraries = (root / "lib" / "x86_64-linux-clang").resolve()
    return ["env", f"QNN_SDK_ROOT={root}", f"LD_LIBRARY_PATH={libraries}", space.peer_python]


def their_path(space: Workspace, name: str) -> Path:
    return space.folder / f"{name}.sm8650.executorch.pte"


def build_theirs(space: Workspace, name: str, data: Path, edits: Sequence[int] = ()) -> list[float]:
    say(f"ExecuTorch builds {name} for the HTP" + (f" {1 + len(edits)} times" if edits else ""))
    times = space.folder / "qnn-times.json"
    files = [HERE / "qnn_peer.py", space.model(name), data, their_path(space, name)]
    run(*their_python(space), *files, "--times", times, "--edit", *edits)
    return json.loads(times.read_text())


def their_program(space: Workspace, name: str, samples: int = CALIBRATION_SAMPLES) -> Path:
    if not their_path(space, name).exists():
        build_theirs(space, name, space.data(name, samples))
    return their_path(space, name)


def qnn_edit(space: Workspace) -> Iterator[Figure]:
    """8a8w MobileNetV2 on SM8650: a warm edit, through Qualcomm's SDK"""
    numbers = list(range(4, 4 + 3 * OUR_EDITS, 3))
    with watching(space, space.model(MOBILENET), our_flags(space, MOBILENET)) as watch:
        ours = [watch.edit(f"conv2d_{number}") for number in numbers]
    spread_out = numbers[2 :: max(1, len(numbers) // space.repeats)][: space.repeats]
    theirs = build_theirs(space, MOBILENET, space.data(MOBILENET), spread_out)
    finished = [edit.finished for edit in ours]
    yield speed_up("one delegation edit to a new .pte, times faster", finished, theirs, 25, None)
    placed = [edit.placement for edit in ours]
    yield Figure("the same edit to its placement", median(placed) * 1e3, "ms", duration(placed), 50)


def qnn_accuracy(space: Workspace) -> Iterator[Figure]:
    """8a8w programs of both flows in the HTP emulator"""
    name, labelled = space.labelled()
    ours, _ = space.build_ours(name, our_flags(space, name, RESNET_CALIBRATION))
    top1 = space.deploy(ours, labelled)["accuracy"]["top1"]
    theirs = space.deploy(their_program(space, name, RESNET_CALIBRATION), labelled)["accuracy"]
    basis = f"ExecuTorch {theirs['top1']:.2f}%; {theirs['samples']} samples; {EMULATED}"
    must = 87 if space.zoo else None
    yield Figure(f"{name}: top-1", top1, "%", basis, must, higher_is_better=True)

    # Images that neither flow calibrated on.
    pixels = [labelled] if space.zoo else []
    images = space.made(
        f"{MOBILENET}.unseen.npz",
        lambda to: space.make_input(
            "data", MOBILENET, space.model(MOBILENET), SNR_IMAGES, to, *pixels
        ),
    )

    def outputs(program: Path, label: str) -> Path:
        saved = space.folder / f"{MOBILENET}.{label}.outputs.npz"
        space.deploy(program, images, "--save-outputs", str(saved))
        return saved

    reference = outputs(space.build_ours(MOBILENET, [])[0], "float")

    def snr(program: Path) -> float:
        return run(sys.executable, HERE / "qnn_snr.py", reference, outputs(program, "htp")).json()

    their_snr = snr(their_program(space, MOBILENET))
    our_snr = snr(space.build_ours(MOBILENET, our_flags(space, MOBILENET))[0])
    basis = f"ExecuTorch {their_snr:.2f} dB; {SNR_IMAGES} images; {EMULATED}"
    yield Figure(f"{MOBILENET}: output SNR", our_snr, "dB", basis, their_snr, higher_is_better=True)


def qnn_partitions(space: Workspace) -> Iterator[Figure]:
    """whole models on SM8650, at 8a8w and in fp16, each compiled by the SDK"""
    for name in (*space.trained_models(), DEIT, "mobilenetv3_small_100", "efficientnet_b0"):
        most = 0
        for flags in (our_flags(space, name), TARGET):
            report = space.build_ours(name, [*flags, "--json"])[1].json()
            if left := [n["name"] for n in report["nodes"] if n["backend"] in ("xnnpack", "cpu")]:
                raise BenchmarkError(f"{name} leaves {', '.join(left)} off the HTP")
            most = max(most, report["partitions"])
        yield Figure(f"{name}: partitions", most, "", must=1)


SECTIONS: list[Callable[[Workspace], Iterator[Figure]]] = [qnn_edit, qnn_accuracy, qnn_partitions]
