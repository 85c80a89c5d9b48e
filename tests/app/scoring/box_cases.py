"""Seeded pictures with objects and detections, and a model that plays the detections back."""

import contextlib
import io
import json

import numpy as np
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from harness import export, save_image

SIDE = 64


def save_numbered(path, number, size=(SIDE, SIDE)):
    save_image(path, np.full((*size, 3), (number % 256, number // 256, 0), np.uint8))


def export_playback(path, *tables):
    """Each output is a table's row for the number that the picture's colour spells."""

    def forward(m, x):
        middle = x[:, :, SIDE // 2, SIDE // 2]
        number = (middle[:, 0] + 256 * middle[:, 1]).long()
        return tuple(getattr(m, f"t{i}")[number] for i in range(len(tables)))

    tensors = {f"t{i}": np.ascontiguousarray(table) for i, table in enumerate(tables)}
    export(path, (1, 3, SIDE, SIDE), forward, **tensors)


def random_box(rng):
    """On a coarse grid, so that IoUs tie with each other and with thresholds."""
    return 4.0 * rng.integers([0, 0, 1, 1], [10, 10, 7, 7])


def write_random_case(folder, rng, images, classes, detections):
    """Writes boxes.json with its pictures, found.json for pycocotools, and model.pt2."""
    ids = (rng.permutation(images) + 1).tolist()
    annotations, found = [], []
    table = np.zeros((images, detections, 6), np.float32)
    for number, image in enumerate(ids):
        save_numbered(folder / f"{image}.png", number)
        count = rng.choice([0, 1, 5, 20])
        objects = [(random_box(rng), int(rng.integers(classes))) for _ in range(count)]
        for box, label in objects:
            annotations.append(
                {"id": len(annotations) + 1, "image_id": image, "category_id": label + 1}
                | {
                    "bbox": box.tolist(),
                    "area": box[2] * box[3],
                    "iscrowd": int(rng.random() < 0.1),
                }
            )
        for row in table[number, : detections if rng.random() < 0.9 else 0]:
            box, label, score = (
                random_box(rng),
                int(rng.integers(classes)),
                rng.integers(1, 12) / 32,
            )
            if objects and rng.random() < 0.3:
                box, label = objects[rng.integers(len(objects))]
                box, score = box + rng.integers(-1, 2, 4), rng.integers(1, 33) / 32
            row[:] = [*box[:2], *(box[:2] + box[2:]), score, label]
            place = {"image_id": image, "category_id": label + 1, "bbox": box.tolist()}
            found.append(place | {"score": score})
    document = {
        "info": {},
        "images": [{"id": i, "file_name": f"{i}.png", "width": SIDE, "height": SIDE} for i in ids],
        "annotations": annotations,
        "categories": [{"id": i + 1, "name": f"thing {i}"} for i in range(classes)],
    }
    (folder / "boxes.json").write_text(json.dumps(document))
    (folder / "found.json").write_text(json.dumps(found))
    export_playback(folder / "model.pt2", table)


def by_pycocotools(truth, found):
    """The precision in percent, by threshold, recall and class; NaN where a class is absent."""
    with contextlib.redirect_stdout(io.StringIO()):
        coco = COCO(str(truth))
        evaluation = COCOeval(coco, coco.loadRes(str(found)), "bbox")
        # Only what we compute too.
        evaluation.params.areaRng = evaluation.params.areaRng[:1]
        evaluation.params.maxDets = [100]
        evaluation.evaluate()
        evaluation.accumulate()
    precision = evaluation.eval["precision"][:, :, :, 0, 0]
    return np.where(precision < 0, np.nan, 100 * precision)
