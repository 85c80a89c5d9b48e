"""Values and types at which a kernel, or rounding, departs from PyTorch unless care is taken."""

import torch
import torch.nn.functional as F
from cases import Function, case
from torch import nn
from torch.export import Dim


def signed(shape, dtype=torch.int64):
    return lambda: (
        torch.randint(1, 9, shape, dtype=dtype) * (torch.randint(2, shape) * 2 - 1).to(dtype)
    )


def lengths():
    return torch.ones(41, 41).tril()


def with_zero_row():
    return torch.randn(4, 16) * torch.tensor([[0], [0.1], [1], [1]])


def padding_mask():
    return torch.tensor([[1.0, 1, 1, 0, 0]])


exact = {"int8_error": None, "float_error": 0}
case("whole_sums", lambda m: (m.sum(1), m.sum(0), m.sum()), lengths, **exact)
case("product_with_itself", lambda a: (a @ a, (b := a.sin().mT) @ b), (1, 4, 4, 4))
case(
    "remainder",
    lambda a, b: (a % 4, a % b, 7 % b, a // b),
    signed((9,)),
    signed((9,)),
    on_cpu="int64",
    **exact,
)
case("shifts", lambda a: (a >> 1, a << 2, a.count_nonzero()), signed((9,)), on_cpu="int64", **exact)
case("root_of_zero", lambda x: (x * x).rsqrt().clamp(max=9), with_zero_row, int8_error=None)
case("normalize_zero_row", F.normalize, with_zero_row)
case(
    "log_of_power",
    lambda x: x.pow(2).clamp(min=1e-10).log10(),
    with_zero_row,
    on_cpu="log10",
    int8_error=None,
)
case(
    "pools_clamped_beyond_their_input",
    lambda x: (F.max_pool2d(x.sigmoid(), 2).clamp(min=2), F.avg_pool2d(x.tanh(), 2).clamp(max=-2)),
    (1, 8, 4, 4),
)
case("clamped_to_one_value", lambda x: (x.sigmoid().clamp(min=2), x.clamp(1, 1)), (1, 8, 4, 4))
case("masked_mean", lambda x, m: (x * m).sum(0) / m.sum(0).clamp(min=1e-9), (1, 5), padding_mask)
case(
    "additive_mask",
    lambda q, m: ((q @ q.T + (1 - m) * -10000) * 0.5).softmax(-1),
    (5, 4),
    padding_mask,
)
case("pad_far_outside", lambda x: F.max_pool2d(F.pad(x, (1, 1, 1, 1), value=-1e4), 3), (1, 2, 4, 4))


def resample_infinities(x):
    y = x.masked_fill(x > 1.2, -torch.inf)
    return F.interpolate(y, (6, 6)).exp(), F.adaptive_avg_pool2d(y, 3).exp()


case("infinities_stay_in_place", resample_infinities, (1, 2, 4, 4), on_cpu="*", int8_error=None)


def writes_through_composites(x):
    y = x * 2
    torch.einsum("ii->i", y)[:] = 0
    torch.atleast_3d(y).add_(1)
    return y


case("hidden_views", writes_through_composites, (4, 4), on_cpu="index_put", decomposed=True)
case("strided_offset", lambda x: x[1:].as_strided((2,), (1,), 4), (4, 4), refused="its offset")
memory = torch.zeros(5)
case(
    "overlapping_buffers",
    Function(lambda m, x: m.whole.add_(x)[:3] + m.part, whole=memory, part=memory[:3]),
    (5,),
    refused="shares memory with 'part'",
)
case(
    "resize_bytes",
    lambda x: F.interpolate(x, (5, 5), mode="bilinear"),
    lambda: torch.randint(255, (1, 3, 4, 4), dtype=torch.uint8),
    refused="does not round as PyTorch does",
)
case("roll_flat", lambda x: x.roll(5), (3, 4))
case("scalar_cumsum", lambda x: x.sum().cumsum(0), (3,))
case(
    "narrow_indices",
    lambda x, i: (
        x.gather(1, i),
        x.take_along_dim(i.long() - 4, 1),
        x.index_fill(1, i[0].long(), 2),
    ),
    (3, 4),
    lambda: torch.randint(4, (3, 2), dtype=torch.int32),
    on_cpu="aten::gather",
)
case(
    "constant_mask",
    Function(lambda m, x: x[:, m.keep] * 2, keep=torch.tensor([1, 0, 1, 1]) > 0),
    (3, 4),
    on_cpu="aten::index",
)
case(
    "half_layers",
    nn.Sequential(nn.Conv2d(3, 4, 3), nn.BatchNorm2d(4), nn.SiLU()).half(),
    lambda: torch.randn(1, 3, 5, 5).half(),
    on_cpu="float16",
    float_error=5e-3,
    int8_error=None,
)


class PadsToFour(nn.Module):
    def forward(self, x):
        return F.pad(x, (0, 4 - x.shape[1] % 4)) if x.shape[1] % 4 else x + 1


case("guarded", PadsToFour(), (2, 8), export={"dynamic_shapes": ({0: Dim.AUTO, 1: Dim.AUTO},)})
