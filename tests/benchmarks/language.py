"""SmolLM2-135M-Instruct in 8da4w, beside ExecuTorch's program, torchao and llama.cpp."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from figures import Figure, duration, number, speed_up
from watch import watching
from workspace import HERE, Workspace, run, say

NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"
MODEL = f"hf:{NAME}"
PLAIN = ("--quantize", "8da4w", "--no-repair", "--accept-loss")
PEER = HERE / "language_peer.py"
FLOAT_MB = 538
WINDOWS = 32


def inputs(space: Workspace) -> Path:
    script = HERE / "language_inputs.py"
    return space.made("language", lambda to: run(sys.executable, script, NAME, to))


def language_speed(space: Workspace) -> Iterator[Figure]:
    """SmolLM2's build, edit, memory and decode rate (10 minutes; only on request)"""
    folder = inputs(space)
    ours = folder / "ours.pte"
    run(space.cli, "inspect", MODEL)  # exports it
    builds = [run(space.cli, "compile", MODEL, *PLAIN, "-o", ours) for _ in range(3)]
    say("ExecuTorch builds it twice")
    kinds = ("portable", "custom")
    theirs = [run(space.peer_python, PEER, "build", folder, kind).json() for kind in kinds]
    seconds = [each.seconds for each in builds]
    yield speed_up("plain 4-bit build, from the exported model", seconds, [min(theirs)], 20, None)
    peak = max(each.peak_mb for each in builds)
    yield Figure(
        "peak memory over the float weights", peak / FLOAT_MB, "", f"{peak:.0f} MB", must=3
    )
    with watching(space, MODEL, PLAIN) as watch:
        edits = [watch.edit(f"linear_{index}").finished for index in range(1, 8)]
    yield Figure("edit", median(edits), "s", duration(edits), must=0.5)

    programs = [ours, *(folder / f"{kind}.pte" for kind in kinds)]
    rate, portable, custom = run(space.peer_python, PEER, "rates", *programs).json()
    for name, other, must, goal in (
        ("decode, over ExecuTorch's on the same kernels", portable, 1, 1.5),
        ("decode, over ExecuTorch's with its llama:: kernels", custom, None, None),
    ):
        basis = f"Lowerdeck {number(rate)} tokens/s; ExecuTorch {number(other)}"
        yield Figure(name, rate / other, "x", basis, must, goal, higher_is_better=True)
    if not shutil.which("llama-bench"):
        say("llama.cpp is left out: llama-bench is not on the PATH")
        return
    file = run(space.peer_python, PEER, "gguf", folder).json()
    flags = ("-p", 0, "-n", 64, "-d", 64, "-t", len(os.sched_getaffinity(0)), "-o", "json")
    other = json.loads(run("llama-bench", "-m", file, *flags).output)[0]["avg_ts"]
    yield Figure("decode, over llama.cpp's in Q4_0", rate / other, "x", f"{number(other)} tokens/s")


def language_accuracy(space: Workspace) -> Iterator[Figure]:
    """SmolLM2's size and perplexity in 8da4w, beside torchao's (15 minutes; only on request)"""
    folder = inputs(space)
    text = folder / "test.txt"
    flags = ("--quantize=8da4w", "--calibration", folder / "calibration.txt", "--runs=0")
    data = ("--data", text, "--limit", WINDOWS, "--pick=first", "--json")
    report = run(space.cli, "evaluate", MODEL, *flags, *data).json()
    yield Figure("program", report["program_bytes"] / 1e6, "MB", must=115)
    exact = run(space.cli, "evaluate", MODEL, "--runs=0", *data).json()["accuracy"]["perplexity"]
    ours = report["accuracy"]["perplexity"]
    theirs = run(space.judges_python, HERE / "language_torchao.py", NAME, text, WINDOWS).json()
    basis = f"float {number(exact)}; Lowerdeck {number(ours)}; torchao {number(theirs)}"
    rise = (ours - exact) / (theirs - exact)
    yield Figure("rise in perplexity, over torchao's", rise, "", basis, must=0.5)


SECTIONS = [language_speed, language_accuracy]
