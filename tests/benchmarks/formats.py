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
