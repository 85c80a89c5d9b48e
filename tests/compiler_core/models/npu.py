"""Models that an NPU takes whole only through fusions, remedies or its integer operators."""

import math

import torch
import torch.nn.functional as F
from cases import Function, case
from torch import nn

IMAGE = (1, 4, 8, 8)
ROWS = (2, 5, 8)
SCORES = (1, 2, 6, 6)


def between_layers(*middle):
    return nn.Sequential(nn.Conv2d(4, 8, 3, padding=1), *middle, nn.Conv2d(8, 4, 1))


def distinct(shape):
    """Values so far apart that rounding to int8 changes no comparison."""
    count = math.prod(shape)
    return lambda: (torch.randperm(count).view(shape) - count // 2 + 0.5) / 8


def spanning(low, high, shape=ROWS):
    return lambda: low * (high / low) ** torch.rand(shape)


def indices(high, shape):
    return lambda: torch.randint(high, shape)


def present():
    return (torch.arange(6) < torch.randint(2, 7, ())).long()[None]


def spelled_gelu(x):
    return x * 0.5 * (1 + torch.erf(x / math.sqrt(2)))


def spelled_curve(x):
    return torch.where(x > 0, torch.log1p(x.abs()), torch.atan(x) / 2) + x.square().add(1).rsqrt()


def spelled_norms(x):
    centred = x - x.mean(1, keepdim=True)
    return (
        centred / torch.sqrt(x.var(1, keepdim=True, correction=0) + 1e-6),
        x * torch.rsqrt(x.pow(2).mean(-1, keepdim=True) + 1e-6),
        x / (x.norm(dim=(2, 3), keepdim=True) + 1e-6),
    )


def added_mask(scores, present):
    absent = (1.0 - present[:, None, None].float()) * torch.finfo(torch.float32).min
    return (scores + absent).softmax(-1)


def filled_mask(m, scores):
    return scores.masked_fill(m.future, -math.inf).softmax(-1)


def compared(a, b):
    chosen = torch.where((a > b + 0.06) & ~(a >= 1), a, b)
    return chosen, a.masked_fill((b < 0) | (a <= -2), 1.5), (a < 0.5).float() * b


def camera_filter(m, frame):
    x = (frame.permute(0, 3, 1, 2).float() / 255 - 0.5) / m.spread
    return (m.layer(x).sigmoid() * 255).round().to(torch.uint8).permute(0, 2, 3, 1)


def frame():
    return torch.randint(256, (1, 6, 6, 3), dtype=torch.uint8)


case("npu_mish", between_layers(nn.Mish()), lambda: 3 * torch.randn(IMAGE))
case("npu_spelled_gelu", spelled_gelu, ROWS, on_cpu="aten::erf")
case("npu_spelled_curve", spelled_curve, ROWS, on_cpu="aten::")
case("npu_stride_4", between_layers(nn.Conv2d(8, 8, 5, 4, 2)), (1, 4, 16, 16))
case("npu_group_norms", between_layers(nn.GroupNorm(2, 8), nn.SiLU(), nn.GroupNorm(8, 8)), IMAGE)
case("npu_long_norm", nn.InstanceNorm2d(1), (1, 1, 192, 192), samples=2, int8_error=0.1)
case("npu_spelled_norms", spelled_norms, IMAGE, int8_error=0.1)
case("npu_roots", lambda x: (x.sqrt(), x.log(), x.rsqrt(), 1 / x), spanning(0.5, 3))
case("npu_division", lambda a, b: a / b, ROWS, spanning(0.05, 5, (2, 5, 1)))
case("npu_added_mask", added_mask, SCORES, present, on_cpu="int64")
future = torch.ones(6, 6, dtype=torch.bool).triu(1)
case("npu_filled_mask", Function(filled_mask, future=future), SCORES, on_cpu="aten::where")
case("npu_compared", compared, distinct(ROWS), distinct(ROWS), on_cpu="aten::")
case(
    "npu_argmax",
    lambda x: (x.argmax(1).int(), x.argmin(-1), x.max(2).indices),
    distinct((1, 5, 3, 4)),
    on_cpu="argmax",
)
case("npu_index_select", lambda x, i: x.index_select(1, i), ROWS, indices(5, (7,)), on_cpu="aten::")
case("npu_gather", lambda x, i: x.gather(1, i), ROWS, indices(5, (2, 3, 8)), on_cpu="aten::")
spread = torch.tensor([0.2, 0.25, 0.3]).view(1, 3, 1, 1)
case(
    "npu_bytes",
    Function(camera_filter, layer=nn.Conv2d(3, 3, 3, padding=1), spread=spread),
    frame,
    on_cpu="uint8",
    float_error=0.005,
)
layers = nn.Sequential(nn.Linear(8, 16), nn.LayerNorm(16), nn.GELU(), nn.Linear(16, 4)).bfloat16()
case(
    "npu_bfloat16",
    Function(lambda m, x: m.layers(x.bfloat16()).float(), layers=layers),
    ROWS,
    float_error=0.02,
)
case("npu_long_flip", lambda x: x.flip(1), (2, 40, 3), on_cpu="aten::flip")
case("npu_edges", lambda x: F.pad(x, (2, 1, 0, 3), mode="replicate").unfold(3, 5, 3), IMAGE)
case(
    "npu_windows",
    lambda x: x.view(1, 4, 2, 4, 2, 4).permute(0, 2, 4, 3, 5, 1).contiguous().sigmoid(),
    IMAGE,
)
