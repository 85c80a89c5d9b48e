"""Small models on which other tools have failed. traps_test.cpp holds what else each must show."""

import torch
import torch.ao.quantization.fx._decomposed  # defines PT2E's operators
import torch.nn.functional as F
from cases import Function, case
from torch import nn


def trap(name, model, *inputs, **options):
    case("trap_" + name, model, *inputs, **options)


trap(
    "channels_last_mean",
    Function(lambda m, x: m.conv(x).sigmoid().mean((2, 3)), conv=nn.Conv2d(5, 11, 3, padding=1)),
    (2, 5, 13, 7),
)
trap("input_order", lambda x: x * 2, lambda: torch.arange(12.0).view(1, 3, 2, 2))
trap("per_channel_on_cpu", nn.ConvTranspose2d(2, 2, 3), (1, 2, 3, 3))
trap("no_layout_operator", lambda a, b: (a + b).relu(), (1, 8, 4, 6), (1, 8, 4, 6))


def residual(m, x):
    y = m.conv(x.transpose(1, 2)).relu().transpose(1, 2)
    return y + m.linear(y)


trap(
    "residual_range",
    Function(residual, conv=nn.Conv1d(8, 16, 3), linear=nn.Linear(16, 16)),
    (1, 20, 8),
)
trap(
    "cat_of_clamped",
    Function(
        lambda m, x: torch.cat([x, m.conv(x).clamp(0, 6)], 3), conv=nn.Conv2d(2, 2, 1, bias=False)
    ),
    (1, 2, 1, 1),
    samples=16,
)

tiny = nn.Conv2d(1, 2, 1)
tiny.weight.data = torch.tensor([1e-7, -1.2e-7]).view(2, 1, 1, 1)
tiny.bias.data = torch.tensor([5.0, -4.5])
trap("bias_overflow", tiny, lambda: torch.rand(1, 1, 4, 4) * 128 - 64, int8_error=0.005)
trap(
    "softmax_offsets",
    lambda x: x.softmax(-1),
    lambda: torch.randn(4, 10) + torch.tensor([[20.0], [-20], [20], [-20]]),
    int8_error=0.1,
)

stem = nn.Conv2d(3, 64, 7, 2, 3, bias=False)
trap("relu_in_place", nn.Sequential(stem, nn.ReLU(inplace=True)), (1, 3, 32, 32))
trap("relu_plain", nn.Sequential(stem, nn.ReLU()), (1, 3, 32, 32))
trap(
    "norm_makes_bias",
    nn.Sequential(nn.Conv2d(3, 8, 3, bias=False), nn.BatchNorm2d(8)),
    (2, 3, 8, 8),
)
trap(
    "index_arithmetic",
    Function(lambda m, x: m.linear(x)[:, torch.arange(40).flip(0) + 0], linear=nn.Linear(4, 40)),
    (2, 4),
    on_cpu="aten::index",
)
trap(
    "cycle",
    Function(
        lambda m, x: (m.q(x) @ m.k(x).mT).softmax(-1) @ m.v(x),
        q=nn.Linear(32, 32),
        k=nn.Linear(32, 32),
        v=nn.Linear(32, 32),
    ),
    (1, 16, 32),
    int8_error=0.06,
)
trap(
    "output_used_inside",
    Function(lambda m, x, y: (m.conv(r := x.relu()) + y, r), conv=nn.Conv2d(4, 64, 2, bias=False)),
    (1, 4, 32, 32),
    (1, 1, 1, 31),
)
trap(
    "constants_as_outputs",
    Function(lambda m, x: (m.a, m.b, x), a=torch.zeros(1, 32, 32, 2), b=torch.zeros(1, 32, 32, 2)),
    (1, 2, 32, 32),
)
trap("output_twice", lambda x: (y := x + 1, y), (2, 2))
trap(
    "boundary",
    Function(
        lambda m, x: m.linear(x).view(1, 16, 4, 8).transpose(1, 2).softmax(-1),
        linear=nn.Linear(32, 32),
    ),
    (1, 16, 32),
)
trap(
    "default_avg_pool",
    nn.Sequential(nn.Conv2d(4, 4, 1), nn.AvgPool2d(2), nn.Conv2d(4, 2, 1)),
    (1, 4, 9, 9),
)
trap(
    "count_include_pad",
    lambda x: (F.avg_pool2d(x, 3, 2, 1), F.avg_pool2d(x, 3, 2, 1, count_include_pad=False)),
    (1, 4, 9, 9),
)
trap("alpha", lambda a, b: (a.add(b, alpha=10), a.sub(b, alpha=10)), (10,), (10,))
trap("dilated_transposed", nn.ConvTranspose2d(2, 2, 3, dilation=2), (2, 7, 7))
trap(
    "grouped_no_bias",
    nn.Conv2d(4, 4, 3, padding=1, groups=2, bias=False),
    lambda: torch.rand(1, 4, 8, 8) * 10 - 5,
)
trap(
    "depth_multiplier",
    nn.Conv2d(4, 8, 3, padding=1, groups=4, bias=False),
    lambda: torch.rand(1, 4, 8, 8) * 10 - 5,
)
trap(
    "rank_five",
    Function(
        lambda m, x: (
            m.conv(x).relu().permute(0, 2, 3, 1).reshape(1, 1, 49, 64, 256).transpose(2, 3)
        ),
        conv=nn.Conv2d(3, 64, 3, 2, 1),
    ),
    (1, 3, 224, 224),
    samples=1,
)
trap("negative_dims", lambda x: x.permute(0, -2, -1, 1), (2, 3, 4, 5))
trap("positive_dims", lambda x: x.permute(0, 2, 3, 1), (2, 3, 4, 5))

