"""One model for comparing PyTorch releases. Run this file with each release to save its archive."""

from pathlib import Path

import torch
from cases import case
from torch import nn


class Release(nn.Module):
    def __init__(self):
        super().__init__()
        self.conv = nn.Conv2d(3, 4, 3)
        self.norm = nn.BatchNorm2d(4)
        self.register_buffer("total", torch.zeros(4), persistent=False)
        self.gain = torch.tensor([0.5, -1, 2, 1])
        # Releases need not agree on random numbers.
        for tensor in self.state_dict().values():
            tensor.copy_((torch.arange(tensor.numel()) * 7 % 11 + 1).view(tensor.shape) / 8)

    def forward(self, x):
        y = self.norm(self.conv(x)).relu_()
        self.total.add_(y.mean((0, 2, 3)) * self.gain)
        return y.max(1).values, self.total + 1


if __name__ == "__main__":
    program = torch.export.export(Release().eval(), (torch.zeros(1, 3, 6, 6),))
    for node in program.graph.nodes:
        node.meta.pop("stack_trace", None)  # it holds paths
    version = ".".join(torch.__version__.split(".")[:2])
    torch.export.save(program, Path(__file__).parent.parent / f"import/releases/{version}.pt2")
else:
    case("release", Release(), (1, 3, 6, 6), disturbed=False)
