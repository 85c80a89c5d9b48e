"""A model with its samples on disk, and how near a program comes to eager PyTorch on them."""

import copy
import json
import os
import subprocess
from pathlib import Path

import numpy as np
import torch
from torch import nn


class Function(nn.Module):
    """`forward` takes this module first. Tensors among the parts become buffers."""

    def __init__(self, forward, **parts):
        super().__init__()
        self.function = forward
        for name, part in parts.items():
            if isinstance(part, torch.Tensor):
                self.register_buffer(name, part)
            else:
                setattr(self, name, part)

    def forward(self, x):
        return self.function(self, x)


def snr(actual, expected):
    """Without the mean, which tells nothing."""
    noise = np.square(actual - expected).sum()
    if not np.isfinite(noise):
        return -200.0
    signal = max(np.square(expected - expected.mean()).sum(), np.square(expected).sum() / 100)
    return float(10 * np.log10(max(signal, 1e-30) / max(noise, 1e-30)))


class Subject:
    """`parts` cuts the output, with the samples in front, into its separate quantities."""

    def __init__(self, cli, folder, model, draw, parts=lambda y: [y], samples=32):
        self.cli, self.folder, self.parts = cli, Path(folder), parts
        self.folder.mkdir(parents=True, exist_ok=True)
        self.int8 = ["--quantize", "int8", "--calibration", "calibration.npz"]
        program = torch.export.export(copy.deepcopy(model).eval(), (draw(),))
        torch.export.save(program, self.folder / "model.pt2")
        np.savez(self.folder / "calibration.npz", x=torch.cat([draw() for _ in range(samples)]))
        unseen = [draw() for _ in range(samples // 2)]
        np.savez(self.folder / "test.npz", x=torch.cat(unseen))
        with torch.no_grad():
            self.expected = torch.cat([model.eval()(x).clone() for x in unseen]).double().numpy()

    def run(self, command, *flags, cache="cache"):
        return subprocess.run(
            [self.cli, command, "model.pt2", *flags, "--json"],
            cwd=self.folder,
            env=os.environ | {"XDG_CACHE_HOME": str(self.folder / cache)},
            capture_output=True,
            text=True,
            check=False,
        )

    def report(self, command, *flags, **options):
        finished = self.run(command, *flags, **options)
        if finished.returncode != 0:
            raise RuntimeError(finished.stderr)
        return json.loads(finished.stdout)

    def evaluate(self, *flags, runs=0):
        """The report, and the SNR of the worst part on the runtime or the vendor's simulator."""
        saving = ["--data", "test.npz", "--save-outputs", "out.npz", "--runs", str(runs)]
        report = self.report("evaluate", *flags, *saving)
        actual = np.load(self.folder / "out.npz")["out0"].reshape(self.expected.shape)
        pairs = zip(self.parts(actual.astype(float)), self.parts(self.expected), strict=True)
        return report, min(snr(*pair) for pair in pairs)
