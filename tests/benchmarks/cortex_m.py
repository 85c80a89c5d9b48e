"""The Cortex-M benchmarks. docs/figures.md gives the method of each."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from figures import Figure
from workspace import HERE, Workspace, run

TARGET = ["--target", "cortex-m55"]
MLPERF_TINY = ("resnet8", "ds_cnn", "vww_mobilenet", "autoencoder")
CALIBRATION_IMAGES = 200


def their_program(space: Workspace, name: str) -> Path:
    peer = (space.peer_python, "-B", HERE / "cortex_m_peer.py", space.model(name), space.data(name))
    return space.made(f"{name}.cortex-m55.executorch.pte", lambda to: run(*peer, to))


def method_of(space: Workspace, program: Path) -> Any:
    return run(space.cli, "inspect", program, "--json").json()["methods"][0]


def kernel_calls(method: Any) -> int:
    return sum(call["op"] in method["kernels"] for call in method["instructions"])


def cortex_m(space: Workspace) -> Iterator[Figure]:
    """both flows' int8 programs for a Cortex-M55, and our top-1"""
    for name in MLPERF_TINY if space.zoo else space.trained_models():
        theirs = method_of(space, their_program(space, name))
        flags = [*space.recipe_flags(name, True), *TARGET, "--dim-order", "channels-last"]
        ours = method_of(space, space.build_ours(name, flags)[0])
        for what, unit, our, their in (
            ("kernel calls", "", kernel_calls(ours), kernel_calls(theirs)),
            ("planned arena", "B", ours["arena_bytes"], theirs["arena_bytes"]),
        ):
            yield Figure(f"{name}: {what}", our, unit, f"ExecuTorch {their:,}", must=their)

    name, data = space.labelled()
    flags = [*space.default_flags(name, CALIBRATION_IMAGES), *TARGET, "--data", data, "--json"]
    report = run(space.cli, "evaluate", space.model(name), *flags).json()
    accuracy = report["accuracy"]
    basis = f"simulated; {accuracy['samples']} samples"
    must = 87.3 if space.zoo else None
    yield Figure(f"{name}: top-1", accuracy["top1"], "%", basis, must, higher_is_better=True)
    nodes = report["build"]["nodes"]
    in_float = [node["name"] for node in nodes if node["precision"] == "float"]
    yield Figure(f"{name}: layers in float", len(in_float), "", ", ".join(in_float))


SECTIONS = [cortex_m]
