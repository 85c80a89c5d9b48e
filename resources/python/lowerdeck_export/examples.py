"""The models behind example:NAME."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import torch
from torch import nn

from . import networks, toys
from .errors import unknown_name
from .hubs import TORCHVISION_ALIASES, imagenet_ids, torchvision_model
from .loaded_model import UNTRAINED, LoadedModel, Preprocessing
from .weights import Weights

CIFAR10 = ("airplane", "automobile", "bird", "cat", "deer", "dog", "frog", "horse", "ship", "truck")
KEYWORDS = ("down", "go", "left", "no", "off", "on", "right", "stop", "up", "yes")


@dataclass(frozen=True)
class Example:
    build: Callable[[], nn.Module]
    shapes: Sequence[tuple[int, ...]]
    dtype: torch.dtype = torch.float32
    preprocessing: Preprocessing | None = None
    class_names: Sequence[str] = ()


EXAMPLES = {
    "cifar10": Example(
        networks.cifar_net,
        [(1, 3, 32, 32)],
        preprocessing=Preprocessing(scale=2 / 255, mean=[1]),
        class_names=CIFAR10,
    ),
    "mlperf_tiny_image_classification": Example(
        networks.image_classification, [(1, 3, 32, 32)], class_names=CIFAR10
    ),
    "mlperf_tiny_keyword_spotting": Example(
        networks.keyword_spotting, [(1, 1, 49, 10)], class_names=(*KEYWORDS, "silence", "unknown")
    ),
    "mlperf_tiny_visual_wake_words": Example(
        networks.visual_wake_words,
        [(1, 3, 96, 96)],
        preprocessing=Preprocessing(scale=1 / 255, resize=[96, 96]),
        class_names=("non_person", "person"),
    ),
    "mlperf_tiny_anomaly_detection": Example(networks.anomaly_detection, [(1, 640)]),
    "add": Example(networks.Double, [(5,)], torch.int32),
    "add2": Example(networks.Sum, [(5,), (5,)], torch.int32),
    "add3": Example(networks.SumAndDouble, [(5,), (5,)], torch.int32),
    "softmax": Example(networks.Softmax, [(2, 2)]),
}

# The window's menu leaves these out.
TOYS = {
    "mul": Example(toys.Product, [(3, 2)] * 2),
    "add_mul": Example(toys.ProductAndSum, [(2, 2)] * 3),
    "linear": Example(lambda: nn.Linear(3, 3), [(3, 3)]),
    "conv1d": Example(lambda: nn.Conv1d(3, 16, 3, padding=1), [(1, 3, 10)]),
    "qadd": Example(networks.Double, [(13, 3)]),
    "qadd2": Example(toys.DoublesAndSum, [(13, 7, 3)] * 2),
    "qops": Example(toys.Arithmetic, [(3, 1, 2), (3, 5, 2), (3, 5, 1), (3, 5, 2)]),
    "qlinear": Example(lambda: nn.Linear(61, 37), [(8, 61)]),
}


def mobilenet_v2(weights: Weights | None) -> LoadedModel:
    """torchvision's, unless the weights have no batch norm and so are TensorFlow Lite's."""
    if weights is None or any(name.endswith("running_var") for name in weights.tensors):
        return torchvision_model("mobilenet_v2", weights)
    from torchvision.models import MobileNet_V2_Weights

    model = networks.folded_mobilenet_v2()
    weights.load_into(model, any_names=True)
    return LoadedModel(
        model,
        (torch.zeros(1, 3, 224, 224),),
        preprocessing=Preprocessing(scale=2 / 255, mean=[1], resize=[256]),
        class_names=MobileNet_V2_Weights.DEFAULT.meta["categories"],
        class_ids=imagenet_ids(),
    )


def example(name: str, weights: Weights | None) -> LoadedModel:
    if name == "mobilenetv2":
        return mobilenet_v2(weights)
    known = EXAMPLES | TOYS
    if name not in known:
        from torchvision import models

        if name in TORCHVISION_ALIASES or name in models.list_models():
            return torchvision_model(name, weights)
        raise unknown_name("example", name, [*known, "mobilenetv2", *models.list_models(models)])
    entry = known[name]
    loaded = LoadedModel(
        entry.build(),
        tuple(torch.ones(shape, dtype=entry.dtype) for shape in entry.shapes),
        preprocessing=entry.preprocessing,
        class_names=entry.class_names,
    )
    if weights:
        weights.load_into(loaded.model, any_names=True)
    elif loaded.model.state_dict():
        loaded.notes.append(f"{UNTRAINED}; give trained ones with --weights")
    return loaded
