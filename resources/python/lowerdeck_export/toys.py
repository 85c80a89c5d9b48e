"""Models of a few operators, which ExecuTorch's example scripts know by name."""

from torch import Tensor, nn


class Product(nn.Module):
    def forward(self, a: Tensor, b: Tensor) -> Tensor:
        return a * b


class ProductAndSum(nn.Module):
    def forward(self, a: Tensor, x: Tensor, b: Tensor) -> Tensor:
        return a.mm(x) + b


class DoublesAndSum(nn.Module):
    def forward(self, a: Tensor, b: Tensor) -> tuple[Tensor, ...]:
        doubles = a + a, b + b
        return *doubles, doubles[0] + doubles[1]


class Arithmetic(nn.Module):
    def forward(self, w: Tensor, x: Tensor, y: Tensor, z: Tensor) -> tuple[Tensor, ...]:
        difference = w - x
        total = difference + y
        return difference, total, total * z
