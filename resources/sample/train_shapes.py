"""Draw pictures of shapes, train the sample detector on them, and write both into shapes/."""

import json
import random
from pathlib import Path

import numpy as np
import torch
from PIL import Image, ImageDraw
from torch.nn import functional
from torchvision.ops import box_convert, complete_box_iou_loss

from exporting import export
from network import ShapeDetector

FOLDER = Path(__file__).resolve().parent / "shapes"
CLASSES = ("circle", "square", "triangle", "cross")
SIDE = ShapeDetector.SIDE
FINER = 2  # shapes are drawn larger and shrunk, which smooths their edges
STEPS = 2500
BATCH = 32

Shapes = list[tuple[int, int, int, int, int]]  # class, left, top, width, height


def draw_shape(pen: ImageDraw.ImageDraw, shape: tuple[int, ...], colour: tuple[int, ...]) -> None:
    x, y, w, h = (FINER * value for value in shape[1:])
    name = CLASSES[shape[0]]
    if name == "circle":
        pen.ellipse((x, y, x + w, y + h), colour)
    elif name == "square":
        pen.rectangle((x, y, x + w, y + h), colour)
    elif name == "triangle":
        pen.polygon([(x + w / 2, y), (x + w, y + h), (x, y + h)], colour)
    else:
        pen.rectangle((x + w / 3, y, x + 2 * w / 3, y + h), colour)
        pen.rectangle((x, y + h / 3, x + w, y + 2 * h / 3), colour)


def scene() -> tuple[Image.Image, Shapes]:
    width, height = random.choice([(SIDE, SIDE), (SIDE, 72), (72, SIDE)])
    cloud = np.random.randint(0, 90, (3, 3, 3)) + random.randint(0, 165)
    image = Image.fromarray(cloud.astype(np.uint8)).resize((FINER * width, FINER * height))
    pen = ImageDraw.Draw(image)
    shapes: Shapes = []
    for _ in range(random.randint(1, 6)):
        w = random.randint(14, 40)
        h = round(w * random.uniform(0.85, 1.15))
        x, y = random.randint(0, width - w), random.randint(0, height - h)
        centre = (x + w / 2, y + h / 2)
        if any(
            abs(centre[0] - a - c / 2) < 0.4 * (w + c)
            and abs(centre[1] - b - d / 2) < 0.4 * (h + d)
            for _, a, b, c, d in shapes
        ):
            continue
        shapes.append((random.randrange(len(CLASSES)), x, y, w, h))
        draw_shape(pen, shapes[-1], tuple(random.choices(range(256), k=3)))
    return image.reduce(FINER), shapes


def example(cells: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """A letterboxed scene. Each cell near a shape's centre has its box and class."""
    image, shapes = scene()
    left, top = (SIDE - image.width) // 2, (SIDE - image.height) // 2
    padded = Image.new("RGB", (SIDE, SIDE), (114, 114, 114))
    padded.paste(image, (left, top))
    wanted = torch.zeros(4 + len(CLASSES), cells.shape[1])
    for kind, x, y, w, h in shapes:
        box = torch.tensor([left + x + w / 2, top + y + h / 2, w, h])[:, None]
        near = ((cells - box[:2]).abs() <= ShapeDetector.STRIDE).all(0)
        wanted[:4, near] = box
        wanted[4 + kind, near] = 1
    return torch.from_numpy(np.array(padded)).permute(2, 0, 1), wanted


def train(model: ShapeDetector) -> None:
    cells = model.cells[0, :2].flatten(1)
    images, targets = map(torch.stack, zip(*(example(cells) for _ in range(12000)), strict=True))
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, total_steps=STEPS)
    for _ in range(STEPS):
        batch = torch.randint(len(images), (BATCH,))
        found = model(images[batch] + 3 * torch.randn(3, SIDE, SIDE)).mT
        wanted = targets[batch].mT
        near = wanted[..., 4:].any(-1)
        boxes = (box_convert(each[near][:, :4], "cxcywh", "xyxy") for each in (found, wanted))
        loss = 2 * complete_box_iou_loss(*boxes, "mean")
        loss += 30 * functional.binary_cross_entropy(found[..., 4:], wanted[..., 4:])
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
    model.eval()


def write_split(name: str, count: int) -> None:
    """In COCO's form."""
    (FOLDER / name).mkdir(parents=True, exist_ok=True)
    images: list[dict[str, object]] = []
    annotations: list[dict[str, object]] = []
    for number in range(count):
        image, shapes = scene()
        file = f"{number:03}.jpg"
        image.save(FOLDER / name / file, quality=90, subsampling=0, optimize=True)
        images.append(
            {"id": number, "file_name": file, "width": image.width, "height": image.height}
        )
        for kind, *box in shapes:
            size = {"bbox": box, "area": box[2] * box[3], "iscrowd": 0}
            annotations.append(
                {"id": len(annotations) + 1, "image_id": number, "category_id": kind + 1} | size
            )
    categories = [{"id": kind + 1, "name": title} for kind, title in enumerate(CLASSES)]
    document = {"images": images, "annotations": annotations, "categories": categories}
    (FOLDER / name / "boxes.json").write_text(json.dumps(document) + "\n")


def main() -> None:
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)
    model = ShapeDetector(len(CLASSES))
    train(model)
    write_split("calibration", 60)
    write_split("test", 200)
    export(model, (1, 3, SIDE, SIDE), FOLDER / "shapes.pt2")


if __name__ == "__main__":
    main()
