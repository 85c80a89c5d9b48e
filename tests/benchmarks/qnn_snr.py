"""Prints the signal-to-noise ratio in dB of saved outputs: qnn_snr.py REFERENCE.npz OTHER.npz"""

import sys

import numpy as np

if __name__ == "__main__":
    reference, other = (np.load(path)["out0"].astype(np.float64) for path in sys.argv[1:])
    print(10 * np.log10(np.sum(reference**2) / np.sum((other - reference) ** 2)))
