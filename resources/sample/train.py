"""Train the sample model on Fashion-MNIST and write it, with its data, beside this script.

    python train.py [--dataset DIR] [--epochs N]

DIR defaults to where Debian's dataset-fashion-mnist package installs the four IDX files.
"""

import argparse
import gzip
from pathlib import Path

import numpy as np
import torch
from torch import nn

from exporting import export
from network import FashionNet

HERE = Path(__file__).resolve().parent
BATCH = 128
CALIBRATION_IMAGES = 200
TEST_IMAGES = 2000


def read_split(folder: Path, split: str) -> tuple[torch.Tensor, torch.Tensor]:
    """Return the split's images (uint8, NCHW) and labels (int64)."""

    def payload(name: str, header_bytes: int) -> torch.Tensor:
        raw = gzip.decompress((folder / f"{split}-{name}-ubyte.gz").read_bytes())
        return torch.from_numpy(np.frombuffer(raw, np.uint8, offset=header_bytes).copy())

    return payload("images-idx3", 16).reshape(-1, 1, 28, 28), payload("labels-idx1", 8).long()


def train(model: nn.Module, images: torch.Tensor, labels: torch.Tensor, epochs: int) -> None:
    steps = len(images) // BATCH
    optimizer = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.01, total_steps=epochs * steps)
    model.train()
    for epoch in range(epochs):
        for batch in torch.randperm(len(images))[: steps * BATCH].split(BATCH):
            loss = nn.functional.cross_entropy(model(images[batch].float()), labels[batch])
            optimizer.zero_grad()
            loss.backward()
            optimizer.step()
            schedule.step()
        print(f"epoch {epoch + 1} of {epochs}: loss {loss.item():.3f}", flush=True)
    model.eval()


@torch.no_grad()
def top1(model: nn.Module, images: torch.Tensor, labels: torch.Tensor) -> float:
    answers = torch.cat([model(part.float()).argmax(1) for part in images.split(500)])
    return 100 * (answers == labels).float().mean().item()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dataset", type=Path, default="/usr/share/datasets/fashion-mnist")
    parser.add_argument("--epochs", type=int, default=4)
    arguments = parser.parse_args()

    torch.manual_seed(0)
    train_images, train_labels = read_split(arguments.dataset, "train")
    test_images, test_labels = read_split(arguments.dataset, "t10k")
    model = FashionNet()
    train(model, train_images, train_labels, arguments.epochs)
    print(f"top-1 on all 10,000 test images: {top1(model, test_images, test_labels):.2f}%")

    export(model, (1, 1, 28, 28), HERE / "fashion.pt2")
    np.savez_compressed(HERE / "calibration.npz", x=train_images[:CALIBRATION_IMAGES].numpy())
    np.savez_compressed(
        HERE / "test.npz", x=test_images[:TEST_IMAGES].numpy(), y=test_labels[:TEST_IMAGES].numpy()
    )


if __name__ == "__main__":
    main()
