"""torchvision's SSD models, in the form that an NPU takes."""

from pathlib import Path
from typing import Any

import torch
from torch import nn

from .loaded_model import UNTRAINED, LoadedModel, Preprocessing
from .weights import Weights

NAMES = ["ssd300_vgg16", "ssdlite320_mobilenet_v3_large"]


class AllBoxes(nn.Module):
    """Every anchor's box in pixels, and its logits. NMS is left to whoever reads them."""

    def __init__(self, model: Any, image: torch.Tensor) -> None:
        from torchvision.models.detection.image_list import ImageList
        from torchvision.ops import box_convert

        super().__init__()
        self.backbone, self.head = model.backbone, model.head
        with torch.no_grad():
            features = list(self.backbone(image).values())
        anchors = model.anchor_generator(ImageList(image, [image.shape[2:]]), features)[0]
        centres, sizes = box_convert(anchors, "xyxy", "cxcywh").chunk(2, 1)
        self.register_buffer("centres", centres.clone())
        self.register_buffer("sizes", sizes.clone())
        self.coder = model.box_coder

    def forward(self, image: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        outputs = self.head(list(self.backbone(image).values()))
        shifts, growth = outputs["bbox_regression"].chunk(2, -1)
        centres = self.centres + shifts * (self.sizes / self.coder.weights[0])
        growth = (growth / self.coder.weights[2]).clamp(max=self.coder.bbox_xform_clip)
        reach = growth.exp() * (self.sizes / 2)
        return torch.cat([centres - reach, centres + reach], -1), outputs["cls_logits"]


def ssd_model(name: str, weights: Weights | None) -> LoadedModel:
    from torchvision import models

    published = models.get_model_weights(name).DEFAULT
    downloaded = Path(torch.hub.get_dir(), "checkpoints", Path(published.url).name)
    if weights is None and downloaded.is_file():
        weights = Weights.read(downloaded)
    names = published.meta["categories"]
    model = models.get_model(name, weights_backbone=None)
    classes = len(names)
    if weights:
        # The last layer that scores has a row for each class of each of a cell's anchors.
        key, usual = list(model.head.classification_head.state_dict().items())[-1]
        rows = weights.rows_of(f"head.classification_head.{key}") or len(usual)
        classes = classes * rows // len(usual)
        model = models.get_model(name, weights_backbone=None, num_classes=classes)
        weights.load_into(model)
    image = torch.zeros(1, 3, *model.transform.fixed_size)
    loaded = LoadedModel(AllBoxes(model.eval(), image), (image,))
    transform = model.transform
    loaded.preprocessing = Preprocessing(1 / 255, transform.image_mean, transform.image_std)
    loaded.class_names = names if classes == len(names) else ()
    if weights is None:
        loaded.notes.append(f"{UNTRAINED}; download {published.url} and give it with --weights")
        loaded.cacheable = False
    return loaded
