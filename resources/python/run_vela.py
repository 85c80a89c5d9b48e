"""Runs Arm's Vela on one TOSA file: run_vela.py INPUT FOLDER [VELA'S FLAGS...]

FOLDER gets commands.bin, weights.bin and result.json, and Vela's own reports under names that start
with an underscore. On failure, the last line on standard error says why.
"""

import csv
import ctypes
import io
import json
import os
import re
import shutil
import signal
import sys
import time
import traceback
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

Row = dict[str, str]
PR_SET_PDEATHSIG = 1


def compile_with_vela(arguments: list[str], log: Path, seconds: int) -> str | None:
    """The reason, if it fails or takes longer than `seconds`, where 0 is no limit.

    Vela's core prints from C++ and can crash, so it runs in a process of its own.
    """
    from ethosu.vela import vela

    with log.open("w") as stream:
        child = os.fork()
        if child == 0:
            ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
            signal.alarm(seconds)
            for descriptor in (1, 2):
                os.dup2(stream.fileno(), descriptor)
            code: object = 1
            try:
                code = vela.main(arguments)
            except SystemExit as stop:
                code = stop.code
            except Exception:
                traceback.print_exc()
            sys.stdout.flush()
            os._exit(1 if code else 0)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if status == 0:
        return None
    lines = [line.strip() for line in log.read_text(errors="replace").splitlines() if line.strip()]
    if status < 0 or not lines:
        return "it crashed" + (f" after saying: {lines[-1]}" if lines else "")
    errors = [line for line in lines if re.search(r"error|unsupported|not supported", line, re.I)]
    return re.sub(r"^(\w*\.?\w*Error|\S+: error): ", "", (errors or lines)[-1]).rstrip(".")


def tensors(arrays: Any, side: str) -> list[dict[str, Any]]:
    keys = {"shape": "shape", "element_bytes": "elem_size", "offset": "offset", "region": "region"}
    columns = [arrays[f"{side}_{name}"].astype(np.int64).tolist() for name in keys.values()]
    return [dict(zip(keys, row, strict=True)) for row in zip(*columns, strict=True)]


def layers(database: Path) -> list[dict[str, Any]]:
    """What the NPU runs, in order, each with its operator's place in the TOSA file."""
    tables: dict[str, list[Row]] = {
        table.attrib["name"]: list(csv.DictReader(io.StringIO((table.text or "").strip())))
        for table in ElementTree.parse(database).getroot()
    }
    places = {row["id"]: int(row["ext_key"] or -1) for row in tables["source"]}
    details = {row["id"]: row for row in tables["perf_debug"]}

    def layer(row: Row) -> dict[str, Any]:
        place = places.get(row["source_id"], -1)
        sizes = (details[row["id"]][f"{kind}_total_bytes"] for kind in ("weight", "scales"))
        return {
            "operator": place if place >= 0 else None,
            "cycles": int(row["op_cycles"]),
            "sram_bytes": int(row["staging_usage"]),
            "weight_bytes": sum(int(size or 0) for size in sizes),
        }

    return [layer(row) for row in tables["perf"]]


def collect(raw: Path, stem: str, folder: Path) -> None:
    from ethosu.vela import __version__

    summary_file = next(raw.glob(f"{stem}_summary_*.csv"))
    summary = next(csv.DictReader(io.StringIO(summary_file.read_text())))
    with np.load(raw / f"{stem}_vela.npz") as arrays:
        (folder / "commands.bin").write_bytes(arrays["cmd_data"].tobytes())
        (folder / "weights.bin").write_bytes(arrays["weight_data"].tobytes())
        result = {
            "version": __version__,
            "scratch_bytes": int(arrays["scratch_shape"][0]),
            "fast_scratch_bytes": int(arrays["scratch_fast_shape"][0]),
            "inputs": tensors(arrays, "input"),
            "outputs": tensors(arrays, "output"),
            "clock_hz": float(summary["core_clock"]),
            "cycles": float(summary["cycles_total"]),
            "sram_bytes": round(float(summary["sram_memory_used"]) * 1024),
            "layers": layers(raw / f"{stem}_debug.xml"),
        }
    (folder / "result.json").write_text(json.dumps(result))
    summary_file.rename(folder / "_summary.csv")
    for report in ("_per-layer.csv", "_debug.xml"):
        (raw / f"{stem}{report}").rename(folder / report)


def run_once(network: Path, folder: Path, flags: list[str], seconds: int = 0) -> str | None:
    raw = folder.with_name(f"{folder.name}-raw")
    shutil.rmtree(raw, ignore_errors=True)
    folder.mkdir()
    reports = ["--enable-debug-db", "--verbose-performance", f"--output-dir={raw}"]
    refusal = compile_with_vela([str(network), *reports, *flags], folder / "_vela.log", seconds)
    if refusal:
        return refusal
    if not (raw / f"{network.stem}_vela.npz").exists():
        return "it wrote no program"
    collect(raw, network.stem, folder)
    return None


def run(network: Path, folder: Path, flags: list[str]) -> str | None:
    """Vela fetches weights early wherever it has room, even where that saves no time.

    If that costs over a tenth more SRAM, it tries again without the room, unless the user chose.
    """
    start = time.monotonic()
    refusal = run_once(network, folder, flags)
    timeout = round(10 + 3 * (time.monotonic() - start))
    if refusal or any(flag.startswith(("--ar", "--op")) or "Dedicated" in flag for flag in flags):
        return refusal
    first = json.loads((folder / "result.json").read_text())
    needed = max((layer["sram_bytes"] for layer in first["layers"]), default=0)
    if first["sram_bytes"] <= max(1.1 * needed, needed + 4096):
        return None
    other = folder.with_name(f"{folder.name}-tight")
    shutil.rmtree(other, ignore_errors=True)
    if run_once(network, other, [*flags, f"--arena-cache-size={needed}"], timeout) is None:
        second = json.loads((other / "result.json").read_text())
        if second["cycles"] <= first["cycles"] and second["sram_bytes"] < first["sram_bytes"]:
            shutil.rmtree(folder)
            other.rename(folder)
    return None


if __name__ == "__main__":
    sys.exit(run(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]))
