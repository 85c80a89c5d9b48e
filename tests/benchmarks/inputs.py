"""Writes the models and data that the benchmarks read. Runs in a process of its own, with PyTorch.

inputs.py model NAME OUT.pt2
inputs.py data NAME MODEL.pt2 COUNT OUT.npz [IMAGES.npz]
inputs.py pictures SIDE COUNT OUT.npz
"""

import sys
from pathlib import Path

import numpy as np
import torch
from torch import nn

# (scale, offset) from raw pixels, for the models that take images.
PIXEL_RANGES = {
    "cifarnet": (1 / 127.5, -1.0),
    "deeplabv3_mnv2": (1 / 127.5, -1.0),
    "fashion": (1.0, 0.0),
    "mobilenet_v1_025": (1 / 127.5, -1.0),
    "mobilenet_v2": (1 / 127.5, -1.0),
    "resnet8": (1.0, 0.0),
    "vww_mobilenet": (1 / 255, 0.0),
}


class Residual(nn.Module):
    NODES = 4

    def __init__(self) -> None:
        super().__init__()
        self.conv = nn.Conv2d(8, 8, 3, padding=1, bias=False)
        self.norm = nn.BatchNorm2d(8)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return torch.relu(x + self.norm(self.conv(x)))


class Tangle(nn.Module):
    """No modules, and no two stretches alike: each operator reads two of the last few values."""

    def __init__(self, nodes: int) -> None:
        super().__init__()
        self.reaches = np.random.default_rng(0).geometric(0.35, nodes).tolist()

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        values, unread = [x], {0}
        operators = (torch.add, torch.mul, torch.maximum, torch.sub)
        for index, reach in enumerate(self.reaches):
            first = min(unread) if len(unread) > 3 else max(index - self.reaches[index - 1] + 1, 0)
            second = max(index - reach + 1, 0)
            values.append(operators[index % 4](values[first], values[second]))
            unread = (unread - {first, second}) | {index + 1}
        return torch.cat([values[index] for index in sorted(unread)])


def classifier(nodes: int) -> nn.Module:
    """A chain whose values keep their size at any depth. An Ethos-U refuses its dilated pools."""
    count = nodes // Residual.NODES
    blocks: list[nn.Module] = []
    for index in range(count):
        block = Residual()
        nn.init.constant_(block.norm.weight, count**-0.5)
        blocks += [block] if index % 5 else [block, nn.MaxPool2d(2, 1, padding=1, dilation=2)]
    head = [nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(8, 10)]
    return nn.Sequential(nn.Conv2d(3, 8, 3, padding=1), *blocks, *head)


def untrained(name: str) -> tuple[nn.Module, tuple[int, ...]]:
    """A model and its input's shape. Times do not depend on what the weights have learnt."""
    if name.startswith("chain_"):
        blocks = int(name.removeprefix("chain_")) // Residual.NODES
        return nn.Sequential(*(Residual() for _ in range(blocks))), (1, 8, 8, 8)

    if name.startswith("tangle_"):
        return Tangle(int(name.removeprefix("tangle_"))), (1, 8, 8, 8)

    if name.startswith("wide_"):
        nodes, side = (int(word) for word in name.split("_")[1:])
        return classifier(nodes), (1, 3, side, side)

    import timm

    timm_name = "mobilenetv2_100" if name == "mobilenet_v2" else name
    return timm.create_model(timm_name), (1, 3, 224, 224)


def write_model(name: str, to: Path) -> None:
    model, shape = untrained(name)
    torch.export.save(torch.export.export(model.eval(), (torch.zeros(shape),)), to)


def write_data(name: str, model: Path, count: int, to: Path, images: Path | None) -> None:
    """Already preprocessed, so that both flows read the same numbers."""
    shape = torch.export.load(model).example_inputs[0][0].shape[1:]
    if images and name in PIXEL_RANGES:
        scale, offset = PIXEL_RANGES[name]
        pixels = torch.from_numpy(np.load(images)["x"]).float()
        pixels = pixels[torch.arange(count) % len(pixels)]
        samples = nn.functional.interpolate(pixels, shape[1:], mode="bilinear") * scale + offset
    else:
        samples = torch.randn(count, *shape)
    np.savez(to, x=samples.contiguous().numpy())


def write_pictures(side: int, count: int, to: Path) -> None:
    """Smooth random pictures, with random labels."""
    pictures = nn.functional.interpolate(torch.randn(count, 3, 4, 4), side, mode="bilinear")
    np.savez(to, x=pictures.numpy(), y=torch.randint(10, (count,)).numpy())


def main(arguments: list[str]) -> None:
    torch.manual_seed(0)
    match arguments:
        case ["model", name, to]:
            write_model(name, Path(to))
        case ["data", name, model, count, to, *images]:
            write_data(name, Path(model), int(count), Path(to), Path(*images) if images else None)
        case ["pictures", side, count, to]:
            write_pictures(int(side), int(count), Path(to))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main(sys.argv[1:])
