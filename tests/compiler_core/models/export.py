"""Write the test models: export.py OUT_DIR [NAME...]. With names, only those are written."""

import importlib
import shutil
import sys
import warnings
from pathlib import Path

import cases
import faulty
import torch

MODULES = ("corners", "operators", "programs", "releases", "traps", "npu", "control", "spectral")

warnings.simplefilter("ignore")
torch.set_num_threads(1)
torch.manual_seed(0)
for module in MODULES:
    importlib.import_module(module)

folder, *names = sys.argv[1:]
if not names:
    shutil.rmtree(folder, ignore_errors=True)
for name in names or cases.CASES:
    torch.manual_seed(0)
    if cases.CASES[name].disturbed:
        cases.disturb(cases.CASES[name].model)
    cases.write(Path(folder), name, cases.CASES[name])
faulty.write(Path(folder, "conv2d", "model.pt2"), Path(folder).with_name("faulty"))
