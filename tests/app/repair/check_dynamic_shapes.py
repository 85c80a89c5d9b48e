"""Bounded dynamic shapes, on the runtime, against eager PyTorch: check_dynamic_shapes.py CLI"""

import json
import random
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from subjects import Function, snr

CLI = sys.argv.pop(1)
FEATURES = 8
STEPS = {
    "linear": lambda m, x: m.linear(x),
    "gelu": lambda _, x: functional.gelu(x),
    "norm": lambda m, x: m.norm(x),
    "softmax": lambda _, x: x.softmax(1) + x,
    "mean": lambda _, x: x - 0.5 * x.mean(1, keepdim=True),
    "attention": lambda _, x: (x @ x.transpose(1, 2)).softmax(-1) @ x,
    "convolution": lambda m, x: m.conv(x.transpose(1, 2)).transpose(1, 2),
    "doubled": lambda _, x: torch.cat([x, x.sigmoid()], 1),
    "padded": lambda _, x: functional.pad(x, (0, 0, 1, 2)),
    "shifted": lambda _, x: functional.pad(x, (0, 0, 1, 0))[:, :-1] + x,
    "heads": lambda _, x: x.reshape(1, -1, 2, 4).transpose(2, 3).reshape(1, -1, FEATURES),
    "positions": lambda _, x: x + torch.arange(x.shape[1])[:, None].float().sin(),
    "running": lambda _, x: x.cumsum(1) * 0.1,
    "flipped": lambda _, x: x.flip(1),
}


def chain(names):
    def forward(model, x):
        for name in names:
            x = STEPS[name](model, x)
        return x

    return Function(
        forward,
        linear=nn.Linear(FEATURES, FEATURES),
        norm=nn.LayerNorm(FEATURES),
        conv=nn.Conv1d(FEATURES, FEATURES, 3, padding=1),
    ).eval()


class DynamicShapes(unittest.TestCase):
    def setUp(self):
        torch.manual_seed(0)
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def export(self, model, shape, axis, least, greatest):
        dynamic = torch.export.ShapesCollection()
        example = torch.randn(shape)
        dynamic[example] = {axis: torch.export.Dim("size", min=least, max=greatest)}
        program = torch.export.export(model, (example,), dynamic_shapes=dynamic)
        torch.export.save(program, self.folder / "m.pt2")

    def any_width(self):
        layers = (nn.Conv2d(1, 4, 3, padding=1), nn.ReLU(), nn.Conv2d(4, 3, 3, padding=1))
        model = nn.Sequential(*layers).eval()
        self.export(model, (1, 1, 8, 32), 3, 8, 64)
        return model

    def cli(self, *words, status=0):
        command = [CLI, *words, "--json"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        self.assertEqual(done.returncode, status, done.stderr)
        return done.stderr if status else json.loads(done.stdout)

    def save(self, samples):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        for index, sample in enumerate(samples):
            torch.save((sample,), folder / f"{index}.pt")
        return folder

    def worst_snr(self, model, samples, *flags):
        """Of the program's output for each sample."""
        out = Path(tempfile.mkdtemp(dir=self.folder))
        data = ("--data", self.save(samples), "--save-outputs", out, "--output-format=raw-files")
        report = self.cli("evaluate", "m.pt2", *data, "--runs=0", *flags)
        self.assertTrue(report["resized_inputs"], report["warnings"])
        files = sorted(out.glob("*.bin"))
        self.assertEqual(len(files), len(samples))
        scores = []
        for file, sample in zip(files, samples, strict=True):
            expected = model(sample).detach().numpy()
            scores.append(snr(np.fromfile(file, np.float32).reshape(expected.shape), expected))
        return min(scores)

    def test_one_program_takes_every_width(self):
        model = self.any_width()
        samples = [torch.randn(1, 1, 8, width) for width in (8, 64, 33, 32, 9)]
        for target in ("xnnpack", "cpu"):
            self.assertGreater(self.worst_snr(model, samples, "--target", target), 80)
        int8 = ("--quantize=int8", "--calibration", self.save(samples))
        self.assertGreater(self.worst_snr(model, samples, *int8), 28)

    def test_random_graphs_agree_at_the_least_the_greatest_and_between(self):
        for seed in range(24):
            names = random.Random(seed).choices(list(STEPS), k=5)
            model = chain(names)
            self.export(model, (1, 12, FEATURES), 1, 2, 40)
            samples = [torch.randn(1, length, FEATURES) for length in (2, 40, 7, 8, 21)]
            for target in ("xnnpack", "cpu"):
                with self.subTest(names=names, target=target):
                    self.assertGreater(self.worst_snr(model, samples, "--target", target), 70)

    def test_a_size_past_the_bound_is_refused(self):
        self.any_width()
        data = self.save([torch.randn(1, 1, 8, 16), torch.randn(1, 1, 8, 65)])
        error = self.cli("evaluate", "m.pt2", "--data", data, status=1)
        self.assertIn("takes from [1, 1, 8, 8] to [1, 1, 8, 64]", error)

    def test_latency_is_timed_from_the_least_size_to_the_greatest(self):
        self.any_width()
        sizes = self.cli("evaluate", "m.pt2", "--data=random", "--runs=3")["latency_by_size"]
        self.assertEqual(
            [sizes[0]["shapes"], sizes[-1]["shapes"]], ["[1, 1, 8, 8]", "[1, 1, 8, 64]"]
        )

    def test_a_given_shape_pins_the_program(self):
        self.any_width()
        data = self.save([torch.randn(1, 1, 8, 16)])
        report = self.cli("evaluate", "m.pt2", "--shape=input=1,1,8,16", "--data", data)
        self.assertFalse(report["resized_inputs"])


if __name__ == "__main__":
    unittest.main()
