"""The benchmarks of accuracy after quantization. docs/figures.md gives the method of each."""

import functools
import json
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean, median
from typing import Any

from figures import Figure, duration, number
from watch import watching
from workspace import HERE, PLAIN, Finished, Words, Workspace, run, say

MOBILENET = "mobilenet_v2"
VIT = "vit-base-patch16-224"
MOBILENET_V3 = "mobilenetv3_small_100.lamb_in1k"
TIMM_CNNS = (
    "mobilenetv2_100.ra_in1k",
    MOBILENET_V3,
    "efficientnet_b0.ra_in1k",
    "resnet18",
    "resnet50",
)
FROM_THE_HUB = (*TIMM_CNNS, VIT)
ON_NOISE = ("autoencoder", "ds_cnn")  # the zoo has no data for them
WITHOUT_PHOTOGRAPHS = (*ON_NOISE, "cifarnet", "resnet8")
RANGE_METHODS = ("min-max", "moving-average", "percentile", "mse")
VIT_CALIBRATION: Words = ["--calibration-limit", 40, "--seed", 0]


def available(space: Workspace, *names: str) -> list[str]:
    def lacks(name: str) -> str | None:
        if not space.zoo:
            return "--zoo"
        return None if space.photographs or name in WITHOUT_PHOTOGRAPHS else "--photographs"

    for name in filter(lacks, names):
        print(f"  {name} is left out; it needs {lacks(name)}")
    return [name for name in names if not lacks(name)]


def make_input(*arguments: str | Path) -> None:
    run(sys.executable, HERE / "quantization_inputs.py", *arguments)


def model(space: Workspace, name: str) -> Path:
    if name not in FROM_THE_HUB:
        return space.model(name)
    return space.made(f"{name}.trained.pt2", lambda to: make_input("model", name, to))


def data(space: Workspace, name: str, part: str) -> Path:
    sources = (space.zoo or "", space.photographs or "")
    return space.made(
        f"{name}.{part}.npz",
        lambda to: make_input("data", name, model(space, name), part, to, *sources),
    )


def int8_flags(space: Workspace, name: str) -> Words:
    limit = VIT_CALIBRATION if name == VIT else []
    return [*PLAIN, "--calibration", data(space, name, "calibration"), *limit]


def build(space: Workspace, name: str, label: str, *flags: str | Path | int) -> Finished:
    say(f"building {name} ({label})")
    files: Words = ["-o", program(space, name, label), "--save-recipe", recipe(space, name, label)]
    return run(space.cli, "compile", model(space, name), *flags, *files)


def program(space: Workspace, name: str, label: str) -> Path:
    return space.folder / f"{name}.quantization.{label}.pte"


def recipe(space: Workspace, name: str, label: str) -> Path:
    return program(space, name, label).with_suffix(".json")


@functools.cache
def refinement(space: Workspace, name: str) -> Finished:
    return build(space, name, "refined", *int8_flags(space, name), "--refine")


def eager_outputs(space: Workspace, name: str) -> Path:
    sources = (model(space, name), data(space, name, "test"))
    return space.made(f"{name}.eager.npz", lambda to: make_input("eager", *sources, to))


def raised_nodes(space: Workspace, name: str) -> int:
    return len(json.loads(recipe(space, name, "refined").read_text()).get("rules", []))


@functools.cache
def scores(space: Workspace, name: str, label: str) -> Any:
    """Of the runtime's outputs, on samples that no flow calibrated on."""
    built = program(space, name, label)
    if label == "refined":
        refinement(space, name)
    elif label == "plain":
        build(space, name, label, *int8_flags(space, name))
    elif label == "all-int8":
        build(space, name, label, *int8_flags(space, name), "--refine", "--promote", 0)
    elif not built.exists():  # the peer's version is pinned
        say(f"ExecuTorch builds {name}")
        calibration: Words = ["--calibration", data(space, name, "calibration")]
        run(space.peer_python, HERE / "peer.py", model(space, name), built, *calibration)
    expected, test = eager_outputs(space, name), data(space, name, "test")
    outputs = built.with_suffix(".npz")
    space.deploy(built, test, "--save-outputs", str(outputs))
    compared = run(sys.executable, HERE / "quantization_scores.py", expected, outputs, test).json()
    outputs.unlink()
    return compared


def ranges(space: Workspace) -> Iterator[Figure]:
    """the range methods, fitted on one half of the calibration data and scored on the other"""
    by_method: dict[str, dict[str, float]] = {method: {} for method in RANGE_METHODS}
    for name in available(space, *space.trained_models()):
        halves: Words = [
            "--calibration",
            data(space, name, "even"),
            "--data",
            data(space, name, "odd"),
        ]
        for method, results in by_method.items():
            flags = [*PLAIN, "--ranges", method, *halves, "--json", "--no-profile"]
            report = run(space.cli, "evaluate", model(space, name), *flags).json()
            results[name] = report["accuracy"]["snr_db"]
    for method, results in by_method.items():
        if results:
            basis = "; ".join(f"{name} {value:.1f}" for name, value in results.items())
            yield Figure(f"{method}: mean output SNR", mean(results.values()), "dB", basis)


