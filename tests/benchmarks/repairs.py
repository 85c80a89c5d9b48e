"""The benchmarks of default int8 builds. docs/figures.md gives the method of each."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

from figures import Figure, number, speed_up
from quantization import MOBILENET_V3, TIMM_CNNS, VIT, available, data, make_input, model
from workspace import HERE, Finished, Words, Workspace, run, say

# The most points of top-1 that a model may lose, and whether the target takes the ViT.
TARGETS = {
    "xnnpack": (1, True),
    "ethos-u85-256": (1, True),
    "sm8650": (1, True),
    "ethos-u55-128": (3, False),
    "imxrt700": (3, False),
}
GRAPHS = 200
SIMULATOR_SECONDS = 15


def chosen(space: Workspace, names: list[str]) -> list[str]:
    """Those that --only names, if it names any of them."""
    return [name for name in names if name.split(".")[0] in space.only] or names


def account_of(build: Finished) -> str:
    verdict = build.json()["verdict"]
    return (
        f"the check says {verdict['status']}, {verdict['score_db']:.1f} dB;"
        f" built in {number(build.seconds)} s and {number(build.peak_mb)} MB"
    )


def scored(space: Workspace, name: str) -> Path:
    """--samples of the test photographs, spread over the classes."""
    return space.made(
        f"{name}.scored.{space.samples}.npz",
        lambda to: make_input("spread", data(space, name, "test"), str(space.samples), to),
    )


def against_eager(space: Workspace, name: str, *command: str | Path | int) -> Any:
    """The scores of a command of ours that runs the test photographs."""
    test, outputs = scored(space, name), space.folder / f"{name}.outputs.npz"
    expected = space.made(
        f"{name}.eager.{space.samples}.npz",
        lambda to: make_input("eager", model(space, name), test, to),
    )
    run(space.cli, *command, "--data", test, "--no-profile", "--save-outputs", outputs)
    return run(sys.executable, HERE / "quantization_scores.py", expected, outputs, test).json()


def loss_of(found: Any, title: str, how: str, must: float | None = None) -> Figure:
    basis = f"from {found['float_top1']:.1f}%, within {found['margin']:.1f} at 95%;"
    basis += f" {found['agreement']:.1f}% agree on {found['samples']} photographs; {how}"
    goal = must and (0.5 if must < 3 else 1)
    lost = found["float_top1"] - found["top1"]
    return Figure(f"{title}: top-1 lost", lost, "pt", basis, must, goal)


def on_vendors_simulator(space: Workspace, name: str, recipe: Path, title: str) -> Figure:
    """They take up to minutes a sample, so they vouch for LibTorch's simulation on a few."""

    def evaluate(count: int, *device: str) -> Finished:
        flags: Words = ["--data", scored(space, name), "--limit", count, "--no-profile", "--json"]
        flags = ["--recipe", recipe, "--against", "float", *flags, *device]
        return run(space.cli, "evaluate", model(space, name), *flags)

    done = evaluate(2)
    count = min(space.samples, 2 * int(SIMULATOR_SECONDS / done.seconds))
    report = (evaluate(count) if count > 2 else done).json()
    theirs = report["accuracy"]
    ours = evaluate(theirs["samples"], "--device", "libtorch").json()["accuracy"]
    basis = f"{theirs['snr_db']:.1f} dB on {theirs['samples']} samples, by {report['simulator']}"
    return Figure(
        f"{title}: SNR below LibTorch's", ours["snr_db"] - theirs["snr_db"], "dB", basis, 3
    )


def latency_over(space: Workspace, name: str, after: Path, before: Path) -> float:
    def fast_run(program: Path) -> float:
        flags = ("--limit", 1, "--runs", 30)
        return space.deploy(program, data(space, name, "even"), *flags)["latency"]["p10_ms"]

    return median(fast_run(after) / fast_run(before) for _ in range(5))


def repair_on(space: Workspace, name: str, target: str) -> Iterator[Figure]:
    title = f"{name.split('.')[0]}, {target}"
    stem = space.folder / f"{name}.{target}"
    recipe, ours, plain = (Path(f"{stem}.{end}") for end in ("json", "pte", "plain.pte"))
    int8: Words = ["--target", target, "--quantize", "int8", "--json"]
    int8 = [model(space, name), *int8, "--calibration", data(space, name, "even")]
    # Without NXP's SDK there is a placement and a simulation, but no program.
    has_program = target != "imxrt700"
    command: Words = ["compile", "-o", ours] if has_program else ["inspect"]
    say(f"building {name} for {target}")
    build = space.cold(*command, *int8, "--save-recipe", recipe)

    must = max(TARGETS[target][0], 2 if name == MOBILENET_V3 else 0)
    if target == "xnnpack":
        yield loss_of(against_eager(space, name, "run", ours), title, account_of(build), must)
    else:
        simulation: Words = ["--recipe", recipe, "--device", "libtorch"]
        found = against_eager(space, name, "evaluate", model(space, name), *simulation)
        yield loss_of(found, title, f"simulated by LibTorch; {account_of(build)}", must)
        if name != VIT or not target.startswith("ethos"):  # which would take minutes a sample
            yield on_vendors_simulator(space, name, recipe, title)
    if name == VIT or not build.json()["repairs"] or not has_program:
        return
    unrepaired = run(space.cli, "compile", *int8, "--no-repair", "--accept-loss", "-o", plain)
    yield Figure(
        f"{title}: size over plain", ours.stat().st_size / plain.stat().st_size, "", "", 1.3
    )
    if target == "xnnpack":
        ratio = latency_over(space, name, ours, plain)
        yield Figure(f"{title}: latency over plain", ratio, "", must=1.5)
    elif estimate := build.json()["estimate"]:
        ratio = estimate["cycles"] / unrepaired.json()["estimate"]["cycles"]
        yield Figure(f"{title}: cycles over plain", ratio, "", "estimated", 1.5)


