"""Builds seeded graphs that mix ranges, units and outliers, and prints how each build ends.

mixed_graphs.py CLI FOLDER FIRST_SEED END_SEED TARGET...
"""

import json
import random
import shutil
import sys
from pathlib import Path

import torch
import torch.nn.functional as F
from torch import nn

from subjects import Function, Subject

WIDTH = 8
RUINED_DB = 12


def layer(kernel=1, groups=1):
    conv = nn.Conv2d(WIDTH, WIDTH, kernel, padding="same", groups=groups)
    nn.init.kaiming_normal_(conv.weight)
    return conv


@torch.no_grad()
def uneven_channels(rng):
    """One layer spreads its channels over decades, and the next takes that back."""
    first, second = layer(3), layer()
    factors = 10 ** (rng.uniform(1, 3) * torch.rand(WIDTH))
    first.weight *= factors.view(-1, 1, 1, 1)
    first.bias *= factors
    second.weight /= factors.view(1, -1, 1, 1)
    return nn.Sequential(first, rng.choice([nn.ReLU(), nn.LeakyReLU(), nn.Identity()]), second)


def outlier(rng):
    """One position carries a huge constant through a residual sum."""
    spike = torch.zeros(1, WIDTH, 8, 8)
    spike[0, rng.randrange(WIDTH), 0, 0] = 10 ** rng.uniform(1, 3)
    return Function(lambda m, x: torch.tanh(m.conv(x) + m.spike + x), conv=layer(), spike=spike)


def logarithm(rng):
    floor = 10 ** rng.uniform(-5, -2)
    return Function(
        lambda m, x: torch.log(F.avg_pool2d(m.conv(x) ** 4, 3, 1, 1) + floor) / 3, conv=layer(3)
    )


def angle(rng):
    turns = 10 ** rng.uniform(0, 1.3)
    return Function(lambda m, x: torch.sin(m.conv(x) * turns), conv=layer())


def offset(rng):
    """A small signal rides on a large level, as on a coordinate."""
    level = torch.linspace(0, 10 ** rng.uniform(1, 2.5), 8)
    return Function(lambda m, x: (m.conv(x) + m.level).relu() - m.level, conv=layer(), level=level)


def ordinary(rng):
    activation = rng.choice([nn.ReLU(), nn.Hardswish(), nn.SiLU(), nn.GELU()])
    return nn.Sequential(layer(3, rng.choice([1, WIDTH])), activation)


def subject(cli, folder, seed):
    rng = random.Random(seed)
    torch.manual_seed(seed)
    kinds = [uneven_channels, outlier, logarithm, angle, offset, ordinary, ordinary]
    body = nn.Sequential(*(rng.choice(kinds)(rng) for _ in range(rng.randint(2, 4))))
    units = [10 ** rng.uniform(-2, 3) for _ in range(rng.randint(1, 3))]

    def forward(m, x):
        features = m.body(x)
        return torch.cat([head(features) * u for head, u in zip(m.heads, units, strict=True)], 1)

    heads = nn.ModuleList(nn.Conv2d(WIDTH, 2, 1) for _ in units)
    return Subject(
        cli,
        folder,
        Function(forward, body=body, heads=heads),
        lambda: torch.randn(1, WIDTH, 8, 8) * rng.uniform(0.5, 1.5),
        lambda y: [y[:, 2 * part : 2 * part + 2] for part in range(len(units))],
    )


def outcome(graph, target):
    """Refused, or written; and if written though ruined, silent."""
    report, snr = graph.evaluate(*graph.int8, "--target", target)
    verdict = report["build"]["verdict"]
    end = "refused" if verdict["status"] == "ruined" else "silent" if snr < RUINED_DB else "written"
    return {"target": target, "end": end, "snr": snr, "score": verdict["score_db"]}


if __name__ == "__main__":
    torch.set_num_threads(1)
    cli, root, first, end, *targets = sys.argv[1:]
    for seed in range(int(first), int(end)):
        graph = subject(cli, Path(root) / str(seed), seed)
        for target in targets:
            try:
                result = outcome(graph, target)
            except RuntimeError as error:
                result = {"target": target, "end": "failed", "error": str(error)}
            print(json.dumps({"seed": seed} | result), flush=True)
        shutil.rmtree(graph.folder)