def snr(space: Workspace) -> Iterator[Figure]:
    """the output SNR of both flows' int8 programs"""
    gains = []
    for name in available(space, *space.trained_models(), "resnet18"):
        theirs = scores(space, name, "executorch")
        basis = f"ExecuTorch {theirs['snr']:.2f} dB; {theirs['samples']} samples"
        basis += " of noise" if name in ON_NOISE else ""
        plain, refined = (scores(space, name, label)["snr"] for label in ("plain", "refined"))
        yield Figure(name, plain, "dB", basis, theirs["snr"] - 0.5, higher_is_better=True)
        basis = f"{raised_nodes(space, name)} nodes in float"
        yield Figure(f"{name}, refined", refined, "dB", basis, theirs["snr"], plain, True)
        gains.append((refined - theirs["snr"], refined - plain))
    if gains:
        over_theirs, over_ours = (mean(column) for column in zip(*gains, strict=True))
        basis = f"{over_ours:.2f} dB over our own default"
        yield Figure("refined: mean gain over ExecuTorch", over_theirs, "dB", basis, 3, None, True)


def agreement_of(space: Workspace, name: str) -> Iterator[Figure]:
    refined = scores(space, name, "refined")
    basis = f"SNR {refined['snr']:.1f} dB; {refined['samples']} photographs"
    basis += f"; {raised_nodes(space, name)} nodes in float"
    for label in ("plain", "executorch") if name in (MOBILENET, "resnet18") else ("plain",):
        basis += f"; {label} {scores(space, name, label)['agreement']:.2f}%"
    yield Figure(f"{name}: agreement", refined["agreement"], "%", basis, 97, higher_is_better=True)
    change, margin = refined["top1"] - refined["float_top1"], refined["margin"]
    basis = (
        f"from {refined['float_top1']:.2f}% to {refined['top1']:.2f}%;"
        f" 95% interval {change - margin:+.2f} to {change + margin:+.2f}"
    )
    yield Figure(f"{name}: change of top-1", change, "pt", basis, None, -0.5, True)
    if name == MOBILENET:
        pure = scores(space, name, "all-int8")
        basis = f"SNR {pure['snr']:.1f} dB; top-1 {pure['top1']:.2f}%"
        yield Figure(f"{name}: agreement with --promote 0", pure["agreement"], "%", basis)


def agreement(space: Workspace) -> Iterator[Figure]:
    """refined int8 classifiers against their float models"""
    for name in available(space, MOBILENET, "resnet18", "resnet50"):
        yield from agreement_of(space, name)


def vit_agreement(space: Workspace) -> Iterator[Figure]:
    """the same for ViT-B/16"""
    for name in available(space, VIT):
        yield from agreement_of(space, name)


def four_bits(space: Workspace) -> Iterator[Figure]:
    """resnet8 at 16a4w on SM8650"""
    for name in available(space, "resnet8"):
        test = data(space, name, "test")
        flags = [*int8_flags(space, name), "--target", "sm8650", "--quantize", "16a4w"]
        for steps in ([], ["--refine"], ["--qat"]):
            simulation: Words = ["--data", test, "--device", "libtorch", "--json"]
            report = run(space.cli, "evaluate", model(space, name), *flags, *steps, *simulation)
            title = " ".join(["top-1", *steps])
            yield Figure(title, report.json()["accuracy"]["top1"], "%", "simulated by LibTorch")
        build(space, name, "16a4w", *flags, "--refine")
        accuracy = space.deploy(program(space, name, "16a4w"), test)["accuracy"]
        basis = f"{accuracy['samples']} samples; simulated by Qualcomm's HTP emulator"
        yield Figure("top-1 --refine", accuracy["top1"], "%", basis, 85, higher_is_better=True)


def refining(space: Workspace) -> Iterator[Figure]:
    """what refining int8 MobileNetV2 on 200 photographs costs"""
    for name in available(space, MOBILENET):
        done = refinement(space, name)
        yield Figure("process start to .pte", done.seconds, "s", must=120)
        yield Figure("peak memory", done.peak_mb, "MB", must=2000)

        build(space, name, "plain", *int8_flags(space, name))
        times: dict[str, list[float]] = {"plain": [], "refined": []}
        for _ in range(space.rounds):
            for label, rounds in times.items():
                built, test = program(space, name, label), data(space, name, "calibration")
                report = space.deploy(built, test, "--limit", 1, "--runs", 50)
                rounds.append(report["latency"]["median_ms"])
        ratio = median(a / b for a, b in zip(times["refined"], times["plain"], strict=True))
        basis = f"plain {number(median(times['plain']))} ms"
        yield Figure("latency over that of the plain program", ratio, "", basis)

        with watching(
            space, model(space, name), ["--recipe", recipe(space, name, "refined")]
        ) as watch:
            edits = [watch.keep_on_cpu(f"conv2d_{index}") for index in range(10, 25)]
        yield Figure("a delegation edit afterwards", median(edits) * 1e3, "ms", duration(edits), 50)


SECTIONS: list[Callable[[Workspace], Iterator[Figure]]] = [
    ranges,
    snr,
    agreement,
    vit_agreement,
    four_bits,
    refining,
]
