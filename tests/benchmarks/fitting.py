"""The benchmarks of fitting and compression. docs/figures.md gives the method."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cortex_m
import quantization
from ethos_u import MOBILENET, U55, U85, Cost
from figures import Figure
from timing import program_latency_ratio
from workspace import HERE, SAMPLE, Words, Workspace, run, say

KIB = 1024
TRAINED_MOBILENET = "mobilenetv2_100.ra_in1k"


def memory_of(space: Workspace, program: Path) -> Any:
    return run(space.cli, "inspect", program, "--json").json()["methods"][0]["memory"]


def their_ethos_u(space: Workspace, files: Words, name: str, target: str, *flags: str) -> Path:
    """The folder of ExecuTorch's program and of Vela's summary for it."""
    folder = space.folder / f"{name}.fit.executorch{'.size' if flags else ''}"
    if not (folder / target / "program.pte").exists():
        say(f"ExecuTorch builds {name} for {target}")
        script = (space.peer_python, "-B", HERE / "ethos_u_peer.py")
        run(*script, *files, folder, "--targets", target, *(f"--vela-flag={f}" for f in flags))
    return folder / target


def fitting(space: Workspace) -> Iterator[Figure]:
    """lossless fitting of MobileNetV2, by the memory account"""
    theirs = memory_of(space, cortex_m.their_program(space, MOBILENET))["ram_bytes"]
    flags = [*space.recipe_flags(MOBILENET, True), "--json"]

    def build(target: str, *more: str | int) -> tuple[Any, float]:
        _, finished = space.build_ours(MOBILENET, [*flags, "--target", target, *more])
        return finished.json(), finished.seconds

    plain, _ = build("cortex-m55")
    for ports, limit, must, goal in (("integer", "390K", 0.3, 0.12), ("float", "640K", None, None)):
        io = ["--integer-io"] if ports == "integer" else []
        report, _ = build("cortex-m55", *io, "--max-ram", limit)
        ours = report["memory"]["ram_bytes"]
        slower = report["estimate"]["cycles"] / plain["estimate"]["cycles"]
        basis = f"estimated; {ours:,} over {theirs:,} bytes, in {slower:.3f} of the cycles"
        yield Figure(
            f"Cortex-M55, {ports} I/O: RAM over theirs", ours / theirs, "", basis, must, goal
        )

    for target, kib in ((U55, 640), ("cortex-m55", 512)):
        report, seconds = build(target, "--integer-io", "--max-ram", kib * KIB)
        yield Figure(f"{target}: RAM", report["memory"]["ram_bytes"] / KIB, "KiB", must=kib)
        yield Figure(f"{target}: from process start to the fitted program", seconds, "s", must=5)
    files = [space.model(MOBILENET), space.data(MOBILENET)]
    for label, more in (("", ()), (" with --optimise Size", ("--optimise=Size",))):
        program = their_ethos_u(space, files, MOBILENET, U55, *more) / "program.pte"
        yield Figure(
            f"{U55}: their RAM{label}", memory_of(space, program)["ram_bytes"] / KIB, "KiB"
        )


@dataclass(frozen=True)
class Trial:
    name: str
    target: str
    objective: str
    must: float
    goal: float
    minutes: float | None = None


TRIALS = (
    Trial("resnet8", U55, "flash", 0.55, 0.35, 2),
    Trial("resnet8", U85, "latency", 0.7, 0.5, 2),
    Trial("fashion", "xnnpack", "latency", 0.7, 0.5),
    Trial("resnet18", U55, "flash", 0.55, 0.35, 15),
    Trial("resnet18", U85, "latency", 0.7, 0.5, 15),
    Trial("resnet18", "xnnpack", "latency", 0.7, 0.5, 15),
    Trial(TRAINED_MOBILENET, U55, "flash", 0.65, 0.5),
)


@dataclass(frozen=True)
class Subject:
    model: Path
    calibration: Path
    searched: Path
    unseen: Path

    @classmethod
    def of(cls, space: Workspace, name: str) -> "Subject":
        if name == "fashion":
            calibration, test = SAMPLE / "calibration.npz", SAMPLE / "test.npz"
        else:
            calibration, test = (quantization.data(space, name, p) for p in ("calibration", "test"))

        def half(which: str) -> Path:
            return space.made(
                f"{name}.test.{which}.npz",
                lambda to: quantization.make_input("half", test, which, to),
            )

        return cls(quantization.model(space, name), calibration, half("even"), half("odd"))


def vela_cycles(folder: Path) -> float:
    return Cost.of(list(folder.glob("**/*_summary*.csv"))).cycles


def ratios(space: Workspace, trial: Trial, subject: Subject, ours: Path) -> Iterator[Figure]:
    name, target = trial.name, trial.target
    title = f"{name} on {target}"
    files = [subject.model, subject.calibration]
    if target == "xnnpack":
        peer = (space.peer_python, HERE / "peer.py", subject.model)
        theirs = space.made(
            f"{name}.fit.executorch.pte",
            lambda to: run(*peer, to, "--calibration", subject.calibration),
        )
        ratio, basis = program_latency_ratio(space, ours, theirs, subject.unseen)
        yield Figure(f"{title}: latency over theirs", ratio, "", basis, trial.must, trial.goal)
        return
    for label, flags in (("", ()), (", theirs for size", ("--optimise=Size",))):
        folder = their_ethos_u(space, files, name, target, *flags)
        if trial.objective == "flash":
            what = "flash"
            pair = [float(file.stat().st_size) for file in (ours, folder / "program.pte")]
        else:
            what, pair = "Vela's cycles", [vela_cycles(ours.with_suffix("")), vela_cycles(folder)]
        bounds = (None, None) if flags else (trial.must, trial.goal)
        basis = f"{pair[0]:,.0f} over {pair[1]:,.0f}"
        yield Figure(f"{title}: {what} over theirs{label}", pair[0] / pair[1], "", basis, *bounds)


def compress(space: Workspace, trial: Trial) -> Iterator[Figure]:
    subject = Subject.of(space, trial.name)
    title = f"{trial.name} on {trial.target}"
    stem = space.folder / f"{trial.name}.{trial.target}.compressed"
    recipe, program = Path(f"{stem}.json"), Path(f"{stem}.pte")
    # LibTorch spares Vela for each candidate of a large model.
    is_slow = trial.target != "xnnpack" and trial.name != "resnet8"
    device: Words = ["--device", "libtorch" if is_slow else "local"]
    say(f"searching {title}")
    data: Words = ["--calibration", subject.calibration, "--data", subject.searched]
    goal: Words = ["--target", trial.target, "--minimize", trial.objective, "--max-loss", 1]
    files: Words = ["--save-recipe", recipe, "--fresh", "--json"]
    searched = run(space.cli, "search", subject.model, *data, *goal, *device, *files)
    Path(f"{stem}.search.json").write_text(searched.output)
    found = searched.json()
    winner = found["candidates"][found["winner"]]
    yield Figure(
        f"{title}: search", searched.seconds / 60, "min", str(winner["compression"]), trial.minutes
    )

    shutil.rmtree(stem, ignore_errors=True)
    run(
        space.cli,
        "compile",
        subject.model,
        "--recipe",
        recipe,
        "-o",
        program,
        "--intermediates",
        stem,
    )
    yield from ratios(space, trial, subject, program)

    def top1(*flags: str | Path | int) -> Any:
        scored: Words = ["--data", subject.unseen, "--runs", "0", "--no-profile", "--json"]
        return run(space.cli, "evaluate", subject.model, *scored, *flags).json()["accuracy"]

    exact, ours = top1(), top1("--recipe", recipe, *device)
    scores = f"{ours['top1']:.2f} against {exact['top1']:.2f}"
    basis = f"{ours['provenance']}; {scores} on {ours['samples']} samples"
    yield Figure(f"{title}: top-1 lost, unseen", exact["top1"] - ours["top1"], "", basis, must=1)


def compression(space: Workspace) -> Iterator[Figure]:
    """search --minimize within one point (an hour; only on request)"""
    for trial in TRIALS:
        is_wanted = not space.only or {trial.name, trial.target} <= {*space.only}
        if is_wanted and (trial.name == "fashion" or quantization.available(space, trial.name)):
            yield from compress(space, trial)
