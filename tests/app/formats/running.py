"""A model file on the runtime, through the Python package."""

import tempfile
from pathlib import Path

import numpy as np

import lowerdeck


def outputs_of(model, samples, **settings):
    """`samples` has a list of inputs for each sample. Each output has the samples in front."""
    with tempfile.TemporaryDirectory() as folder:
        data, saved = Path(folder, "data.npz"), Path(folder, "out.npz")
        columns = enumerate(zip(*samples, strict=True))
        np.savez(data, **{f"x{index}": np.stack(column) for index, column in columns})
        run = lowerdeck.evaluate(model, data=data, save_outputs=saved, runs=0, **settings)
        with np.load(saved) as arrays:
            return [arrays[f"out{index}"] for index in range(len(arrays))], run


def error_over_range(actual, expected):
    expected = np.asarray(expected, float)
    difference = np.abs(np.asarray(actual, float).reshape(expected.shape) - expected).max()
    return difference / max(np.ptp(expected), np.abs(expected).max() / 2, 1e-30)
