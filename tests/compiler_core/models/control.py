"""Models with branches and loops."""

import torch
from cases import Function, case
from torch import nn
from torch._higher_order_ops import map as map_rows
from torch._higher_order_ops.scan import scan

ROWS = (3, 4, 6)
DECIDED = {"on_cpu": "*", "int8_error": None, "samples": 12}


def either_layer(m, x):
    return torch.cond(x.sum() > 0, lambda v: m.left(v).relu(), lambda v: m.right(v) * 2, (x,))


def guarded_root(x):
    """The branch that is not taken yields NaN."""
    value = x.sum()
    return torch.cond(value > 0, lambda v: (v.sqrt(), x + 1), lambda v: ((-v).sqrt(), -x), (value,))


def nested_branches(x):
    def inner(v):
        return torch.cond(v[0].sum() > 0, torch.sin, torch.cos, (v,))

    return torch.cond(x[1].sum() > 0, inner, torch.tanh, (x,))


def counted_loop(m, x):
    def step(i, v):
        return i + 1, m.layer(v).tanh() + i

    return torch.while_loop(lambda i, _: i < 3, step, (torch.tensor(0), x))[1]


def until_small(x):
    """Takes from none to all of its five steps."""
    return torch.while_loop(
        lambda i, v: (i < 5) & (v.abs().sum() > 0.1),
        lambda i, v: (i + 1, v / 2),
        (torch.tensor(0), x),
    )


def unbounded(x):
    return torch.while_loop(lambda v: v.abs().sum() > 1, lambda v: (v / 2,), (x,))


def recurrent(m, x):
    def step(state, row):
        state = (m.layer(state) + row).tanh()
        return state, state * 2

    return scan(step, torch.zeros(4, 6), x)


layers = {"left": nn.Linear(6, 5), "right": nn.Linear(6, 5)}
case("branch", Function(either_layer, **layers), ROWS, decomposed=True, **DECIDED)
case("branch_guarded", guarded_root, ROWS, **DECIDED)
case("branch_nested", nested_branches, ROWS, **DECIDED)
case("loop_counted", Function(counted_loop, layer=nn.Linear(6, 6)), ROWS)
case(
    "loop_bounded", until_small, lambda: torch.randn(2) * 10 ** (3 * torch.rand(()) - 2), **DECIDED
)
case("loop_unbounded", unbounded, ROWS, refused="the loop has no bound")
case("loop_scan", Function(recurrent, layer=nn.Linear(6, 6)), ROWS)
case("loop_map", lambda x, y: map_rows(lambda row, by: row.relu() * by, x, y), ROWS, (6,))
