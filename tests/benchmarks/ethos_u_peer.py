"""ExecuTorch's own Python flow for Ethos-U, as its documentation gives it.

Runs in the peer's environment. For each target it builds a program and keeps its TOSA files in
FOLDER/TARGET. With --edit it then lowers the model again with each named node kept off the
delegate, and prints the seconds of each as a JSON list.
"""

import argparse
import json
import shutil
import time
from pathlib import Path
from typing import Any

import executorch.kernels.quantized  # noqa: F401  (for conversions left outside the delegate)
import numpy as np
import torch
from executorch.backends.arm.ethosu import EthosUCompileSpec, EthosUPartitioner
from executorch.backends.arm.quantizer import EthosUQuantizer, get_symmetric_quantization_config
from executorch.exir import EdgeCompileConfig, to_edge_transform_and_lower
from torch.fx.passes.operator_support import OperatorSupportBase
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e

from peer import module_of


class Without(OperatorSupportBase):
    def __init__(self, module: str) -> None:
        self.module = module
        self.refused = False

    def is_node_supported(self, _submodules: Any, node: torch.fx.Node) -> bool:
        taken = module_of(node) != self.module
        self.refused |= not taken
        return taken


def quantize(model: Path, samples: torch.Tensor, target: str) -> torch.export.ExportedProgram:
    quantizer = EthosUQuantizer(EthosUCompileSpec(target))
    quantizer.set_global(get_symmetric_quantization_config())
    observed = prepare_pt2e(torch.export.load(model).module(check_guards=False), quantizer)
    with torch.no_grad():
        for sample in samples:
            observed(sample[None])
    return torch.export.export(convert_pt2e(observed), (samples[:1],))


def lower(program: torch.export.ExportedProgram, partitioner: EthosUPartitioner, to: Path) -> None:
    config = EdgeCompileConfig(_check_ir_validity=False)
    edge = to_edge_transform_and_lower(program, partitioner=[partitioner], compile_config=config)
    to.write_bytes(edge.to_executorch().buffer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("model", "calibration", "folder"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--targets", nargs="+", required=True)
    parser.add_argument("--edit", nargs="*", default=[], metavar="NODE")
    parser.add_argument("--vela-flag", action="append", default=[])
    options = parser.parse_args()

    modules = {node.name: module_of(node) for node in torch.export.load(options.model).graph.nodes}
    samples = torch.from_numpy(np.load(options.calibration)["x"]).float()
    seconds = []
    for target in options.targets:
        program = quantize(options.model, samples, target)
        folder = options.folder / target
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        keeping = EthosUCompileSpec(target, extra_flags=options.vela_flag)
        keeping.dump_intermediate_artifacts_to(str(folder))
        lower(program, EthosUPartitioner(keeping), folder / "program.pte")
        for node in options.edit:
            check = Without(modules[node])
            start = time.perf_counter()
            partitioner = EthosUPartitioner(EthosUCompileSpec(target), additional_checks=[check])
            lower(program, partitioner, folder / "edited.pte")
            seconds.append(time.perf_counter() - start)
            if not check.refused:
                raise RuntimeError(f"keeping {node} off the delegate had no effect")
    print(json.dumps(seconds))


if __name__ == "__main__":
    main()
