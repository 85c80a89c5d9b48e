"""The benchmarks of detection and audio. docs/figures.md has the figures."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import Any

from figures import Figure, duration, number
from repairs import TARGETS, account_of, chosen
from workspace import HERE, SAMPLE, Finished, Words, Workspace, run, say

UNTIMED: Words = ["--runs", 0, "--no-profile", "--json"]


def judged(space: Workspace, *words: str | Path) -> Finished:
    return run(space.judges_python, "-B", HERE / "task_inputs.py", *words)


def loss_of(title: str, report: Any, score: str, must: float) -> Figure:
    change = report["accuracy"]["against_float"]["scores"][score]
    basis = f"from {change['baseline']:.1f}%, {-change['high']:.2f} to {-change['low']:.2f} at 95%;"
    basis += f" {report['accuracy']['samples']} samples, by {report['simulator'] or 'the runtime'}"
    return Figure(f"{title}: {score} lost", -change["change"], "pt", basis, must)


def times_faster(title: str, ours: list[float], theirs: list[float], must: float | None) -> Figure:
    basis = f"our whole command {duration(ours)}; their loop {duration(theirs)}"
    return Figure(title, median(theirs) / median(ours), "x", basis, must, higher_is_better=True)


def samples(space: Workspace) -> Iterator[Figure]:
    """what the sample detector and keyword spotter lose in default int8 builds"""
    for name, score in ("shapes", "map"), ("keywords", "top1"):
        folder = SAMPLE / name
        flags: Words = ["--quantize", "int8", "--calibration", folder / "calibration"]
        flags = [folder / f"{name}.pt2", *flags, "--data", folder / "test", "--against", "float"]
        for target in chosen(space, ["cpu", "tosa", *TARGETS]):
            report = space.cold("evaluate", *flags, "--target", target, *UNTIMED).json()
            yield loss_of(f"{name}, {target}", report, score, 1)


def boxes(space: Workspace) -> Iterator[Figure]:
    """scoring 5,000 pictures with 100 boxes each, beside pycocotools"""
    folder = space.made("boxes", lambda to: judged(space, "boxes", to))
    command: Words = ["evaluate", folder / "model.pt2", "--data", folder / "boxes.json", *UNTIMED]
    pairs = [
        (run(space.cli, *command), judged(space, "pycocotools", folder))
        for _ in range(space.repeats)
    ]
    ours, theirs = pairs[0]
    gap = abs(ours.json()["accuracy"]["map"] - theirs.json()["map"])
    yield Figure("mAP apart", gap, "pt", must=0.1)
    seconds = [one.seconds for one, _ in pairs], [other.json()["seconds"] for _, other in pairs]
    yield times_faster("times faster", *seconds, must=2)
    basis = f"{number(ours.peak_mb)} MB against {number(theirs.peak_mb)} MB"
    yield Figure("peak memory over theirs", ours.peak_mb / theirs.peak_mb, "", basis)


def detr(space: Workspace) -> Iterator[Figure]:
    """DETR's mAP beside its own pipeline's, and what int8 loses on XNNPACK (needs --coco)"""
    if not (coco := space.coco):
        print("  DETR is left out; it needs --coco")
        return
    folder = space.made("detr", lambda to: judged(space, "detr", to, coco))
    truth = coco / "panoptic_segmentation/annotations/panoptic_val2017.json"
    flags: Words = ["--scale", "1/255", "--mean", "0.485,0.456,0.406", "--std", "0.229,0.224,0.225"]
    model: Words = [folder / "model.pt2", *flags]
    ours = run(space.cli, "evaluate", *model, "--data", truth, *UNTIMED)
    mine, theirs = (
        ours.json()["accuracy"]["map"],
        judged(space, "pycocotools", folder).json()["map"],
    )
    basis = f"{mine:.3f}% against {theirs:.3f}%"
    yield Figure("float: mAP apart from its own pipeline's", abs(mine - theirs), "pt", basis, 0.1)
    say("building DETR in int8")
    recipe, earlier = space.folder / "detr.json", space.folder / "detr.float.json"
    earlier.write_text(ours.output)
    flags = ["--quantize", "int8", "--calibration", coco / "images/train2017", "--limit", 32]
    build = space.cold("inspect", *model, *flags, "--save-recipe", recipe, "--json")
    flags = ["--recipe", recipe, "--data", truth, "--against", earlier]
    report = run(space.cli, "evaluate", folder / "model.pt2", *flags, *UNTIMED).json()
    report["accuracy"]["against_float"] = report["accuracy"]["against_run"]
    yield loss_of("int8", report, "map", 1.5)
    share = report["program_bytes"] / ours.json()["program_bytes"]
    yield Figure("int8: size over float", share, "", account_of(build))


def reading(space: Workspace) -> Iterator[Figure]:
    """reading audio files beside librosa, and photographs beside Pillow"""
    for peer, kind, folder, flags in (
        ("librosa", "listener", space.recordings, ["--features", "log-mel"]),
        ("pillow", "viewer", space.photographs, []),
    ):
        if not folder:
            print(f"  {peer} is left out; it needs --photographs or --recordings")
            continue
        model = space.folder / f"{kind}.pt2"
        judged(space, kind, model)
        command: Words = ["evaluate", model, "--data", folder, *flags, *UNTIMED]
        ours, theirs = [], []
        for _ in range(space.repeats):
            ours.append(run(space.cli, *command).seconds)
            theirs.append(float(judged(space, peer, folder).output))
        yield times_faster(f"times faster than {peer}", ours, theirs, None)


SECTIONS = (samples, boxes, detr, reading)
