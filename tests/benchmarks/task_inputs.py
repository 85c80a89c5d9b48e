"""What the benchmarks of detection and audio need from other libraries, in the judges' Python.

task_inputs.py boxes FOLDER            5,000 seeded pictures with objects and detections
task_inputs.py pycocotools FOLDER      prints their mAP, and the seconds that it took
task_inputs.py detr FOLDER COCO128     exports DETR, and scores it with its own pipeline
task_inputs.py librosa RECORDINGS      prints the seconds that log-mel features of them took
task_inputs.py listener FILE           a model that takes those features and does next to nothing
task_inputs.py pillow PHOTOGRAPHS      prints the seconds that reading them for a model took
task_inputs.py viewer FILE             a model that takes those pixels, likewise
"""

import importlib
import json
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import torch
from PIL import Image, ImageOps

sys.path.append(str(Path(__file__).resolve().parents[1] / "app" / "scoring"))
box_cases = importlib.import_module("box_cases")
harness = importlib.import_module("harness")

DETR = "facebook/detr-resnet-50"
DETR_SIZE = {"height": 480, "width": 640}


def boxes(folder: Path) -> None:
    folder.mkdir()
    box_cases.write_random_case(folder, np.random.default_rng(100), 5000, 80, 100)


def pycocotools(folder: Path) -> None:
    start = time.perf_counter()
    precision = box_cases.by_pycocotools(folder / "boxes.json", folder / "found.json")
    print(json.dumps({"map": np.nanmean(precision), "seconds": time.perf_counter() - start}))


class Detr(torch.nn.Module):
    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, pixels: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        outputs = self.model(pixels)
        return outputs.logits, outputs.pred_boxes


def instances_in(panoptic: Any) -> dict[str, Any]:
    things = [category for category in panoptic["categories"] if category["isthing"]]
    objects = [
        segment | {"image_id": image["image_id"]}
        for image in panoptic["annotations"]
        for segment in image["segments_info"]
        if any(segment["category_id"] == thing["id"] for thing in things)
    ]
    numbered = [each | {"id": number} for number, each in enumerate(objects, 1)]
    return {"info": {}, "images": panoptic["images"], "categories": things, "annotations": numbered}


@torch.no_grad()
def detr(folder: Path, coco: Path) -> None:
    import transformers

    folder.mkdir()
    model = transformers.DetrForObjectDetection.from_pretrained(DETR).eval()
    processor = transformers.DetrImageProcessor.from_pretrained(DETR, size=DETR_SIZE)
    example = torch.zeros(1, 3, *DETR_SIZE.values())
    torch.export.save(torch.export.export(Detr(model), (example,)), folder / "model.pt2")
    panoptic = coco / "panoptic_segmentation/annotations/panoptic_val2017.json"
    truth = instances_in(json.loads(panoptic.read_text()))
    found = []
    for image in truth["images"]:
        picture = Image.open(coco / "images/val2017" / image["file_name"]).convert("RGB")
        outputs = model(**processor(picture, return_tensors="pt"))
        result = processor.post_process_object_detection(outputs, 0, [picture.size[::-1]])[0]
        columns = (result[key].tolist() for key in ("boxes", "labels", "scores"))
        for (x, y, right, bottom), label, score in zip(*columns, strict=True):
            box = {"bbox": [x, y, right - x, bottom - y], "score": score}
            found.append({"image_id": image["id"], "category_id": label} | box)
    (folder / "boxes.json").write_text(json.dumps(truth))
    (folder / "found.json").write_text(json.dumps(found))


def librosa(recordings: Path) -> None:
    library = importlib.import_module("librosa")

    def features(file: Path) -> None:
        sound = library.util.fix_length(library.load(file, sr=16000)[0], size=16000)
        sizes = {"sr": 16000, "n_fft": 400, "hop_length": 160, "n_mels": 40}
        np.log(library.feature.melspectrogram(y=sound, **sizes) + 1e-6)

    files = sorted(recordings.glob("*.wav"))
    features(files[0])  # which compiles
    start = time.perf_counter()
    for file in files:
        features(file)
    print(time.perf_counter() - start)


def pillow(photographs: Path) -> None:
    from torchvision.transforms import functional

    start = time.perf_counter()
    for file in photographs.glob("*.JPEG"):
        picture = ImageOps.exif_transpose(Image.open(file)).convert("RGB")
        functional.to_tensor(functional.center_crop(functional.resize(picture, 224), 224))
    print(time.perf_counter() - start)


def listener(file: Path) -> None:
    harness.export(file, (1, 40, 101), lambda _, x: x[:, 0, :1] + 1)


def viewer(file: Path) -> None:
    harness.export(file, (1, 3, 224, 224), lambda _, x: x[:, 0, 0, :1] + 1)


if __name__ == "__main__":
    globals()[sys.argv[1]](*map(Path, sys.argv[2:]))
