"""Writes a small segmenter and a small autoencoder, each with labelled data, into a folder."""

import os
import sys

import numpy as np
import torch

RANDOM = np.random.default_rng(0)


def save(name: str, model: torch.nn.Module, x: np.ndarray, y: np.ndarray) -> None:
    x = x.astype(np.float32)
    np.savez(f"{name}.npz", x=x, y=y)
    program = torch.export.export(model.eval(), (torch.from_numpy(x[:1]),))
    torch.export.save(program, f"{name}.pt2")


def write_segmenter() -> None:
    """Red, green and blue discs in noise. A pixel's class is its brightest blurred channel."""
    rows, columns = np.mgrid[:48, :48]
    masks = np.zeros((12, 48, 48), np.int64)
    for mask in masks:
        for kind in (1, 2, 3):
            row, column = RANDOM.integers(8, 40, 2)
            mask[np.hypot(rows - row, columns - column) < 9] = kind
    images = np.eye(4)[masks].transpose(0, 3, 1, 2)[:, 1:]
    layer = torch.nn.Conv2d(3, 4, 3, padding=1)
    layer.weight.data = torch.eye(4)[:, 1:, None, None].repeat(1, 1, 3, 3) / 9
    layer.bias = torch.nn.Parameter(torch.tensor([0.5, 0, 0, 0]))
    save("segmenter", layer, images + RANDOM.normal(0, 0.5, images.shape), masks)


def write_autoencoder() -> None:
    """It keeps the first 8 of 40 features, and anomalies are louder in the others."""
    labels = np.arange(60) % 2
    signals = RANDOM.normal(size=(60, 40))
    signals[:, 8:] *= 0.5 + 0.1 * labels[:, None]
    layer = torch.nn.Linear(40, 40, bias=False)
    layer.weight.data = torch.diag((torch.arange(40) < 8).float())
    save("autoencoder", layer, signals, labels)
    np.savez("digits.npz", x=signals.astype(np.float32), y=np.arange(60) % 10)


os.chdir(sys.argv[1])
write_segmenter()
write_autoencoder()
