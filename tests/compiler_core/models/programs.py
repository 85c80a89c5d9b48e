"""Models whose difficulty lies in the shape of the program, not in an operator."""

import torch
import torch.nn.functional as F
from cases import Function, case
from torch import nn
from torch.export import Dim

ROWS = (3, 4, 6)


def writes_in_place(x):
    y = x * 2
    row = y[1]
    flat = y.view(-1)
    y.add_(1).relu_()
    row.mul_(-3)
    y[:, 1:3, 2:] = x[:, :2, :4]
    y.transpose(0, 2)[0] += 5
    return y, row + 0, flat[3:40]


def writes_scattered(x):
    y = x.clone()
    y[..., ::2] = 0
    y.diagonal(dim1=0, dim2=1).neg_()
    return y


def writes_to_a_copy(x):
    y = x + 1
    y.transpose(0, 1).reshape(-1).zero_()  # this reshape must copy
    y.contiguous()[0].mul_(2)  # and this must not
    F.dropout(y, training=False)[1].add_(3)
    return y


def without_gradients(x):
    with torch.enable_grad():
        y = x.sin()
    return y * 2


case("in_place", writes_in_place, ROWS)
case("in_place_scattered", writes_scattered, ROWS, on_cpu="index_put")
case("in_place_copy", writes_to_a_copy, ROWS)
case("in_place_input", lambda x: x.mul_(2) + 1, ROWS, decomposed=True)
case("grad_mode", without_gradients, ROWS)
case("unused_input", lambda x, _: x.relu(), ROWS, (2,))


class Nested(nn.Module):
    def forward(self, pair, named, factor):
        total = pair[0] * factor - pair[1] + named["bias"]
        return {"total": total, "rest": [total.relu(), None, (named["bias"] * 2,)]}


case(
    "nested",
    Nested(),
    lambda: [torch.randn(2, 3), torch.randn(2, 3)],
    lambda: {"bias": torch.randn(3)},
    lambda: 3,
)

shared = nn.Linear(6, 6)
tied = nn.Linear(6, 6)
tied.weight = shared.weight
case("shared_weights", nn.Sequential(shared, nn.ReLU(), tied, nn.Tanh(), shared), ROWS)

storage = torch.randn(12, 10)
case(
    "strided_weights",
    Function(
        lambda m, x: F.linear(x, m.weight, m.bias) + m.spread,
        weight=nn.Parameter(storage[1::2, 2:7].t()),
        bias=nn.Parameter(storage[3, ::2]),
        spread=torch.randn(1, 5).expand(4, 5),
    ),
    ROWS,
)
case(
    "channels_last_weights", nn.Conv2d(3, 4, 3).to(memory_format=torch.channels_last), (1, 3, 5, 5)
)
case("tensor_constant", lambda x: x * torch.tensor([1.0, -2, 3, 0.5, 0, 1]) + torch.arange(6), ROWS)


def accumulate(m, x):
    m.total.mul_(0.5).add_(m.layer(x))
    return m.total.relu()


def swap(m, x):
    before = m.first.clone()
    m.first.copy_(m.second)
    m.second.copy_(before + x)
    m.calls += 1
    return before, m.second, m.calls + 0


case(
    "state",
    Function(accumulate, total=torch.randn(3, 4, 2), layer=nn.Linear(6, 2)),
    ROWS,
    decomposed=True,
)
case(
    "state_swapped",
    Function(swap, first=torch.randn(5), second=torch.randn(5), calls=torch.tensor(7)),
    (5,),
    on_cpu="int64",
    decomposed=True,
)

batch = Dim("batch", max=16)
sized = Function(
    lambda m, x, y: m.conv(x).view(x.shape[0], -1).mean(1) * x.shape[2] + y, conv=nn.Conv2d(3, 2, 3)
)
dimensions = ({0: batch, 2: 2 * Dim("half", min=3, max=20)}, {0: batch})
case(
    "dynamic",
    sized,
    (2, 3, 8, 6),
    (2,),
    on_cpu="dynamic size",
    export={"dynamic_shapes": (dimensions,)},
)
case("dynamic_larger", sized, (5, 3, 12, 6), (5,))

case("training_norm", nn.BatchNorm1d(4), ROWS, refused="exported in training mode", decomposed=True)
case("training_dropout", nn.Dropout(), ROWS, refused="exported in training mode")


@torch.library.custom_op("lowerdeck_test::scaled_sum", mutates_args=())
def scaled_sum(a: torch.Tensor, b: torch.Tensor, factor: float) -> torch.Tensor:
    return a + b * factor


scaled_sum.register_fake(lambda a, _b, _factor: torch.empty_like(a))
case(
    "custom_operator",
    Function(lambda m, x: scaled_sum(m.layer(x), x, 0.25).relu(), layer=nn.Linear(6, 6)),
    ROWS,
    refused="--op-library",
)