indices = iter([0, 3])
values = iter([1.0, 2.0])
trap(
    "mutable_buffer",
    Function(
        lambda m, index, value: m.cache.index_copy_(0, index, value) + 0, cache=torch.zeros(4)
    ),
    lambda: torch.tensor([next(indices)]),
    lambda: torch.tensor([next(values)]),
    on_cpu="index_put",
    samples=2,
)


def heads(m, a, b):
    features = m.body(b - a)
    return tuple(head(features) for head in m.heads)


def block(inputs):
    return nn.Sequential(nn.Conv2d(inputs, 8, 3), nn.BatchNorm2d(8), nn.ReLU())


trap(
    "output_order",
    Function(
        heads,
        body=nn.Sequential(block(1), block(8), block(8)),
        heads=nn.ModuleList(nn.Conv2d(8, n, 3) for n in (1, 2, 3, 3)),
    ),
    (4, 1, 28, 28),
    (4, 1, 28, 28),
    int8_error=0.06,
)

pt2e = torch.ops.quantized_decomposed


def rounded(x, scale, zero_point, low=-128, high=127, dtype=torch.int8):
    grid = (scale, zero_point, low, high, dtype)
    return pt2e.dequantize_per_tensor(pt2e.quantize_per_tensor(x, *grid), *grid)


def already_quantized(m, x):
    """What PT2E's convert step leaves: pairs around each operator, and integer weights."""
    weights = pt2e.dequantize_per_channel(m.kernel, m.scales, None, 0, -127, 127, torch.int8)
    y = rounded(F.conv2d(rounded(x, 0.03, 5), weights, m.bias).relu(), 0.02, -128)
    y = rounded(F.adaptive_avg_pool2d(y, 1), 0.01, 0, 0, 255, torch.uint8)
    matrix = pt2e.dequantize_per_tensor(m.matrix, 0.004, 0, -127, 127, torch.int8)
    return rounded(F.linear(y.flatten(1), matrix), 0.015, -3, -127)


case(
    "already_quantized",
    Function(
        already_quantized,
        kernel=torch.randint(-100, 100, (6, 3, 3, 3), dtype=torch.int8),
        scales=torch.linspace(0.001, 0.004, 6),
        bias=torch.randn(6) / 4,
        matrix=torch.randint(-127, 127, (40, 6), dtype=torch.int8),
    ),
    (2, 3, 8, 8),
    float_error=0.02,
    decomposed=True,
)
