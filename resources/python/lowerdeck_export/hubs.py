"""Models of timm and torchvision. Each library is imported only when a model needs it."""

import math
from pathlib import Path
from typing import Any

import torch

from . import detectors
from .errors import ExportError, first_line, unknown_name
from .loaded_model import UNTRAINED, LoadedModel, Preprocessing
from .weights import Weights, without_counters

# The short names of ExecuTorch's example scripts.
TORCHVISION_ALIASES = {
    "mv2": "mobilenet_v2",
    "mv3": "mobilenet_v3_small",
    "dl3": "deeplabv3_resnet50",
    "vit": "vit_b_16",
    "ic3": "inception_v3",
}

# timm's weights for the very same networks, best first. Those tagged tv are torchvision's own.
TIMM_COPIES = {
    "mobilenet_v2": ("mobilenetv2_100.ra_in1k",),
    "efficientnet_b0": ("efficientnet_b0.ra_in1k",),
    "resnet18": ("resnet18.tv_in1k", "resnet18.a1_in1k"),
    "resnet34": ("resnet34.tv_in1k",),
    "resnet50": ("resnet50.tv2_in1k", "resnet50.a1_in1k"),
    "resnet101": ("resnet101.tv2_in1k",),
    "resnet152": ("resnet152.tv2_in1k",),
    "resnext50_32x4d": ("resnext50_32x4d.tv2_in1k",),
    "wide_resnet50_2": ("wide_resnet50_2.tv2_in1k",),
    "densenet121": ("densenet121.tv_in1k",),
    "densenet169": ("densenet169.tv_in1k",),
    "densenet201": ("densenet201.tv_in1k",),
}


def describe_timm(model: Any) -> LoadedModel:
    import timm.data

    config = timm.data.resolve_model_data_config(model)
    sides = [math.floor(side / config["crop_pct"]) for side in config["input_size"][1:]]
    keeps_aspect = config["crop_mode"] != "squash" and sides[0] == sides[1]
    loaded = LoadedModel(model, (torch.zeros(1, *config["input_size"]),))
    loaded.preprocessing = Preprocessing(
        scale=1 / 255,
        mean=config["mean"],
        std=config["std"],
        resize=sides[:1] if keeps_aspect else sides,
        interpolation="bilinear" if config["interpolation"] == "bilinear" else "bicubic",
    )
    names = model.pretrained_cfg.get("label_names")
    if names and len(names) == model.num_classes:
        loaded.class_names = names
    elif subset := timm.data.infer_imagenet_subset(model):
        imagenet = timm.data.ImageNetInfo(subset)
        loaded.class_names = imagenet.label_descriptions()
        loaded.class_ids = imagenet.label_names()
    return loaded


def timm_model(name: str, weights: Weights | None) -> LoadedModel:
    import timm

    name = name.removeprefix("timm/")  # as the hub spells it
    if "/" in name and ":" not in name:
        name = f"hf-hub:{name}"
    listed = ":" not in name
    if listed and name not in (known := timm.list_models() + timm.list_pretrained()):
        raise unknown_name("timm model", name, known)
    if weights:
        model = timm.create_model(name)
        classes = weights.rows_of(f"{model.pretrained_cfg.get('classifier')}.weight")
        if classes not in (None, model.num_classes):
            model = timm.create_model(name, num_classes=classes)
        weights.load_into(model)
        return describe_timm(model)
    if listed and not timm.is_model_pretrained(name):
        loaded = describe_timm(timm.create_model(name))
        loaded.notes.append(f"{UNTRAINED}; timm publishes none for it")
        return loaded
    try:
        model = timm.create_model(name, pretrained=True)
    except Exception as error:  # each version of the hub's client has errors of its own
        raise ExportError(
            f"its weights cannot be downloaded ({first_line(error).split('. ')[0]}); "
            "give a file with --weights"
        ) from error
    return describe_timm(model)


def adopt(model: torch.nn.Module, copy: Any) -> LoadedModel:
    """A torchvision model with the weights, and so the preprocessing, of its copy in timm."""
    Weights("timm", without_counters(copy.state_dict())).load_into(model, any_names=True)
    loaded = describe_timm(copy)
    loaded.model = model
    return loaded


def with_timm_weights(model: torch.nn.Module, name: str) -> LoadedModel | None:
    for copy_name in TIMM_COPIES.get(name, ()):
        try:
            copy = timm_model(copy_name, None).model
        except (ExportError, ModuleNotFoundError):
            continue
        loaded = adopt(model, copy)
        if ".tv" not in copy_name:
            loaded.notes.append(f"the weights are timm's {copy_name}, not torchvision's own")
        return loaded
    return None


def imagenet_ids() -> list[str]:
    try:
        import timm.data
    except ModuleNotFoundError:
        return []
    return list(timm.data.ImageNetInfo().label_names())


def head_position(name: str) -> tuple[int, str]:
    """Greatest for the layer that scores the classes, however a file orders its tensors."""
    return len({"fc", "classifier", "low_classifier", "head"} & set(name.split("."))), name


def build_torchvision(name: str, segments: bool, weights: Weights | None) -> tuple[Any, int | None]:
    """The network as its weights were trained, and their number of classes if it is given."""
    import torchvision

    names = list(weights.tensors) if weights else []
    auxiliary = [key for key in names if "aux" in key.lower()]
    options: dict[str, Any] = {}
    if segments:
        options |= {"weights_backbone": None, "aux_loss": bool(auxiliary)}
    elif name in ("googlenet", "inception_v3"):
        options |= {"init_weights": False, "transform_input": True, "aux_logits": bool(auxiliary)}
    layers = [key for key in names if key.endswith("weight") and key not in auxiliary]
    if weights and layers:
        options["num_classes"] = weights.rows_of(max(layers, key=head_position))
    model = torchvision.models.get_model(name, **options)
    if weights:
        weights.load_into(model)
    if segments:
        model.aux_classifier = None  # it only helps training, and would be a second output
    return model, options.get("num_classes")


def torchvision_model(name: str, weights: Weights | None) -> LoadedModel:
    from torchvision import models

    name = TORCHVISION_ALIASES.get(name, name)
    if name in detectors.NAMES:
        return detectors.ssd_model(name, weights)
    segmenters = models.list_models(models.segmentation)
    if name not in (known := models.list_models(models) + segmenters + detectors.NAMES):
        raise unknown_name("torchvision classification, segmentation or SSD model", name, known)
    published = models.get_model_weights(name).DEFAULT
    downloaded = Path(torch.hub.get_dir(), "checkpoints", Path(published.url).name)
    # torchvision's DenseNet files have outdated names, which only its own loader mends.
    if weights is None and downloaded.is_file() and not name.startswith("densenet"):
        weights = Weights.read(downloaded)
    model, classes = build_torchvision(name, name in segmenters, weights)
    if weights is None and (loaded := with_timm_weights(model, name)):
        return loaded

    transform = published.transforms()
    side = getattr(transform, "crop_size", transform.resize_size)[0]
    loaded = LoadedModel(model, (torch.zeros(1, 3, side, side),))
    loaded.preprocessing = Preprocessing(
        1 / 255, transform.mean, transform.std, transform.resize_size, transform.interpolation.value
    )
    if classes in (None, len(published.meta["categories"])):
        loaded.class_names = published.meta["categories"]
        loaded.class_ids = [] if name in segmenters else imagenet_ids()
    if weights is None:
        loaded.notes.append(f"{UNTRAINED}; download {published.url} and give it with --weights")
        loaded.cacheable = False
    return loaded
