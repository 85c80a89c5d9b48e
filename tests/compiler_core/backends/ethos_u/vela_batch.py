"""Runs Vela on each numbered folder in the given one, importing it only once."""

import multiprocessing
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import ethosu.vela.vela  # noqa: F401  (before the workers fork)

import run_vela


def run(folder):
    flags = (folder / "flags").read_text().splitlines()
    refusal = run_vela.run(folder / "partition.tosa", folder / "results", flags)
    (folder / "refusal").write_text(refusal or "")


with ProcessPoolExecutor(mp_context=multiprocessing.get_context("fork")) as pool:
    list(pool.map(run, list(Path(sys.argv[1]).iterdir())))
