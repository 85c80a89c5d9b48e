"""Quantizes a classifier with NNCF or AIMET, as their documentation gives it, and scores it.

simulating_peers.py NNCF|AIMET NAME CALIBRATION.npz TEST.npz

Both only simulate their result in PyTorch. Prints its top-1, and the seconds that
quantizing took, as JSON.
"""

import json
import os
import sys
import time

import numpy as np
import torch
from torch import nn

from quantization_inputs import VIT, trained


def by_nncf(model: nn.Module, samples: torch.Tensor, is_transformer: bool) -> nn.Module:
    os.environ["CXX"] = "/bin/false"  # its reference code, in place of an extension to compile
    os.environ["NNCF_CI"] = "1"  # or it sends usage statistics
    import nncf

    kind = nncf.ModelType.TRANSFORMER if is_transformer else None
    data = nncf.Dataset(samples.split(1))
    return nncf.quantize(model, data, subset_size=len(samples), model_type=kind)


def by_aimet(model: nn.Module, samples: torch.Tensor, is_transformer: bool) -> nn.Module:
    from aimet_torch import QuantizationSimModel
    from aimet_torch.batch_norm_fold import fold_all_batch_norms
    from aimet_torch.model_preparer import prepare_model

    model = prepare_model(model)  # or functional operators would stay float
    if not is_transformer:
        fold_all_batch_norms(model, tuple(samples[:1].shape))
    simulation = QuantizationSimModel(model, samples[:1])
    with torch.no_grad():
        simulation.compute_encodings(lambda net: [net(batch) for batch in samples.split(20)])
    return simulation.model


@torch.no_grad()
def top1(model: nn.Module, path: str) -> float:
    data = np.load(path)
    answers = [model(batch).argmax(1) for batch in torch.from_numpy(data["x"]).split(4)]
    return 100 * float(np.mean(torch.cat(answers).numpy() == data["y"]))


if __name__ == "__main__":
    tool, name, calibration, test = sys.argv[1:]
    net = trained(name)
    inputs = torch.from_numpy(np.load(calibration)["x"])
    start = time.perf_counter()
    net = {"NNCF": by_nncf, "AIMET": by_aimet}[tool](net, inputs, name == VIT)
    seconds = time.perf_counter() - start
    print(json.dumps({"top1": top1(net, test), "seconds": seconds}))
