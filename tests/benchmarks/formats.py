"""TFLite and ONNX files beside their own runtimes, and edits from Python."""

import json
import os
import sys
import time
from collections.abc import Iterator
from statistics import median
from typing import Any

from figures import Figure, duration
from watch import PAUSE_SECONDS, watching
from wide import growth, virtual_display
from workspace import HERE, BenchmarkError, Words, Workspace, run

PACKAGE = HERE.parents[1] / "python"


def judged(space: Workspace, *words: Any) -> list[dict[str, Any]]:
    paths = os.pathsep.join(map(str, (PACKAGE, HERE.parent / "app/formats")))
    settings: Words = ["env", f"PYTHONPATH={paths}", f"LOWERDECK_CLI={space.cli}"]
    done = run(*settings, space.judges_python, "-B", HERE / "formats_judge.py", *words)
    return [json.loads(line) for line in done.output.splitlines()]


def tflite(space: Workspace) -> Iterator[Figure]:
    """the files in --tflite against LiteRT, and int8 ones on a U55 beside Vela's own build"""
    if not space.tflite:
        raise BenchmarkError("name a folder of TFLite files with --tflite")
    files = [
        each
        for each in sorted(space.tflite.glob("*.tflite"))
        if not space.only or each.stem in space.only
    ]
    for row in judged(space, "tflite", *files):
        if "refused" in row:
            print(f"  {row['name']}: refused: {row['refused']}")
        else:
            yield Figure(**row)


def onnx(space: Workspace) -> Iterator[Figure]:
    """twenty timm models as ONNX, against ONNX Runtime and their .pt2"""
    for row in judged(space, "timm", space.folder / "onnx", *space.only):
        yield Figure(**row)


def wide_formats(space: Workspace) -> Iterator[Figure]:
    """TFLite and ONNX chains of 1,000 and 10,000 operators, through each interface"""
    loads = {row["file"]: row["seconds"] for row in judged(space, "chains", space.folder)}
    compiling = "import lowerdeck, sys; lowerdeck.compile(sys.argv[1])"
    with virtual_display() as display:
        interfaces: dict[str, Words] = {
            "the command line": [space.cli, "compile", "-o", space.folder / "chain.pte"],
            "the window": [
                "env",
                f"DISPLAY={display}",
                space.cli.with_name("lowerdeck"),
                "--screenshot",
                space.folder / "chain.png",
            ],
            "the library": [space.cli.with_name("use_library")],
            "Python": [
                "env",
                f"PYTHONPATH={PACKAGE}",
                f"LOWERDECK_CLI={space.cli}",
                sys.executable,
                "-B",
                "-c",
                compiling,
            ],
        }
        for suffix, peer in (("tflite", "LiteRT"), ("onnx", "ONNX Runtime")):
            files = [f"chain_{size}.{suffix}" for size in (1000, 10_000)]
            for name, command in interfaces.items():
                small, large = (run(*command, space.folder / file) for file in files)
                yield growth(f"{suffix} through {name}", small, large)
            ours, theirs = (
                run(*interfaces["the command line"], space.folder / files[1]).seconds,
                loads[files[1]],
            )
            basis = f"{duration([ours])} from process start; {duration([theirs])} in a warm process"
            yield Figure(f"{suffix}: compiling over loading in {peer}", ours / theirs, "", basis)


def python_edit(space: Workspace) -> Iterator[Figure]:
    """int8 MobileNetV2: an edit from Python, beside one under --watch"""
    sys.path.insert(0, str(PACKAGE))
    import lowerdeck

    lowerdeck.use(space.cli)
    name = "mobilenet_v2"
    program = lowerdeck.compile(space.model(name), quantize="int8", calibration=space.data(name))
    ours, watched = [], []
    with watching(space, space.model(name), space.default_flags(name)) as watch:
        for node in (f"conv2d_{index}" for index in range(1, 26)):
            watched.append(watch.keep_on_cpu(node))
            time.sleep(PAUSE_SECONDS)
            start = time.perf_counter()
            edited = program.edit(keep_on_cpu=node)
            ours.append(time.perf_counter() - start)
            del edited
    basis = f"Python {duration(ours)}; --watch {duration(watched)}"
    yield Figure("more time from Python", 1e3 * (median(ours) - median(watched)), "ms", basis, 5)
