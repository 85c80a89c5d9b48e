"""Write the models that the experiments are tested on: make_models.py OUT_DIR."""

import sys
from itertools import pairwise
from pathlib import Path

import cases
import torch
import torch.nn.functional as F
from cases import Function
from torch import nn

torch.manual_seed(0)


def write(name, model, shape, samples=8):
    cases.write(Path(sys.argv[1]), name, cases.Case(model.eval(), (shape,), samples=samples))


def between_layers(name, *middle, size=(24, 24)):
    """So that a refusal cuts the delegate in two."""
    parts = [m if isinstance(m, nn.Module) else Function(lambda _, x, m=m: m(x)) for m in middle]
    model = nn.Sequential(nn.Conv2d(3, 8, 1), *parts, nn.Conv2d(8, 4, 1))
    write(name, model, (1, 3, *size))


def shuffled(x):
    tiles = x.reshape(2, 2, 2, 4, 6, 4, 6)
    return tiles.permute(1, 0, 2, 4, 3, 6, 5).reshape(x.shape)


def gated(x):
    tiles = x.reshape(2, 4, 4, 6, 4, 6)
    return (tiles * tiles.mean(3, keepdim=True).sigmoid()).reshape(x.shape)


def swapped(x):
    return x.reshape(2, 4, -1).permute(1, 0, 2).reshape(x.shape)


between_layers("patches", nn.Conv2d(8, 8, 7, stride=4, padding=2))
between_layers("depthwise_stride", nn.Conv2d(8, 8, 5, stride=4, groups=8))
between_layers("max_pool_stride", nn.MaxPool2d(4))
between_layers("prime_pool", nn.AvgPool2d(5), size=(25, 25))
between_layers("tall_kernel", nn.Conv2d(8, 8, (81, 1)), size=(100, 4))
between_layers("tall_and_strided", nn.Conv2d(8, 8, (81, 3), (4, 4), groups=8), size=(100, 12))
between_layers("dilated_pool", nn.MaxPool2d(3, 1, dilation=2))
between_layers("long_transpose", swapped, size=(264, 264))
between_layers("seven_dimensions", shuffled)
between_layers("six_dimensions", gated)
between_layers("grouped_upsampling", nn.ConvTranspose2d(8, 8, 2, 2, groups=2))
between_layers("two_faults", nn.MaxPool2d(4), nn.Conv2d(8, 8, 5, 4, 2), size=(64, 64))
between_layers(
    "bilinear", nn.AvgPool2d(7, 1), nn.Upsample(scale_factor=2, mode="bilinear"), size=(10, 1100)
)
between_layers("gelu", nn.GELU())
between_layers("elu", nn.ELU())
between_layers("wide_softmax", lambda x: F.softmax(x.flatten(1), 1).reshape(x.shape) * 4000)
between_layers("island", lambda x: x.topk(20, 2).values.sigmoid().topk(20, 3).values)


@torch.no_grad()
def with_ruined_layers(widths, ruins, size):
    """A huge weight on an input that is always zero leaves int8 no steps for the real ones."""
    layers = [nn.Conv2d(*pair, 3, padding=1) for pair in pairwise(widths)]
    for layer in layers:
        nn.init.kaiming_normal_(layer.weight)
    for index, factor in ruins.items():
        layers[index - 1].weight[0] = 0
        layers[index - 1].bias[0] = -1
        layers[index].weight[:, 0, 0, 0] = factor * layers[index].weight.abs().max()
    model = nn.Sequential(*(part for layer in layers for part in (layer, nn.ReLU())))
    return model, (1, widths[0], size, size)


write("ruined", *with_ruined_layers([3, 32, 32, 32, 32, 32, 32, 8], {3: 100}, 24), samples=16)
write("enumerable", *with_ruined_layers([3, 16, 24, 8, 4], {1: 6, 2: 4, 3: 10}, 8), samples=16)
