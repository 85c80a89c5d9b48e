"""Runs the command line, which $CLI names, on models and data that a test has saved."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch
from PIL import Image

SAMPLES = Path(__file__).resolve().parents[3] / "resources/sample"


class Function(torch.nn.Module):
    """`forward` takes this module first. The tensors become buffers."""

    def __init__(self, forward, **tensors):
        super().__init__()
        self.function = forward
        for name, tensor in tensors.items():
            self.register_buffer(name, torch.as_tensor(tensor))

    def forward(self, x):
        return self.function(self, x)


def export(path, shape, forward=lambda _, x: x + 0, **tensors):
    model = Function(forward, **tensors)
    torch.export.save(torch.export.export(model, (torch.zeros(shape),)), path)


def save_image(path, pixels, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(path, **options)


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.rng = np.random.default_rng(0)
        self.model = self.folder / "model.pt2"
        torch.manual_seed(0)

    def arrays(self, **arrays):
        np.savez(self.folder / "data.npz", **arrays)
        return "data.npz"

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)
        return name

    def run_cli(self, *words):
        return subprocess.run(
            [os.environ["CLI"], *map(str, words), "--json"],
            cwd=self.folder,
            env=os.environ | {"XDG_CACHE_HOME": str(self.folder / "cache")},
            capture_output=True,
            text=True,
            check=False,
        )

    def report(self, *words):
        finished = self.run_cli(*words)
        self.assertEqual(finished.returncode, 0, finished.stderr)
        return json.loads(finished.stdout)

    def evaluation(self, data, flags):
        return ["evaluate", self.model, "--data", data, "--runs", 0, "--no-profile", *flags]

    def evaluate(self, data, *flags):
        return self.report(*self.evaluation(data, flags))

    def scores(self, data, *flags):
        return self.evaluate(data, *flags)["accuracy"]

    def outputs(self, data, *flags):
        self.evaluate(data, *flags, "--save-outputs", "out.npz")
        return np.load(self.folder / "out.npz")["out0"]

    def refuses(self, pattern, data, *flags):
        finished = self.run_cli(*self.evaluation(data, flags))
        self.assertEqual(finished.returncode, 1, finished.stdout[:500])
        self.assertRegex(finished.stderr, pattern)
