"""ExecuTorch's own Python flow for XNNPACK, as its documentation gives it.

Runs in the peer's environment. It builds one program; with --edit it then lowers the same model
again with each named node kept off the delegate, and prints the seconds of each as a JSON list.
"""

import argparse
import json
import time
from pathlib import Path
from typing import Any

import executorch.kernels.quantized  # noqa: F401  (for conversions left outside the delegate)
import numpy as np
import torch
from executorch.backends.xnnpack.partition.xnnpack_partitioner import XnnpackPartitioner
from executorch.backends.xnnpack.quantizer.xnnpack_quantizer import (
    XNNPACKQuantizer,
    get_symmetric_quantization_config,
)
from executorch.backends.xnnpack.utils.configs import get_transform_passes
from executorch.exir import to_edge_transform_and_lower
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e


def module_of(node: torch.fx.Node) -> str:
    stack = list(node.meta.get("nn_module_stack", {}).values())
    return stack[-1][0] if stack else ""


def partitioner_without(module: str, refused: list[str]) -> XnnpackPartitioner:
    """The flow has no switch for one node, so each operator's constraints get one more."""
    partitioner = XnnpackPartitioner()
    for config in partitioner.target_partitioner_configs.values():

        def check(node: torch.fx.Node, program: Any, usual: Any = config.check_constraints) -> bool:
            if module_of(node) != module:
                return usual(node, program)
            refused.append(node.name)
            return False

        config.check_constraints = check
    return partitioner


def quantize(program: torch.export.ExportedProgram, data: Path) -> torch.export.ExportedProgram:
    config = get_symmetric_quantization_config(is_per_channel=True)
    observed = prepare_pt2e(program.module(), XNNPACKQuantizer().set_global(config))
    samples = torch.from_numpy(np.load(data)["x"]).float()
    with torch.no_grad():
        for sample in samples:
            observed(sample[None])
    return torch.export.export(convert_pt2e(observed), (samples[:1],))


def lower(program: torch.export.ExportedProgram, partitioner: XnnpackPartitioner, to: Path) -> None:
    edge = to_edge_transform_and_lower(
        program, partitioner=[partitioner], transform_passes=get_transform_passes()
    )
    unfinished = to.with_suffix(".part")
    unfinished.write_bytes(edge.to_executorch().buffer)
    unfinished.replace(to)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--calibration", type=Path)
    parser.add_argument("--edit", nargs="*", default=[], metavar="NODE")
    options = parser.parse_args()

    program = torch.export.load(options.model)
    modules = {node.name: module_of(node) for node in program.graph.nodes}
    if options.calibration:
        program = quantize(program, options.calibration)
    lower(program, XnnpackPartitioner(), options.output)

    seconds = []
    for node in options.edit:
        refused: list[str] = []
        partitioner = partitioner_without(modules[node], refused)
        start = time.perf_counter()
        lower(program, partitioner, options.output.with_suffix(".edited.pte"))
        seconds.append(time.perf_counter() - start)
        if not refused:
            raise RuntimeError(f"keeping {node} off the delegate had no effect")
    print(json.dumps(seconds))


if __name__ == "__main__":
    main()
