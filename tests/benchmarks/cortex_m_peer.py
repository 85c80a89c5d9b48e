"""ExecuTorch's own Python flow for a Cortex-M55, as its aot_arm_compiler.py runs it.

    cortex_m_peer.py MODEL.pt2 CALIBRATION.npz OUT.pte

Runs in the peer's environment.
"""

import sys
from argparse import Namespace
from pathlib import Path

import numpy as np
import torch
from executorch.backends.arm.scripts.aot_arm_compiler import _to_edge_cortex_m
from executorch.backends.cortex_m.target_config import CortexMTargetConfig
from executorch.exir import ExecutorchBackendConfig


def main(model: Path, calibration: Path, output: Path) -> None:
    program = torch.export.load(model)
    samples = [(each[None],) for each in torch.from_numpy(np.load(calibration)["x"]).float()]
    flags = Namespace(quantize=True, strict_export=True, cortex_m_explicit_layout=False)
    target = CortexMTargetConfig.from_target_string("cortex-m55")
    module = program.module(check_guards=False).requires_grad_(False)
    _, edge, _ = _to_edge_cortex_m(program, flags, module, samples[0], samples, target)
    config = ExecutorchBackendConfig(extract_delegate_segments=False)
    output.write_bytes(edge.to_executorch(config).buffer)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
