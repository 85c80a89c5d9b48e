"""Compares saved outputs: quantization_scores.py REFERENCE.npz OTHER.npz DATA.npz

Prints the signal-to-noise ratio in dB, and the percentage of samples with the same largest output.
With labels, also both top-1 scores and half the width of their difference's paired 95% interval.
"""

import json
import sys

import numpy as np

if __name__ == "__main__":
    reference, other = (np.load(path)["out0"] for path in sys.argv[1:3])
    signal = noise = 0.0
    for wanted, got in zip(reference, other, strict=True):
        signal += np.square(wanted, dtype=np.float64).sum()
        noise += np.square(got - wanted, dtype=np.float64).sum()
    before, after = (each.reshape(len(each), -1).argmax(1) for each in (reference, other))
    scores = {
        "snr": 10 * np.log10(signal / noise),
        "agreement": 100 * np.mean(before == after),
        "samples": len(reference),
    }
    if "y" in (data := np.load(sys.argv[3])):
        was, now = (100.0 * (answers == data["y"]) for answers in (before, after))
        margin = 1.96 * np.std(now - was, ddof=1) / np.sqrt(len(now))
        scores |= {"float_top1": was.mean(), "top1": now.mean(), "margin": margin}
    print(json.dumps(scores))
