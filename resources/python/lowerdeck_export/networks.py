"""The example networks.

Their published weights come from TensorFlow, so they pad and normalize as it does. Layers are
declared in the order in which those weights are stored.
"""

from collections import OrderedDict

import torch
from torch import Tensor, nn

KERAS_EPSILON = 1e-3


def chain(**layers: nn.Module | None) -> nn.Sequential:
    """The layers that are not None, under their names."""
    present = {name: layer for name, layer in layers.items() if layer is not None}
    return nn.Sequential(OrderedDict(present))


def convolution(
    source: int,
    target: int,
    kernel: int,
    *,
    stride: int = 1,
    groups: int = 1,
    normalized: bool = True,
    activation: type[nn.Module] | None = nn.ReLU,
) -> nn.Sequential:
    """With TensorFlow's "same" padding for even sides, where an odd pixel goes after the image."""
    before, extra = divmod(max(kernel - stride, 0), 2)
    return chain(
        pad=nn.ZeroPad2d((before, before + 1) * 2) if extra else None,
        conv=nn.Conv2d(source, target, kernel, stride, 0 if extra else before, groups=groups),
        norm=nn.BatchNorm2d(target, KERAS_EPSILON) if normalized else None,
        activation=activation() if activation else None,
    )


def separable(source: int, target: int, stride: int = 1) -> nn.Sequential:
    return chain(
        depthwise=convolution(source, source, 3, stride=stride, groups=source),
        pointwise=convolution(source, target, 1),
    )


def classifier(features: int, classes: int, *, pooled: bool = True) -> nn.Sequential:
    return chain(
        pool=nn.AdaptiveAvgPool2d(1) if pooled else None,
        flatten=nn.Flatten(),
        linear=nn.Linear(features, classes),
        softmax=nn.Softmax(dim=1),
    )


def cifar_net() -> nn.Module:
    """Three linear convolutions, each followed by a pool that halves the image."""

    def stage(source: int, target: int, window: int) -> nn.Module:
        return chain(conv=nn.Conv2d(source, target, 5, padding=2), pool=nn.MaxPool2d(window, 2))

    return chain(
        stage1=stage(3, 32, window=2),
        stage2=stage(32, 32, window=2),
        stage3=stage(32, 64, window=1),
        head=classifier(64 * 4 * 4, 10, pooled=False),
    )


class ResidualBlock(nn.Module):
    def __init__(self, source: int, target: int) -> None:
        super().__init__()
        widens = target != source
        self.first = convolution(source, target, 3, stride=2 if widens else 1)
        self.second = nn.Conv2d(target, target, 3, padding=1)
        self.projection = nn.Conv2d(source, target, 1, stride=2) if widens else None
        self.second_norm = nn.BatchNorm2d(target, KERAS_EPSILON)

    def forward(self, x: Tensor) -> Tensor:
        residual = self.second_norm(self.second(self.first(x)))
        return torch.relu(residual + (x if self.projection is None else self.projection(x)))


def image_classification() -> nn.Module:
    """ResNet-8."""
    return chain(
        stem=convolution(3, 16, 3),
        block1=ResidualBlock(16, 16),
        block2=ResidualBlock(16, 32),
        block3=ResidualBlock(32, 64),
        head=classifier(64, 10),
    )


def keyword_spotting() -> nn.Module:
    """A depthwise-separable network over 49 frames of 10 cepstral coefficients."""
    width = 64
    return chain(
        stem=chain(
            pad=nn.ZeroPad2d((1, 1, 4, 5)),
            conv=nn.Conv2d(1, width, kernel_size=(10, 4), stride=2),
            norm=nn.BatchNorm2d(width, KERAS_EPSILON),
            activation=nn.ReLU(),
        ),
        blocks=nn.Sequential(*(separable(width, width) for _ in range(4))),
        head=classifier(width, 12),
    )


def visual_wake_words() -> nn.Module:
    """MobileNetV1 at a quarter of its width. Each stage after the first halves the image."""
    blocks = [separable(8, 16)]
    for width, depth in ((32, 2), (64, 2), (128, 6), (256, 2)):
        blocks.append(separable(width // 2, width, stride=2))
        blocks.extend(separable(width, width) for _ in range(depth - 1))
    return chain(
        stem=convolution(3, 8, 3, stride=2), blocks=nn.Sequential(*blocks), head=classifier(256, 2)
    )


def anomaly_detection() -> nn.Module:
    """A dense autoencoder over 5 frames of 128 mel bands."""

    def dense(*widths: int) -> nn.Module:
        layers = (
            chain(
                linear=nn.Linear(widths[i - 1], widths[i]),
                norm=nn.BatchNorm1d(widths[i], KERAS_EPSILON),
                activation=nn.ReLU(),
            )
            for i in range(1, len(widths))
        )
        return nn.Sequential(*layers)

    return chain(
        encoder=dense(640, 128, 128, 128, 128, 8),
        decoder=dense(8, 128, 128, 128, 128),
        output=nn.Linear(128, 640),
    )


def folded(source: int, target: int, kernel: int, stride: int = 1, groups: int = 1) -> nn.Module:
    return convolution(
        source, target, kernel, stride=stride, groups=groups, normalized=False, activation=nn.ReLU6
    )


class FoldedBottleneck(nn.Module):
    def __init__(self, source: int, target: int, stride: int = 1, expansion: int = 6) -> None:
        super().__init__()
        wide = source * expansion
        self.expand = folded(source, wide, 1) if expansion > 1 else nn.Identity()
        self.depthwise = folded(wide, wide, 3, stride, groups=wide)
        self.project = nn.Conv2d(wide, target, 1)

    def forward(self, x: Tensor) -> Tensor:
        y: Tensor = self.project(self.depthwise(self.expand(x)))
        return y + x if y.shape == x.shape else y


def folded_mobilenet_v2() -> nn.Module:
    """MobileNetV2 as TensorFlow Lite has it, with batch norm folded into the convolutions."""
    widths = (16, 24, 32, 64, 96, 160, 320)
    depths = (2, 3, 4, 3, 3, 1)
    strides = (2, 2, 2, 1, 2, 1)
    blocks = [FoldedBottleneck(32, widths[0], expansion=1)]
    for stage, width in enumerate(widths[1:]):
        blocks.append(FoldedBottleneck(widths[stage], width, strides[stage]))
        blocks.extend(FoldedBottleneck(width, width) for _ in range(depths[stage] - 1))
    return chain(
        stem=folded(3, 32, 3, stride=2),
        blocks=nn.Sequential(*blocks),
        features=folded(widths[-1], 1280, 1),
        head=chain(
            pool=nn.AdaptiveAvgPool2d(1), flatten=nn.Flatten(), linear=nn.Linear(1280, 1000)
        ),
    )


class Double(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return x + x


class Sum(nn.Module):
    def forward(self, a: Tensor, b: Tensor) -> Tensor:
        return a + b


class SumAndDouble(nn.Module):
    def forward(self, a: Tensor, b: Tensor) -> tuple[Tensor, Tensor]:
        return a + b, a + a


class Softmax(nn.Module):
    def forward(self, x: Tensor) -> Tensor:
        return x.softmax(dim=0)