def repairs(space: Workspace) -> Iterator[Figure]:
    """what trained classifiers lose in default int8 builds, and what their repairs cost"""
    for name in available(space, *chosen(space, [*TIMM_CNNS, VIT])):
        for target in chosen(space, list(TARGETS)):
            if name != VIT or TARGETS[target][1]:
                yield from repair_on(space, name, target)


def peers_on(space: Workspace, name: str) -> Iterator[Figure]:
    title, test = name.split(".")[0], scored(space, name)
    calibration = data(space, name, "even")
    say(f"ExecuTorch builds {name}")
    theirs = space.folder / f"{name}.executorch.pte"
    files: Words = [model(space, name), theirs, "--calibration", calibration]
    their_build = run(space.peer_python, HERE / "peer.py", *files)
    found = against_eager(space, name, "run", theirs)
    yield loss_of(found, f"{title}, ExecuTorch", "on XNNPACK")
    for tool in ("NNCF", "AIMET"):
        say(f"{tool} quantizes {name}")
        script = HERE / "simulating_peers.py"
        made = run(space.quantizers_python, script, tool, name, calibration, test).json()
        basis = f"simulated in PyTorch, with no program for an NPU; {number(made['seconds'])} s"
        yield Figure(
            f"{title}, {tool}: top-1 lost", found["float_top1"] - made["top1"], "pt", basis
        )

    flags: Words = ["--quantize", "int8", "--calibration", calibration, "--json"]
    ours = space.cold("compile", model(space, name), *flags, "-o", space.folder / "cold.pte")
    must, goal = (1, 4) if ours.json()["repairs"] else (None, 40)
    title += f", {'repaired' if ours.json()['repairs'] else 'checked'}"
    yield speed_up(f"{title}: times faster", [ours.seconds], [their_build.seconds], must, goal)
    yield Figure(f"{title}: peak memory", ours.peak_mb, "MB", must=2000)


def peers(space: Workspace) -> Iterator[Figure]:
    """what ExecuTorch, NNCF and AIMET lose on the same models and data"""
    for name in available(space, *chosen(space, [*TIMM_CNNS, VIT])):
        yield from peers_on(space, name)


def encoder(space: Workspace, name: str, source: Path) -> Iterator[Figure]:
    title = name.split("/")[1]
    script = HERE / "encoder_inputs.py"
    folder = space.made(title, lambda to: run(space.quantizers_python, script, name, to, source))
    compiling: Words = ["compile", folder / "model.pt2", "--json", "-o"]
    floats, int8, outputs = (folder / file for file in ("float.pte", "int8.pte", "outputs.npz"))
    run(space.cli, *compiling, floats)
    say(f"building {title}")
    calibration = folder / "calibration.npz"
    build = space.cold(*compiling, int8, "--quantize", "int8", "--calibration", calibration)
    space.deploy(int8, folder / "test.npz", "--save-outputs", str(outputs))
    files = (folder / "eager.npz", outputs, folder / "test.npz")
    found = run(sys.executable, HERE / "quantization_scores.py", *files).json()
    basis = f"{found['samples']} samples; {account_of(build)}"
    yield Figure(f"{title}: SNR", found["snr"], "dB", basis, 17, higher_is_better=True)
    share = int8.stat().st_size / floats.stat().st_size
    yield Figure(f"{title}: size over float", share, "", must=0.35)


def encoders(space: Workspace) -> Iterator[Figure]:
    """trained transformers in default int8 builds for XNNPACK, against eager PyTorch"""
    manual = HERE.parents[1] / "docs"
    sources = {
        "sentence-transformers/all-MiniLM-L6-v2": manual,
        "distilbert/distilbert-base-uncased-finetuned-sst-2-english": manual,
        "facebook/dinov2-small": space.photographs,
        "openai/whisper-tiny": space.recordings,
    }
    for name in chosen(space, list(sources)):
        if source := sources[name]:
            yield from encoder(space, name, source)
        else:
            print(f"  {name} is left out; it needs --photographs or --recordings")


def mixed_graphs(space: Workspace) -> Iterator[Figure]:
    """seeded graphs that mix ranges, units and outliers, on five targets"""
    script = HERE.parent / "app" / "repair" / "mixed_graphs.py"

    def half(first: int) -> str:
        seeds = (first, first + GRAPHS // 2)
        targets = chosen(space, list(TARGETS))
        return run(
            sys.executable, script, space.cli, space.folder / "mixed", *seeds, *targets
        ).output

    # The tests use the first seeds.
    outputs = ThreadPoolExecutor().map(half, (1000, 1000 + GRAPHS // 2))
    builds = [json.loads(line) for output in outputs for line in output.splitlines()]
    (space.folder / "mixed.json").write_text(json.dumps(builds, indent=1))
    ends = Counter(build["end"] for build in builds)
    basis = f"of {len(builds)} builds; mixed.json lists them"
    yield Figure("ruined in silence", ends["silent"], "", basis, must=0)
    yield Figure("refused", 100 * ends["refused"] / len(builds), "%", must=2)
    yield Figure("failed", ends["failed"], "", must=0)


SECTIONS = (repairs, peers, encoders, mixed_graphs)
