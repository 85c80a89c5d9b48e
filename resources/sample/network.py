"""The sample models."""

import torch
from torch import nn


def conv_bn(inputs: int, outputs: int, kernel: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False),
        nn.BatchNorm2d(outputs),
    )


class Block(nn.Module):
    def __init__(self, inputs: int, outputs: int, stride: int) -> None:
        super().__init__()
        self.first = conv_bn(inputs, outputs, 3, stride)
        self.second = conv_bn(outputs, outputs, 3)
        self.shortcut = conv_bn(inputs, outputs, 1, stride) if stride > 1 else nn.Identity()

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        y = torch.relu(self.first(x))
        y = self.second(y) + self.shortcut(x)
        return torch.relu(y)


class Head(nn.Module):
    def __init__(self, inputs: int, classes: int) -> None:
        super().__init__()
        self.pool = nn.AdaptiveAvgPool2d(1)
        self.classify = nn.Linear(inputs, classes)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        features = self.pool(x).flatten(1)
        logits: torch.Tensor = self.classify(features)
        return logits


class FashionNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(conv_bn(1, 16, 3), nn.ReLU(), nn.MaxPool2d(2))
        self.block1 = Block(16, 16, 1)
        self.block2 = Block(16, 32, 2)
        self.block3 = Block(32, 64, 2)
        self.head = Head(64, 10)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.head(self.block3(self.block2(self.block1(self.stem(x)))))
        return logits


def layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(*conv_bn(inputs, outputs, kernel, stride), nn.ReLU())


class ShapeDetector(nn.Module):
    """Gives what YOLOv8 does: each cell's box as centre and size in pixels, and its scores."""

    SIDE = 96
    STRIDE = 8

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.fine = nn.Sequential(layer(3, 8, 3, 2), layer(8, 16, 3, 2), layer(16, 32, 3, 2))
        self.coarse = nn.Sequential(layer(32, 48, 3, 2), layer(48, 48), layer(48, 32, 1))
        self.neck = layer(32, 32)
        self.place = nn.Conv2d(32, 4, 1)
        self.classify = nn.Conv2d(32, classes, 1)
        steps = torch.arange(self.STRIDE / 2, self.SIDE, self.STRIDE)
        x, y = torch.meshgrid(steps, steps, indexing="xy")
        self.register_buffer("cells", torch.stack([x, y, 0 * x + 28, 0 * x + 28])[None])

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        fine = self.fine(x / 255)
        coarse = nn.functional.interpolate(self.coarse(fine), scale_factor=2)
        features = self.neck(fine + coarse)
        boxes = self.place(features) * self.STRIDE + self.cells
        return torch.cat([boxes, self.classify(features).sigmoid()], 1).flatten(2)


class KeywordSpotter(nn.Module):
    """A depthwise-separable network for 49 frames of 10 MFCCs."""

    def __init__(self, classes: int, width: int = 48) -> None:
        super().__init__()
        self.stem = nn.Sequential(
            nn.Conv2d(1, width, (9, 4), 2, (4, 1), bias=False), nn.BatchNorm2d(width), nn.ReLU()
        )
        self.blocks = nn.Sequential(
            *(
                nn.Sequential(
                    nn.Conv2d(width, width, 3, 1, 1, groups=width, bias=False),
                    nn.BatchNorm2d(width),
                    nn.ReLU(),
                    layer(width, width, 1),
                )
                for _ in range(3)
            )
        )
        self.head = Head(width, classes)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        logits: torch.Tensor = self.head(self.blocks(self.stem(x)))
        return logits
